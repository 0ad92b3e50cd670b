/* oxlint-disable vitest/no-standalone-expect, vitest/expect-expect -- The test calls the methods that hold them. */
import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { type GeneratedFlow, MaestroSmithError, type TestCase, type Verdict } from '@maestrosmith/contracts';
import { fileStem } from '@maestrosmith/generate';
import { type EmbeddedDatabase, openEmbeddedDatabase, openStore, type Store } from '@maestrosmith/store';
import { copyEmbeddedTemplate } from '@maestrosmith/testing/databases';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, it } from 'vitest';
import {
  folderStore,
  type Held,
  type Order,
  recordStore,
  type Reported,
  type SuiteStore,
} from './suite-model-stores.ts';

const SEED = Number(process.env.MODEL_SEED ?? 17);
const RUNS = Number(process.env.MODEL_RUNS ?? 12);

/** Two sheets that both count 1, 2, 3, and share titles. A case's subject is in its steps alone. */
const SHEETS = [
  { source: 'a.csv', subjects: ['apples', 'bread', 'cheese'] },
  { source: 'b.csv', subjects: ['dates', 'eggs', 'figs'] },
];
const TITLES = ['Buy', 'Buy', 'Pay'];

function caseOf(subject: string, at: number, shift: number, wording: number): TestCase {
  const actions = [`Open ${subject}`, `Weigh ${subject} ${subject}`, `Order ${subject} in wording ${wording}`];
  const steps = actions.map((action, index) => ({ order: index + 1, action, expected: '' }));
  return { id: `${((at + shift) % 3) + 1}`, title: TITLES[at] ?? '', steps };
}

const subjectIn = (text: string): string => /Open (\w+)/.exec(text)?.[1] ?? '';
const wordingIn = (text: string): number => Number(/wording (\d)/.exec(text)?.[1]);
/** Each result and each edit has a mark of its own, which says what it is. */
const marksIn = (text: string): string[] => text.match(/(?:verified|mismatch|unproven|draft|edited|healed)_\d+/g) ?? [];

function flowOf({ id, title, steps }: TestCase, verdict: Verdict, mark: string): GeneratedFlow {
  const quoted = steps.map(({ order, action }) => `# Step ${order}: ${action}\n- back\n`).join('');
  const finding = [{ order: 1, text: 'Open', reason: 'It did not.' }];
  return {
    caseId: id,
    name: `${fileStem(title)}.yaml`,
    yaml: `appId: shop\nname: "${title}"\nproperties:\n  testCaseId: "${id}"\n---\n${quoted}- tapOn: ${mark}\n`,
    appId: 'shop',
    verdict,
    verified: verdict === 'verified',
    mismatches: verdict === 'mismatch' ? finding : [],
    unresolved: verdict === 'unproven' ? finding : [],
    steps: steps.map((step) => ({
      ...step,
      yaml: '',
      verdict,
      ...(verdict !== 'draft' && { verified: verdict === 'verified' }),
    })),
    commands: [],
    warnings: [],
    variables: [],
    engine: 'rules',
    cached: false,
  };
}

const seldom = fc.nat(4).map((number) => number === 4);
const generation = fc.record({
  sheet: fc.constantFrom(0, 0, 1),
  /** One case, or the whole sheet as a batch. */
  only: fc.option(fc.nat(2), { nil: undefined, freq: 2 }),
  shift: fc.constantFrom(0, 0, 1),
  wording: fc.constantFrom(0, 0, 1),
  engine: fc.constantFrom('one', 'one', 'two'),
  verdict: fc.constantFrom<Verdict>('draft', 'draft', 'verified', 'verified', 'mismatch', 'unproven'),
  force: seldom,
  overwrite: seldom,
});
const handling = fc.record({
  act: fc.constantFrom('edited', 'edited', 'healed', 'remove', 'restore', 'rename'),
  pick: fc.nat(5),
  name: fc.constantFrom('buy', 'BUY', 'pay', 'buy_2', 'mine', 'config'),
});
type Generation = typeof generation extends fc.Arbitrary<infer Value> ? Value : never;
type Handling = typeof handling extends fc.Arbitrary<infer Value> ? Value : never;

/** The requests of a round are under way together, and end in the reverse order where the store lets them. */
const round = fc.record({
  generations: fc.oneof(
    { weight: 3, arbitrary: fc.tuple(generation) },
    { weight: 1, arbitrary: fc.tuple(generation, generation) },
  ),
  meanwhile: fc.option(handling, { nil: undefined, freq: 2 }),
  afterwards: fc.array(handling, { maxLength: 2 }),
});
type Round = typeof round extends fc.Arbitrary<infer Value> ? Value : never;

/** What a team knows of its suite, with no word of the policy. */
class Team {
  private readonly store: SuiteStore;
  private marks = 0;
  /** By subject, the marks of work that has to stay in that case's flow. */
  private readonly precious = new Map<string, string[]>();
  private readonly removed = new Set<string>();
  private readonly names = new Map<string, string>();
  private readonly shifts = new Map<string, number>();

  constructor(store: SuiteStore) {
    this.store = store;
  }

  async play({ generations, meanwhile, afterwards }: Round): Promise<void> {
    const before = await this.store.flows();
    const madeNow = new Map<string, Generation>();
    const overwritten = new Set(generations.flatMap((each) => (each.overwrite ? this.subjectsOf(each) : [])));
    const gates = generations.map(() => gate());
    const running: Promise<Reported[]>[] = [];
    for (const [at, each] of generations.entries()) {
      const reached = gate();
      const order = this.orderOf(each, madeNow, () => (reached.open(), gates[at]!.opened));
      const result = this.store.generate(order);
      running.push(result);
      // In a folder, the second waits for the lock.
      if (at === 0) await Promise.race([reached.opened, result]);
    }
    const handled = meanwhile && this.handle(meanwhile, before, true);
    if (meanwhile?.act === 'edited' || this.store.isConcurrent) await handled;
    gates.at(-1)!.open();
    if (this.store.isConcurrent) await running.at(-1);
    gates[0]!.open();
    const reports = await Promise.all(running);
    await handled;

    const flows = await this.store.flows();
    await this.acceptReplacements(flows, overwritten);
    this.check(flows);
    if (generations.length === 1 && !meanwhile) this.checkReports(generations[0]!, reports[0]!, madeNow, flows);
    if (generations.length === 2) this.checkOrder(generations[0]!, generations[1]!, madeNow, flows);
    for (const each of afterwards) await this.handle(each, await this.store.flows(), false);
    if (afterwards.length > 0) this.check(await this.store.flows());
  }

  private subjectsOf({ sheet, only }: Generation): string[] {
    return SHEETS[sheet]!.subjects.filter((_subject, at) => only === undefined || at === only);
  }

  private orderOf(each: Generation, madeNow: Map<string, Generation>, wait: () => Promise<void>): Order {
    const { source, subjects } = SHEETS[each.sheet]!;
    // Only a whole sheet is renumbered: nobody could tell a lone case under its namesake's id from an edit of that.
    const shift = each.only === undefined ? each.shift : (this.shifts.get(source) ?? 0);
    this.shifts.set(source, shift);
    const cases = this.subjectsOf(each).map((subject) =>
      caseOf(subject, subjects.indexOf(subject), shift, each.wording),
    );
    const make: Order['make'] = async (testCase) => {
      await wait();
      const mark = `${each.verdict}_${++this.marks}`;
      madeNow.set(mark, each);
      return flowOf(testCase, each.verdict, mark);
    };
    return {
      ...each,
      source,
      cases,
      verifying: each.verdict !== 'draft',
      make,
      stillPasses: () => each.verdict === 'verified',
    };
  }

  private async handle({ act, pick, name }: Handling, flows: Held[], isMeanwhile: boolean): Promise<void> {
    const fitting = flows.filter(({ removed }) => removed === (act === 'restore'));
    const flow = fitting.toSorted((a, b) => subjectIn(a.text).localeCompare(subjectIn(b.text)))[pick % fitting.length];
    if (!flow) return;
    const subject = subjectIn(flow.text);
    if (act === 'remove') await this.store.remove(flow).then(() => this.removed.add(subject));
    else if (act === 'restore')
      await this.store.restore(flow).then(() => (this.removed.delete(subject), this.names.delete(subject)));
    else if (act === 'rename')
      await this.store.rename(flow, name).then(
        () => this.names.set(subject, `${name}.yaml`),
        (error: unknown) => expect(error instanceof MaestroSmithError ? error.code : error).toBe('CONFLICT'),
      );
    else {
      const mark = `${act}_${++this.marks}`;
      // Beside a request that is under way, the edit may be of a flow that this has just replaced.
      this.precious.set(subject, [...(isMeanwhile ? [] : (this.precious.get(subject) ?? [])), mark]);
      await this.store.append(flow, `- tapOn: ${mark}\n`, act);
    }
  }

  /** A person's work gives way only at their word, and can then be got back. A verified flow also gives way to another. */
  private async acceptReplacements(flows: Held[], overwritten: Set<string>): Promise<void> {
    for (const { text } of flows) {
      const subject = subjectIn(text);
      const marks = marksIn(text);
      const had = this.precious.get(subject) ?? [];
      const isVerified = marks.some((mark) => mark.startsWith('verified'));
      const lost = had.filter((mark) => !marks.includes(mark));
      const isOutdone = isVerified && had.every((mark) => mark.startsWith('verified'));
      if (lost.length > 0 && !isOutdone) {
        if (!overwritten.has(subject)) continue;
        const edits = lost.filter((mark) => !mark.startsWith('verified'));
        expect(marksIn((await this.store.history()).join())).toEqual(expect.arrayContaining(edits));
      }
      this.precious.set(
        subject,
        marks.filter((mark) => /^(?:verified|edited|healed)/.test(mark)),
      );
    }
  }

  private check(flows: Held[]): void {
    const bySubject = new Map(flows.map((flow) => [subjectIn(flow.text), flow]));
    expect(bySubject.size, 'a case has two flows').toBe(flows.length);
    for (const [subject, marks] of this.precious)
      expect(marksIn(bySubject.get(subject)?.text ?? ''), `work on ${subject} is lost`).toEqual(
        expect.arrayContaining(marks),
      );
    const live = flows.filter(({ removed }) => !removed);
    expect(new Set(['config.yaml', ...live.map(({ name }) => name.toLowerCase())]).size, 'a name is shared').toBe(
      live.length + 1,
    );
    for (const [subject, { name, text, standing, removed }] of bySubject) {
      expect(removed, `${subject} is removed`).toBe(this.removed.has(subject));
      expect(name).toBe(this.names.get(subject) ?? name);
      this.names.set(subject, name);
      const last = marksIn(text).at(-1)?.split('_')[0];
      const standings =
        last === 'healed' ? ['healed', 'edited'] : [last === 'verified' || last === 'edited' ? last : 'draft'];
      expect(standings).toContain(standing);
    }
  }

  private checkReports(asked: Generation, reports: Reported[], madeNow: Map<string, Generation>, flows: Held[]): void {
    const subjects = this.subjectsOf(asked).filter((subject) => !this.removed.has(subject));
    expect(reports.map(({ yaml }) => subjectIn(yaml))).toEqual(subjects);
    for (const { yaml, verdict, kept } of reports) {
      const marks = marksIn(yaml);
      expect(marksIn(flows.find(({ text }) => subjectIn(text) === subjectIn(yaml))?.text ?? '')).toEqual(marks);
      if (wordingIn(yaml) !== asked.wording) expect(kept?.stale, 'a stale flow is not said to be').toBe(true);
      if (asked.verdict === 'mismatch') expect(verdict, 'a bug is hidden').toBe('mismatch');
      if (verdict !== 'verified') continue;
      expect([marks, wordingIn(yaml)]).toEqual([[expect.stringMatching(/^verified/)], asked.wording]);
      expect(['draft', 'verified'], 'it failed, and is called verified').toContain(asked.verdict);
      if (asked.verdict === 'verified' && !madeNow.has(marks[0]!)) expect(kept).toBeUndefined();
    }
  }

  /** What the older request made stands for a case of both only if the newer could not replace it, or had no need to. */
  private checkOrder(older: Generation, newer: Generation, madeNow: Map<string, Generation>, flows: Held[]): void {
    if (older.verdict !== 'draft' || older.wording === newer.wording) return;
    for (const { text, standing, removed } of flows)
      if (standing === 'draft' && !removed && this.subjectsOf(newer).includes(subjectIn(text)))
        expect(madeNow.get(marksIn(text)[0]!), 'an older request has won').not.toBe(older);
  }
}

function gate(): { opened: Promise<void>; open(): void } {
  let open = (): void => {};
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { opened, open };
}

const scratch = mkdtempSync(path.join(tmpdir(), 'maestrosmith-test-'));
let database: EmbeddedDatabase;
let store: Store;
beforeAll(async () => {
  await copyEmbeddedTemplate(path.join(scratch, 'data'));
  database = await openEmbeddedDatabase(path.join(scratch, 'data'));
  store = await openStore(database.url);
});
afterAll(async () => {
  await store?.close();
  await database?.close();
  rmSync(scratch, { recursive: true });
});

it.each([
  ['a folder', (): SuiteStore => folderStore(mkdtempSync(path.join(scratch, 'out-')))],
  ['the record', (): SuiteStore => recordStore(store, randomUUID())],
])('never loses a verified or edited flow in %s', async (_title, open) => {
  const played = fc.asyncProperty(fc.array(round, { minLength: 8, maxLength: 10 }), async (rounds) => {
    const team = new Team(open());
    for (const each of rounds) await team.play(each);
  });
  await fc.assert(played, { seed: SEED, numRuns: RUNS, endOnFailure: true });
});
