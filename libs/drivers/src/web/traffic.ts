import type { DriverIncident, DriverLogLine } from '@maestrosmith/runtime';
import type { Page, Request } from 'playwright-core';
import { BLOCKED_HEADER } from '../targets/guard-proxy.ts';
import { watchExceptions } from './exceptions.ts';

/** The `accept` header of a request that we make from the page. It is no deed of the app. */
export const OWN_REQUEST = '*/*, application/x-maestrosmith';
const MAX_LOG_LINES = 500;
const MAX_ACTIVITIES = 500;
const LEVELS: Record<string, DriverLogLine['level'] | undefined> = {
  error: 'error',
  assert: 'error',
  warning: 'warning',
};

/** Without its query, which may hold a token and differs on every poll. */
function nameOf(request: Request): string {
  return `${request.method()} ${request
    .url()
    .replace(/[?#].*/s, '')
    .slice(0, 200)}`;
}

function isTheApps(request: Request): boolean {
  return !request.url().endsWith('/favicon.ico') && request.headers().accept !== OWN_REQUEST;
}

/** What a session's pages do out of sight: the evidence that a tap landed, and the logs of a failure. */
export class Traffic {
  readonly logs: DriverLogLine[] = [];
  readonly incidents: DriverIncident[] = [];
  private readonly counts = new Map<string, number>();
  /** Requests that began since the last input, and have not ended. */
  private readonly awaited = new Set<Request>();

  get activity(): Record<string, number> {
    return Object.fromEntries(this.counts);
  }

  get isLoading(): boolean {
    return this.awaited.size > 0;
  }

  noteInput(): void {
    this.awaited.clear();
  }

  count(name: string): void {
    const key = this.counts.size < MAX_ACTIVITIES || this.counts.has(name) ? name : 'other';
    this.counts.set(key, (this.counts.get(key) ?? 0) + 1);
  }

  log(source: DriverLogLine['source'], level: DriverLogLine['level'], text: string): void {
    if (this.logs.push({ time: Date.now(), source, level, text }) > MAX_LOG_LINES) this.logs.shift();
  }

  report(incident: DriverIncident): void {
    if (this.incidents.length < MAX_LOG_LINES) this.incidents.push(incident);
  }

  watch(page: Page): void {
    page.on('request', (request) => {
      if (!isTheApps(request)) return;
      this.count(nameOf(request));
      if (request.resourceType() !== 'eventsource') this.awaited.add(request);
    });
    page.on('requestfinished', (request) => this.awaited.delete(request));
    page.on('requestfailed', (request) => {
      this.awaited.delete(request);
      const cause = request.failure()?.errorText ?? 'failed';
      if (cause !== 'net::ERR_ABORTED' && isTheApps(request))
        this.log('network', 'error', `${nameOf(request)}: ${cause}`);
    });
    page.on('response', (response) => {
      const isFault = response.status() >= 400 && isTheApps(response.request());
      if (isFault && !response.headers()[BLOCKED_HEADER])
        this.log(
          'network',
          response.status() >= 500 ? 'error' : 'warning',
          `${nameOf(response.request())}: ${response.status()}`,
        );
    });
    page.on('websocket', (socket) =>
      socket.on('framesent', () => this.count(`message to ${socket.url().replace(/\?.*/s, '')}`)),
    );
    page.on('framenavigated', () => this.count('navigation'));
    page.on('download', () => this.count('download'));
    page.on('filechooser', () => this.count('file chooser'));
    page.on('pageerror', ({ stack, message }) => this.log('app', 'error', `Uncaught ${stack || message}`));
    page.on('console', (message) => {
      if (!message.text().startsWith('Failed to load resource'))
        this.log('app', LEVELS[message.type()] ?? 'info', message.text());
    });
    page.on('dialog', () => this.count('dialog'));
    watchExceptions(page, (exception) => {
      this.count('exception');
      this.report({ time: Date.now(), kind: 'exception', ...exception });
    });
  }
}
