import type { Failure, FlowReport, LogLine, RunEvent, RunReport } from '@maestrosmith/contracts';
import { realClock } from '@maestrosmith/drivers';
import type { RunOutput, Secrets } from '@maestrosmith/runtime';
import { type OutputLine, OutputReader, withoutColour } from './output.ts';
import type { PatrolTestInfo } from './project.ts';
import { type Ending, TestRecord } from './test-record.ts';

const MAX_LOG_EVENTS = 10_000;
const MAX_LINE_CHARS = 2000;
const KEPT_LINES = 100;
const COMPILE_ERROR = /\.dart:\d+:\d+: Error: /;
/** Its kind, if it is no emulator, and then its id on Android and its name elsewhere. `flutter` takes either. */
const DEVICE =
  /^• (?:Executing|Running) .*? on (?:(?:device|simulator|desktop|browser) )?(.+?)(?: \(no build\))?\.{3}$/;

/** In a report, when Patrol chose the device and did not say which. */
export const UNKNOWN_DEVICE = 'patrol';

/** Turns the output of one `patrol test` into events and a report, with a flow for each test of the file. */
export class RunRecord {
  private readonly test: PatrolTestInfo;
  private readonly output: RunOutput;
  private readonly secrets: Secrets;
  private readonly reader = new OutputReader();
  private readonly startedAt = realClock.now();
  private readonly events: RunEvent[] = [];
  private readonly flows: FlowReport[] = [];
  private readonly counts: Partial<Record<string, number>> = {};
  /** The last lines, for a failure outside any test. */
  private readonly tail: LogLine[] = [];
  private readonly skipped: string[] = [];
  private current?: TestRecord;
  private complaint?: string;
  private device?: string;
  private executed = false;
  private printed = 0;

  constructor(test: PatrolTestInfo, output: RunOutput, secrets: Secrets) {
    this.test = test;
    this.secrets = secrets;
    const emit = (event: RunEvent): void => {
      const stamped = { ...event, at: new Date(realClock.now()).toISOString() };
      this.events.push(stamped);
      output.emit(stamped);
    };
    this.output = { emit, saveArtifact: (name, bytes) => output.saveArtifact(name, bytes) };
  }

  say(type: 'log' | 'warning', message: string): void {
    this.output.emit({ type, message: this.secrets.mask(message), flow: this.test.file, at: '' });
  }

  take(raw: string): void {
    const line = this.reader.read(withoutColour(raw));
    switch (line.kind) {
      case 'start':
        this.closeTest();
        this.current = this.open(line.name);
        return;
      case 'end':
        if (this.current?.passed !== undefined) this.closeTest();
        (this.current ??= this.open(line.name)).end(line);
        return line.passed ? this.closeTest() : undefined;
      case 'skip':
        // It can come in the middle of another test, whose events it must not split.
        this.skipped.push(line.name);
        return this.current ? undefined : this.closeTest();
      case 'step':
        return this.current ? this.current.step(line) : this.print({ kind: 'text', text: line.text });
      default:
        return this.print(line);
    }
  }

  finish(ending: Ending, device: string | undefined): RunReport {
    this.closeTest(ending);
    const explained = this.flows.some(({ status }) => status === 'failed' || status === 'cancelled');
    if (ending === 'stopped') {
      if (!this.flows.some(({ status }) => status === 'cancelled'))
        this.flows.push(this.open(this.test.name).finish('cancelled'));
    } else if (!explained) this.judgeFile(ending);
    return {
      status: this.flows.every(({ status }) => status === 'passed' || status === 'skipped') ? 'passed' : 'failed',
      device: device ?? this.device ?? UNKNOWN_DEVICE,
      startedAt: new Date(this.startedAt).toISOString(),
      durationMs: Math.round(realClock.now() - this.startedAt),
      flows: this.flows,
      events: this.events,
    };
  }

  private open(name: string): TestRecord {
    return new TestRecord(this.test, name, this.output, this.secrets);
  }

  private closeTest(ending?: Ending): void {
    if (this.current) this.flows.push(this.current.close(ending));
    this.current = undefined;
    for (const name of this.skipped.splice(0)) this.flows.push(this.open(name).finish('skipped'));
  }

  private print(line: Extract<OutputLine, { kind: 'phase' | 'summary' | 'log' | 'text' }>): void {
    // Masked before it is cut, as half a secret would not be known.
    const text = this.secrets.mask(line.text).slice(0, MAX_LINE_CHARS);
    if (text.trim() === '') return;
    if (line.kind === 'summary' && line.count) this.counts[line.count.of] = line.count.is;
    if (line.kind === 'log' || line.kind === 'text') this.current?.note(text, line.kind === 'log');
    else if (this.current?.passed === false) this.closeTest();
    this.device ??= DEVICE.exec(text)?.[1];
    this.executed ||= /^✓ Completed (?:executing|running)/.test(text);
    const complains = /^(?:Error: |✗ )/.test(text) || COMPILE_ERROR.test(text);
    if (complains && !this.current) this.complaint ??= text;
    const atMs = Math.round(realClock.now() - this.startedAt);
    if (this.tail.push({ atMs, source: 'driver', level: complains ? 'error' : 'info', text }) > KEPT_LINES)
      this.tail.shift();
    if (++this.printed <= MAX_LOG_EVENTS) this.say('log', text);
    if (this.printed === MAX_LOG_EVENTS) this.say('warning', `Only the first ${MAX_LOG_EVENTS} lines are shown.`);
  }

  /** No test has failed, which is not yet a pass. */
  private judgeFile(ending: Exclude<Ending, 'stopped'>): void {
    const fail = (kind: Failure['kind'], message: string): void =>
      void this.flows.push(this.open(this.test.name).finish('failed', { kind, message, nearest: [], logs: this.tail }));
    const passed = this.flows.filter(({ status }) => status === 'passed').length;
    const { Total: total, Successful: successful = passed, Failed: failed = 0, Skipped: skipped = 0 } = this.counts;
    if ('fault' in ending) return fail(ending.kind ?? 'device', ending.fault);
    if (ending.code !== 0) {
      const ended = ending.code === undefined ? 'was killed' : `exited with ${ending.code}`;
      const why = this.complaint ?? this.tail.at(-1)?.text ?? 'It printed nothing';
      const kind = COMPILE_ERROR.test(why) ? 'invalid_flow' : 'device';
      return fail(kind, `patrol ${ended}: ${why.replace(/\.$/, '')}. See its output, or run "patrol doctor".`);
    }
    if (failed > 0 || (total ?? 0) > successful + skipped)
      return fail('app_crashed', `Patrol's summary has ${successful} of ${total} tests passing. See its output.`);
    if (passed > 0) return;
    // On macOS it prints neither tests nor a summary.
    const silent = total === undefined && this.flows.length === 0 && this.executed;
    if (!silent && successful === 0)
      return fail('invalid_flow', `Patrol ran no test of ${this.test.file}. See that it has one that is not skipped.`);
    const whole = this.open(this.test.name);
    whole.warn('Patrol printed no line for any test, so the file is judged as a whole, by the exit code.');
    this.flows.push({ ...whole.finish('passed'), durationMs: Math.round(realClock.now() - this.startedAt) });
  }
}
