import { randomUUID } from 'node:crypto';
import {
  type ChatActivity,
  type ChatQuestion,
  type ChatScreenshot,
  type ChatState,
  type Device,
  isFinal,
  isRunEvent,
  type Job,
  type JobKind,
  MaestroSmithError,
  type Target,
  WEB_DEVICE,
  withPlainGuards,
} from '@maestrosmith/contracts';
import type { ProjectFolder } from '@maestrosmith/project';
import { describeRunEvent } from '@maestrosmith/runtime';
import { type ChatToolName, nameInChat } from '../tools/table.ts';
import type { AppOptions, ChatOutput, Confirmation, GatewayApi } from './ports.ts';
import { inPlainWords } from './reports.ts';
import { chooseTarget } from './targets.ts';
import { type CatalogTest, readTestCatalog, type TestCatalog } from './test-catalog.ts';
import type { LastRun, Thread } from './thread.ts';

const MAX_LINES = 5000;
const MAX_SCREENSHOTS = 4;
/** AG-UI's client takes 10 MB in one event. */
const MAX_SCREENSHOT_BYTES = 1.5 * 1024 ** 2;

export interface ChatSetup {
  api: GatewayApi;
  output: ChatOutput;
  thread: Thread;
  /** With `FLUTTER_PROJECT`. */
  project?: ProjectFolder;
  state: Omit<ChatState, 'activities'>;
  /** The client has named the project, so the conversation cannot choose another. */
  projectIsFixed: boolean;
  /** Files belong to no project, so a project's key may not change them. */
  mayWriteFiles: boolean;
  options: AppOptions;
  origins: string[];
  /** Ends the turn, for whatever reason. */
  signal: AbortSignal;
  /** The user has stopped the turn, and is still there to hear how far it came. */
  isStopped(): boolean;
  now(): Date;
}

export interface ToolOutcome {
  /** For the client and the model. */
  result: object;
  /** The same for a person. */
  text: string;
  failed?: boolean;
  confirmation?: Confirmation;
}

/** One call of a tool. */
export interface RunningCall {
  id: string;
  screenshots: ChatScreenshot[];
}

function pathOf({ jobId, name }: ChatScreenshot): string {
  return `/jobs/${jobId}/artifacts/${name.split('/').map(encodeURIComponent).join('/')}`;
}

export type App = AppOptions & { target: Target };

/** What the tools of one turn work with. */
export class ChatContext {
  readonly setup: ChatSetup;
  readonly state: ChatSetup['state'];
  private activities = 0;
  private catalog?: Promise<TestCatalog>;
  private deviceIds?: Promise<string[]>;

  constructor(setup: ChatSetup) {
    this.setup = setup;
    const { question: _answered, ...kept } = setup.state;
    this.state = kept;
    setup.output.snapshot({ ...this.state, activities: [] });
  }

  say(text: string): void {
    this.setup.output.say(inPlainWords(text));
  }

  testCatalog(): Promise<TestCatalog> {
    return (this.catalog ??= readTestCatalog(this.setup.api, this.state.projectId, this.setup.project));
  }

  /** After a script got a new version. */
  forgetTestCatalog(): void {
    this.catalog = undefined;
  }

  devices(): Promise<string[]> {
    return (this.deviceIds ??= this.setup.api
      .call<{ data: Device[] }>(`GET /maestro/devices?${new URLSearchParams({ projectId: this.state.projectId })}`)
      .then(({ data }) => data.map(({ id }) => id)));
  }

  async phones(): Promise<string[]> {
    return (await this.devices()).filter((id) => id !== WEB_DEVICE);
  }

  async lastRuns(): Promise<LastRun<CatalogTest>[]> {
    return this.setup.thread.lastRuns(this.state.projectId, (await this.testCatalog()).tests);
  }

  mayFix({ place }: CatalogTest): boolean {
    return place === 'script' || this.setup.mayWriteFiles;
  }

  setState<Name extends keyof ChatContext['state']>(name: Name, value: ChatContext['state'][Name]): void {
    this.state[name] = value;
    if (name === 'projectId') this.forgetTestCatalog();
    this.setup.output.change([{ op: 'add', path: `/${name}`, value: value ?? null }]);
  }

  /** A place that is named by itself is meant for the tests that ran elsewhere too. One that a run names is not. */
  rememberTarget(target: Target, byItself: boolean): void {
    this.setState('target', target);
    if (byItself || this.state.targetNamedAt)
      this.setState('targetNamedAt', byItself ? this.setup.now().toISOString() : undefined);
  }

  ask(verb: ChatQuestion['verb'], asks: ChatQuestion['asks'], tests: CatalogTest[]): void {
    this.setState('question', { verb, asks, tests: tests.map(({ id }) => id) });
  }

  /** Where a test runs and what it is given. `earlierJob` lends whatever this request leaves out. */
  async appFor(test: CatalogTest, said?: Target, earlierJob?: string): Promise<App | undefined> {
    const { api, options, origins } = this.setup;
    const { target: remembered, targetNamedAt = '' } = this.state;
    const earlier = earlierJob === undefined ? undefined : await api.appOf(earlierJob);
    const namedSince = earlier && earlier.createdAt <= targetNamedAt ? remembered : undefined;
    const known = { asked: said ?? options.target ?? namedSince, earlier: earlier?.app.target, remembered };
    const target = chooseTarget(test, { ...known, phones: await this.phones(), origins });
    if (!target) return undefined;
    const stored = earlier?.app.env ?? {};
    const isLent =
      earlierJob !== undefined &&
      Object.keys(stored).length > 0 &&
      (await api.isSameRun(earlierJob, { ...test.toRun(), target }));
    return { ...earlier?.app, ...options, env: { ...(isLent && stored), ...options.env }, target };
  }

  callTool(tool: ChatToolName, args: object, work: (call: RunningCall) => Promise<ToolOutcome>): Promise<ToolOutcome> {
    return this.showCall(nameInChat(tool), args, work);
  }

  /** Shows a tool's call and its result. A refusal by the gateway is the tool's result, and no fault of the turn. */
  showCall(name: string, args: object, work: (call: RunningCall) => Promise<ToolOutcome>): Promise<ToolOutcome> {
    const id = randomUUID();
    this.setup.output.toolCall(id, name, args);
    return this.reportToolResult(id, work);
  }

  async reportToolResult(id: string, work: (call: RunningCall) => Promise<ToolOutcome>): Promise<ToolOutcome> {
    const { api, output, signal } = this.setup;
    const call: RunningCall = { id, screenshots: [] };
    const outcome = await work(call).catch((error: unknown): ToolOutcome => {
      if (signal.aborted || !(error instanceof MaestroSmithError)) throw error;
      return { result: { error: { code: error.code, message: error.message } }, text: error.message, failed: true };
    });
    const byPath = [...new Map(call.screenshots.map((shot) => [pathOf(shot), shot]))].slice(-MAX_SCREENSHOTS);
    const images = (await Promise.all(byPath.map(([path]) => api.download(path).catch(() => [])))).flat();
    const result = { ...outcome.result, ...(byPath.length > 0 && { screenshots: byPath.map(([, shot]) => shot) }) };
    output.toolResult(
      id,
      result,
      images.filter(({ length }) => length <= MAX_SCREENSHOT_BYTES),
    );
    return outcome;
  }

  /** Hands in a job about a test, and streams its output to its end. It is cancelled with the turn. */
  async runJob<Kind extends JobKind>(
    call: RunningCall,
    test: CatalogTest,
    route: string,
    body: object,
    about = [test],
  ): Promise<Job<Kind>> {
    const { api, thread, signal } = this.setup;
    signal.throwIfAborted();
    const order = { projectId: this.state.projectId, ...body };
    const { jobId } = (
      await api.call<{ data: { jobId: string } }>(`POST ${route}`, order, thread.requestIdFor(test.id))
    ).data;
    const at = `/activities/${this.activities++}`;
    const named = about.map(({ id }) => id).join(', ');
    try {
      await this.stream(call, at, {
        toolCallId: call.id,
        test: named,
        jobId,
        status: 'running',
        lines: [],
        screenshots: [],
      });
      if (!this.setup.isStopped()) signal.throwIfAborted();
    } catch (error) {
      await api.cancel(jobId);
      throw error;
    }
    if (!signal.aborted) return thread.job<Kind>(jobId);
    await api.cancel(jobId);
    // It may have ended by itself just before.
    const job = await thread.job<Kind>(jobId);
    this.setup.output.change([{ op: 'add', path: `${at}/status`, value: job.status }]);
    return job;
  }

  private async stream(call: RunningCall, at: string, activity: ChatActivity): Promise<void> {
    const { api, output, signal } = this.setup;
    const add = (path: string, value: unknown): void => output.change([{ op: 'add', path, value }]);
    add('/activities/-', activity);
    let lines = 0;
    for await (const event of api.follow(activity.jobId, signal)) {
      // The pictures of checks would crowd out that of a failure.
      if (event.type === 'artifact' && event.contentType === 'image/png' && !event.ofCheck) {
        call.screenshots.push({ jobId: activity.jobId, name: event.name });
        add(`${at}/screenshots/-`, event.name);
      }
      if (isFinal(event.type)) add(`${at}/status`, event.type);
      const line = isRunEvent(event)
        ? describeRunEvent(event)
        : event.childId === undefined
          ? event.message
          : undefined;
      if (line === undefined || ++lines > MAX_LINES) continue;
      add(`${at}/lines/-`, lines < MAX_LINES ? withPlainGuards(line) : `Job ${activity.jobId} has the rest.`);
    }
  }
}
