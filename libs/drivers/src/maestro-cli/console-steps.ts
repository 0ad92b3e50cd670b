import type { StepPlace, StepStatus } from '@maestrosmith/contracts';
import { type FlowJob, type FlowLog, markerFailure, type StepFailure } from '@maestrosmith/runtime';
import { Cursor } from './step-places.ts';

/**
 * Asked for a report, Maestro prints no steps, but logs them. `--verbose` sends that log to the console, and this
 * Log4j pattern makes each entry one line: its logger, then its message as the inside of a JSON string.
 */
export const LOG_PATTERN = '@log %c{1} %enc{%m}{JSON}%ex{0}%n';

const ENTRY = /^@log (\S+) (.*)$/s;
const STEP_LOGGERS = new Set(['CliConsoleListener', 'TestSuiteInteractor']);
const STEP = /^(?! Running flow )(.*) (RUNNING|COMPLETED|FAILED|SKIPPED|WARNED)$/s;
const REASON = /^\[Command execution[^\]]*\] Command(Failed|Warned): (.*)$/s;
const UNLISTED = new Set(['Define variables', 'Apply configuration']);
const STATUSES: Record<string, StepStatus | undefined> = { COMPLETED: 'passed', SKIPPED: 'skipped', WARNED: 'warned' };
const MAX_OTHER_LINES = 50;

interface OpenStep {
  place: StepPlace;
  /** How it fails, if it is the marker of a step. */
  marker?: StepFailure;
  inside?: Cursor;
}

function unescaped(message: string): string {
  try {
    return JSON.parse(`"${message}"`) as string;
  } catch {
    return message;
  }
}

/** Turns Maestro's console into the steps of a flow's log, as they happen. */
export class ConsoleSteps {
  /** The last lines that were not log entries: Maestro's own words to its user. */
  readonly otherLines: string[] = [];
  /** The innermost step of the failure that ended the flow. */
  failed?: OpenStep;
  private readonly job: FlowJob;
  private readonly log: FlowLog;
  private readonly top: Cursor;
  private readonly tidy: (text: string) => string;
  private readonly open: OpenStep[] = [];
  /** Failed steps that are still open in the log, as the reason is told only when the failure reaches the top. */
  private failing: OpenStep[] = [];
  private reason?: string;

  constructor(job: FlowJob, log: FlowLog, tidy: (text: string) => string) {
    this.job = job;
    this.log = log;
    this.tidy = tidy;
    this.top = new Cursor(job, job.flow);
  }

  read(line: string): void {
    const [, logger, escaped = ''] = ENTRY.exec(line) ?? [];
    if (logger === undefined) {
      if (line.trim() && this.otherLines.push(line) > MAX_OTHER_LINES) this.otherLines.shift();
    } else if (logger === 'Orchestra') this.readNote(this.tidy(unescaped(escaped)));
    else if (STEP_LOGGERS.has(logger)) {
      const [, description, word] = STEP.exec(this.tidy(unescaped(escaped))) ?? [];
      if (description === undefined || word === undefined || UNLISTED.has(description)) return;
      if (word === 'RUNNING') this.start(description);
      else this.end(description, STATUSES[word] ?? 'failed');
    }
  }

  /** Ends what Maestro left open: a script error or a lost device gets no closing line. */
  finish(error?: string): void {
    this.reason ??= error;
    while (this.open.length > 0) this.failInnermost();
    this.flush();
  }

  private readNote(message: string): void {
    if (message.startsWith('JsConsole: ')) this.log.print(message.slice('JsConsole: '.length));
    const [, outcome, reason] = REASON.exec(message) ?? [];
    if (outcome !== undefined) this.reason = reason;
  }

  private start(description: string): void {
    const last = this.open.at(-1);
    // A step that holds no others was broken off, by a script error, if another starts before its end.
    if (last?.place.line !== undefined && !last.inside) this.failInnermost();
    this.flush();
    const parent = this.open.at(-1);
    const found = (parent ? parent.inside : this.top)?.advance(description);
    const file = parent?.place.file ?? this.job.nameOf(this.job.flow.file);
    const place = this.log.startStep(found?.place ?? { command: 'unknown', description, file });
    this.open.push({ place, marker: found && markerFailure(found.command), inside: found?.inside });
  }

  private end(description: string, status: StepStatus): void {
    const at = this.open.findLastIndex(({ place }) => place.description === description);
    if (at < 0) return;
    while (this.open.length > at + 1) this.failInnermost();
    if (status === 'failed') {
      this.failInnermost();
      if (at === 0) this.flush();
      return;
    }
    const warning = status === 'warned' ? this.reason : undefined;
    this.flush();
    if (warning !== undefined) this.log.warn(warning);
    this.open.pop();
    this.log.endStep(status, warning);
  }

  private failInnermost(): void {
    const step = this.open.pop();
    if (step) this.failing.push(step);
    (this.open.length > 0 ? this.open.at(-1)?.inside : this.top)?.skipRest();
  }

  private flush(): void {
    const [innermost] = this.failing;
    if (this.open.length === 0) this.failed ??= innermost;
    const reason = innermost?.marker?.message ?? this.reason ?? 'Maestro failed the step.';
    this.failing.forEach(() => this.log.endStep('failed', reason));
    this.failing = [];
    this.reason = undefined;
  }
}
