import { createHash } from 'node:crypto';
import { readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { healRecordSchema } from '@maestrosmith/contracts';
import {
  approvalOf,
  approveWith,
  type Consent,
  namedBy,
  pendingIn,
  withMerged,
  writeMerging,
} from '@maestrosmith/heal';
import type { RecordedHeal, UntriedFix } from '@maestrosmith/patrol';
import { keepOutOfGit, type WriteAccess, writeOutput } from '@maestrosmith/project';
import { noteHeals } from '../suite/manage.ts';

export interface HealOnDisk extends WriteAccess {
  paths: string[];
  consent: Consent;
  /** The folder in which diffs wait for their approval. */
  waitingIn: string;
  signal: AbortSignal;
  /** Works on the app. A Patrol test goes on from `approved`. */
  heal(approved?: UntriedFix): Promise<RecordedHeal>;
}

/** Nothing where there is no such file, or where a diff in it is not the one that its approval names. */
function readWaiting(file: string): RecordedHeal | undefined {
  try {
    const heal = JSON.parse(readFileSync(file, 'utf8')) as RecordedHeal;
    healRecordSchema.parse(heal);
    const fixes = [heal, ...pendingIn(heal), { ...heal, ...heal.untried }];
    return fixes.every(({ changes, approval }) => approvalOf(changes) === approval) ? heal : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Heals, and writes what has consent. The diffs that were only shown are kept, so that approving one later does not act
 * on the app all over again.
 */
export async function healOnDisk(work: HealOnDisk): Promise<RecordedHeal> {
  const { files, scope, paths, consent, signal } = work;
  const name = createHash('sha256')
    .update(JSON.stringify([files.root, paths.toSorted()]))
    .digest('hex');
  const file = path.join(work.waitingIn, 'heals', `${name.slice(0, 16)}.json`);
  const keep = (heal: RecordedHeal): RecordedHeal => {
    if (pendingIn(heal).length > 0) {
      // It holds whole flows, with whatever is written out in them.
      keepOutOfGit(work.waitingIn, ['heals']);
      writeOutput(file, JSON.stringify(heal));
    } else rmSync(file, { force: true });
    return heal;
  };
  const waiting = consent.approvals && readWaiting(file);
  const earlier = waiting && consent.approvals?.some((each) => namedBy(waiting, each).length > 0) ? waiting : undefined;
  const found = earlier && !earlier.untried ? earlier : keep(await work.heal(earlier?.untried));
  // Patrol has sought consent before each trial.
  if (found.untried) return found;
  const { heal, writes } = await approveWith(found, consent);
  signal.throwIfAborted();
  const { merged } = writeMerging(files, scope, writes);
  await noteHeals(files.root, writes);
  return keep(withMerged(heal, merged));
}
