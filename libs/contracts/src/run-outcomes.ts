import { type ErrorBody, MaestroSmithError } from './errors.ts';
import type { Diagnosis } from './healing.ts';
import type { Progress } from './jobs.ts';
import type { FlowStatus, RunEvent, RunReport } from './run-reports.ts';

export function progressOfRun(finished: { status: FlowStatus }[], total: number): Progress {
  const count = (wanted: FlowStatus): number => finished.filter(({ status }) => status === wanted).length;
  return { total: Math.max(total, finished.length), succeeded: count('passed'), failed: count('failed') };
}

/** A flow that its deadline or a shutdown stopped has failed: nobody asked for it to be cancelled. */
function blamed<Flow extends { status: FlowStatus }>(flow: Flow, reason: Error | undefined): Flow {
  return reason && flow.status === 'cancelled' ? { ...flow, status: 'failed', error: reason.message } : flow;
}

export function eventStoppedBy(event: RunEvent, reason: Error | undefined): RunEvent {
  return event.type === 'flow_finished' ? blamed(event, reason) : event;
}

export function reportStoppedBy(report: RunReport, reason: Error | undefined): RunReport {
  const events = report.events.map((event) => eventStoppedBy(event, reason));
  return { ...report, events, flows: report.flows.map((flow) => blamed(flow, reason)) };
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
export function diagnosisOfBreak({ code, message }: ErrorBody): Diagnosis {
  const evidence = [`The job ended with ${code}.`];
  return { cause: 'environment', step: null, summary: message, evidence, elements: [], logs: [] };
}

export function noExecutorError(device: string): MaestroSmithError {
  const message = `The "maestro" executor is off for the device "${device}", as it has no sandbox and opens any address. An operator turns it on by setting MAESTROSMITH_MAESTRO_CLI for the device-runner.`;
  return new MaestroSmithError('VALIDATION_ERROR', message, [{ field: 'executor', message }]);
}
