// Rule 2 of docs/heal.md, for every way in. Only where the files are kept differs.
import { type FileChange, type HealRecord, type HealResult, MaestroSmithError } from '@maestrosmith/contracts';
import { mergeChanges } from './merge.ts';

/** One diff, with the decision on it. */
export type Offer = Pick<
  HealRecord,
  'verdict' | 'explanation' | 'diff' | 'changes' | 'approval' | 'applied' | 'review'
>;

/** What a person has said, or can be asked. */
export interface Consent {
  /** Each names one diff. They outrank `all`. */
  approvals?: string[];
  /** Whatever fix is found. */
  all?: boolean;
  ask?(fix: Offer): Promise<boolean>;
}

export interface Approved<Heal> {
  heal: Heal;
  /** From the files as the heal's earlier approvals have left them. */
  writes: FileChange[];
}

export function refusal(why: string): MaestroSmithError {
  return new MaestroSmithError('CONFLICT', `Nothing was written: ${why}.`);
}

/** A result whose diff, if it has one, waits for a decision. */
export function offered<Result extends HealResult>(result: Result): Result & Pick<HealRecord, 'review'> {
  return result.verdict === 'healed' ? { ...result, review: 'pending' } : result;
}

function fixesIn(heal: HealRecord): Offer[] {
  return (heal.groups ?? [heal]).filter(({ review }) => review !== undefined);
}

export function pendingIn(heal: HealRecord): Offer[] {
  return fixesIn(heal).filter(({ review }) => review === 'pending');
}

/** The waiting fixes that an approval names. That of a heal with several names them all. */
export function namedBy(heal: HealRecord, approval: string | undefined): Offer[] {
  return pendingIn(heal).filter((fix) => approval === fix.approval || approval === heal.approval);
}

function toDecide(heal: HealRecord, approval: string | undefined): Offer[] {
  const named = namedBy(heal, approval);
  if (named.length > 0) return named;
  if (!heal.review) throw refusal(`the heal has no diff, as its verdict is "${heal.verdict}"`);
  const { review } = fixesIn(heal).find((fix) => fix.approval === approval) ?? heal;
  if (review !== 'pending') throw refusal(`this fix was already ${review}`);
  throw refusal('the approval is for another diff. Look at the one that heal gives now, and approve that');
}

function decided<Heal extends HealRecord>(heal: Heal, fixes: Offer[], review: 'approved' | 'rejected'): Heal {
  // A Patrol test's fix is still untried, and is applied by its trial.
  const mark = <Each extends Offer>(fix: Each): Each =>
    fixes.includes(fix) ? { ...fix, review, applied: review === 'approved' && fix.verdict === 'healed' } : fix;
  if (!heal.groups) return mark(heal);
  const marked = { ...heal, groups: heal.groups.map(mark) };
  const reviews = fixesIn(marked).map((fix) => fix.review);
  return {
    ...marked,
    review: (['pending', 'approved', 'rejected'] as const).find((each) => reviews.includes(each)),
    applied: reviews.every((each) => each === 'approved'),
  };
}

function approvedChanges(heal: HealRecord): FileChange[] {
  const approved = fixesIn(heal).filter(({ review }) => review === 'approved');
  const changes = mergeChanges(approved.flatMap((fix) => fix.changes));
  if (!changes) throw refusal('this diff collides with one that was approved. Heal again');
  return changes;
}

function approveFixes<Heal extends HealRecord>(heal: Heal, fixes: Offer[]): Approved<Heal> {
  if (fixes.length === 0) return { heal, writes: [] };
  const next = decided(heal, fixes, 'approved');
  const present = new Map(approvedChanges(heal).map(({ file, after }) => [file, after]));
  const writes = approvedChanges(next).map((change) => ({
    ...change,
    before: present.get(change.file) ?? change.before,
  }));
  return { heal: next, writes: writes.filter(({ before, after }) => before !== after) };
}

export function approve<Heal extends HealRecord>(heal: Heal, approval: string): Approved<Heal> {
  return approveFixes(heal, toDecide(heal, approval));
}

/** Without an approval, all that still waits. */
export function reject<Heal extends HealRecord>(heal: Heal, approval = heal.approval): Heal {
  return decided(heal, toDecide(heal, approval), 'rejected');
}

export async function consents({ approvals, all, ask }: Consent, fix: Offer): Promise<boolean> {
  if (approvals) return approvals.some((approval) => approval === fix.approval);
  return all === true || ((await ask?.(fix)) ?? false);
}

/** Approves all that has consent, as one write. An approval that names no waiting diff is refused, and so is the rest. */
export async function approveWith<Heal extends HealRecord>(heal: Heal, consent: Consent): Promise<Approved<Heal>> {
  const fixes = pendingIn(heal).length === 0 ? [] : (consent.approvals ?? []).flatMap((each) => toDecide(heal, each));
  for (const fix of pendingIn(heal)) if (await consents(consent, fix)) fixes.push(fix);
  return approveFixes(heal, fixes);
}
