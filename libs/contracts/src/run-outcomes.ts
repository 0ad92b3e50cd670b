import { type ErrorBody, MaestroSmithError } from './errors.ts';
import type { Diagnosis } from './healing.ts';
import type { Progress } from './jobs.ts';
import type { Artifact, FlowStatus, RunEvent, RunReport } from './run-reports.ts';

export function progressOfRun(finished: { status: FlowStatus; flaky?: boolean }[], total: number): Progress {
  const count = (wanted: FlowStatus): number => finished.filter(({ status }) => status === wanted).length;
  const flaky = finished.filter((flow) => flow.flaky).length;
  return {
    total: Math.max(total, finished.length),
    succeeded: count('passed'),
    failed: count('failed'),
    ...(flaky > 0 && { flaky }),
  };
}

/** `isStale` is asked about each flow by its name in the report. */
export function withStaleFlows(report: RunReport, isStale: (file: string) => boolean): RunReport {
  return { ...report, flows: report.flows.map((flow) => (isStale(flow.file) ? { ...flow, stale: true } : flow)) };
}

/** With those of the failed attempts. */
export function artifactsOf({ flows }: RunReport): Artifact[] {
  return flows.flatMap((flow) => [...(flow.failedAttempts ?? []), flow]).flatMap(({ artifacts }) => artifacts);
}

/** Tells what a deadline or a shutdown did to each flow of a run. The runner itself knows only that it was cancelled. */
export class Stoppage {
  private readonly neverStarted = new Set<string>();
  private readonly reason: () => Error | undefined;

  constructor(reason: () => Error | undefined) {
    this.reason = reason;
  }

  /** Give it each event as it happens. */
  see(event: RunEvent): RunEvent {
    if (event.type === 'flow_started' && this.reason()) this.neverStarted.add(event.flow);
    return this.ofEvent(event);
  }

  ofReport(report: RunReport): RunReport {
    const events = report.events.map((event) => this.ofEvent(event));
    return { ...report, events, flows: report.flows.map((flow) => this.blamed(flow, flow.file)) };
  }

  private ofEvent(event: RunEvent): RunEvent {
    return event.type === 'flow_finished' ? this.blamed(event, event.flow) : event;
  }

  /** A flow that was cut off has failed, as nobody asked for that. Of one that never started nothing is known. */
  private blamed<Flow extends { status: FlowStatus }>(flow: Flow, file: string): Flow {
    const reason = this.reason();
    if (!reason || flow.status !== 'cancelled') return flow;
    if (this.neverStarted.has(file)) return { ...flow, error: 'This flow was not started, as the run was stopped.' };
    return { ...flow, status: 'failed', error: reason.message };
  }
}

/** One line for a job's error. The report has the rest. */
export function whyRunFailed({ flows }: RunReport): string {
  const [first, ...others] = flows.filter(({ status }) => status === 'failed');
  if (!first) return 'The run stopped before all its flows had passed. Its report says how far it came.';
  const at = first.failure?.at;
  const place = at?.line === undefined ? first.file : `${at.file}, line ${at.line}`;
  return `${place}: ${first.error ?? 'The flow failed.'}${others.length > 0 ? ` ${others.length} more failed.` : ''}`;
}

/** For a run that its deadline, its runner or its device ended before any flow had failed by itself. */
export function diagnosisOfBreak({ message }: ErrorBody): Diagnosis {
  const evidence = ['The run broke off before a step had failed by itself.'];
  return { cause: 'environment', step: null, summary: message, evidence, elements: [], logs: [] };
}

export function noExecutorError(device: string): MaestroSmithError {
  const message = `The "maestro" executor is off for the device "${device}", as it has no sandbox and opens any address. An operator turns it on by setting MAESTROSMITH_MAESTRO_CLI for the device-runner.`;
  return new MaestroSmithError('VALIDATION_ERROR', message, [{ field: 'executor', message }]);
}
