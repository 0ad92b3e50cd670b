import type { Driver } from '@maestrosmith/runtime';
import type { Browser as Chromium } from 'playwright-core';
import type { RunnerSetup, RunRequest } from '../run-request.ts';
import { launchChromium } from './chromium.ts';
import { WebDriver } from './driver.ts';
import { Session } from './session.ts';

const DEFAULT_VIEWPORT = { width: 1280, height: 800 };

/** Lends each session a Chromium of its own, so that one which dies takes no other session with it. */
export class Browser {
  private readonly setup: RunnerSetup;
  private readonly all = new Set<Chromium>();
  private readonly idle: Chromium[] = [];

  constructor(setup: RunnerSetup) {
    this.setup = setup;
  }

  async openDriver(
    { viewport = DEFAULT_VIEWPORT }: Pick<RunRequest, 'viewport'>,
    signal: AbortSignal,
  ): Promise<Driver> {
    const reused = this.idle.pop();
    const chromium = reused ?? (await this.launch());
    const session = new Session(chromium, { viewport, allowed: this.setup.allowed, signal });
    try {
      await session.open();
    } catch (error) {
      await session.close();
      await chromium.close().catch(() => undefined);
      // It died while it was idle, which is no run's fault.
      if (reused && !signal.aborted) return this.openDriver({ viewport }, signal);
      throw error;
    }
    return new WebDriver(session, () => {
      if (chromium.isConnected()) this.idle.push(chromium);
    });
  }

  async close(): Promise<void> {
    this.idle.length = 0;
    await Promise.allSettled([...this.all].map((chromium) => chromium.close()));
  }

  private async launch(): Promise<Chromium> {
    const chromium = await launchChromium(this.setup);
    this.all.add(chromium);
    return chromium.once('disconnected', () => this.all.delete(chromium));
  }
}
