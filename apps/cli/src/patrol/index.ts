import type { Diagnosis } from '@maestrosmith/contracts';
import type { RunControl } from '@maestrosmith/drivers';
import {
  accessTo,
  applyPatrolFix,
  diagnosePatrol,
  healPatrol,
  type PatrolAccess,
  type PatrolHealing,
  type RecordedHeal,
  type UntriedFix,
} from '@maestrosmith/patrol';
import type { Patrol } from '@maestrosmith/patrol/runner';
import { diskTree } from '@maestrosmith/project';
import type { Target } from '../runs/target.ts';
import type { Terminal } from '../terminal.ts';
import { locate, requestFor } from './project.ts';

export { isPatrolTest } from './project.ts';

export interface PatrolWork {
  target: Target;
  terminal: Terminal;
  control: RunControl;
}

export interface PatrolHealWork extends PatrolWork, Omit<PatrolHealing, 'test' | 'access' | 'context'> {
  /** A fix that an earlier heal left untried, to go on from. */
  approved?: UntriedFix;
}

function accessOnDisk(patrol: Patrol, test: string, { target, control }: PatrolWork): PatrolAccess {
  return accessTo(patrol, diskTree(), requestFor(test, target), control);
}

export async function diagnosePatrolTest(file: string, work: PatrolWork): Promise<Diagnosis> {
  const { patrol, test } = locate(file, work.terminal);
  return diagnosePatrol(accessOnDisk(patrol, test, work), test);
}

export async function healPatrolTest(file: string, work: PatrolHealWork): Promise<RecordedHeal> {
  const { patrol, test } = locate(file, work.terminal);
  const { engine, files, consent, control, plainRenames, approved } = work;
  const scope = { ...work.scope, folders: [...work.scope.folders, patrol.testFolder] };
  const context = { signal: control.signal };
  const healing = {
    test,
    access: accessOnDisk(patrol, test, work),
    engine,
    files,
    scope,
    consent,
    plainRenames,
    context,
  };
  return approved ? applyPatrolFix(healing, approved) : healPatrol(healing);
}
