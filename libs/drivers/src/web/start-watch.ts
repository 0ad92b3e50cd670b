import type { Page, Request, Response } from 'playwright-core';
import { BLOCKED_HEADER } from '../targets/guard-proxy.ts';
import { type PageException, watchExceptions } from './exceptions.ts';
import type { StartState } from './page/agent.ts';

const LOADER = /\/flutter(?:_bootstrap)?\.js$/;
const APP = /\/main\.dart\.(?:js|mjs|wasm)$/;
const RENDERER = /\/(?:canvaskit|skwasm\w*)\.(?:js|wasm)$/;
const OWN_FRAME = /\/(?:flutter(?:_bootstrap)?|main\.dart|canvaskit|skwasm\w*)\.(?:m?js|wasm)\b/;
const ANY_FRAME = /^\s+at .*\/\//m;

/** What kept an app from starting. */
export type StartFault =
  | { kind: 'file'; url: URL; isRenderer: boolean; problem: string; isBlocked: boolean; isMissing: boolean }
  | { kind: 'exception'; message: string; failedScript?: string };

type FileFault = Extract<StartFault, { kind: 'file' }>;

/** The part that a file plays in the engine's start, if any. */
function partOf({ pathname }: URL): string | undefined {
  if (RENDERER.test(pathname)) return pathname.endsWith('.wasm') ? 'renderer' : 'script of the renderer';
  if (APP.test(pathname)) return 'app';
  return LOADER.test(pathname) ? pathname : undefined;
}

function problemOf(response: Response): string | undefined {
  if (response.status() >= 400) return `status ${response.status()}`;
  const isPage = response.ok() && response.headers()['content-type']?.includes('text/html');
  return isPage ? 'the server sent a page in its place' : undefined;
}

/** Listens to a page while its Flutter app starts. Fonts, pictures and other people's scripts never count by themselves. */
export class StartWatch {
  private readonly page: Page;
  private readonly open = new Set<Request>();
  /** By the part that the file plays, as an app may try a second file or place for it. */
  private readonly files = new Map<string, FileFault>();
  private readonly loaded = new Set<string>();
  private readonly served = new WeakSet<Request>();
  private readonly exceptions: PageException[] = [];
  private readonly stopExceptions: () => void;
  private failedScript?: string;
  private hasAskedForApp = false;

  constructor(page: Page) {
    this.page = page;
    page.on('request', this.onRequest).on('response', this.onResponse);
    this.stopExceptions = watchExceptions(page, (exception) => this.exceptions.push(exception));
    page.on('requestfinished', this.onFinished).on('requestfailed', this.onFailed);
  }

  stop(): void {
    const { page } = this;
    page.off('request', this.onRequest).off('response', this.onResponse);
    this.stopExceptions();
    page.off('requestfinished', this.onFinished).off('requestfailed', this.onFailed);
  }

  /** The addresses that have not answered in full yet. */
  get awaited(): URL[] {
    return [...this.open].map((request) => new URL(request.url()));
  }

  /** What has gone wrong, whether or not the app may yet get over it. */
  faultIn({ hasLoader }: StartState): StartFault | undefined {
    // A page may name a loader file that it does not need, as it has the loader inline.
    const file = [...this.files].find(
      ([part, { url }]) => !this.loaded.has(part) && !(hasLoader && LOADER.test(url.pathname)),
    );
    if (file) return file[1];
    const exception = this.exceptions.find(
      ({ stack = '' }) => !this.hasAskedForApp || OWN_FRAME.test(stack) || !ANY_FRAME.test(stack),
    );
    return exception && { kind: 'exception', message: exception.text, failedScript: this.failedScript };
  }

  /** Whether nothing is under way that could get the app past a fault. */
  isStuckOn(fault: StartFault, { isWorking }: StartState): boolean {
    if (fault.kind === 'exception') return !isWorking && this.open.size === 0;
    // A page may preload a renderer that it does not use. An engine that needed it throws.
    const mayNotNeedIt = fault.isRenderer && isWorking && this.exceptions.length === 0;
    return !mayNotNeedIt && !this.awaited.some(partOf);
  }

  private noteProblem(request: Request, problem: string, response?: Response): void {
    const url = new URL(request.url());
    const part = partOf(url);
    if (!part) {
      if (request.resourceType() === 'script') this.failedScript ??= `${url.origin}${url.pathname} (${problem})`;
      return;
    }
    const isBlocked = response?.headers()[BLOCKED_HEADER] !== undefined;
    const isMissing = response !== undefined && (response.status() === 404 || response.ok());
    const isRenderer = RENDERER.test(url.pathname);
    this.files.set(part, { kind: 'file', url, isRenderer, problem, isBlocked, isMissing });
  }

  private readonly onRequest = (request: Request): void => {
    if (request.resourceType() !== 'eventsource') this.open.add(request);
    this.hasAskedForApp ||= APP.test(new URL(request.url()).pathname);
  };

  private readonly onResponse = (response: Response): void => {
    const problem = problemOf(response);
    if (problem) this.noteProblem(response.request(), problem, response);
    if (response.ok() && !problem) this.served.add(response.request());
  };

  private readonly onFinished = (request: Request): void => {
    this.open.delete(request);
    const part = partOf(new URL(request.url()));
    if (part && this.served.has(request)) this.loaded.add(part);
  };

  private readonly onFailed = (request: Request): void => {
    this.open.delete(request);
    const problem = request.failure()?.errorText ?? 'failed';
    // The browser drops a request whose status it has seen to be bad, and all of them when the page moves on.
    if (problem !== 'net::ERR_ABORTED') this.noteProblem(request, problem);
  };
}
