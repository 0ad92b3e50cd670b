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
} from '@maestrosmith/contracts';
import type { ProjectFolder } from '@maestrosmith/project';
import { describeRunEvent } from '@maestrosmith/runtime';
import type { AppOptions, ChatOutput, Confirmation, GatewayApi } from './ports.ts';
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
  options: AppOptions;
  origins: string[];
  signal: AbortSignal;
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
    this.state = { projectId: setup.state.projectId, target: setup.state.target };
    setup.output.snapshot({ ...this.state, activities: [] });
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

  setState<Name extends keyof ChatContext['state']>(name: Name, value: NonNullable<ChatContext['state'][Name]>): void {
    this.state[name] = value;
    if (name === 'projectId') this.forgetTestCatalog();
    this.setup.output.change([{ op: 'add', path: `/${name}`, value }]);
  }

  ask(verb: ChatQuestion['verb'], asks: ChatQuestion['asks'], tests: CatalogTest[]): void {
    this.setState('question', { verb, asks, tests: tests.map(({ id }) => id) });
  }

  /** Where a test runs and what it is given. `earlierJob` lends whatever this request leaves out. */
  async appFor(test: CatalogTest, said?: Target, earlierJob?: string): Promise<App | undefined> {
    const { api, options, origins } = this.setup;
    const earlier = earlierJob === undefined ? {} : await api.appOf(earlierJob);
    const known = { asked: said ?? options.target, earlier: earlier.target, remembered: this.state.target };
    const target = chooseTarget(test, { ...known, phones: await this.phones(), origins });
    return target && { ...earlier, ...options, target };
  }

  /** Shows a tool's call and its result. A refusal by the gateway is the tool's result, and no fault of the turn. */
  async callTool(name: string, args: object, work: (call: RunningCall) => Promise<ToolOutcome>): Promise<ToolOutcome> {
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

  /** Hands in a job about a test, and streams its output to its end. It is cancelled if the user goes away. */
  async runJob<Kind extends JobKind>(
    call: RunningCall,
    test: CatalogTest,
    route: string,
    body: object,
  ): Promise<Job<Kind>> {
    const { api, thread, signal } = this.setup;
    signal.throwIfAborted();
    const order = { projectId: this.state.projectId, ...body };
    const { jobId } = (
      await api.call<{ data: { jobId: string } }>(`POST ${route}`, order, thread.requestIdFor(test.id))
    ).data;
    try {
      await this.stream(call, {
        toolCallId: call.id,
        test: test.id,
        jobId,
        status: 'running',
        lines: [],
        screenshots: [],
      });
      signal.throwIfAborted();
    } catch (error) {
      await api.cancel(jobId);
      throw error;
    }
    return thread.job<Kind>(jobId);
  }

  private async stream(call: RunningCall, activity: ChatActivity): Promise<void> {
    const { api, output, signal } = this.setup;
    const at = `/activities/${this.activities++}`;
    const add = (path: string, value: unknown): void => output.change([{ op: 'add', path, value }]);
    add('/activities/-', activity);
    let lines = 0;
    for await (const event of api.follow(activity.jobId, signal)) {
      if (event.type === 'artifact' && event.contentType === 'image/png') {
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
      add(`${at}/lines/-`, lines < MAX_LINES ? line : `The rest is at /api/jobs/${activity.jobId}/events.`);
    }
  }
}
