// Claims that a message says something, in other words than the case's. A control only offers, and says nothing.
import {
  asksForCorrection,
  baseForm,
  contentWords,
  isActionWord,
  isNegation,
  tellsOfFailure,
  toWords,
  wordSet,
} from '@maestrosmith/language';
import { elementsOf, isNote, isText, listElements, literalPattern, quoteText } from '@maestrosmith/screen';
import { type Claim, FUNCTION_WORDS, statementWords } from '@maestrosmith/steps';
import { FIT } from '../ground/names.ts';
import { offersOf } from '../live/targets.ts';
import { errorsOn, newTexts } from './absence.ts';
import type { Judgement, View } from './checks.ts';
import { judgeLine } from './texts.ts';

const WHERE_TO = wordSet('to for in from at on');

const isBadNews = (text: string): boolean => toWords(text).some(isNegation) || tellsOfFailure(text);

/** The verbs of the control that was tapped last. */
function verbsDone({ state }: View): string[] {
  return state.touched?.typed === false ? toWords(state.touched.found.label).filter(isActionWord) : [];
}

/** "Saved" tells that it is done, where "Save" asks for it and "Saving" is not there yet. */
function tellsOfDoing(text: string, verbs: string[]): boolean {
  return toWords(text).some((word) => word.endsWith('ed') && verbs.includes(baseForm(word)));
}

/** The case says that the button did its work, and the app has answered with errors. */
function judgeRefusal(view: View): Judgement | undefined {
  const errors = view.before.length > 0 ? errorsOn(view) : [];
  const text = [...new Set(errors.map(({ lines }) => literalPattern(lines.join('\n'))))].join('|');
  const checks = [{ notVisible: { text }, watched: true }];
  return text ? { outcome: 'contradicted', evidence: `The screen shows ${listElements(errors)}.`, checks } : undefined;
}

export function judgeMessage(claim: Claim & { kind: 'says' | 'mentions' }, view: View): Judgement {
  const text = claim.kind === 'says' ? claim.sentence : claim.words;
  const fresh = newTexts(view);
  const isSame = (line: string): boolean => statementWords(text).join(' ') === statementWords(line).join(' ');
  const hasAll = (line: string): boolean => {
    if (isBadNews(line) !== isBadNews(text) || asksForCorrection(line) !== asksForCorrection(text)) return false;
    // The order tells who does what to whom, and the endings whether it is done.
    const wordsOf = (words: string): string[] => statementWords(words, true);
    const shown = wordsOf(line);
    const places = wordsOf(text).map((word) => shown.indexOf(word));
    // "Will be saved" and "saved once you pay" say less. "Saved to your notes" only says more.
    const extra = shown.filter((word, at) => !places.includes(at) && !(at > Math.max(...places) && WHERE_TO.has(word)));
    if (extra.some((word) => FUNCTION_WORDS.has(word))) return false;
    return places.length > 1 && places.every((place, at) => place > (places[at - 1] ?? -1));
  };
  const mentions = (line: string): boolean => {
    const shown = contentWords(line).map(baseForm);
    const denies = (words: string): boolean => toWords(words).some(isNegation);
    return denies(line) === denies(text) && contentWords(text).every((word) => shown.includes(baseForm(word)));
  };
  const texts = elementsOf(view.screen).filter((element) => isText(element) && (!element.owner || isNote(element)));
  const linesOf = (isNew: boolean): string[] =>
    toWords(text).length > 0
      ? texts.filter((each) => !isNew || fresh.includes(each)).flatMap(({ lines }) => lines)
      : [];
  const line =
    claim.kind === 'says'
      ? (linesOf(false).find(isSame) ?? linesOf(true).find((whole) => whole.split(/(?<=[.?!]) /).some(hasAll)))
      : linesOf(false).find(mentions);
  if (line !== undefined) return judgeLine(line, FIT.part, view);
  const saysItWorked = claim.kind === 'says' && !isBadNews(text) && tellsOfDoing(text, verbsDone(view));
  return (
    (saysItWorked && judgeRefusal(view)) || {
      reason: `No text on the screen says ${quoteText(text)}. Quote the text that shows it. ${offersOf(view.screen)}`,
      missing: '',
    }
  );
}

export function judgeSuccess(view: View): Judgement {
  const verbs = verbsDone(view);
  const line = newTexts(view)
    .flatMap(({ lines }) => (lines.some(isBadNews) ? [] : lines))
    .find((text) => /success|\bthank/i.test(text) || (tellsOfDoing(text, verbs) && toWords(text).length > 1));
  if (line !== undefined) return judgeLine(line, FIT.part, view);
  const reason = `No text is known to say that it worked. Quote the message. ${offersOf(view.screen)}`;
  return judgeRefusal(view) ?? { reason, missing: '', firm: true };
}
