import type { Driver } from '../driver.ts';
import type { Executor } from '../executor.ts';
import type { Host } from '../host.ts';
import { FlowRun } from './flow-run.ts';

/** Runs flows on a driver, and closes the driver with itself. */
export function interpreterOn(driver: Driver, host: Host, signal: AbortSignal): Executor {
  return {
    execute: (job, log) => new FlowRun({ job, driver, host, log, signal }).execute(),
    close: () => driver.close(),
  };
}
