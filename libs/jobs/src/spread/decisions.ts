// What a spread run does next, and what its parts add up to.
import {
  type ErrorBody,
  type FlowReport,
  isFinal,
  MaestroSmithError,
  type RunReport,
  whyRunFailed,
} from '@maestrosmith/contracts';
import { joinReports, unreportedFlow, withArtifactsIn } from '@maestrosmith/runtime';
import type { RunPart } from '@maestrosmith/store';

/** These are about one part. Any other, such as a refused address or a deadline, would meet the next part too. */
const OWN_FAULTS = new Set(['RUN_FAILED', 'RUN_INTERRUPTED', 'JOB_CANCELLED']);

export function faultOfAll(parts: RunPart[]): ErrorBody | undefined {
  return parts.find(({ error }) => error && !OWN_FAULTS.has(error.code))?.error;
}

/**
 * No more are queued than there are browsers, so a job that comes later waits for one flow and not for the suite.
 * Flows in an order end before any other starts.
 */
export function partsToQueue(parts: RunPart[], browsers: number): RunPart[] {
  const open = parts.filter(({ status }) => !isFinal(status));
  const first = open.find(({ input }) => input.share?.first);
  if (first) return first.heldBack ? [first] : [];
  const room = Math.min(Math.max(1, browsers), parts[0]?.input.parallel ?? Infinity);
  const waiting = open.filter(({ heldBack }) => heldBack);
  return waiting.slice(0, Math.max(0, room - (open.length - waiting.length)));
}

function flowsWithNoReport({ input, status, touched, error }: RunPart, startedAt: string): FlowReport[] {
  const outcome: Pick<FlowReport, 'status' | 'error'> = !touched
    ? { status: 'cancelled', error: 'This flow was not started, as the run was stopped.' }
    : {
        status: status === 'failed' ? 'failed' : 'cancelled',
        error: status === 'failed' ? error?.message : 'The run was cancelled.',
      };
  const { flows = [] } = input.share ?? {};
  return flows.map((heading) => unreportedFlow(heading, { ...outcome, startedAt, attempts: Number(touched) }));
}

/** Every flow is in it, also one whose part left no report. */
export function reportOfParts(
  parts: RunPart[],
  reports: Map<string, RunReport>,
  run: Pick<RunReport, 'device' | 'startedAt' | 'durationMs'>,
): RunReport {
  const each = parts.map((part): RunReport => {
    const report = reports.get(part.id);
    if (report) return withArtifactsIn(part.name, report);
    return { ...run, status: 'failed', flows: flowsWithNoReport(part, run.startedAt), events: [] };
  });
  return { ...joinReports(each), ...run };
}

/** Why a run whose parts have all ended has failed, if it has. A break comes before a flow's own failure. */
export function errorOfParts(parts: RunPart[], report: RunReport): ErrorBody | undefined {
  if (report.status === 'passed') return undefined;
  const broken = faultOfAll(parts) ?? parts.find(({ error }) => error?.code === 'RUN_INTERRUPTED')?.error;
  return broken ?? new MaestroSmithError('RUN_FAILED', whyRunFailed(report)).toBody();
}
