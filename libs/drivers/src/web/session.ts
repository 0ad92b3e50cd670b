import { rootCause } from '@maestrosmith/contracts';
import { DriverError } from '@maestrosmith/runtime';
import type { Browser, Page } from 'playwright-core';
import { refusal } from '../targets/allowed.ts';
import { Dialogs } from './dialogs.ts';
import { Profile, type ProfileSetup, type ProfileUser, type Tab } from './profile.ts';
import { Traffic } from './traffic.ts';

const ANSWER_MS = 30_000;
/** A new profile takes less. */
const WIPE_MS = 5000;

export interface SessionSetup extends ProfileSetup {
  signal: AbortSignal;
  partOf?: string;
}

/** Closes a profile that cannot be wiped. */
async function wipeOrClose(profile: Profile): Promise<Profile | undefined> {
  const isWiped = await new Promise<boolean>((resolve) => {
    const timer = setTimeout(resolve, WIPE_MS, false);
    profile
      .wipe()
      .then(resolve, () => resolve(false))
      .finally(() => clearTimeout(timer));
  });
  return isWiped ? profile : void (await profile.close());
}

/** One flow's use of a profile. Every call on it ends when the run is cancelled or the browser dies. */
export class Session implements ProfileUser {
  readonly traffic = new Traffic();
  readonly dialogs = new Dialogs((incident) => this.traffic.report(incident));
  readonly setup: SessionSetup;
  /** The origins that the guard has kept pages from. */
  readonly blocked = new Set<string>();
  profile = new Profile();
  private readonly browser: Browser;
  private readonly calls = new Set<(error: unknown) => void>();
  private fault?: unknown;

  constructor(browser: Browser, setup: SessionSetup) {
    this.browser = browser;
    this.setup = setup;
  }

  async open(wiped?: Profile): Promise<void> {
    const { signal } = this.setup;
    this.profile = wiped ?? this.profile;
    signal.throwIfAborted();
    signal.addEventListener('abort', this.onAbort);
    this.browser.on('disconnected', this.onDisconnected);
    if (!this.browser.isConnected()) this.onDisconnected();
    this.profile.lendTo(this);
    await this.guarded(async () => (wiped ? undefined : this.profile.open(this.browser, this.setup)));
  }

  /** Starts again with no cookies, storage or tabs. */
  async renew(): Promise<void> {
    if (await wipeOrClose(this.profile)) return;
    this.profile = new Profile();
    this.profile.lendTo(this);
    await this.profile.open(this.browser, this.setup);
  }

  /** Works on the newest tab, as Maestro does. A question of the browser, which would hold that up, is cancelled. */
  use<Result>(work: (tab: Tab) => Promise<Result>, limitMs = ANSWER_MS): Promise<Result> {
    return this.guarded(() => this.dialogs.unhindered(() => this.onNewestTab(work)), limitMs);
  }

  /** As `use`, but a question stays open for the flow, and nothing is given. */
  useUnlessAsked<Result>(work: (tab: Tab) => Promise<Result>, limitMs = ANSWER_MS): Promise<Result | undefined> {
    return this.guarded(() => this.dialogs.unlessAsked(() => this.onNewestTab(work)), limitMs);
  }

  /** No call works after this. Gives the profile, wiped, if another session can use it. */
  close(): Promise<Profile | undefined> {
    this.setup.signal.removeEventListener('abort', this.onAbort);
    this.browser.off('disconnected', this.onDisconnected);
    if (this.calls.size > 0) this.profile.spoil();
    const isSound = this.fault === undefined && !this.setup.signal.aborted;
    this.fail(new DriverError('device', 'The browser was closed.'));
    return isSound ? wipeOrClose(this.profile) : this.profile.close().then(() => undefined);
  }

  watch(page: Page): void {
    this.traffic.count('new tab');
    this.traffic.watch(page);
    this.dialogs.watch(page);
    page.on('crash', () => {
      this.profile.spoil();
      this.fail(new DriverError('app-crashed', 'The page crashed. It may have run out of memory.'));
    });
  }

  onBlocked(origin: string): void {
    if (!this.blocked.has(origin)) this.traffic.log('driver', 'warning', refusal(origin));
    this.blocked.add(origin);
  }

  onFontStandIn(): void {
    this.traffic.log('driver', 'warning', 'fonts.gstatic.com cannot be reached, so a font of this machine stands in.');
  }

  private readonly onAbort = (): void => {
    this.fail(this.setup.signal.reason);
    // Also ends what is in mid-air, such as the rest of a typed text.
    void this.profile.close();
  };

  private readonly onDisconnected = (): void =>
    this.fail(new DriverError('device', 'The browser died. Check the memory of the machine, and run the flow again.'));

  private async onNewestTab<Result>(work: (tab: Tab) => Promise<Result>): Promise<Result> {
    const tab = await this.profile.newestTab();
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
}
