import { rootCause } from '@maestrosmith/contracts';
import { DriverError } from '@maestrosmith/runtime';
import type { Browser, BrowserContext, CDPSession, Page } from 'playwright-core';
import type { AllowedTargets } from '../run-request.ts';
import { refusal } from '../targets/allowed.ts';
import { type GuardProxy, startGuardProxy } from '../targets/guard-proxy.ts';
import { standInForCdn } from './cdn.ts';
import { closeContext } from './close-context.ts';
import { Dialogs } from './dialogs.ts';
import { AGENT_SCRIPT } from './page/agent.ts';
import { Traffic } from './traffic.ts';

const ANSWER_MS = 30_000;

export interface Tab {
  page: Page;
  protocol: CDPSession;
}

export interface SessionSetup {
  viewport: { width: number; height: number };
  allowed: AllowedTargets;
  signal: AbortSignal;
}

/** One browser context with its tabs. Every call on it ends when the run is cancelled or the browser dies. */
export class Session {
  readonly traffic = new Traffic();
  readonly dialogs = new Dialogs((incident) => this.traffic.report(incident));
  readonly setup: SessionSetup;
  /** The origins that the guard has kept pages from. */
  readonly blocked = new Set<string>();
  private readonly browser: Browser;
  private readonly tabs = new Map<Page, Promise<Tab>>();
  private readonly calls = new Set<(error: unknown) => void>();
  private context?: BrowserContext;
  private proxy?: GuardProxy;
  private fault?: unknown;

  constructor(browser: Browser, setup: SessionSetup) {
    this.browser = browser;
    this.setup = setup;
  }

  async open(): Promise<void> {
    const { allowed, signal } = this.setup;
    signal.throwIfAborted();
    signal.addEventListener('abort', this.onAbort);
    this.browser.on('disconnected', this.onDisconnected);
    if (allowed !== 'any') this.proxy = await startGuardProxy(allowed, (origin) => this.noteBlocked(origin));
    await this.guarded(() => this.renew());
  }

  /** Starts again with no cookies, storage or tabs. */
  async renew(): Promise<void> {
    const old = this.context;
    this.tabs.clear();
    this.context = await this.browser.newContext({
      viewport: this.setup.viewport,
      // Flutter does not start under the "C" locale of a server.
      locale: 'en-US',
      acceptDownloads: false,
      // Chromium leaves loopback out of a proxy unless it is told not to.
      proxy: this.proxy && { server: this.proxy.url, bypass: '<-loopback>' },
    });
    await closeContext(old);
    await this.context.addInitScript(AGENT_SCRIPT);
    await this.context.on('page', (page) => this.adopt(page)).newPage();
  }

  /** Works on the newest tab, as Maestro does. A question of the browser, which would hold that up, is cancelled. */
  use<Result>(work: (tab: Tab) => Promise<Result>, limitMs = ANSWER_MS): Promise<Result> {
    return this.guarded(() => this.dialogs.unhindered(() => this.onNewestTab(work)), limitMs);
  }

  /** As `use`, but a question stays open for the flow, and nothing is given. */
  useUnlessAsked<Result>(work: (tab: Tab) => Promise<Result>, limitMs = ANSWER_MS): Promise<Result | undefined> {
    return this.guarded(() => this.dialogs.unlessAsked(() => this.onNewestTab(work)), limitMs);
  }

  async close(): Promise<void> {
    this.setup.signal.removeEventListener('abort', this.onAbort);
    this.browser.off('disconnected', this.onDisconnected);
    this.fail(new DriverError('device', 'The browser was closed.'));
    await closeContext(this.context);
    await this.proxy?.close();
  }

  private readonly onAbort = (): void => {
    this.fail(this.setup.signal.reason);
    // Also ends what is in mid-air, such as the rest of a typed text.
    this.context?.close().catch(() => undefined);
  };

  private readonly onDisconnected = (): void =>
    this.fail(new DriverError('device', 'The browser died. Check the memory of the machine, and run the flow again.'));

  private readonly onFontStandIn = (): void =>
    this.traffic.log('driver', 'warning', 'fonts.gstatic.com cannot be reached, so a font of this machine stands in.');

  private async onNewestTab<Result>(work: (tab: Tab) => Promise<Result>): Promise<Result> {
    const tab = await [...this.tabs.values()].at(-1);
    if (!tab) throw new DriverError('app-crashed', 'The page closed itself. Start it again with launchApp.');
    if (this.fault) throw this.fault;
    return work(tab);
  }

  private fail(fault: unknown): void {
    this.fault ??= fault;
    for (const reject of this.calls) reject(this.fault);
  }

  private guarded<Result>(work: () => Promise<Result>, limitMs = ANSWER_MS): Promise<Result> {
    if (this.fault) return Promise.reject(this.fault);
    return new Promise((resolve, reject) => {
      const hung = (): void =>
        this.fail(
          new DriverError(
            'app-crashed',
            `The page did not answer for ${limitMs / 1000} s. Its script may be in an endless loop.`,
          ),
        );
      const timer = setTimeout(hung, limitMs);
      this.calls.add(reject);
      work()
        .then(resolve, (error: unknown) =>
          reject(
            this.fault ??
              (error instanceof DriverError
                ? error
                : new DriverError('device', `The browser failed: ${rootCause(error).split('\n')[0]}`)),
          ),
        )
        .finally(() => {
          clearTimeout(timer);
          this.calls.delete(reject);
        });
    });
  }

  private adopt(page: Page): void {
    const tab = page
      .context()
      .newCDPSession(page)
      .then(async (protocol) => {
        await standInForCdn(protocol, () => page.url(), this.onFontStandIn);
        return { page, protocol };
      });
    tab.catch(() => this.tabs.delete(page));
    this.tabs.set(page, tab);
    this.traffic.count('new tab');
    this.traffic.watch(page);
    this.dialogs.watch(page);
    page.on('close', () => this.tabs.delete(page));
    page.on('crash', () =>
      this.fail(new DriverError('app-crashed', 'The page crashed. It may have run out of memory.')),
    );
  }

  private noteBlocked(origin: string): void {
    if (!this.blocked.has(origin)) this.traffic.log('driver', 'warning', refusal(origin));
    this.blocked.add(origin);
  }
}
