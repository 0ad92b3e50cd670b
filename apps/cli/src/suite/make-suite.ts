import {
  addUsage,
  type GeneratedFlow,
  type Kept,
  MaestroSmithError,
  type ModelCallLog,
  noUsage,
  type Usage,
} from '@maestrosmith/contracts';
import { agendaOf, type CostEstimate, type OtherCases, type PlanRequest, type Subflows } from '@maestrosmith/generate';
import { isHopeless, OUTSIDE_FAULTS, provenanceOf } from '@maestrosmith/suite';
import type { FlowMaker, Making } from '../flow-maker.ts';
import { asLines, type Terminal } from '../terminal.ts';
import type { KeyedEntry } from './entries.ts';
import type { Ledger } from './ledger.ts';
import { progressBar } from './progress-bar.ts';
import type { Replies } from './replies.ts';
import { askAtHalfPrice, Spending } from './spending.ts';
import { preconditionsOf, subflowsFor } from './subflows.ts';

export interface SuiteWork extends Omit<Making, 'replay'> {
  makeFlow: FlowMaker;
  ledger: Ledger;
  terminal: Terminal;
  concurrency: number;
  /** Runs a flow of the workspace on the app, and gives why it failed, if it did. */
  replay?: (name: string) => Promise<string | undefined>;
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

/** Keeps it in the ledger at once, so that a run that stops later has not paid for nothing. */
export function takeResult(entry: KeyedEntry, flow: GeneratedFlow, ledger: Ledger, keptRemotely?: Kept): void {
  entry.keptRemotely = keptRemotely;
  if (keptRemotely?.why === 'removed') return;
  const { key, source, testCase, request } = entry;
  const provenance = {
    ...provenanceOf(request.recipe, flow, request.catalog),
    ...(keptRemotely?.stale && { stale: true }),
  };
  entry.flow = flow;
  entry.result = { source, testCase, provenance, flow: { ...flow, cached: false } };
  ledger.addResult(key, entry.result);
}

function requestsFor(entries: KeyedEntry[], work: SuiteWork): PlanRequest[] {
  const { includeAssertions } = work;
  return entries.flatMap(({ plan, testCase }) =>
    plan.action === 'make' ? agendaOf({ testCase, includeAssertions }, work).request : [],
  );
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
  let spendLimit: MaestroSmithError | undefined;
  let [usage, made] = [noUsage(engine?.name === 'claude' ? '' : (engine?.name ?? '')), 0];
  async function standsOnReplay(entry: KeyedEntry): Promise<boolean> {
    const { name, flow } = ledger.cases.get(entry.key) ?? {};
    if (entry.plan.action !== 'replay' || !work.replay || !flow || !name || !ledger.has(name)) return false;
    entry.failure = await work.replay(name);
    if (entry.failure === undefined) entry.flow = { ...flow, cached: true };
    return entry.failure === undefined;
  }
  const setupOf = (entry: KeyedEntry): Subflows | undefined =>
    work.subflows && subflowsFor(needs.get(entry) ?? [], work.subflows, entries);
  /** A case beside it may have changed the server's data, or shown only later how to sign in. */
  function deservesOwnTurn(entry: KeyedEntry): boolean {
    if (!entry.result || entry.flow?.verified !== false) return false;
    const mayBeDisturbed = entry.flow.verdict === 'mismatch' && work.hasSentData?.() === true;
    return mayBeDisturbed || setupOf(entry)?.size !== entry.setup?.size;
  }
  async function make(entry: KeyedEntry): Promise<void> {
    const { key, testCase, source: sheet } = entry;
    try {
      if (!(await standsOnReplay(entry))) {
        if (spendLimit) throw spendLimit;
        const subflows = setupOf(entry);
        entry.setup = subflows;
        const makeWith = (calls: ModelCallLog): ReturnType<FlowMaker> =>
          makeFlow(testCase, { calls, beforeCall: spending.beforeCall, subflows, otherCases, sheet });
        const result = await (replies?.around(key, { paid: spending, force: work.askAgain }, makeWith) ??
          makeWith(spending));
        takeResult(entry, result.flow, ledger, result.kept);
        usage = addUsage(usage, result.usage);
      }
      made++;
    } catch (error) {
      if (!(error instanceof MaestroSmithError) || error.code === 'JOB_CANCELLED' || entries.length === 1) throw error;
      // An app that does not start for the first case would not for the others.
      if (error.code === 'RUN_FAILED' && made === 0) throw error;
      entry.error = error.message;
      if (error.code === 'SPEND_LIMIT_REACHED') spendLimit = error;
      if (OUTSIDE_FAULTS.includes(error.code)) faults.push(error);
      if (isHopeless({ made, faults: faults.length, total: entries.length })) throw faults[0];
    }
    if (done < open.length) show(++done, done - made);
  }
  // The first goes alone, so that the others find the prompt cached.
  const waiting = open.values();
  const first = engine?.name === 'rules' ? undefined : waiting.next().value;
  if (first) await make(first);
  let stopped = false;
  const worker = async (): Promise<void> => {
    for (const entry of waiting)
      if (!stopped) await make(entry).catch((error: unknown) => ((stopped = true), Promise.reject(error)));
  };
  await Promise.all(Array.from({ length: work.concurrency }, worker));
  if (work.concurrency > 1 && open.length > 1) for (const entry of open.filter(deservesOwnTurn)) await make(entry);
  if (work.halfPrice) ledger.batches.clear();
  // That also has the calls which gave no flow.
  return spending.usage.model === '' ? usage : spending.usage;
}
