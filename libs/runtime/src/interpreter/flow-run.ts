import path from 'node:path';
import { type Failure, type FlowRecord, rootCause, type StepPlace } from '@maestrosmith/contracts';
import { type Command, type FlowFile, LineIndex } from '@maestrosmith/flow';
import { shotsOf } from '../case/shots.ts';
import { type Driver, DriverError } from '../driver.ts';
import type { FlowJob } from '../executor.ts';
import { StepFailure } from '../failure.ts';
import type { FlowLog } from '../flow-log.ts';
import type { Host, Sandbox } from '../host.ts';
import { OutcomePolicy } from '../outcome/policy.ts';
import { traceOf } from '../record/trace.ts';
import { Tracer } from '../record/tracer.ts';
import { appOf, startApp } from './app-commands.ts';
import { ruleOf, unsupportedCommands, unsupportedPart } from './command-rules.ts';
import { commandsIn, CONTROL_COMMANDS } from './control-commands.ts';
import { describeCommand } from './describe.ts';
import { gatherEvidence } from './evidence.ts';
import { IconNames } from './icon-names.ts';
import { learnTypedSecret } from './input-commands.ts';
import { explainLostId } from './lost-ids.ts';
import type { Recording } from './recording.ts';
import { type FlowState, isOptional } from './step.ts';
import { TAP_COMMANDS } from './tap-commands.ts';
import { Variables } from './variables.ts';

const KIND_OF_FAULT = {
  refused: 'refused',
  'not-started': 'refused',
  'app-crashed': 'app_crashed',
  'not-sent': 'device',
  device: 'device',
} as const;

/** The number of a launch that no command asked for. */
const UNWRITTEN_STEP = 0;

export interface FlowRunParts {
  job: FlowJob;
  driver: Driver;
  host: Host;
  log: FlowLog;
  signal: AbortSignal;
}

/** One flow, from its first hook to its last. */
export class FlowRun implements FlowState {
  job: FlowJob;
  readonly driver: Driver;
  readonly host: Host;
  readonly log: FlowLog;
  readonly signal: AbortSignal;
  readonly policy: OutcomePolicy;
  readonly tracer?: Tracer;
  readonly icons: IconNames;
  readonly variables: Variables;
  readonly screenshots = new Map<string, Uint8Array>();
  recording?: Recording;
  private readonly sandbox: Sandbox;
  private readonly lines = new Map<FlowFile, LineIndex>();
  /** Taken before any hook can clean the screen up. */
  private readonly evidence = new WeakMap<StepFailure, Failure>();
  private changedAt: number;
  private hasPage = false;

  constructor({ job, driver, host, log, signal }: FlowRunParts) {
    [this.job, this.driver, this.host, this.log, this.signal] = [job, driver, host, log, signal];
    this.sandbox = host.openSandbox(signal);
    if (job.options.tracing !== false) this.tracer = new Tracer(driver, host.clock);
    this.icons = new IconNames(driver, host, signal);
    this.policy = new OutcomePolicy({ ...job.options, driver, host, log, signal, tracer: this.tracer });
    this.variables = new Variables(this.sandbox, log, driver.platform);
    this.changedAt = host.clock.now();
    this.variables.define(job.options.env);
    this.variables.define({
      MAESTRO_FILENAME: path.parse(job.flow.file).name,
      MAESTRO_DEVICE_UDID: driver.device,
      MAESTRO_SHARD_ID: '1',
      MAESTRO_SHARD_INDEX: '0',
    });
  }

  /** Gives the failure, if the flow fails. Rejects when it is cancelled. */
  async execute(): Promise<Failure | undefined> {
    const refusal = this.refusal();
    if (refusal) return refusal;
    const { tracer, log } = this;
    if (tracer) tracer.green = await this.lastGreen();
    const { photographer } = this.policy;
    const run = async (): Promise<Failure | undefined> => {
      const failed = await this.attempt(() => this.runFile(this.job.flow));
      if (failed?.kind !== 'device' && failed?.kind !== 'app_crashed') await photographer.shoot('end');
      return failed;
    };
    const failure = await run().finally(() => this.close());
    photographer.sketch();
    if (failure || this.job.options.pictures) log.shots = await shotsOf(this, photographer.views);
    if (!tracer) return failure;
    await tracer.finish();
    log.traced = { trace: await traceOf(this, tracer), lastGreen: failure && tracer.green };
    return failure;
  }

  /** Does some work of this flow, and gives its failure with the evidence. */
  async attempt(work: () => Promise<void>): Promise<Failure | undefined> {
    this.changedAt = this.host.clock.now();
    try {
      await work();
      return undefined;
    } catch (error) {
      return this.evidenceOf(this.asFailure(error));
    }
  }

  async close(): Promise<void> {
    await this.driver.finishInput?.();
    this.log.noteIncidents(this.driver.takeIncidents?.());
    await this.recording?.end().catch((error: Error) => this.log.warn(`The recording was lost: ${error.message}`));
    await this.sandbox.close();
  }

  lessIdleTime(timeoutMs: number): number {
    return Math.max(0, timeoutMs - (this.host.clock.now() - this.changedAt));
  }

  async openPage(file: FlowFile): Promise<void> {
    const { driver } = this;
    driver.expectApp?.(await appOf(this, file));
    if (driver.platform !== 'web' || this.hasPage) return;
    this.hasPage = true;
    if ((await driver.capture({})).url !== 'about:blank') return;
    const launch = { appId: await appOf(this, file), stopFirst: true, arguments: {} };
    this.tracer?.begin('launchApp', UNWRITTEN_STEP);
    await this.policy.send({ kind: 'launch' }, () => startApp(this, launch));
    this.tracer?.end({ onScreen: false, failed: false });
    this.changedAt = this.host.clock.now();
  }

  runFile(file: FlowFile): Promise<void> {
    const { header, commands } = file.flow;
    const cleanUp = commandsIn(header, 'onFlowComplete');
    return this.variables.scoped(header?.fields('env'), async () => {
      try {
        await this.runCommands([...commandsIn(header, 'onFlowStart'), ...commands], file);
      } catch (error) {
        if (cleanUp.length === 0) throw error;
        const failure = this.asFailure(error);
        await this.evidenceOf(failure);
        // The first failure is the one to report.
        await this.runCommands(cleanUp, file).catch((other: unknown) =>
          this.log.warn(`onFlowComplete failed too: ${this.asFailure(other).message}`),
        );
        throw failure;
      }
      await this.runCommands(cleanUp, file);
    });
  }

  async runCommands(commands: Command[], file: FlowFile): Promise<void> {
    for (const [at, command] of commands.entries()) await this.runCommand(command, file, commands[at + 1]);
  }

  private async runCommand(command: Command, file: FlowFile, next?: Command): Promise<void> {
    const { log } = this;
    this.signal.throwIfAborted();
    if (command.name === 'inputText') await learnTypedSecret(this, command);
    const rule = ruleOf(command);
    // A tap waits for its target to rest, and the picture is taken then.
    if (!rule?.passive && !Object.hasOwn(TAP_COMMANDS, command.name)) await this.policy.photographer.shoot('command');
    const place = log.startStep(this.placeOf(command, file));
    const onScreen = rule?.onScreen === true;
    try {
      const lacking = unsupportedPart(command, this.driver);
      if (!rule || lacking)
        throw new StepFailure('refused', `The ${this.driver.platform} driver cannot do ${lacking}.`);
      if (onScreen) await this.openPage(file);
      if (!Object.hasOwn(CONTROL_COMMANDS, command.name)) this.tracer?.begin(command, place.step);
      const result = await rule
        .act({ ...command, run: this, file, next })
        .finally(() => log.noteIncidents(this.driver.takeIncidents?.()));
      this.hasPage ||= command.name === 'launchApp' || command.name === 'openLink';
      if (!rule.passive && result !== 'skipped') this.changedAt = this.host.clock.now();
      this.tracer?.end({ onScreen, failed: false });
      log.endStep(result ?? 'passed');
    } catch (error) {
      const failure = this.asFailure(error);
      this.tracer?.end({ onScreen, failed: true });
      if (!failure.at) await explainLostId(this.driver, failure);
      failure.at ??= place;
      const forgiven = failure.isTestFailure && isOptional(command);
      if (forgiven) log.warn(`The optional step ${place.step} failed: ${failure.message}`);
      log.endStep(forgiven ? 'warned' : 'failed', failure.message);
      if (!forgiven) throw failure;
    }
  }

  private async lastGreen(): Promise<FlowRecord | undefined> {
    try {
      return await this.job.lastGreen?.(this.driver.platform);
    } catch (error) {
      const cause = rootCause(error);
      this.log.warn(`The record of the last passing run is ignored, and the next passing run replaces it. ${cause}`);
      return undefined;
    }
  }

  private placeOf(command: Command, file: FlowFile): Omit<StepPlace, 'step' | 'depth'> {
    const lines = this.lines.get(file) ?? new LineIndex(file.flow.source);
    this.lines.set(file, lines);
    const { line } = lines.positionOf(command.nameNode.start);
    return { command: command.name, description: describeCommand(command), file: this.job.nameOf(file.file), line };
  }

  private refusal(): Failure | undefined {
    const places = unsupportedCommands(this.job.library, this.job.flow, this.driver).map(({ command, file, part }) => {
      const place = this.placeOf(command, file);
      return `${part} (${place.file}:${place.line})`;
    });
    if (places.length === 0) return undefined;
    const message = `Nothing was run, as the ${this.driver.platform} driver cannot do ${places.join(', ')}. Remove it, mark it optional, put it under "when: platform", or use --executor maestro.`;
    return { kind: 'unsupported', message, nearest: [], logs: [] };
  }

  /** A cancellation, and a fault of our own, are no failure of the flow and go on up. */
  private asFailure(error: unknown): StepFailure {
    this.signal.throwIfAborted();
    if (error instanceof StepFailure) return error;
    if (error instanceof DriverError) return new StepFailure(KIND_OF_FAULT[error.fault], error.message);
    throw error;
  }

  private async evidenceOf(failure: StepFailure): Promise<Failure> {
    const evidence = this.evidence.get(failure) ?? (await gatherEvidence(this, failure));
    this.evidence.set(failure, evidence);
    return evidence;
  }
}
