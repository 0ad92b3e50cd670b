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
import { perform } from './actions.ts';
import type { CaseState } from './case-state.ts';
import { FIT } from './ground/names.ts';
import { choose, isClaim, isContradicted, NOT_UNDERSTOOD, rateAll, type Rated, settle } from './readings.ts';
import { inContext, mention } from './references.ts';
import { isGap, type Novelty, type Outcome, type Scene, Stuck } from './scene.ts';
import { betterOf, settleOrder } from './second-reading.ts';

/** What became of one claim of a step. */
export type Finding = { text: string; about?: string } & (
  { verdict: 'proved'; novelty?: Novelty } | { verdict: 'mismatch' | 'unproven'; reason: string; cause?: UnprovenCause }
);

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
  const ofClaims = voice === 'precondition' ? undefined : await betterOf(start, again(start), scene, state);
  let lastText: string | undefined;
  for (let passage: Passage | undefined = ofClaims ?? start; passage;) {
    // The facts of one statement all have its words.
    const isNewText: boolean = passage.text !== lastText;
    lastText = passage.text;
    const chosen: Rated | undefined =
      isAction && !ofClaims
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
