// The policy's decisions, as changes to a stored flow.
import { randomUUID } from 'node:crypto';
import type { GeneratedFlow, Kept, Standing } from '@maestrosmith/contracts';
import { asksTheSame } from '@maestrosmith/generate';
import type { Catalog } from '@maestrosmith/registry';
import {
  type FlowChange,
  type FlowState,
  type Making,
  type NewFlow,
  newScriptId,
  type Repositories,
  type Version,
} from '@maestrosmith/store';
import { nameGiver } from '../file-names.ts';
import {
  judgeResult,
  type Made,
  type Plan,
  planFor,
  type Request,
  standingOfFlow,
  type StoredFlow,
} from '../policy/decide.ts';
import { relabelled, withLabel } from '../policy/labels.ts';
import { provenanceOf, type Recipe } from '../provenance.ts';
import { caseQuotedIn } from '../queue.ts';
import { marksOf, type WantedFlow } from './claims.ts';

export interface Asking {
  /** Unique to this request and flow. */
  jobId: string;
  askedAt: Date;
  overwrite?: boolean;
}

export interface Settling {
  status: 'generated' | 'cached' | 'kept';
  change: FlowChange;
  kept?: Kept;
  /** What was made and not stored. */
  result?: Making;
}

export function madeFrom(recipe: Recipe, flow: GeneratedFlow, catalog: Catalog | undefined): Made {
  const { name: _name, ...rest } = flow;
  return { testCase: recipe.testCase, provenance: provenanceOf(recipe, flow, catalog), flow: rest };
}

export function makingOf({ testCase, provenance, flow: { yaml, ...flow } }: Made): Making {
  const { name: _name, ...said } = flow as typeof flow & { name?: string };
  return { testCase, provenance, flow: said, yaml };
}

export function madeOf({ testCase, provenance, flow, yaml: own }: Making, yaml = own ?? ''): Made {
  const known = testCase ?? caseQuotedIn(yaml, flow) ?? { id: flow.caseId, title: '', steps: flow.steps };
  return { testCase: known, provenance, flow: { ...flow, yaml } };
}

export function standingOfScript({
  edited,
  healed,
  made,
}: {
  edited: boolean;
  healed: boolean;
  made?: Pick<Making, 'flow'>;
}): Standing {
  const lastChange = healed ? 'healed' : 'edited';
  return standingOfFlow({ flow: { verdict: 'draft', ...made?.flow } as Made['flow'] }, edited ? lastChange : undefined);
}

export function storedFlowOf(state: FlowState | undefined): StoredFlow | undefined {
  if (!state?.newest) return undefined;
  const { newest, offer, removed, askedAt } = state;
  return {
    standing: standingOfScript(newest),
    text: newest.code,
    made: newest.made && madeOf(newest.made, newest.generated),
    offer: offer && madeOf(offer),
    removed,
    askedAt: askedAt?.getTime(),
  };
}

/** To overwrite an edit is to have the generated text back, even where nothing else has changed. */
export function planForState(state: FlowState | undefined, request: Request): Plan {
  return planFor(storedFlowOf(state), {
    ...request,
    force: request.force || (request.overwrite && state?.newest?.edited),
  });
}

export function generatedVersion(made: Made, jobId: string): Version {
  const { yaml: code, engine, caseId } = made.flow;
  const making = { ...makingOf(made), yaml: undefined };
  return { code, engine, jobId, testCaseId: caseId ?? null, edited: false, healed: false, made: making };
}

export function firstFlowOf(wanted: WantedFlow & { name: string }, made: Made, { jobId, askedAt }: Asking): NewFlow {
  const version = generatedVersion(made, jobId);
  return {
    ...wanted,
    name: nameGiver()(wanted.name),
    key: randomUUID(),
    marks: marksOf(wanted),
    askedAt,
    scriptId: newScriptId(),
    version,
  };
}

export function settlingOfResult(state: FlowState, made: Made, { jobId, askedAt, overwrite }: Asking): Settling {
  const decision = judgeResult(storedFlowOf(state), made, { overwrite, askedAt: askedAt.getTime() });
  if (decision.action === 'store')
    return { status: 'generated', change: { version: generatedVersion(made, jobId), askedAt, offer: null } };
  const { kept, isNews } = decision;
  const result = isNews || kept.stale ? makingOf(made) : undefined;
  // An older request that ends later may be of a wording that nobody wants any more.
  const isOutdated = kept.why === 'newer' && !asksTheSame(state.testCase ?? made.testCase, made.testCase);
  if (isOutdated || state.removed) return { status: 'kept', kept, result, change: { askedAt } };
  // A case that is as it was again leaves the flow stale no longer.
  const offer = result ? { ...result, stale: kept.stale } : state.offer?.stale ? null : undefined;
  return { status: 'kept', kept, result, change: { askedAt, offer } };
}

/** Where nothing was made. The flow takes the id and title that its case has now. */
export function settlingOfSkip(state: FlowState, recipe: Recipe, { jobId, askedAt }: Asking, kept?: Kept): Settling {
  const { newest, removed } = state;
  const status = kept ? 'kept' : 'cached';
  if (!newest || removed || askedAt < (state.askedAt ?? askedAt)) return { status, kept, change: {} };
  const made = storedFlowOf(state)?.made;
  const labelled = made && relabelled(made, recipe);
  const version = labelled && {
    ...newest,
    jobId,
    code: withLabel(newest.code, made.testCase, labelled.testCase),
    testCaseId: labelled.flow.caseId ?? null,
    made: makingOf(labelled),
  };
  return { status, kept, change: { version, askedAt, offer: kept && !state.offer?.stale ? undefined : null } };
}

/** In a transaction, gives a result to a flow that was claimed, which takes it if the policy says so. */
export async function offerFlow(
  tx: Repositories,
  { projectId, key, made, ...asking }: Asking & { projectId: string; key: string; made: Made },
): Promise<Settling & { state: FlowState }> {
  await tx.projects.lock(projectId);
  const state = await tx.flows.get(projectId, key);
  if (!state) throw new Error(`Flow ${key} was never claimed`);
  const settling = settlingOfResult(state, made, asking);
  return { ...settling, state: await tx.flows.change(state, settling.change) };
}
