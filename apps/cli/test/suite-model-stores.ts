// A folder and the record behind one interface, each through the code that its commands or jobs call.
import { randomUUID } from 'node:crypto';
import { appendFileSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { type GeneratedFlow, type Kept, noUsage, type Standing, type TestCase } from '@maestrosmith/contracts';
import { rulesPlanner } from '@maestrosmith/generate';
import { StepBook } from '@maestrosmith/steps';
import type { FlowState, Store } from '@maestrosmith/store';
import * as record from '@maestrosmith/suite/record';
import { generateSuite } from '../src/commands/generate.ts';
import type { Making } from '../src/flow-maker.ts';
import { Ledger, withWorkspaceLock } from '../src/suite/ledger.ts';
import * as folder from '../src/suite/manage.ts';

export interface Order {
  source: string;
  cases: TestCase[];
  /** What a flow rests on beside its case. */
  engine: string;
  verifying: boolean;
  force: boolean;
  overwrite: boolean;
  make(testCase: TestCase): Promise<GeneratedFlow>;
  stillPasses(text: string): boolean;
}

export interface Held {
  key: string;
  name: string;
  text: string;
  standing: Standing;
  removed: boolean;
}

export type Reported = GeneratedFlow & { kept?: Kept };

export interface SuiteStore {
  /** A second request can end while the first is still being made. */
  isConcurrent: boolean;
  generate(order: Order): Promise<Reported[]>;
  append(flow: Held, line: string, by: 'edited' | 'healed'): Promise<unknown>;
  remove(flow: Held): Promise<unknown>;
  restore(flow: Held): Promise<unknown>;
  rename(flow: Held, name: string): Promise<unknown>;
  flows(): Promise<Held[]>;
  /** The texts that a person can get back, of flows that were replaced. */
  history(): Promise<string[]>;
}

const settings = { appId: 'shop', includeAssertions: true };

export function folderStore(out: string): SuiteStore {
  const read = (name: string): string => readFileSync(path.resolve(out, name), 'utf8');
  const fileOf = ({ name }: Held): string => path.join(out, name);
  return {
    isConcurrent: false,
    async generate({ source, cases, engine, verifying, force, overwrite, make, stillPasses }) {
      const making = {
        ...settings,
        engine: { ...rulesPlanner(), signature: engine },
        lessons: {},
        book: new StepBook(),
        secrets: [],
        replay: async (file) => (stillPasses(read(file)) ? undefined : 'It failed.'),
      } satisfies Making;
      const sheet = { cases: cases.map((testCase) => ({ testCase, source })), warnings: [] };
      const options = { out, force, overwrite, project: '', assertions: true, verify: verifying ? 'app' : undefined };
      const terminal = { env: {}, out: () => {}, err: () => {} };
      const makeFlow = async (testCase: unknown) => ({ flow: await make(testCase as TestCase), usage: noUsage('') });
      const { json } = await withWorkspaceLock(out, () => generateSuite(sheet, makeFlow, making, options, terminal));
      return (json as { flows: Reported[] }).flows;
    },
    async append(flow, line, by) {
      const before = read(flow.name);
      appendFileSync(fileOf(flow), line);
      if (by === 'healed') await folder.noteHeals(out, [{ file: flow.name, before, after: before + line }]);
    },
    remove: (flow) => folder.removeFlow(fileOf(flow)),
    restore: (flow) => folder.restoreFlow(fileOf(flow)),
    rename: (flow, name) => folder.renameFlow(fileOf(flow), name),
    async flows() {
      const ledger = new Ledger(out);
      return [...ledger.cases.values()].flatMap(({ case: key, name, removed }) => {
        if (name === undefined) return [];
        const { standing } = ledger.stored(key)!;
        return { key, name, standing, text: removed ?? read(name), removed: removed !== undefined };
      });
    },
    history: async () => readdirSync(out).flatMap((name) => (name.endsWith('.bak') ? read(name) : [])),
  };
}

export function recordStore(store: Store, projectId: string): SuiteStore {
  const idOf = async ({ key }: Held): Promise<string> => (await store.flows.get(projectId, key))!.newest!.id;
  const reported = ({ name, newest }: FlowState, settling: record.Settling): Reported =>
    record.reportOf({ ...newest!, name }, settling);
  let lastAsked = 0;
  return {
    isConcurrent: true,
    async generate({ source, cases, engine, verifying, force, overwrite, make, stillPasses }) {
      // Requests of one millisecond have no order.
      while (Date.now() <= lastAsked) await new Promise(setImmediate);
      const askedAt = new Date((lastAsked = Date.now()));
      const wanted = cases.map((testCase) => ({ testCase, source }));
      const claims = await store.transaction((tx) => record.claimFlows(tx, projectId, wanted, { askedAt }));
      const reports: Reported[] = [];
      for (const { key, testCase } of claims) {
        const recipe = { ...settings, testCase, engine };
        const asking = { jobId: randomUUID(), askedAt, overwrite };
        const state = await store.flows.get(projectId, key);
        const plan = record.planForState(state, { recipe, verifying, force, overwrite });
        const isReplayed = plan.action === 'replay' && stillPasses(state!.newest!.code);
        if (isReplayed || plan.action === 'cached' || plan.action === 'keep') {
          await store.transaction(async (tx) => {
            await tx.projects.lock(projectId);
            const now = (await tx.flows.get(projectId, key))!;
            const settling = record.settlingOfSkip(now, recipe, asking, plan.action === 'keep' ? plan.kept : undefined);
            reports.push(reported(await tx.flows.change(now, settling.change), settling));
          });
          continue;
        }
        const made = plan.action === 'offer' ? plan.offer : record.madeFrom(recipe, await make(testCase), undefined);
        const settled = await store.transaction((tx) => record.offerFlow(tx, { projectId, key, made, ...asking }));
        reports.push(reported(settled.state, settled));
      }
      return reports.filter(({ kept }) => kept?.why !== 'removed');
    },
    async append(flow, line, by) {
      const id = await idOf(flow);
      await store.transaction(async (tx) => {
        const newest = await tx.scripts.newestOf(id);
        const text = { code: newest.code + line, engine: 'manual', jobId: randomUUID() };
        if (by === 'healed') await tx.scripts.addVersionOf(id, { ...text, healed: true });
        else await record.saveEdit(tx, { ...text, scriptId: newest.id });
      });
    },
    remove: (flow) => idOf(flow).then((id) => store.transaction((tx) => record.removeFlow(tx, id))),
    restore: (flow) => idOf(flow).then((id) => store.transaction((tx) => record.restoreFlow(tx, id))),
    rename: (flow, name) => idOf(flow).then((id) => store.transaction((tx) => record.renameFlow(tx, id, name))),
    flows: async () =>
      (await store.flows.all(projectId)).flatMap(({ key, name, removed, newest }) =>
        newest ? { key, name, removed, text: newest.code, standing: record.standingOfScript(newest) } : [],
      ),
    history: async () =>
      (await store.scripts.list({ projectId }, { limit: 500, offset: 0 })).data.map(({ code }) => code),
  };
}
