// The cases of one command, each with the flow that it is and what the policy says is to be done.
import type { Kept, TestCase } from '@maestrosmith/contracts';
import type { Subflows } from '@maestrosmith/generate';
import {
  type LedgerMade,
  matchCases,
  newFlowKey,
  type Plan,
  planFor,
  type Request,
  type SourcedCase,
  type StoredFlow,
  type SuiteEntry,
} from '@maestrosmith/suite';
import { APP_ID_VARIABLE } from '../flow-maker.ts';
import type { Ledger } from './ledger.ts';

export interface KeyedEntry extends SuiteEntry, SourcedCase {
  key: string;
  request: Request;
  plan: Plan;
  /** What was made for it, now or earlier, and is still to be judged. */
  result?: LedgerMade;
  /** The sub-flows that its result was tried with. */
  setup?: Subflows;
  /** Why the stored text failed when it was replayed. */
  failure?: string;
  /** A gateway has left its own script as it was. */
  keptRemotely?: Kept;
}

/** A command that names no app asks for no other than the one that a flow has. */
function planOf(stored: StoredFlow | undefined, request: Request): Plan {
  const { recipe } = request;
  const appId = recipe.appId === APP_ID_VARIABLE ? stored?.made?.flow.appId : undefined;
  const onOwnApp = appId === undefined ? undefined : planFor(stored, { ...request, recipe: { ...recipe, appId } });
  const plan = planFor(stored, request);
  return onOwnApp?.action === 'cached' && plan.action !== 'offer' ? onOwnApp : plan;
}

/** `flow` is filled in where nothing has to be made. */
export function entriesOf(
  cases: SourcedCase[],
  ledger: Ledger,
  requestsFor: (cases: TestCase[]) => (testCase: TestCase) => Request,
): KeyedEntry[] {
  const matches = matchCases(cases, [...ledger.cases.values()]);
  const requestFor = requestsFor(matches.map(({ testCase }) => testCase));
  const keys = new Set(ledger.cases.keys());
  return matches.map(({ flow: made, testCase }, at): KeyedEntry => {
    const source = cases[at]?.source;
    const key = made?.case ?? newFlowKey({ testCase, source }, keys);
    keys.add(key);
    const asked = requestFor(testCase);
    // Whoever deleted the file has no use for its text.
    const request = { ...asked, overwrite: asked.overwrite === true || !ledger.has(made?.name) };
    const plan = planOf(ledger.stored(key), request);
    const entry = { key, testCase, source, request, plan };
    if (!made || plan.action === 'make' || plan.action === 'replay') return entry;
    const result = plan.action === 'offer' ? made.offer : undefined;
    return { ...entry, result, flow: { ...(result ?? made).flow, cached: true } };
  });
}

export function isRemoved({ plan }: KeyedEntry): boolean {
  return plan.action === 'keep' && plan.kept.why === 'removed';
}
