import type { PatrolHealRecord } from '@maestrosmith/contracts';
import { applyPatrolFix, healPatrol, type PatrolHealing, type UntriedFix } from './heal.ts';

export type RecordedHeal = PatrolHealRecord & { untried?: UntriedFix };
export type UnconfirmedHealing = Omit<PatrolHealing, 'confirm'>;

/** A trial needs the file on disk, so each fix stays untried until somebody has approved it. */
export async function healUpToApproval(
  work: UnconfirmedHealing,
  approved: UntriedFix | undefined,
): Promise<RecordedHeal> {
  let shown: Partial<RecordedHeal> = {};
  async function confirm(diff: string, _approval: string, untried: UntriedFix): Promise<boolean> {
    shown = { diff, explanation: untried.explanation, review: 'pending', untried };
    return false;
  }
  const healing = { ...work, confirm, plainRenames: true };
  return { ...(await (approved ? applyPatrolFix(healing, approved) : healPatrol(healing))), ...shown };
}
