import type { EngineName, GeneratedFlow, Kept } from '@maestrosmith/contracts';
import { commandNames, parseFlow } from '@maestrosmith/flow';
import type { FlowState, KnownScript, Making, Repositories } from '@maestrosmith/store';
import { type Account, accountOfScript } from '../account.ts';
import { keptBeside, type Made } from '../policy/decide.ts';
import { reportOfKept } from '../policy/kept.ts';
import { madeOf, storedFlowOf } from './settling.ts';

type Stored = Pick<KnownScript, 'name' | 'code' | 'made' | 'engine' | 'edited'>;

function flowOf(script: Stored, cached: boolean): GeneratedFlow {
  const { name, code: yaml, made, engine, edited } = script;
  if (made && !edited) return { ...made.flow, name, yaml, cached };
  const flow = parseFlow(yaml);
  return {
    ...accountOfScript(script),
    name,
    yaml,
    cached,
    caseId: made?.flow.caseId,
    files: made?.flow.files,
    engine: engine === 'manual' ? (made?.flow.engine ?? 'rules') : (engine as EngineName),
    appId: flow.header?.text('appId') ?? made?.flow.appId ?? '',
    commands: commandNames(flow),
    variables: made?.flow.variables.filter((variable) => yaml.includes(variable)) ?? [],
  };
}

/** A stored script as the answer to a request. One that was kept says so in a warning too, for callers that show only those. */
export function reportOf(
  script: Stored,
  { status, kept, result }: { status?: string; kept?: Kept; result?: Making } = {},
): GeneratedFlow & { kept?: Kept } {
  const flow = flowOf(script, status === 'cached');
  if (!kept) return flow;
  const report = reportOfKept(flow, kept, result && madeOf(result));
  // The same request twice at once.
  if (kept.why === 'newer' && !kept.stale && !result) return report;
  const next = kept.why === 'removed' ? 'Restore it first.' : 'Send the case again with "overwrite" to replace it.';
  return { ...report, warnings: [...report.warnings, `The stored flow was kept. ${kept.reason} ${next}`] };
}

/** A result that did not take a flow's place. It may show that the flow is behind its case, or fails. */
export interface SetAside {
  kept: Kept;
  offer: Made;
}

export function setAsideOf(state: FlowState): SetAside | undefined {
  const stored = state.offer && storedFlowOf(state);
  const kept = stored && keptBeside(stored);
  return kept && stored.offer && { kept, offer: stored.offer };
}

/** By id, for those of these scripts that are their flow's newest. */
export async function setAsideFor(
  { flows }: Repositories,
  projectId: string,
  scripts: { name: string }[],
): Promise<Map<string | undefined, SetAside | undefined>> {
  const names = scripts.map(({ name }) => name);
  return new Map((await flows.offered(projectId, names)).map((state) => [state.newest?.id, setAsideOf(state)]));
}

/** What is said of a text, with what is known against it. */
export function inLightOf<Flow extends Account>(aside: SetAside | undefined, flow: Flow): Flow {
  return aside ? reportOfKept(flow, aside.kept, aside.offer) : flow;
}
