import { createHash } from 'node:crypto';
import { hostname } from 'node:os';
import { type DeviceOffer, MaestroSmithError, rootCause } from '@maestrosmith/contracts';
import type { RunnerSetup } from '@maestrosmith/drivers';
import { Patrol } from './runner/patrol.ts';

export function openPatrolProject(setup: RunnerSetup, folder: string): Patrol {
  const patrol = new Patrol(setup, folder);
  try {
    patrol.tests();
  } catch (error) {
    throw new MaestroSmithError('INVALID_SETTING', `Wrong setting. FLUTTER_PROJECT: ${rootCause(error)}`);
  }
  return patrol;
}

/** A project is offered as a device that does one job at a time, since Patrol builds inside it. */
export function projectOffer(patrol: Patrol): Pick<DeviceOffer, 'id' | 'platform' | 'name' | 'tests'> {
  const digest = createHash('sha256').update(`${hostname()}:${patrol.project}`).digest('hex');
  const tests = patrol.tests().map(({ name, tags }) => ({ name, kind: 'patrol' as const, tags }));
  return { id: `patrol-${digest.slice(0, 12)}`, platform: 'web', name: 'Patrol', tests };
}

export function requirePatrolProject(patrol: Patrol | undefined): Patrol {
  if (patrol) return patrol;
  const message = 'The runner that took this job has no Flutter project. Set FLUTTER_PROJECT for it.';
  throw new MaestroSmithError('NO_WORKER', message);
}
