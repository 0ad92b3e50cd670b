// Follows a passage through a scene: the scene chooses a reading, its moves are made, and the rest is read next.
import type { UnprovenCause } from '@maestrosmith/contracts';
import type { Claim, Move, Passage, Reading, Target } from '@maestrosmith/steps';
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
    move.kind === 'create' ||
    (move.kind === 'type' && 'described' in move.value && !state.data.find(move.value.described));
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
): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (let passage: Passage | undefined = start; passage;) {
    const settled = await settle(passage, scene, state);
    const chosen: Rated | undefined = isAction ? await viaRoute(passage, settled, scene, state) : settled;
    const reason = chosen ? isGap(chosen.rating) && chosen.rating.reason : (passage.reason ?? NOT_UNDERSTOOD);
    if (reason && isAction && !chosen?.reading.moves.every(isClaim)) throw new Stuck(reason);
    const text = chosen?.reading.text ?? passage.text;
    const about = chosen?.reading.moves.find(isClaim);
    if (reason) findings.push({ text, about: about && describeClaim(about.claim), verdict: 'unproven', reason });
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
      if ('target' in move.claim && !move.claim.target.pronoun) state.mentioned = subjectOf(move.claim.target);
    }
    await scene.endClause();
    passage = chosen?.reading.rest;
  }
  return findings;
}
