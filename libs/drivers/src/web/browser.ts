import { availableParallelism, totalmem } from 'node:os';
import type { Driver } from '@maestrosmith/runtime';
import type { Browser as Chromium } from 'playwright-core';
import type { RunnerSetup, RunRequest } from '../run-request.ts';
import { launchChromium } from './chromium.ts';
import { WebDriver } from './driver.ts';
import type { Profile } from './profile.ts';
import { Session, type SessionSetup } from './session.ts';

const DEFAULT_VIEWPORT = { width: 1280, height: 800 };
const MAX_BROWSERS = 8;
/** A Chromium with a Flutter app takes about 600 MB. */
const BYTES_PER_BROWSER = 1024 ** 3;

/** How many browsers this machine carries: one for each core, as far as its memory or its container's goes. */
export function browsersAtOnce(): number {
  const memory = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  return Math.max(1, Math.min(MAX_BROWSERS, availableParallelism(), Math.floor(memory / BYTES_PER_BROWSER)));
}

interface Idle {
  chromium: Chromium;
  /** Of its last session. */
  setup: SessionSetup;
  /** That session's profile, once it is wiped. */
  wiped: Promise<Profile | undefined>;
}

/** A job is known by its signal, or its parts by its id. Two jobs, which may be two teams', never share a profile. */
function mayShare(one: SessionSetup, other: SessionSetup): boolean {
  const [a, b] = [one.viewport, other.viewport];
  return (one.partOf ?? one.signal) === (other.partOf ?? other.signal) && a.width === b.width && a.height === b.height;
}

/** Lends each session a Chromium of its own, so that one which dies takes no other session with it. */
export class Browser {
  /** Of the sessions that have ended. */
  hasSentData = false;
  private readonly setup: RunnerSetup;
  private readonly all = new Set<Chromium>();
  private readonly idle: Idle[] = [];

  constructor(setup: RunnerSetup) {
    this.setup = setup;
  }

  async openDriver(
    { viewport = DEFAULT_VIEWPORT, partOf }: Pick<RunRequest, 'viewport' | 'partOf'>,
    signal: AbortSignal,
  ): Promise<Driver> {
    const setup = { viewport, allowed: this.setup.allowed, headed: this.setup.headed, signal, partOf };
    // With none to share, -1 takes the last.
    const [reused] = this.idle.splice(
      this.idle.findLastIndex((idle) => mayShare(idle.setup, setup)),
      1,
    );
    const chromium = reused?.chromium ?? (await this.launch());
    let wiped = await reused?.wiped;
    if (reused && !mayShare(reused.setup, setup)) wiped = void (await wiped?.close());
    const session = new Session(chromium, setup);
    try {
      await session.open(wiped);
    } catch (error) {
      await (await session.close())?.close();
      await chromium.close().catch(() => undefined);
      // It died while it was idle, which is no run's fault.
      if (reused && !signal.aborted) return this.openDriver({ viewport, partOf }, signal);
      throw error;
    }
    return new WebDriver(session, (profile) => {
      this.hasSentData ||= session.traffic.hasSentData;
      if (chromium.isConnected()) this.idle.push({ chromium, setup, wiped: profile });
    });
  }

  async close(): Promise<void> {
    const idle = this.idle.splice(0);
    await Promise.allSettled([...this.all].map((chromium) => chromium.close()));
    await Promise.allSettled(idle.map(async ({ wiped }) => (await wiped)?.close()));
  }

  private async launch(): Promise<Chromium> {
    const chromium = await launchChromium(this.setup);
    this.all.add(chromium);
    return chromium.once('disconnected', () => this.all.delete(chromium));
  }
}
