// Where the grammar's reading does not fit a live app, the sentence is read again from the app's own texts.
import type { Passage, Reading } from '@maestrosmith/steps';
import type { CaseState } from './case-state.ts';
import { FIT } from './ground/names.ts';
import { choose, isClaim, isContradicted, NOT_UNDERSTOOD, rateAll, type Rated, settle } from './readings.ts';
import { mention } from './references.ts';
import { viaRoute } from './routes/via-route.ts';
import { isGap, type Outcome, type Scene } from './scene.ts';

/** How far the scene bears out a sentence of claims. Nothing is written. */
async function tryOut(start: Passage, scene: Scene, state: CaseState, isPatient: boolean): Promise<Outcome[]> {
  const { mentioned } = state;
  const ratings: Outcome[] = [];
  for (let passage: Passage | undefined = start; passage;) {
    const chosen: Rated | undefined = isPatient
      ? await settle(passage, scene, state)
      : choose(rateAll(passage, scene, state));
    await scene.endClause();
    ratings.push(chosen?.rating ?? { reason: NOT_UNDERSTOOD });
    for (const { claim } of chosen?.reading.moves.filter(isClaim) ?? []) mention(claim, state);
    passage = chosen?.reading.rest;
  }
  state.mentioned = mentioned;
  return ratings;
}

function hasOnlyClaims({ readings }: Passage): boolean {
  const rests = new Set(readings.flatMap(({ rest }) => rest ?? []));
  return readings.every(({ moves }) => moves.every(isClaim)) && [...rests].every(hasOnlyClaims);
}

/** A sentence of claims as the grammar has read it, or else as it reads from the app's own texts. Nothing for an order. */
export async function betterOf(
  given: Passage,
  again: () => Passage | undefined,
  scene: Scene,
  state: CaseState,
): Promise<Passage | undefined> {
  const holds = (ratings: Outcome[]): boolean => ratings.every((rating) => 'fit' in rating);
  const early = again();
  if (!early || early.readings.length === 0 || !hasOnlyClaims(early)) return undefined;
  // "Verify that the code is gone" is no order to look at something, unless a control has those very words.
  const isOrder = ({ moves: [move] }: Reading): boolean =>
    move !== undefined && !isClaim(move) && move.kind !== 'lookAt';
  if (rateAll(given, scene, state).some(({ reading, rating }) => isOrder(reading) && 'fit' in rating)) return undefined;
  const first = { ...given, readings: given.readings.filter(({ moves }) => moves.every(isClaim)) };
  if (!hasOnlyClaims(first)) return undefined;
  const now = await tryOut(first, scene, state, false);
  if (!now.some(isGap) || now.some(isContradicted)) return first;
  if (holds(await tryOut(early, scene, state, false))) return early;
  // Waiting would not mend it, and a snackbar could go meanwhile.
  if (now.filter(isGap).every(({ firm, missing }) => firm && missing === undefined)) return first;
  const ofFirst = await tryOut(first, scene, state, true);
  if (!ofFirst.some(isGap) || ofFirst.some(isContradicted)) return first;
  // The search may have shown more of the app's texts.
  const second = again() ?? early;
  const ofSecond = await tryOut(second, scene, state, true);
  const isBetter = ofSecond.some(isContradicted) || ofSecond.filter(isGap).length < ofFirst.filter(isGap).length;
  return isBetter || first.readings.length === 0 ? second : first;
}

const isSure = (rated?: Rated): boolean => !!rated && 'fit' in rated.rating && rated.rating.fit < FIT.guess;

/** The next clause of an order. The grammar's reading comes first, then a route, then the second reader's. */
export async function settleOrder(
  passage: Passage,
  again: () => Passage | undefined,
  scene: Scene,
  state: CaseState,
): Promise<Rated | undefined> {
  // A search takes seconds, and its scrolling can make a long form forget what was typed.
  const now = choose(rateAll(passage, scene, state));
  const early = isSure(now) ? undefined : again();
  const other = early && choose(rateAll(early, scene, state));
  // What the screen contradicts is not read another way, though a precondition may be brought about.
  const mayReplace = !now || !isContradicted(now.rating) || (state.isSettingUp && !other?.reading.moves.some(isClaim));
  if (early && isSure(other) && mayReplace) return viaRoute(early, other, scene, state);
  const first = await viaRoute(passage, await settle(passage, scene, state), scene, state);
  const second = first && !isGap(first.rating) ? undefined : again();
  if (!second || second.readings.length === 0) return first;
  await scene.endClause();
  const settled = await settle(second, scene, state);
  const isRouted = passage.readings.length > 0 && first && isGap(first.rating) && first.rating.searched;
  const chosen = isRouted ? settled : await viaRoute(second, settled, scene, state);
  return first && chosen && isGap(chosen.rating) ? first : chosen;
}
