import type { AppRequest } from '@maestrosmith/contracts';
import type { Deeds, DriverIncident, DriverLogLine } from '@maestrosmith/runtime';
import type { Page, Request } from 'playwright-core';
import { BLOCKED_HEADER } from '../targets/guard-proxy.ts';
import { watchExceptions } from './exceptions.ts';
import { addressIn, isTheApps, kindOf } from './requests.ts';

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

/** What a session's pages do out of sight: the evidence that a tap landed, and the logs of a failure. */
export class Traffic {
  readonly logs: DriverLogLine[] = [];
  readonly incidents: DriverIncident[] = [];
  /** A page has sent something that may have changed what a server holds. */
  hasSentData = false;
  private readonly counts = new Map<string, number>();
  /** Requests that began since the last input, and have not ended. */
  private readonly awaited = new Set<Request>();
  private readonly requests = new WeakMap<Request, AppRequest>();
  private deeds: Deeds = { requests: [], writes: [] };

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

  noteWrites(places: string[]): void {
    // A renderer's worker gets a message for each frame, which is no sign that a tap landed.
    if (places.some((place) => place !== 'worker')) this.count('storage');
    this.deeds.writes = [...new Set([...this.deeds.writes, ...places])].slice(0, MAX_ACTIVITIES);
  }

  takeDeeds(): Deeds {
    const { deeds } = this;
    this.deeds = { requests: [], writes: [] };
    return deeds;
  }

  log(source: DriverLogLine['source'], level: DriverLogLine['level'], text: string, request?: AppRequest): void {
    if (this.logs.push({ time: Date.now(), source, level, text, request }) > MAX_LOG_LINES) this.logs.shift();
  }

  report(incident: DriverIncident): void {
    if (this.incidents.length < MAX_LOG_LINES) this.incidents.push(incident);
  }

  watch(page: Page): void {
    page.on('request', (request) => {
      if (!isTheApps(request)) return;
      this.count(nameOf(request));
      const url = addressIn(page.url() === 'about:blank' ? request.url() : page.url(), request.url());
      this.requests.set(
        request,
        this.noteRequest({ method: request.method(), url, kind: kindOf(request), outcome: 'pending' }),
      );
      if (request.resourceType() !== 'eventsource') this.awaited.add(request);
    });
    page.on('requestfinished', (request) => this.awaited.delete(request));
    page.on('requestfailed', (request) => {
      this.awaited.delete(request);
      const cause = request.failure()?.errorText ?? 'failed';
      const noted = this.requests.get(request);
      if (!noted || cause === 'net::ERR_ABORTED') return;
      Object.assign(noted, { outcome: 'no_answer', status: undefined });
      this.log('network', 'error', `${nameOf(request)}: ${cause}`, noted);
    });
    page.on('response', (response) => {
      const noted = this.requests.get(response.request());
      if (!noted) return;
      const status = response.status();
      // The guard's refusal is no answer of a server.
      if (response.headers()[BLOCKED_HEADER]) return void (noted.outcome = 'no_answer');
      Object.assign(noted, { outcome: 'answered', status });
      if (status >= 400)
        this.log('network', status >= 500 ? 'error' : 'warning', `${nameOf(response.request())}: ${status}`, noted);
    });
    page.on('websocket', (socket) =>
      socket.on('framesent', () => {
        this.count(`message to ${socket.url().replace(/\?.*/s, '')}`);
        const url = addressIn(page.url(), socket.url());
        this.noteRequest({ method: 'MESSAGE', url, kind: 'data', outcome: 'pending' });
      }),
    );
    page.on('framenavigated', () => this.count('navigation'));
    page.on('download', () => this.count('download'));
    page.on('filechooser', () => this.count('file chooser'));
    page.on('pageerror', ({ stack, message }) => this.log('app', 'error', `Uncaught ${stack || message}`));
    page.on('console', (message) => {
      if (message.text().startsWith('Failed to load resource')) return;
      // The browser's own messages, such as those on its graphics or on CORS, have no arguments.
      this.log(message.args().length > 0 ? 'app' : 'driver', LEVELS[message.type()] ?? 'info', message.text());
    });
    page.on('dialog', () => this.count('dialog'));
    watchExceptions(page, (exception) => {
      this.count('exception');
      this.report({ time: Date.now(), kind: 'exception', ...exception });
    });
  }

  private noteRequest(request: AppRequest): AppRequest {
    const { requests } = this.deeds;
    this.hasSentData ||= request.method !== 'GET';
    // Pictures must not crowd out the one request that sent something.
    if (requests.length < MAX_ACTIVITIES * (request.kind === 'data' ? 2 : 1)) requests.push(request);
    return request;
  }
}
