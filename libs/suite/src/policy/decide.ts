// Whether a case is made again, and whether the result takes the place of the stored flow.
import type { GeneratedFlow, Kept, Standing, TestCase } from '@maestrosmith/contracts';
import { asksTheSame } from '@maestrosmith/generate';
import type { Catalog } from '@maestrosmith/registry';
import { inputsDigest, isCurrent, type Provenance, type Recipe, wasTried } from '../provenance.ts';

/** A result of the engine's, with its own text, whatever became of that later. */
export interface Made {
  testCase: TestCase;
  provenance: Provenance;
  flow: Omit<GeneratedFlow, 'name'>;
}

export interface StoredFlow {
  standing: Standing;
  /** As it stands. */
  text: string;
  /** What the text is, or descends from. Absent for a flow that was written by hand. */
  made?: Made;
  /** The last result that was set aside. */
  offer?: Made;
  removed?: boolean;
  /** When the last request that wrote or confirmed it was sent, or when it was edited. In milliseconds. */
  askedAt?: number;
}

export interface Request {
  recipe: Recipe;
  catalog?: Catalog;
  /** The app is at hand. */
  verifying?: boolean;
  /** Make it again, though nothing has changed. That alone replaces nothing better. */
  force?: boolean;
  /** A person says that the result may replace whatever is there. */
  overwrite?: boolean;
}

export type Plan =
  | { action: 'make' }
  /** Run the stored text. If that passes it is `cached`, and otherwise it is made. */
  | { action: 'replay' }
  | { action: 'cached' }
  /** The stored offer is the result, at no cost. It is judged like any other. */
  | { action: 'offer'; offer: Made }
  /** Nothing is made, as the result could not replace it. */
  | { action: 'keep'; kept: Kept };

/** With `isNews`, the result says something that the stored flow does not, and is kept as its offer. */
export type Decision = { action: 'store' } | { action: 'keep'; kept: Kept; isNews: boolean };

const REASONS: Record<Kept['why'], string> = {
  edited: 'It was edited by hand',
  healed: 'It was healed',
  verified: 'It was verified, and only a verified flow replaces it',
  mismatch: 'It shows a mismatch that was seen on the app, and only a new verification settles that',
  newer: 'A later request or edit has written it',
  removed: 'It was removed from the suite',
};

function keptFor(why: Kept['why'], stale: boolean): Kept {
  const changed = stale ? ' Its case has changed since, so it does not test the case as that is now.' : '';
  return { why, stale, reason: `${REASONS[why]}.${changed}` };
}

/** `lastChange` is who changed the text after the engine had made it, if anybody did. */
export function standingOfFlow(made: Pick<Made, 'flow'> | undefined, lastChange?: 'edited' | 'healed'): Standing {
  if (lastChange || !made) return lastChange ?? 'edited';
  return made.flow.verdict === 'verified' ? 'verified' : 'draft';
}

/** A new id or title is no change: `relabelled` writes it in. `basis` is the widgets, the engine or the step book. */
function changeSince(made: Made | undefined, { recipe, catalog }: Request): 'none' | 'basis' | 'case' {
  if (!made) return 'case';
  const isSame = made.provenance.inputs === inputsDigest(recipe) || asksTheSame(made.testCase, recipe.testCase);
  if (!isSame) return 'case';
  const asLabelled = underLabelOf(made, recipe);
  return isCurrent(made.provenance, asLabelled, made.flow, catalog) ? 'none' : 'basis';
}

/** The recipe with the id and title that the case had when `made` was made. */
function underLabelOf({ testCase: stored, provenance }: Made, recipe: Recipe): Recipe {
  if (provenance.inputs === inputsDigest(recipe)) return recipe;
  const { testCase } = recipe;
  const { id, title } = provenance.label ?? stored;
  const knownAs = testCase.knownAs ?? (testCase.id || testCase.title);
  return { ...recipe, testCase: { ...testCase, id, title, knownAs } };
}

/** What a result that was not verified may not replace. A mismatch lapses with the case that it contradicts. */
function worthOf({ standing, made }: StoredFlow, stale: boolean): Kept['why'] | undefined {
  if (standing !== 'draft') return standing;
  return made?.flow.verdict === 'mismatch' && !stale ? 'mismatch' : undefined;
}

export function planFor(stored: StoredFlow | undefined, request: Request): Plan {
  if (!stored) return { action: 'make' };
  if (stored.removed) return { action: 'keep', kept: keptFor('removed', false) };
  const { verifying, force, overwrite } = request;
  const { standing, offer } = stored;
  const change = changeSince(stored.made, request);
  if (verifying) {
    const isSettled = change === 'none' && standing !== 'draft' && !force && !(overwrite && offer);
    return { action: isSettled ? 'replay' : 'make' };
  }
  if (offer) {
    const since = changeSince(offer, request);
    // No guess takes the place of a mismatch that was seen.
    const holds = offer.flow.verdict === 'mismatch' ? since !== 'case' : since === 'none' && !force;
    if (holds && !(force && overwrite)) return { action: 'offer', offer };
  }
  if (force || change === 'case') return { action: 'make' };
  if (change === 'none') return { action: 'cached' };
  const worth = overwrite ? undefined : worthOf(stored, false);
  return worth ? { action: 'keep', kept: keptFor(worth, false) } : { action: 'make' };
}

/** Why a flow has an offer beside it, if it has one. */
export function keptBeside(stored: StoredFlow): Kept | undefined {
  const decision = stored.offer && judgeResult(stored, stored.offer);
  return decision?.action === 'keep' ? decision.kept : undefined;
}

/** `stored` has to be read under the lock that the result is written under. */
export function judgeResult(
  stored: StoredFlow | undefined,
  { testCase, flow }: Pick<Made, 'testCase' | 'flow'>,
  { overwrite, askedAt = Infinity }: { overwrite?: boolean; askedAt?: number } = {},
): Decision {
  if (!stored) return { action: 'store' };
  const { made, text, standing } = stored;
  const stale = made !== undefined && !asksTheSame(made.testCase, testCase);
  if (stored.removed) return { action: 'keep', kept: keptFor('removed', false), isNews: false };
  const hasFailed = flow.verdict === 'mismatch' || (standing === 'verified' && wasTried(flow) && !flow.verified);
  const isNews = hasFailed || (flow.yaml !== text && flow.yaml !== made?.flow.yaml);
  // Whoever said "overwrite" had not seen what was written later.
  if (askedAt < (stored.askedAt ?? -Infinity)) return { action: 'keep', kept: keptFor('newer', stale), isNews };
  const worth = overwrite ? undefined : worthOf(stored, stale);
  const isBetter =
    worth === 'verified'
      ? flow.verified
      : worth === 'mismatch'
        ? flow.verified || flow.verdict === 'mismatch'
        : flow.yaml === text && flow.verified;
  return !worth || isBetter ? { action: 'store' } : { action: 'keep', kept: keptFor(worth, stale), isNews };
}
