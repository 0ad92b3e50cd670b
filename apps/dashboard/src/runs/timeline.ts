import type {
  Artifact,
  FlowReport,
  JobEvent,
  RunEvent,
  RunReport,
  StepPlace,
  StepReport,
  TimeSpent,
} from '@maestrosmith/contracts';

export type TimelineStep = StepPlace & Partial<Omit<StepReport, 'status'>> & { status: string };

export interface StepNote {
  /** Absent for a note on the whole flow. */
  step?: number;
  kind: 'retry' | 'warning' | 'log';
  text: string;
}

/** One flow of a run, whether it is told by its report or by the events so far. */
export interface TimelineFlow extends Pick<
  FlowReport,
  'file' | 'name' | 'error' | 'failure' | 'caseSteps' | 'flaky' | 'stale' | 'attempts' | 'failedAttempts'
> {
  status: string;
  properties?: FlowReport['properties'];
  durationMs?: number;
  steps: TimelineStep[];
  artifacts: Artifact[];
  notes: StepNote[];
  time: TimeSpent;
}

function noteOf(event: RunEvent): StepNote | undefined {
  switch (event.type) {
    case 'interaction_no_change_retry':
      return { step: event.step, kind: 'retry', text: event.message };
    case 'interaction_retry_withheld':
    case 'interaction_settle_timeout':
    case 'warning':
      return { step: event.step, kind: 'warning', text: event.message };
    case 'log':
      return { step: event.step, kind: 'log', text: event.message };
    default:
      return undefined;
  }
}

export function sumOf(times: TimeSpent[]): TimeSpent {
  const sum: Record<string, number> = {};
  for (const time of times) for (const [use, ms] of Object.entries(time)) sum[use] = (sum[use] ?? 0) + ms;
  return sum;
}

/** Flows may run side by side, and a heal runs one several times, so each event finds its flow by part and file. */
export function timelineOfEvents(events: (JobEvent | RunEvent)[]): TimelineFlow[] {
  const flows: TimelineFlow[] = [];
  const current = new Map<string, TimelineFlow>();
  for (const event of events) {
    if (!('flow' in event)) continue;
    const key = `${'childId' in event ? event.childId : ''}/${event.flow}`;
    let flow = current.get(key);
    if (!flow || event.type === 'flow_started') {
      if (flow && event.type === 'flow_started' && event.again) flows.splice(flows.indexOf(flow), 1);
      flow = { file: event.flow, name: event.flow, status: 'running', steps: [], artifacts: [], notes: [], time: {} };
      current.set(key, flow);
      flows.push(flow);
    }
    const note = noteOf(event);
    if (note) flow.notes.push(note);
    if (event.type === 'flow_started') flow.name = event.name;
    if (event.type === 'artifact') flow.artifacts.push(event);
    if (event.type === 'step_started') flow.steps.push({ ...event, status: 'running' });
    if (event.type === 'step_finished') {
      const at = flow.steps.findLastIndex(({ step }) => step === event.step);
      flow.steps[at < 0 ? flow.steps.length : at] = event;
      flow.time = sumOf([flow.time, event.time]);
    }
    if (event.type === 'flow_finished') {
      const { name, status, durationMs, error, flaky } = event;
      Object.assign(flow, { name, status, durationMs, error, flaky });
    }
  }
  return flows;
}

export function timelineOfReport({ flows, events }: RunReport): TimelineFlow[] {
  const notesOf = new Map(timelineOfEvents(events).map(({ file, notes }) => [file, notes]));
  return flows.map((flow) => {
    const notes = notesOf.get(flow.file) ?? [];
    const untold = flow.warnings.filter((warning) => !notes.some(({ text }) => warning.includes(text)));
    return { ...flow, notes: [...notes, ...untold.map((text) => ({ kind: 'warning' as const, text }))] };
  });
}

/** For a job that ended with no report: nothing in it is running any more. */
export function cutOff(flows: TimelineFlow[]): TimelineFlow[] {
  const stop = <Part extends { status: string }>(part: Part): Part =>
    part.status === 'running' ? { ...part, status: 'cancelled' } : part;
  return flows.map((flow) => ({ ...stop(flow), steps: flow.steps.map(stop) }));
}
