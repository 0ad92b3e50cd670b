import type { Browser, BrowserContext, CDPSession, Disposable, Page, Request } from 'playwright-core';
import type { AllowedTargets } from '../run-request.ts';
import { type GuardProxy, startGuardProxy } from '../targets/guard-proxy.ts';
import { standInForCdn } from './cdn.ts';
import { closeContext } from './close-context.ts';
import { AGENT_SCRIPT } from './page/agent.ts';
import { PAINT_ON_DEMAND_SCRIPT } from './painting.ts';
import { wipeTab } from './wipe.ts';

export interface Tab {
  page: Page;
  protocol: CDPSession;
}

export interface ProfileSetup {
  viewport: { width: number; height: number };
  allowed: AllowedTargets;
  headed?: boolean;
}

/** The session that is using a profile. */
export interface ProfileUser {
  /** Its listeners are taken off the page when the next user comes. */
  watch(page: Page): void;
  onBlocked(origin: string): void;
  onFontStandIn(): void;
}

/**
 * One browser context with its tabs. An app starts in a third of the time in a tab that has compiled it before, so a
 * profile is wiped and used again where all that the app can have left is known.
 */
export class Profile {
  private readonly tabs = new Map<Page, Promise<Tab>>();
  private readonly origins = new Set<string>();
  private readonly openRequests = new Set<Request>();
  private readonly scripts: Disposable[] = [];
  private context?: BrowserContext;
  private proxy?: GuardProxy;
  private user?: ProfileUser;
  private isWipeable = true;

  async open(browser: Browser, { viewport, allowed, headed }: ProfileSetup): Promise<void> {
    if (allowed !== 'any') this.proxy = await startGuardProxy(allowed, (origin) => this.user?.onBlocked(origin));
    this.context = await browser.newContext({
      viewport,
      // Flutter does not start under the "C" locale of a server.
      locale: 'en-US',
      acceptDownloads: false,
      // Chromium leaves loopback out of a proxy unless it is told not to.
      proxy: this.proxy && { server: this.proxy.url, bypass: '<-loopback>' },
    });
    await this.context.addInitScript(AGENT_SCRIPT);
    if (!headed) await this.context.addInitScript(PAINT_ON_DEMAND_SCRIPT);
    await this.context.on('page', (page) => this.adopt(page)).newPage();
  }

  lendTo(user: ProfileUser): void {
    this.user = user;
    for (const page of this.tabs.keys()) this.listenTo(page.removeAllListeners());
  }

  newestTab(): Promise<Tab> | undefined {
    return [...this.tabs.values()].at(-1);
  }

  /** For each page that the tab loads, until the next wipe. */
  async setGlobals({ page }: Tab, globals: object): Promise<void> {
    this.scripts.push(await page.addInitScript((values) => void Object.assign(window, values), globals));
  }

  /** For a change that a wipe does not undo. */
  spoil(): void {
    this.isWipeable = false;
  }

  /** Whether it is now as good as new. If not, it is only fit to be closed. */
  async wipe(): Promise<boolean> {
    const [[origin, ...others], tab] = [[...this.origins], await this.newestTab()?.catch(() => undefined)];
    if (!tab || !this.isWipeable || others.length > 0) return false;
    await Promise.all(this.scripts.splice(0).map((script) => script.dispose()));
    // The answer to a request that outlives its page could still set a cookie.
    if (origin !== undefined && !(await wipeTab(tab, origin, () => this.openRequests.size === 0))) return false;
    this.origins.clear();
    return this.isWipeable;
  }

  async close(): Promise<void> {
    await closeContext(this.context);
    await this.proxy?.close();
  }

  private adopt(page: Page): void {
    if (this.tabs.size > 0) this.spoil();
    const tab = page
      .context()
      .newCDPSession(page)
      .then(async (protocol) => {
        await standInForCdn(
          protocol,
          () => page.url(),
          () => this.user?.onFontStandIn(),
        );
        return { page, protocol };
      });
    tab.catch(() => this.tabs.delete(page));
    this.tabs.set(page, tab);
    this.listenTo(page);
  }

  private listenTo(page: Page): void {
    page.on('close', () => this.tabs.delete(page));
    page.on('request', (request) => this.noteRequest(request));
    page.on('requestfinished', (request) => this.openRequests.delete(request));
    page.on('requestfailed', (request) => this.openRequests.delete(request));
    this.user?.watch(page);
  }

  private noteRequest(request: Request): void {
    const { origin, username } = new URL(request.url());
    // The browser remembers such a password, and no call makes it forget.
    if (username !== '') this.spoil();
    if (request.isNavigationRequest()) this.origins.add(origin);
    else this.openRequests.add(request);
  }
}
