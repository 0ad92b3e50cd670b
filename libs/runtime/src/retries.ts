// Which failed flows are run again, and what their attempts add up to.
import type { FailureKind, FlowReport } from '@maestrosmith/contracts';
import { type FlowFile, type FlowLibrary, resolveBeside } from '@maestrosmith/flow';
import { commandsIn } from './interpreter/control-commands.ts';

/** These come from the flow's own text, so another attempt would end alike. */
const CERTAIN: ReadonlySet<FailureKind> = new Set(['invalid_flow', 'unproven', 'unsupported', 'forbidden']);

export function mayPassNextTime(kind: FailureKind | undefined): boolean {
  return kind !== undefined && !CERTAIN.has(kind);
}

/** Whether a flow clears its app's data before it first starts the app. Nothing, if it does neither. */
export function clearsStateFirst(library: FlowLibrary, flowFile: FlowFile): boolean | undefined {
  const { header, commands } = flowFile.flow;
  const pending = [...commandsIn(header, 'onFlowStart'), ...commands];
  for (let command = pending.shift(); command; command = pending.shift()) {
    const { name, args } = command;
    if (name === 'clearState') return true;
    if (name === 'launchApp') return args.flag('clearState') === true;
    if (name !== 'runFlow' || args.has('when')) continue;
    const file = args.text('file');
    const inner = file ? clearsStateFirst(library, library.load(resolveBeside(flowFile.file, file))) : undefined;
    if (inner !== undefined) return inner;
    pending.unshift(...commandsIn(args, 'commands'));
  }
  return undefined;
}

/** A flow's report after one more turn. A turn that came to no verdict leaves the earlier verdict standing. */
export function afterAttempt(earlier: FlowReport | undefined, latest: FlowReport): FlowReport {
  const hasVerdict = latest.status === 'passed' || latest.status === 'failed';
  if (earlier && !hasVerdict) return earlier;
  const attempts = (earlier?.attempts ?? 0) + Number(latest.steps.length > 0 || hasVerdict);
  if (!earlier) return { ...latest, attempts, flaky: false };
  const {
    failedAttempts: before = [],
    attempts: _attempts,
    flaky: _flaky,
    trace: _trace,
    lastGreen: _green,
    ...last
  } = earlier;
  const failedAttempts = last.status === 'failed' ? [...before, last] : before;
  const hasFailed = failedAttempts.length > 0;
  return { ...latest, attempts, flaky: hasFailed && latest.status === 'passed', ...(hasFailed && { failedAttempts }) };
}
