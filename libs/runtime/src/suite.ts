import path from 'node:path';
import {
  type Failure,
  type FlowReport,
  rootCause,
  type RunEvent,
  type RunReport,
  WEB_DEVICE,
} from '@maestrosmith/contracts';
import { expand, type FlowFile, flowName, hasExpression } from '@maestrosmith/flow';
import { MAX_RUN_PICTURE_BYTES } from './case/shots.ts';
import type { Executor, FlowOptions } from './executor.ts';
import { type FlowHeading, FlowLog } from './flow-log.ts';
import type { Clock, RunOutput } from './host.ts';
import { type FlowGroup, type RunPlan, whyInvalid } from './plan.ts';
import type { RecallRecord } from './record/record-of.ts';
import { afterAttempt, clearsStateFirst, mayPassNextTime } from './retries.ts';
import { Secrets } from './secrets.ts';
import { Starts } from './starts.ts';

export interface Suite {
  plan: RunPlan;
  options: FlowOptions;
  /** Names of variables that are secret whatever they look like. */
  secrets: string[];
  device: string;
  parallel: number;
  nameOf(file: string): string;
  /** The record of a flow's last passing run. `file` is absolute. */
  lastGreen?(file: string, platform: string): ReturnType<RecallRecord>;
  /** Each group of flows gets a session of its own. */
  openExecutor(first: FlowFile): Promise<Executor>;
  clock: Clock;
  output: RunOutput;
  signal: AbortSignal;
}

/** The entries of one of the header's maps, as they are written. */
function headerMap({ flow }: FlowFile, key: string): Record<string, string> {
  const map = flow.header?.fields(key);
  return Object.fromEntries([...(map?.byName.keys() ?? [])].map((name) => [name, map?.text(name) ?? '']));
}

function failed(kind: Failure['kind'], message: string): Failure {
  return { kind, message, nearest: [], logs: [] };
}

const NO_CLEAN_START =
  'This is not run again: a phone keeps what the failed attempt left in the app. Start the flow, or the first of its order, with "launchApp: {clearState: true}".';

class SuiteRun {
  readonly events: RunEvent[] = [];
  readonly reports = new Map<FlowFile, FlowReport>();
  private readonly suite: Suite;
  private readonly secrets: Secrets;
  private readonly starts: Starts;
  private readonly room = { bytes: MAX_RUN_PICTURE_BYTES };
  private readonly folders = new Set<string>();

  constructor(suite: Suite) {
    this.suite = suite;
    this.starts = new Starts(suite.options.retries);
    this.secrets = new Secrets(suite.secrets);
    this.secrets.learn(suite.options.env);
  }

  /** Flows in an order build on each other, so they are run again together, from the first. */
  async runGroup(group: FlowGroup): Promise<void> {
    const { options, signal } = this.suite;
    const reports: FlowReport[] = [];
    let left = options.retries ?? 0;
    while ((await this.attempt(group, reports, left > 0)) && !signal.aborted) left--;
    // An order may name a flow twice, and the pass of one must not hide the failure of the other.
    for (const [at, flow] of group.flows.entries())
      if (reports[at] && this.reports.get(flow)?.status !== 'failed') this.reports.set(flow, reports[at]);
  }

  /** Runs a group in a new session, and brings its reports up to date. Says whether to run it again. */
  private async attempt(
    { flows, continueOnFailure }: FlowGroup,
    reports: FlowReport[],
    mayRetry: boolean,
  ): Promise<boolean> {
    const { plan, options, nameOf, signal, openExecutor } = this.suite;
    let executor: Executor | undefined;
    let abandoned = false;
    let again = false;
    for (const [at, flow] of flows.entries()) {
      const earlier = reports[at];
      if (abandoned || signal.aborted) {
        reports[at] ??= afterAttempt(undefined, this.openLog(flow).finish(abandoned ? 'skipped' : 'cancelled'));
        continue;
      }
      const log = this.openLog(flow, earlier);
      const invalid = whyInvalid(plan.library, flow, log.heading.file);
      let failure = invalid === undefined ? undefined : failed('invalid_flow', invalid);
      try {
        if (!failure) {
          executor ??= await log.spend('launching', () => openExecutor(flow));
          const lastGreen: RecallRecord = (platform) => this.suite.lastGreen?.(flow.file, platform);
          const job = { library: plan.library, flow, options, starts: this.starts, room: this.room, lastGreen, nameOf };
          log.source = job;
          failure = await executor.execute(job, log);
        }
      } catch (error) {
        failure = failed('device', rootCause(error));
      }
      if (mayRetry && !signal.aborted && mayPassNextTime(failure?.kind)) {
        if (this.startsClean(flows, log)) again = true;
        else log.warn(NO_CLEAN_START);
      }
      reports[at] = afterAttempt(
        earlier,
        signal.aborted && failure ? log.finish('cancelled') : log.finish(failure ? 'failed' : 'passed', failure),
      );
      abandoned = failure !== undefined && !continueOnFailure && !signal.aborted;
      // A dead browser fails this flow, and the next gets a new one.
      if (failure?.kind === 'device' || failure?.kind === 'app_crashed') executor = void (await executor?.close());
    }
    await executor?.close();
    return again;
  }

  /** A browser's session starts with nothing. A phone's data is never cleared unasked: other flows may need it. */
  private startsClean([first]: FlowFile[], log: FlowLog): boolean {
    const { plan, device } = this.suite;
    if (device === WEB_DEVICE || log.traced?.trace?.platform === 'web') return true;
    // An invalid flow may call itself.
    return (
      first !== undefined && !whyInvalid(plan.library, first, '') && clearsStateFirst(plan.library, first) === true
    );
  }

  private openLog(flow: FlowFile, earlier?: FlowReport): FlowLog {
    const { options, nameOf, clock, output } = this.suite;
    const constants = Object.entries(headerMap(flow, 'env')).filter(([, value]) => !hasExpression(value));
    const known: Record<string, string> = { ...options.env, ...Object.fromEntries(constants) };
    this.secrets.learn(known);
    const fill = (text: string): string =>
      expand(text, (name) => (Object.hasOwn(known, name) ? `${known[name]}` : `\${${name}}`));
    const heading: FlowHeading = {
      file: nameOf(flow.file),
      name: fill(flowName(flow)),
      tags: flow.flow.header?.texts('tags') ?? [],
      properties: Object.fromEntries(
        Object.entries(headerMap(flow, 'properties')).map(([key, value]) => [key, fill(value)]),
      ),
    };
    const hasFailed = earlier?.status === 'failed' || earlier?.failedAttempts !== undefined;
    const emit = (told: RunEvent): void => {
      const event = { ...told };
      if (event.type === 'flow_started' && earlier) event.again = true;
      if (event.type === 'flow_finished' && event.status === 'passed' && hasFailed) event.flaky = true;
      this.events.push(event);
      output.emit(event);
    };
    const saveArtifact: RunOutput['saveArtifact'] = (name, bytes) => output.saveArtifact(name, bytes);
    return new FlowLog(heading, {
      clock,
      output: { emit, saveArtifact },
      secrets: this.secrets,
      folder: this.folderFor(flow, earlier?.attempts),
    });
  }

  private folderFor({ file }: FlowFile, attemptsBefore = 0): string {
    const name = path.parse(file).name.replace(/[^\p{L}\p{N}_-]+/gu, '_') || 'flow';
    const stem = attemptsBefore > 0 ? `${name}-attempt-${attemptsBefore + 1}` : name;
    let folder = stem;
    for (let number = 2; this.folders.has(folder.toLowerCase()); number++) folder = `${stem}-${number}`;
    this.folders.add(folder.toLowerCase());
    return folder;
  }
}

/** Runs a plan's flows. One that fails, however it fails, stops no other. */
export async function runSuite(suite: Suite): Promise<RunReport> {
  const { plan, clock, device } = suite;
  const [run, startedAt] = [new SuiteRun(suite), clock.now()];
  const [first, rest] = [plan.groups.filter((group) => group.first), plan.groups.filter((group) => !group.first)];
  for (const group of first) await run.runGroup(group);
  const waiting = rest.values();
  const work = async (): Promise<void> => {
    for (const group of waiting) await run.runGroup(group);
  };
  await Promise.all(Array.from({ length: suite.parallel }, work));
  const flows = [...new Set([...first, ...rest].flatMap((group) => group.flows))].flatMap(
    (flow) => run.reports.get(flow) ?? [],
  );
  return {
    status: flows.every(({ status }) => status === 'passed') ? 'passed' : 'failed',
    device,
    startedAt: new Date(startedAt).toISOString(),
    durationMs: Math.round(clock.now() - startedAt),
    flows,
    events: run.events,
  };
}
