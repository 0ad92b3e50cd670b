// Follows a passage through a scene: the scene chooses a reading, its moves are made, and the rest is read next.
import type { UnprovenCause } from '@maestrosmith/contracts';
import {
  type Claim,
  type Move,
  type Passage,
  type Reading,
  reread,
  type Target,
  type Voice,
} from '@maestrosmith/steps';
import { aim, perform } from './actions.ts';
import type { CaseState } from './case-state.ts';
import { FIT } from './ground/names.ts';
import { inContext, subjectOf } from './references.ts';
import { viaRoute } from './routes/via-route.ts';
import { isGap, type Novelty, type Outcome, type Scene, Stuck } from './scene.ts';

/** What became of one claim of a step. */
export type Finding = { text: string; about?: string } & (
  { verdict: 'proved'; novelty?: Novelty } | { verdict: 'mismatch' | 'unproven'; reason: string; cause?: UnprovenCause }
);

const NOT_UNDERSTOOD = 'Not all of its words are understood. Say what to tap, type or see, with the labels in quotes.';

export interface Rated {
  reading: Reading;
  rating: Outcome;
}

const isClaim = (move: Move): move is Move & { kind: 'check' } => move.kind === 'check';

/** A model gives one reading, and is to hear what is wrong with it. */
const isGuessedClaim = (move: Move): boolean =>
  isClaim(move) && !('target' in move.claim && move.claim.target.inferred);

const isContradicted = (rating: Outcome): rating is Extract<Outcome, { outcome: 'contradicted' }> =>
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

function choose(rated: Rated[]): Rated | undefined {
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

function rateAll({ readings }: Passage, scene: Scene, state: CaseState): Rated[] {
  return readings.map((reading) => ({ reading, rating: rate(reading, scene, state) }));
}

/** The first clause of an expected result that the screen contradicts by what it shows, and not by what it may hide. */
export function objectionTo(passage: Passage, scene: Scene, state: CaseState): Finding | undefined {
  const { reading, rating } = choose(rateAll(passage, scene, state)) ?? {};
  if (reading && rating && isContradicted(rating) && !rating.missing)
    return {
      text: reading.text,
      verdict: 'unproven',
      reason: `As it is worded, the app contradicts it. ${rating.evidence}`,
    };
  return reading?.rest && objectionTo(reading.rest, scene, state);
}

/** The reading whose names are on the screen as the step gives them, and which leaves nothing to judgement. */
export function sureReading(passage: Passage, scene: Scene, state: CaseState): Reading | undefined {
  const chosen = choose(rateAll(passage, scene, state));
  const isOpen = (move: Move): boolean =>
    move.kind === 'type' && 'described' in move.value && !state.data.find(move.value.described);
  const isSure = chosen && 'fit' in chosen.rating && chosen.rating.fit < FIT.partOfId;
  return isSure && !chosen.reading.moves.some(isOpen) ? chosen.reading : undefined;
}

/** The reading that the scene bears out best, once it has had the time to. */
async function settle(passage: Passage, scene: Scene, state: CaseState): Promise<Rated | undefined> {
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

function mention(claim: Claim, state: CaseState): void {
  if ('target' in claim && !claim.target.pronoun) state.mentioned = subjectOf(claim.target);
}

function hasOnlyClaims({ readings }: Passage): boolean {
  const rests = new Set(readings.flatMap(({ rest }) => rest ?? []));
  return readings.every(({ moves }) => moves.every(isClaim)) && [...rests].every(hasOnlyClaims);
}

/** A sentence of claims as the grammar has read it, or else as it reads from the app's own texts. */
async function betterOf(
  given: Passage,
  again: () => Passage | undefined,
  scene: Scene,
  state: CaseState,
): Promise<Passage> {
  const holds = (ratings: Outcome[]): boolean => ratings.every((rating) => 'fit' in rating);
  const early = again();
  if (!early || early.readings.length === 0 || !hasOnlyClaims(early)) return given;
  // "Verify that the code is gone" is no order to look at something, unless a control has those very words.
  const isOrder = ({ moves: [move] }: Reading): boolean =>
    move !== undefined && !isClaim(move) && move.kind !== 'lookAt';
  if (rateAll(given, scene, state).some(({ reading, rating }) => isOrder(reading) && 'fit' in rating)) return given;
  const first = { ...given, readings: given.readings.filter(({ moves }) => moves.every(isClaim)) };
  if (!hasOnlyClaims(first)) return given;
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

/** The next clause of an order. The grammar's reading comes first, then a route, then the second reader's. */
async function settleOrder(
  passage: Passage,
  again: () => Passage | undefined,
  scene: Scene,
  state: CaseState,
): Promise<Rated | undefined> {
  const first = await viaRoute(passage, await settle(passage, scene, state), scene, state);
  const second = first && !isGap(first.rating) ? undefined : again();
  if (!second || second.readings.length === 0) return first;
  await scene.endClause();
  const settled = await settle(second, scene, state);
  const isRouted = passage.readings.length > 0 && first && isGap(first.rating) && first.rating.searched;
  const chosen = isRouted ? settled : await viaRoute(second, settled, scene, state);
  return first && chosen && isGap(chosen.rating) ? first : chosen;
}

/** The last step's moves, with another name in the place of the one that it tapped. */
function sameMovesFor(target: Target, { lastMoves }: CaseState): Move[] | undefined {
  const [first] = lastMoves;
  const old = first?.kind === 'tap' || first?.kind === 'goTo' ? first.target.name : undefined;
  if (old === undefined || target.name === undefined) return undefined;
  const { name } = target;
  const renamed = (key: string, value: unknown): unknown =>
    ['name', 'sentence', 'words'].includes(key) && typeof value === 'string'
      ? value.replaceAll(old, () => name)
      : value;
  return JSON.parse(JSON.stringify(lastMoves), renamed) as Move[];
}

/** Tells a model which of its claims is meant. */
function describeClaim(claim: Claim): string {
  const target = 'target' in claim ? claim.target : {};
  return [claim.kind, target.name ?? (target.element === undefined ? '' : `#${target.element + 1}`)].join(' ').trim();
}

function findingOf(text: string, result: Outcome): Finding {
  if (isGap(result)) return { text, verdict: 'unproven', reason: result.reason };
  return result.outcome === 'asserted'
    ? { text, verdict: 'proved', novelty: result.novelty }
    : { text, verdict: 'mismatch', reason: result.evidence };
}

/** Throws `Stuck` at an action that cannot be done. A claim that fails is a finding, and the rest goes on. */
export async function follow(
  start: Passage,
  isAction: boolean,
  scene: Scene,
  state: CaseState,
  made: Move[],
  mayReread = false,
): Promise<Finding[]> {
  const findings: Finding[] = [];
  const voice: Voice = isAction ? (state.isSettingUp ? 'precondition' : 'action') : 'expected';
  const again =
    ({ text }: Passage) =>
    (): Passage | undefined => {
      const words = mayReread ? scene.appWords?.() : undefined;
      return words && reread(text, voice, words);
    };
  const whole = voice === 'precondition' ? start : await betterOf(start, again(start), scene, state);
  let lastText: string | undefined;
  for (let passage: Passage | undefined = whole; passage;) {
    const isOrder: boolean =
      isAction && (voice === 'precondition' || whole.readings.length === 0 || !hasOnlyClaims(whole));
    // The facts of one statement all have its words.
    const isNewText: boolean = passage.text !== lastText;
    lastText = passage.text;
    const chosen: Rated | undefined = isOrder
      ? await settleOrder(passage, isNewText ? again(passage) : () => undefined, scene, state)
      : await settle(passage, scene, state);
    const reason = chosen ? isGap(chosen.rating) && chosen.rating.reason : (passage.reason ?? NOT_UNDERSTOOD);
    if (reason && isAction && !chosen?.reading.moves.every(isClaim)) throw new Stuck(reason);
    const text = chosen?.reading.text ?? passage.text;
    const about = chosen?.reading.moves.find(isClaim);
    const isRepeat = mayReread && findings.some((finding) => finding.verdict === 'unproven' && finding.text === text);
    if (reason && !isRepeat)
      findings.push({ text, about: about && describeClaim(about.claim), verdict: 'unproven', reason });
    const moves = reason ? [] : (chosen?.reading.moves ?? []);
    for (const move of moves.flatMap((each) => (each.kind === 'sameFor' && sameMovesFor(each.target, state)) || each)) {
      made.push(move);
      if (!isClaim(move)) {
        await perform(move, scene, state);
        state.record(move);
        continue;
      }
      const claims = inContext(move.claim, state);
      for (const claim of isGap(claims) ? [claims] : claims)
        findings.push({
          ...findingOf(text, isGap(claim) ? claim : await scene.assert(claim)),
          about: describeClaim(move.claim),
        });
      state.contradicted ||= findings.some(({ verdict }) => verdict === 'mismatch');
      mention(move.claim, state);
    }
    await scene.endClause();
    passage = chosen?.reading.rest;
  }
  return findings;
}
