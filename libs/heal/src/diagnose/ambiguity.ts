// With no record: a tap that may have gone to the wrong one of several matches.
import { isDeepStrictEqual } from 'node:util';
import type { NearMatch, StepPlace } from '@maestrosmith/contracts';
import { contentWords } from '@maestrosmith/language';
import { controlOf, isControl, safetyOf, textsBeside, toNearMatch } from '@maestrosmith/runtime';
import { elementFor } from '@maestrosmith/screen';
import { find } from '../compare/patterns.ts';
import { type Check, describeCandidate, type FailedRun, isAction, type Opening } from './finding.ts';
import { deadTap, lastInput } from './symptoms.ts';

/** The steps whose selector matched several elements, latest first. */
function ambiguousSteps({ failure, earlier, events }: FailedRun): { at: StepPlace; candidates: NearMatch[] }[] {
  const warned = events.flatMap((event) => {
    const at = event.type === 'warning' && earlier.find(({ step }) => step === event.step);
    return at && event.candidates ? { at, candidates: event.candidates } : [];
  });
  const { kind, sought, screen, at } = failure;
  if (kind !== 'not_tappable' || !sought || sought.narrowed || !screen || !at) return warned.toReversed();
  const matches = find(screen, JSON.parse(JSON.stringify({ id: sought.id, text: sought.text })));
  const candidates = matches.map((node, place) => ({
    ...toNearMatch(node, place === 0 ? 'used' : 'also matches'),
    beside: textsBeside(screen, node, matches),
  }));
  const usable = matches
    .slice(1)
    .some(({ enabled, coveredBy, tappable }) => tappable && enabled !== false && coveredBy === undefined);
  return [...(usable ? [{ at, candidates }] : []), ...warned.toReversed()];
}

/** The one candidate whose row or id the flow's own words point to more than to any other. */
function favouriteOf({ flows, earlier, failure }: FailedRun, candidates: NearMatch[]): NearMatch | undefined {
  const said =
    flows?.main.flow.source ?? [...earlier, failure.at].map((step) => step?.description.replace(/^\w+/, '')).join(' ');
  const flowWords = new Set(contentWords(said.replace(/^[\s-]*\w+:|^- \w+$/gm, ' ')));
  const wordsOf = candidates.map(
    ({ beside = '', id = '' }) => new Set(contentWords(`${beside} ${id}`).filter((word) => !/^\d/.test(word))),
  );
  const supports = wordsOf.map(
    (own) =>
      [...own].filter((word) => flowWords.has(word) && !wordsOf.every((other) => other.has(word))).length /
      Math.sqrt(own.size || 1),
  );
  const [best, rival] = candidates.filter((_candidate, at) => supports[at] === Math.max(...supports));
  return rival ? undefined : best;
}

/** One other match at most is tried: the only control among texts, or a safe one that the flow's words point to. */
function openingAt(run: FailedRun, at: StepPlace, candidates: NearMatch[]): Opening | undefined {
  const { failure, catalog } = run;
  const screen = at === failure.at ? failure.screen : failure.tapScreens?.find(({ step }) => step === at.step)?.screen;
  if (!screen) return undefined;
  const nodes = candidates.map((candidate) =>
    screen.nodes.findLast((node) => isDeepStrictEqual(node.box, candidate.box) && node.role === candidate.role),
  );
  const [control, otherControl] = nodes.filter((node) => node && isControl(controlOf(screen, node)));
  const favourite = favouriteOf(run, candidates);
  const named = favourite && nodes[candidates.indexOf(favourite)];
  const wanted = otherControl || !control ? named && safetyOf(screen, named, catalog) === 'safe' && named : control;
  if (!wanted || wanted === nodes[0]) return undefined;
  const beside = candidates[nodes.indexOf(wanted)]?.beside;
  return {
    at,
    explanation: `The flow now says which of ${candidates.length} matches it means${beside ? `: the one beside "${beside}"` : ''}.`,
    anew: { screen, element: elementFor(screen, wanted) },
    isGuess: true,
  };
}

export function ambiguous(isValueWrong: boolean): Check {
  return (run) => {
    for (const { at, candidates } of ambiguousSteps(run)) {
      const [used] = candidates;
      // A button whose tap changed nothing is an app bug, even if another match would work.
      const isDead = deadTap(run)?.step === at.step && /button|submit|link/.test(used?.role ?? '');
      if (!used || !isAction(at.command) || isDead) continue;
      const favourite = favouriteOf(run, candidates);
      const isLatest = at.step === lastInput(run)?.step || at === run.failure.at || used.role === 'field';
      const opening = openingAt(run, at, candidates);
      if (favourite === used ? !opening : !favourite && (!isLatest || isValueWrong)) continue;
      return {
        cause: 'ambiguous_selector',
        subject: used.text ?? used.id,
        summary: `Step ${at.step}, ${at.description}, matches ${candidates.length} elements and took the first. Say which one is meant.`,
        evidence: candidates.map(describeCandidate),
        elements: candidates,
        opening,
      };
    }
    return undefined;
  };
}
