// Which stored flow a case is. A wrong "yes" gives somebody's flow to another case, so in doubt a case is new.
import type { TestCase } from '@maestrosmith/contracts';
import { askedBy, caseNameOf } from '@maestrosmith/generate';
import { toWords } from '@maestrosmith/language';
import { groupBy } from '@maestrosmith/registry';
import { digestOf } from '../provenance.ts';

/** With more flows than this under one id or title, that says nothing about which is meant. */
const MAX_RIVALS = 50;

export interface SourcedCase {
  /** Has no steps where they are not known, as for a description. */
  testCase: TestCase;
  /** The name of the file that it came from. */
  source?: string;
}

export interface Match<Flow> {
  /** Absent for a new case. */
  flow?: Flow;
  /** The case to make and store: it has `knownAs` where its amendments are not under its id or title. */
  testCase: TestCase;
}

/** Whether two cases come from one sheet. */
type Origin = 'same' | 'unknown' | 'other';

/** How alike the steps have to be, from 0 to 1, by what else two cases share. */
const NEEDED: Record<Origin, { both: number; title: number; renumbered: number; retitled: number }> = {
  same: { both: 0, title: 0.5, renumbered: 0.75, retitled: 0.8 },
  unknown: { both: 0.3, title: 0.7, renumbered: Infinity, retitled: Infinity },
  other: { both: Infinity, title: Infinity, renumbered: Infinity, retitled: Infinity },
};
/** A new title beside new steps has to recall the old one. */
const NEEDED_OF_TITLE = 0.5;

/** A title as it is compared: letter case and spacing make no other case. */
export function plainTitleOf({ title }: TestCase): string {
  return title.toLowerCase().replace(/\s+/g, ' ').trim();
}

class Traits {
  readonly id: string;
  readonly title: string;
  readonly asked: string;
  /** Empty if it is not known. */
  readonly source: string;
  private readonly testCase: TestCase;
  private knownWords?: string[];

  constructor({ testCase, source = '' }: SourcedCase) {
    this.testCase = testCase;
    this.source = source;
    this.id = testCase.id ?? '';
    this.title = plainTitleOf(testCase);
    this.asked = testCase.steps.length > 0 ? askedBy(testCase) : '';
  }

  get content(): string {
    return `${this.title}\n${this.asked}`;
  }

  get words(): string[] {
    const { preconditions = '', steps } = this.testCase;
    return (this.knownWords ??= toWords([preconditions, ...steps.flatMap((s) => [s.action, s.expected])].join('\n')));
  }
}

/** The share of their words that two texts have in common. */
function likeness(a: string[], b: string[]): number {
  const left = new Map<string, number>();
  for (const word of a) left.set(word, (left.get(word) ?? 0) + 1);
  const shared = b.filter((word) => (left.set(word, (left.get(word) ?? 0) - 1).get(word) ?? 0) >= 0);
  return (2 * shared.length) / (a.length + b.length || 1);
}

/** A sheet under a new name, or with none, is known by most of its cases being unchanged. */
function originsOf(cases: Traits[], flows: Traits[]): (each: Traits, flow: Traits) => Origin {
  const sheets = groupBy(cases, ({ source }) => source);
  const stored = groupBy(flows, ({ source }) => source);
  const judge = (sheet: string, earlier: string): Origin => {
    const areNamed = sheet !== '' && earlier !== '';
    if (areNamed && sheet === earlier) return 'same';
    if (areNamed && sheets.has(earlier)) return 'other';
    const contents = new Set(sheets.get(sheet)?.map(({ content }) => content));
    const old = stored.get(earlier) ?? [];
    const unchanged = old.filter(({ content }) => contents.has(content)).length;
    if (areNamed) return 2 * unchanged > old.length ? 'same' : 'other';
    return unchanged > 1 && contents.size > 1 && 2 * unchanged > contents.size ? 'same' : 'unknown';
  };
  const judged = new Map<string, Origin>();
  return (each, flow) => {
    const pair = JSON.stringify([each.source, flow.source]);
    const origin = judged.get(pair) ?? judge(each.source, flow.source);
    judged.set(pair, origin);
    return origin;
  };
}

/** For the same steps. With no sheet to show a renumbering, a case under another id is a copy. */
function isSameContent(
  origin: Origin,
  { sameId, sameTitle, idsDiffer }: Record<'sameId' | 'sameTitle' | 'idsDiffer', boolean>,
): boolean {
  return origin === 'unknown' ? sameId || (sameTitle && !idsDiffer) : sameTitle || origin === 'same';
}

/** Higher for a likelier pair, and nothing where the case is not that flow's. */
function scoreOf(each: Traits, flow: Traits, origin: Origin): number | undefined {
  const sameId = each.id !== '' && each.id === flow.id;
  const sameTitle = each.title === flow.title;
  const idsDiffer = each.id !== '' && flow.id !== '' && !sameId;
  const labels = Number(sameTitle) / 5 + Number(sameId) / 10 + Number(origin === 'same') / 2;
  if (each.asked === '' || flow.asked === '') return sameTitle && !idsDiffer && origin !== 'other' ? labels : undefined;
  if (each.asked === flow.asked)
    return isSameContent(origin, { sameId, sameTitle, idsDiffer }) ? 2 + labels : undefined;
  if (!sameTitle && !(sameId && likeness(toWords(each.title), toWords(flow.title)) >= NEEDED_OF_TITLE))
    return undefined;
  const shared = sameTitle ? (sameId ? 'both' : idsDiffer ? 'renumbered' : 'title') : 'retitled';
  const alike = likeness(each.words, flow.words);
  return alike >= NEEDED[origin][shared] ? alike + labels : undefined;
}

/** Each flow goes to one case at most, the surest pairs first. */
function pairUp(cases: Traits[], flows: Traits[]): Map<Traits, Traits> {
  const originOf = originsOf(cases, flows);
  const pairs = new Map<Traits, Traits>();
  const taken = new Set<Traits>();
  const pair = (each: Traits, flow: Traits | undefined): void => {
    if (!flow || pairs.has(each) || taken.has(flow)) return;
    pairs.set(each, flow);
    taken.add(flow);
  };
  const whole = ({ source, id, content }: Traits): string => JSON.stringify([source, id, content]);
  const twins = groupBy(flows, whole);
  for (const each of cases) pair(each, twins.get(whole(each))?.shift());

  const handlesOf = ({ id, title, asked, content }: Traits): string[] => [
    `content ${content}`,
    `label ${id}\n${title}`,
    `title ${title}`,
    ...(id ? [`id ${id}`] : []),
    ...(asked ? [`asked ${asked}`] : []),
  ];
  const free = flows.filter((flow) => !taken.has(flow));
  const byHandle = groupBy(
    free.flatMap((flow) => handlesOf(flow).map((handle) => ({ handle, flow }))),
    ({ handle }) => handle,
  );
  const candidates = cases.flatMap((each) => {
    if (pairs.has(each)) return [];
    const groups = handlesOf(each).map((handle) => byHandle.get(handle) ?? []);
    const rivals = new Set(groups.flatMap((group) => (group.length > MAX_RIVALS ? [] : group.map(({ flow }) => flow))));
    return [...rivals].flatMap((flow) => {
      const score = scoreOf(each, flow, originOf(each, flow));
      return score === undefined ? [] : { each, flow, score };
    });
  });
  for (const { each, flow } of candidates.sort((a, b) => b.score - a.score)) pair(each, flow);
  return pairs;
}

function knownAs({ knownAs: _given, ...testCase }: TestCase, name: string): TestCase {
  return name === caseNameOf(testCase) ? testCase : { ...testCase, knownAs: name };
}

/** For a whole sheet at once, in its order. `flows` are all of the suite's, the removed ones too. */
export function matchCases<Flow extends SourcedCase>(cases: SourcedCase[], flows: Flow[]): Match<Flow>[] {
  const stored = new Map(flows.map((flow) => [new Traits(flow), flow]));
  const incoming = cases.map((each) => ({ ...each, traits: new Traits(each) }));
  const pairs = pairUp(
    incoming.map(({ traits }) => traits),
    [...stored.keys()],
  );
  const names = new Set(flows.map(({ testCase }) => caseNameOf(testCase)));
  const counts = new Map<string, number>();
  const freeName = (wanted: string): string => {
    let name = wanted;
    while (names.has(name)) name = `${wanted}#${counts.set(wanted, (counts.get(wanted) ?? 1) + 1).get(wanted)}`;
    names.add(name);
    return name;
  };
  return incoming.map(({ testCase, traits }) => {
    const paired = pairs.get(traits);
    const flow = paired && stored.get(paired);
    const name = flow ? caseNameOf(flow.testCase) : freeName(testCase.id || testCase.title);
    return { flow, testCase: knownAs(testCase, name) };
  });
}

/** A new flow's id. Two branches that add the same case give it the same one, and two other cases never. */
export function newFlowKey({ testCase, source }: SourcedCase, taken: ReadonlySet<string>): string {
  const digest = digestOf([source, caseNameOf(testCase), testCase.title, askedBy(testCase)]).slice(0, 16);
  let key = digest;
  for (let count = 2; taken.has(key); count++) key = `${digest}-${count}`;
  return key;
}
