import { type GeneratedFlow, MaestroSmithError } from '@maestrosmith/contracts';
import { markerCommand, memoryPath, memoryTree } from '@maestrosmith/flow';
import type { AppAccess } from '@maestrosmith/runtime';
import { type FlowParts, toFlow } from '../result.ts';
import { taskText, type Walked, type Written } from '../walk.ts';
import { raiseIfUnreachable } from './session.ts';
import type { Subflows } from './subflows.ts';

const FLOW_FILE = 'flow.yaml';

/** Runs the finished text from a clean start. Where it fails, that task and the later ones are not proved. */
export async function replay(
  app: AppAccess,
  walked: Walked,
  parts: FlowParts,
  subflows?: Subflows,
): Promise<GeneratedFlow> {
  const { flow, stepLines } = toFlow(walked, parts);
  const tree = memoryTree({ ...Object.fromEntries(subflows ?? []), ...flow.files, [FLOW_FILE]: flow.yaml });
  const { flows } = await app.run({ tree, paths: [memoryPath(FLOW_FILE)], root: memoryPath('') });
  const [report] = flows;
  if (report?.status === 'passed') return flow;
  if (report?.status === 'cancelled') throw new MaestroSmithError('JOB_CANCELLED', 'The verification was cancelled.');
  const failure = report?.failure;
  raiseIfUnreachable(failure, failure?.kind === 'refused');

  // A failure inside a sub-flow is that of the command that called it.
  const line = report?.steps.findLast(({ depth, status }) => depth === 0 && status === 'failed')?.line ?? 0;
  const number = stepLines.filter((start) => start <= line).length;
  const failed = Math.max(
    0,
    walked.tasks.findIndex(({ task }) => task.number === number),
  );
  const cause = failure?.message ?? report?.error ?? 'The flow did not run.';
  const stuck = `It worked once, and failed when the flow was replayed from a clean start. ${cause}`;
  const tasks = walked.tasks.map((written, at): Written => {
    if (at !== failed) return at < failed ? written : { ...written, verdict: 'unproven', untried: true };
    return {
      ...written,
      verdict: 'unproven',
      stuck,
      cause: { kind: 'replay' },
      commands: [...written.commands, markerCommand(taskText(written.task))],
    };
  });
  return toFlow({ ...walked, tasks }, parts).flow;
}
