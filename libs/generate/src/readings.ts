// Which reading of a clause the scene bears out.
import type { Move, Passage, Reading } from '@maestrosmith/steps';
import { aim } from './actions.ts';
import type { CaseState } from './case-state.ts';
import { FIT } from './ground/names.ts';
import { inContext } from './references.ts';
import { isGap, type Outcome, type Scene } from './scene.ts';

export const NOT_UNDERSTOOD =
  'Not all of its words are understood. Say what to tap, type or see, with the labels in quotes.';

export interface Rated {
  reading: Reading;
  rating: Outcome;
}

export const isClaim = (move: Move): move is Move & { kind: 'check' } => move.kind === 'check';

/** A model gives one reading, and is to hear what is wrong with it. */
const isGuessedClaim = (move: Move): boolean =>
  isClaim(move) && !('target' in move.claim && move.claim.target.inferred);

export const isContradicted = (rating: Outcome): rating is Extract<Outcome, { outcome: 'contradicted' }> =>
  !isGap(rating) && rating.outcome === 'contradicted';

/** A reading's claims all count. Of its actions only the first does, as the others meet a later screen. */
function rate({ moves }: Reading, scene: Scene, state: CaseState): Outcome {
  const acting = moves.findIndex((move) => !isClaim(move) && move.kind !== 'leaveEmpty');
  const ratings = moves.slice(0, acting < 0 ? undefined : acting + 1).flatMap((move): Outcome | Outcome[] => {
    const claims = isClaim(move) ? inContext(move.claim, state) : undefined;
    if (claims) return isGap(claims) ? claims : claims.map((claim) => scene.judge(claim));
    const fit = isClaim(move) ? FIT.identical : aim(move, scene, state);
    return isGap(fit) ? fit : { outcome: 'asserted', fit };
  });
  const fit = Math.max(0, ...ratings.map((rating) => ('fit' in rating ? rating.fit : 0)));
  return ratings.find(isGap) ?? ratings.find(isContradicted) ?? { outcome: 'asserted', fit };
}

export function choose(rated: Rated[]): Rated | undefined {
  const fitOf = ({ rating }: Rated): number => ('fit' in rating ? rating.fit : Infinity);
  const best = rated.filter((each) => fitOf(each) < Infinity).toSorted((a, b) => fitOf(a) - fitOf(b))[0];
  const contradicted = rated.find(({ rating }) => isContradicted(rating));
  if (best && contradicted?.reading.text === best.reading.text && rated.indexOf(contradicted) < rated.indexOf(best)) {
    const evidence = isContradicted(contradicted.rating) ? contradicted.rating.evidence : '';
    return { ...best, rating: { reason: `It can be read in two ways, of which one is false. ${evidence}` } };
  }
  // A reading that holds only loosely does not outweigh one that the screen plainly denies.
  if (best && contradicted && fitOf(best) >= FIT.guess) return contradicted;
  // Words that were found in the wrong number or place say more than a guess at another label.
  const objection = rated.find(
    ({ reading, rating }) => isGap(rating) && rating.firm && reading.text === best?.reading.text,
  );
  if (best && objection && fitOf(best) >= FIT.guess) return objection;
  // Of those that fail, the shortest says best where, and leaves most of the sentence to be checked.
  const weight = ({ rating }: Rated): number =>
    isGap(rating) ? Number(rating.firm ?? 0) - Number(rating.unlikely ?? 0) : 0;
  const failed = rated.toSorted((a, b) => weight(b) - weight(a) || a.reading.text.length - b.reading.text.length);
  const [likeliest] = failed;
  const isLongShot = likeliest && weight(likeliest) < 0 && likeliest.reading.moves.every(isGuessedClaim);
  return best ?? contradicted ?? (isLongShot ? { ...likeliest, rating: { reason: NOT_UNDERSTOOD } } : likeliest);
}

export function rateAll({ readings }: Passage, scene: Scene, state: CaseState): Rated[] {
  return readings.map((reading) => ({ reading, rating: rate(reading, scene, state) }));
}

/** The reading that the scene bears out best, once it has had the time to. */
export async function settle(passage: Passage, scene: Scene, state: CaseState): Promise<Rated | undefined> {
  let open = passage;
  for (let attempt = 0; ; attempt++) {
    const rated = rateAll(open, scene, state);
    const chosen = choose(rated);
    if (!chosen || 'fit' in chosen.rating) return chosen;
    const missing = (isContradicted(chosen.rating) ? [chosen] : rated).flatMap(({ rating }) =>
      'missing' in rating ? (rating.missing ?? []) : [],
    );
    const waitMs = chosen.reading.moves.find(isClaim)?.claim.waitMs;
    // A scroll must not settle a reading that was ambiguous, by taking its rivals out of view.
    open = {
      ...open,
      readings: rated.flatMap(({ reading, rating }) =>
        'missing' in rating && rating.missing !== undefined ? reading : [],
      ),
    };
    if (missing.length > 0 && (await scene.lookFurther([...new Set(missing)], attempt, waitMs))) continue;
    if (attempt === 0 || isContradicted(chosen.rating)) return chosen;
    // What is wrong is told of the screen that the flow has, and not of where a search has ended.
    await scene.endClause();
    return choose(rateAll(passage, scene, state));
  }
}
