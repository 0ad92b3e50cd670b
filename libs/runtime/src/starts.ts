import { DriverError, type Launch } from './driver.ts';

/** How the launches of one run went, so that an app which cannot start costs its wait once, and once more for each retry. */
export class Starts {
  private readonly started = new Set<string>();
  private readonly failed = new Map<string, { flow: object; message: string; times: number }>();
  private readonly retries: number;

  constructor(retries = 0) {
    this.retries = retries;
  }

  /** `flow` is whoever launches. It may try its own launch again, as a `retry` does. */
  async attempt(flow: object, { appId, arguments: given }: Launch, launch: () => Promise<void>): Promise<void> {
    const key = JSON.stringify([appId, given]);
    const earlier = this.failed.get(key);
    if (earlier && earlier.flow !== flow && earlier.times > this.retries)
      throw new DriverError('not-started', `Not opened again, as it failed for an earlier flow: ${earlier.message}`);
    try {
      await launch();
    } catch (error) {
      // An app that has started before had a passing fault, which must not fail the rest of the run.
      if (error instanceof DriverError && error.fault === 'not-started' && !this.started.has(key))
        this.failed.set(key, { flow, message: error.message, times: (earlier?.times ?? 0) + 1 });
      throw error;
    }
    this.started.add(key);
    this.failed.delete(key);
  }
}
