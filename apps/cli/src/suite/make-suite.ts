import {
  addUsage,
  MaestroSmithError,
  type ModelCallLog,
  noUsage,
  type TestCase,
  type Usage,
} from '@maestrosmith/contracts';
import { agendaOf, type CostEstimate, type OtherCases, type PlanRequest, type Subflows } from '@maestrosmith/generate';
import { caseKeys, isCurrent, provenanceOf, type Recipe, type SuiteEntry } from '@maestrosmith/suite';
import type { FlowMaker, Making } from '../flow-maker.ts';
import { asLines, type Terminal } from '../terminal.ts';
import type { Ledger } from './ledger.ts';
import { progressBar } from './progress-bar.ts';
import type { Replies } from './replies.ts';
import { askAtHalfPrice, Spending } from './spending.ts';
import { preconditionsOf, subflowsFor } from './subflows.ts';

/** When this many fail and none has worked, the fault is not in the cases. */
const MAX_FAILURES_AT_START = 5;

export interface SuiteWork extends Making {
  makeFlow: FlowMaker;
  ledger: Ledger;
  terminal: Terminal;
  concurrency: number;
  /** Makes every flow again. */
  force: boolean;
  budgetUsd?: number;
  halfPrice?: boolean;
  /** For verifying into a workspace: the sub-flows that the team has written there. */
  subflows?: Subflows;
  otherCases: OtherCases;
  /** For verifying into a workspace: what the model answered last time. */
  replies?: Replies;
  /** Uses none of those answers. */
  askAgain: boolean;
}

export interface KeyedEntry extends SuiteEntry {
  key: string;
  /** A gateway has left its edited script as it was, though the case has changed. */
  kept?: boolean;
}

export function recipeFor(
  testCase: TestCase,
  { appId, includeAssertions, engine, book, otherCases, map }: SuiteWork,
): Recipe {
  return { testCase, appId, includeAssertions, book, otherCases, map, engine: engine?.signature ?? '' };
}

/** Each case, with its flow if the one from last time still stands. A gateway's engine is not known here. */
export function entriesOf(cases: TestCase[], work: SuiteWork): KeyedEntry[] {
  const keys = caseKeys(cases);
  return cases.map((testCase, at) => {
    const key = keys[at] ?? '';
    const made = work.ledger.cases.get(key);
    const stands =
      made &&
      work.engine &&
      !work.force &&
      isCurrent(made.provenance, recipeFor(testCase, work), made.flow, work.catalog);
    return { key, testCase, name: made?.name, ...(stands && { flow: { ...made.flow, cached: true } }) };
  });
}

function requestsFor(entries: KeyedEntry[], work: SuiteWork): PlanRequest[] {
  const { includeAssertions } = work;
  return entries.flatMap(({ flow, testCase }) => (flow ? [] : agendaOf({ testCase, includeAssertions }, work).request));
}

export function estimateOf(entries: KeyedEntry[], work: SuiteWork): CostEstimate {
  const requests = requestsFor(entries, work);
  return (
    work.engine?.bulk?.estimate(requests, work.catalog) ?? {
      cases: requests.length,
      inputTokens: 0,
      outputTokens: 0,
      costUsd: 0,
      halfPriceUsd: 0,
    }
  );
}

/** Fills in the entries that have no flow. A bad case fails alone. */
export async function makeSuite(entries: KeyedEntry[], work: SuiteWork): Promise<Usage> {
  const { makeFlow, ledger, terminal, catalog, engine, otherCases, replies } = work;
  const needs = new Map(entries.map((entry) => [entry, work.subflows ? preconditionsOf(entry.testCase, work) : []]));
  // A case of signing in has to be verified before those that sign in as it does.
  const waits = (entry: KeyedEntry): number => Number(needs.get(entry)?.length !== 0);
  const open = entries.filter(({ flow }) => !flow).sort((a, b) => waits(a) - waits(b));
  const spending = new Spending(work.budgetUsd);
  const say = (line: string): void => terminal.err(asLines([line]));
  if (work.halfPrice && engine?.bulk)
    await askAtHalfPrice(requestsFor(open, work), { bulk: engine.bulk, ledger, spending, context: { catalog }, say });

  const show = progressBar(terminal, open.length);
  let done = 0;
  const faults: MaestroSmithError[] = [];
  let [usage, made] = [noUsage(engine?.name === 'claude' ? '' : (engine?.name ?? '')), 0];
  async function make(entry: KeyedEntry): Promise<void> {
    const { key, testCase, name } = entry;
    try {
      const subflows = work.subflows && subflowsFor(needs.get(entry) ?? [], work.subflows, entries);
      const makeWith = (calls: ModelCallLog): ReturnType<FlowMaker> =>
        makeFlow(testCase, { calls, beforeCall: spending.beforeCall, subflows, otherCases });
      const result = await (replies?.around(key, { paid: spending, force: work.askAgain }, makeWith) ??
        makeWith(spending));
      [entry.flow, usage, made] = [result.flow, addUsage(usage, result.usage), made + 1];
      ledger.add({
        case: key,
        name,
        testCase,
        provenance: provenanceOf(recipeFor(testCase, work), result.flow, catalog),
        flow: result.flow,
      });
    } catch (error) {
      if (!(error instanceof MaestroSmithError) || error.code === 'JOB_CANCELLED' || entries.length === 1) throw error;
      // An app that does not start for the first case would not for the others.
      if (error.code === 'RUN_FAILED' && made === 0) throw error;
      entry.error = error.message;
      const isOfTheCase = error.code === 'MODEL_REFUSED' || spending.leftUsd <= 0;
      if (!isOfTheCase && faults.push(error) >= Math.min(MAX_FAILURES_AT_START, entries.length) && made === 0)
        throw faults[0];
    }
    show(++done, done - made);
  }
  // The first goes alone, so that the others find the prompt cached.
  const waiting = open.values();
  const first = waiting.next().value;
  if (first) await make(first);
  let stopped = false;
  const worker = async (): Promise<void> => {
    for (const entry of waiting)
      if (!stopped) await make(entry).catch((error: unknown) => ((stopped = true), Promise.reject(error)));
  };
  await Promise.all(Array.from({ length: work.concurrency }, worker));
  if (work.halfPrice) ledger.batches.clear();
  // That also has the calls which gave no flow.
  return spending.usage.model === '' ? usage : spending.usage;
}
