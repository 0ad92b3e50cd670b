import type {
  Artifact,
  Failure,
  FlowEvent,
  FlowReport,
  FlowStatus,
  Incident,
  LogLine,
  NearMatch,
  StepPlace,
  StepReport,
  StepStatus,
  TimeSpent,
  TimeUse,
} from '@maestrosmith/contracts';
import { type CaseSource, caseStepsOf } from './case/case-steps.ts';
import type { CheckedShot } from './case/shots.ts';
import type { DriverIncident } from './driver.ts';
import type { Clock, RunOutput } from './host.ts';
import { describeIncident } from './reports/incidents.ts';
import type { Secrets } from './secrets.ts';

/** An endless `repeat` must not fill the memory. Later steps still run, and are reported if they fail. */
const MAX_STEPS = 10_000;
const MAX_LOG_LINES = 1000;
/** Of each kind, so that an app which throws on every frame hides no dialog. */
const MAX_INCIDENTS = 50;
const KEPT_INPUTS = 10;
const MAX_LINE_CHARS = 2000;

export type FlowHeading = Pick<FlowReport, 'file' | 'name' | 'tags' | 'properties'>;

export interface FlowLogParts {
  clock: Clock;
  output: RunOutput;
  secrets: Secrets;
  /** The folder of this flow's artifacts. */
  folder: string;
}

interface OpenStep {
  place: StepPlace;
  startedAt: number;
  time: TimeSpent;
}

function rounded(time: TimeSpent): TimeSpent {
  const entries = Object.entries(time).map(([use, ms]) => [use, Math.round(ms)] as const);
  return Object.fromEntries(entries.filter(([, ms]) => ms > 0));
}

/** The record of one flow's run, whichever executor runs it. All that leaves it is masked. */
export class FlowLog {
  readonly heading: FlowHeading;
  readonly secrets: Secrets;
  readonly startedAt: number;
  /** What the flow's scripts printed. */
  readonly printed: LogLine[] = [];
  readonly incidents: Incident[] = [];
  /** From an executor that traces. It is masked already. */
  traced?: Pick<FlowReport, 'trace' | 'lastGreen'>;
  /** The flow's own file, which quotes its case. */
  source?: CaseSource;
  /** From an executor that keeps the screens of checks. They are masked already. */
  shots?: CheckedShot[];
  private readonly parts: FlowLogParts;
  private readonly open: OpenStep[] = [];
  private readonly steps: StepReport[] = [];
  private readonly inputs: { step: number; at: number }[] = [];
  private readonly time: TimeSpent = {};
  private readonly warnings = new Set<string>();
  private readonly artifacts = new Map<string, Artifact>();
  private started = 0;
  private use?: TimeUse;
  private chargedUpTo: number;

  constructor(heading: FlowHeading, parts: FlowLogParts) {
    this.heading = heading;
    this.parts = parts;
    this.secrets = parts.secrets;
    this.startedAt = this.chargedUpTo = parts.clock.now();
    this.emit({ type: 'flow_started', name: heading.name });
  }

  /** The number of the step that is running, or of the last one. */
  get step(): number {
    return this.open.at(-1)?.place.step ?? this.started;
  }

  emit(event: FlowEvent): void {
    if (this.started > MAX_STEPS && event.type !== 'flow_finished') return;
    const at = new Date(this.parts.clock.now()).toISOString();
    this.parts.output.emit({ ...this.secrets.maskAll(event), flow: this.heading.file, at });
  }

  startStep(where: Omit<StepPlace, 'step' | 'depth'>): StepPlace {
    this.charge();
    if (this.started === MAX_STEPS) this.warn(`Only the first ${MAX_STEPS} steps are listed.`);
    const place = { step: ++this.started, depth: this.open.length, ...where };
    this.open.push({ place, startedAt: this.parts.clock.now(), time: {} });
    this.emit({ type: 'step_started', ...place });
    return place;
  }

  /** Ends the innermost step. An executor that learns of a step afterwards gives its true `timing`. */
  endStep(status: StepStatus, error?: string, timing?: Pick<StepReport, 'startMs' | 'durationMs'>): void {
    this.charge();
    const open = this.open.pop();
    if (!open || (open.place.step > MAX_STEPS && status !== 'failed')) return;
    const step: StepReport = {
      ...open.place,
      status,
      startMs: Math.round(open.startedAt - this.startedAt),
      durationMs: Math.round(this.parts.clock.now() - open.startedAt),
      ...timing,
      time: rounded(open.time),
      ...(error !== undefined && { error }),
    };
    this.steps.push(step);
    this.emit({ type: 'step_finished', ...step });
  }

  /** Counts the time of some work under one use, less that of any work inside it. */
  async spend<Result>(use: TimeUse, work: () => Promise<Result>): Promise<Result> {
    this.charge();
    const outer = this.use;
    this.use = use;
    try {
      return await work();
    } finally {
      this.charge();
      this.use = outer;
    }
  }

  warn(message: string, candidates?: NearMatch[], step = this.step): void {
    if (this.warnings.has(message) || this.warnings.size >= MAX_LOG_LINES) return;
    this.warnings.add(message);
    this.emit({ type: 'warning', step: step || undefined, message, candidates });
  }

  /** The running step is about to send input, so what the app does next is put down to it. */
  noteInput(): void {
    if (this.inputs.push({ step: this.step, at: Math.floor(this.parts.clock.now()) }) > KEPT_INPUTS)
      this.inputs.shift();
  }

  /** One that comes again for the same input is kept once. */
  noteIncidents(taken: DriverIncident[] = []): void {
    const clean = (text: string): string => this.secrets.mask(text).slice(0, MAX_LINE_CHARS).toWellFormed();
    for (const { time, text, stack, ...facts } of taken) {
      const atMs = Math.max(0, Math.round(time - this.startedAt));
      const step = this.inputs.findLast(({ at }) => at <= time)?.step ?? this.step;
      const incident = { ...facts, step, atMs, text: clean(text), stack: stack && clean(stack) };
      const ofKind = this.incidents.filter(({ kind }) => kind === incident.kind);
      const isKnown = ofKind.some((other) => other.step === incident.step && other.text === incident.text);
      if (isKnown || ofKind.length >= MAX_INCIDENTS) continue;
      this.incidents.push(incident);
      this.warn(describeIncident(incident), undefined, incident.step);
    }
  }

  /** So that one which comes again is emitted again. */
  forgetWarnings(): void {
    this.warnings.clear();
  }

  print(line: string): void {
    if (this.printed.length >= MAX_LOG_LINES) return;
    const text = this.secrets.mask(line).slice(0, MAX_LINE_CHARS);
    this.printed.push({
      atMs: Math.round(this.parts.clock.now() - this.startedAt),
      source: 'script',
      level: 'info',
      text,
    });
    this.emit({ type: 'log', step: this.step, message: text });
  }

  /** Keeps a file in the flow's folder, and gives its name in the run. */
  async attach(
    file: string,
    contentType: Artifact['contentType'],
    bytes: Uint8Array,
    { step = this.step, ofCheck }: Pick<Artifact, 'step' | 'ofCheck'> = {},
  ): Promise<string> {
    const artifact = {
      name: `${this.parts.folder}/${this.secrets.mask(file)}`,
      contentType,
      step: step || undefined,
      ...(ofCheck && { ofCheck }),
    };
    await this.parts.output.saveArtifact(artifact.name, bytes);
    this.artifacts.set(artifact.name, artifact);
    this.emit({ type: 'artifact', ...artifact });
    return artifact.name;
  }

  finish(status: FlowStatus, failure?: Failure): FlowReport {
    const durationMs = Math.round(this.parts.clock.now() - this.startedAt);
    const error = failure?.message ?? (status === 'cancelled' ? 'The run was cancelled.' : undefined);
    while (this.open.length > 0) this.endStep('failed', error);
    this.emit({ type: 'flow_finished', name: this.heading.name, status, durationMs, error });
    const report = this.secrets.maskAll({
      ...this.heading,
      status,
      startedAt: new Date(this.startedAt).toISOString(),
      durationMs,
      error,
      failure,
      steps: this.steps.toSorted((a, b) => a.step - b.step),
      time: rounded(this.time),
      warnings: [...this.warnings],
      ...(this.incidents.length > 0 && { incidents: this.incidents }),
    });
    // Names of files have to stay as they are, to be found.
    if (report.failure) report.failure.screenshot = failure?.screenshot;
    for (const [at, glimpse] of report.failure?.glimpses?.entries() ?? [])
      glimpse.screenshot = failure?.glimpses?.[at]?.screenshot;
    const artifacts = [...this.artifacts.values()];
    return { ...report, file: this.heading.file, ...this.caseOf(status, failure), artifacts, ...this.traced };
  }

  private caseOf(status: FlowStatus, failure: Failure | undefined): Pick<FlowReport, 'caseSteps'> {
    if (!this.source) return {};
    const ran = { ...this.heading, status, failure, steps: this.steps.toSorted((a, b) => a.step - b.step) };
    const caseSteps = caseStepsOf(this.source, ran, this.shots);
    return { caseSteps: caseSteps.map(({ shots, ...words }) => ({ ...this.secrets.maskAll(words), shots })) };
  }

  private charge(): void {
    const [now, use] = [this.parts.clock.now(), this.use];
    for (const time of [this.time, this.open.at(-1)?.time])
      if (time && use) time[use] = (time[use] ?? 0) + now - this.chargedUpTo;
    this.chargedUpTo = now;
  }
}
