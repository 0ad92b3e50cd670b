import type { NearMatch, StepPlace } from '@maestrosmith/contracts';
import { contentWords, effectOf, isDestructiveWord } from '@maestrosmith/language';
import { Matcher, textsBeside, toNearMatch } from '@maestrosmith/runtime';
import { meaningOf } from '../meaning.ts';
import { type Ambiguity, type FailedRun, isAction } from './finding.ts';
import { deadTap, lastInput, otherValue } from './symptoms.ts';

/** Deleting or adding on the wrong row does harm, so a heal never tries another match for such a verb. */
function isCommitting(verb: string): boolean {
  return isDestructiveWord(verb) || effectOf(verb) === 'adds';
}

/** The steps whose selector matched several elements, latest first. */
function ambiguousSteps({ failure, earlier, events }: FailedRun): { at: StepPlace; candidates: NearMatch[] }[] {
  const warned = events.flatMap((event) => {
    const at = event.type === 'warning' && earlier.find(({ step }) => step === event.step);
    return at && event.candidates ? { at, candidates: event.candidates } : [];
  });
  const { kind, sought, screen, at } = failure;
  if (kind !== 'not_tappable' || !sought || sought.narrowed || !screen || !at) return warned.toReversed();
  const matches = new Matcher((work) => work()).find(
    screen,
    JSON.parse(JSON.stringify({ id: sought.id, text: sought.text })),
  );
  const candidates = matches.map((node, place) => ({
    ...toNearMatch(node, place === 0 ? 'used' : 'also matches'),
    beside: textsBeside(screen, node, matches),
  }));
  const usable = matches
    .slice(1)
    .some(({ enabled, coveredBy, tappable }) => tappable && enabled !== false && coveredBy === undefined);
  return [...(usable ? [{ at, candidates }] : []), ...warned.toReversed()];
}

/** How many of the words that set each candidate apart the flow itself uses. */
function supportOf(candidates: NearMatch[], flowWords: Set<string>): number[] {
  const wordsOf = candidates.map(
    ({ beside = '', id = '' }) => new Set(contentWords(`${beside} ${id}`).filter((word) => !/^\d/.test(word))),
  );
  return wordsOf.map(
    (own) =>
      [...own].filter((word) => flowWords.has(word) && !wordsOf.every((other) => other.has(word))).length /
      Math.sqrt(own.size || 1),
  );
}

/** A step that may have tapped the wrong one of several matches. */
export function findAmbiguity(run: FailedRun): Ambiguity | undefined {
  const { failure, earlier, flowText } = run;
  const said = flowText ?? [...earlier, failure.at].map((step) => step?.description.replace(/^\w+/, '')).join(' ');
  const flowWords = new Set(contentWords(said.replace(/^[\s-]*\w+:|^- \w+$/gm, ' ')));
  for (const { at, candidates } of ambiguousSteps(run)) {
    const [used, ...others] = candidates;
    // A button whose tap changed nothing is an app bug, even if another match would work.
    if (
      !used ||
      !isAction(at.command) ||
      (deadTap(run)?.step === at.step && /button|submit|link/.test(used.role ?? ''))
    )
      continue;
    const [ofUsed = 0, ...ofOthers] = supportOf(candidates, flowWords);
    const ranked = others
      .map((candidate, place) => ({ candidate, support: ofOthers[place] ?? 0 }))
      .sort((a, b) => b.support - a.support);
    const favoured = ranked.filter(({ support }) => support > ofUsed).map(({ candidate }) => candidate);
    const commits = meaningOf(`${used.text ?? ''} ${used.id ?? ''}`).some(isCommitting);
    const isClear = ranked[0]?.support !== ranked[1]?.support;
    if (favoured.length > 0)
      return { at, candidates, alternatives: commits ? favoured.slice(0, isClear ? 1 : 0) : favoured };
    const isLatest = at.step === lastInput(run)?.step || at === failure.at || used.role === 'field';
    if (!isLatest || otherValue(run) || (ofUsed > 0 && ofUsed > (ranked[0]?.support ?? 0) && commits)) continue;
    const missedControl = used.role === undefined || used.role === 'heading' || at === failure.at;
    return {
      at,
      candidates,
      alternatives: commits && !(missedControl && others.length === 1) ? [] : ranked.map(({ candidate }) => candidate),
    };
  }
  return undefined;
}
