import type { Failure, FlowReport, FlowStatus, LogLine, StepPlace } from '@maestrosmith/contracts';
import { realClock } from '@maestrosmith/drivers';
import { FlowLog, looksSecret, type RunOutput, type Secrets } from '@maestrosmith/runtime';
import { failureOf } from './failure.ts';
import { readStep } from './finders.ts';
import type { OutputLine } from './output.ts';
import type { PatrolTestInfo } from './project.ts';

/** Enough for a dump of a whole widget tree. */
const MAX_LOG_LINES = 20_000;
const MAX_FAILURE_LINES = 500;
const ERROR_WORDS = /\b(?:\w*Exception|\w*Error|EXCEPTION|ERROR|SEVERE|FATAL)\b/;

/** How the process ended. */
export type Ending = { code: number | undefined } | { fault: string; kind?: Failure['kind'] } | 'stopped';

/** One `patrolTest` of a file, from its first line to its report. */
export class TestRecord {
  /** Once Patrol has ended it. The text of a failure is still to come then. */
  passed?: boolean;
  private readonly log: FlowLog;
  private readonly logs: LogLine[] = [];
  private readonly failureText: string[] = [];
  private readonly open: StepPlace[] = [];
  private failedStep?: StepPlace;
  private steps = 0;
  private endedAt?: number;
  private fullName?: string;

  constructor({ file, tags }: PatrolTestInfo, name: string, output: RunOutput, secrets: Secrets) {
    const clock = { ...realClock, now: () => this.endedAt ?? realClock.now() };
    this.log = new FlowLog({ file, name, tags, properties: {} }, { clock, output, secrets, folder: 'patrol' });
  }

  step({ state, text }: Extract<OutputLine, { kind: 'step' }>): void {
    if (state === 'started' || this.open.length === 0) {
      const { action, typed, finder } = readStep(text);
      if (typed && finder && looksSecret(finder.value)) this.log.secrets.add(typed);
      this.open.push(this.log.startStep({ command: action, description: text, file: this.log.heading.file }));
      this.steps++;
      this.failedStep = undefined;
    }
    if (state === 'started') return;
    const place = this.open.pop();
    if (state === 'failed') this.failedStep ??= place;
    this.log.endStep(state);
  }

  /** `text` is masked already. */
  note(text: string, isLog: boolean): void {
    if (this.passed === false && !isLog) {
      if (this.failureText.length < MAX_FAILURE_LINES) this.failureText.push(text);
      return;
    }
    if (this.logs.length >= MAX_LOG_LINES) this.logs.splice(0, MAX_LOG_LINES / 10);
    const atMs = Math.round(realClock.now() - this.log.startedAt);
    this.logs.push({ atMs, source: 'app', level: ERROR_WORDS.test(text) ? 'error' : 'info', text });
  }

  warn(message: string): void {
    this.log.warn(message);
  }

  end({ passed, name, seconds }: Extract<OutputLine, { kind: 'end' }>): void {
    this.passed = passed;
    while (this.open.length > 0) this.step({ kind: 'step', state: passed ? 'passed' : 'failed', text: '' });
    // Lines reach us late and in bursts, so the device's own time counts.
    this.endedAt = seconds === undefined ? realClock.now() : this.log.startedAt + seconds * 1000;
    // The line that starts a test cuts a long name off.
    if (name.startsWith(this.log.heading.name.replace(/\.{3}$/, ''))) this.fullName = name;
  }

  /** A test that never ended has crashed, unless it was stopped. */
  close(ending?: Ending): FlowReport {
    if (this.passed) return this.finish('passed');
    const { logs, failedStep, steps } = this;
    const failure = failureOf({ file: this.log.heading.file, text: this.failureText, logs, failedStep, steps });
    if (this.passed === false) return this.finish('failed', failure);
    if (ending === 'stopped') return this.finish('cancelled');
    const known = { at: this.open.at(-1), nearest: [], logs: failure.logs };
    if (ending && 'fault' in ending) return this.finish('failed', { kind: 'device', message: ending.fault, ...known });
    const message = "The test started and never ended: the app crashed, or the device went away. See the app's log.";
    return this.finish('failed', { kind: 'app_crashed', message, ...known });
  }

  finish(status: FlowStatus, failure?: Failure): FlowReport {
    const report = this.log.finish(status, failure);
    return this.fullName === undefined ? report : { ...report, name: this.log.secrets.mask(this.fullName) };
  }
}
