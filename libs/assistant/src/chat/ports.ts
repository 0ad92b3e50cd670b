import type { ChatFix, ChatOptions, ChatState, JobEvent, RunOrderBody } from '@maestrosmith/contracts';

export type AppOptions = Omit<ChatOptions, 'projectId'>;

/** The gateway's routes, called as the user of the chat. A refusal is thrown as a `MaestroSmithError`. */
export interface GatewayApi {
  /** `route` is "METHOD /path", under `/api`. */
  call<Body>(route: string, body?: object, requestId?: string): Promise<Body>;
  download(path: string): Promise<Uint8Array>;
  /** These four are only for a job that a route has given to the caller. */
  follow(jobId: string, signal: AbortSignal): AsyncIterable<JobEvent>;
  cancel(jobId: string): Promise<void>;
  appOf(jobId: string): Promise<{ app: AppOptions; createdAt: string } | undefined>;
  /** Whether a run would be of that job's flows and target, and so may have its variables. */
  isSameRun(jobId: string, run: Omit<RunOrderBody, 'projectId'>): Promise<boolean>;
}

export interface StateChange {
  op: 'add';
  path: string;
  value: unknown;
}

/** What the user sees of a turn. */
export interface ChatOutput {
  say(text: string): void;
  toolCall(id: string, name: string, args: object): void;
  toolResult(id: string, result: object, screenshots: Uint8Array[]): void;
  snapshot(state: ChatState): void;
  change(changes: StateChange[]): void;
}

/** A fix that waits for a yes or a no. */
export interface Confirmation {
  healId: string;
  toolCallId: string;
  test: string;
  diff: string;
  /** One for each cause. `diff` has them all. */
  fixes: ChatFix[];
  expiresAt: string;
}

export interface Decision {
  healId: string;
  /** Whether it was answered at all. */
  resolved: boolean;
  approved: boolean;
  /** The approvals of the fixes that it is for. By default it is for all. */
  only?: string[];
}

export interface ChatMessage {
  role: 'user' | 'assistant';
  text: string;
}
