import { type DeviceOffer, MaestroSmithError } from '@maestrosmith/contracts';
import type { Runner } from '@maestrosmith/drivers';
import type { Infrastructure } from '@maestrosmith/jobs';
import type { Patrol } from '@maestrosmith/patrol/runner';
import { Secrets } from '@maestrosmith/runtime';
import type { Vault } from '@maestrosmith/store';

export interface RunParts {
  infrastructure: Infrastructure;
  runner: Runner;
  /** With `FLUTTER_PROJECT`. */
  patrol?: Patrol;
  vault: Vault;
  executors: DeviceOffer['executors'];
}

/** An error may quote a variable, and goes on to the job and the log. */
export function masked(error: unknown, env: Record<string, string>): Error {
  const secrets = new Secrets(Object.keys(env));
  secrets.learn(env);
  if (error instanceof MaestroSmithError) {
    return new MaestroSmithError(error.code, secrets.mask(error.message), secrets.maskAll(error.details));
  }
  const { message, stack = '' } = error instanceof Error ? error : new Error(String(error));
  return Object.assign(new Error(secrets.mask(message)), { stack: secrets.mask(stack) });
}
