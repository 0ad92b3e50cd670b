// Claims that a message says something, in other words than the case's. A control only offers, and says nothing.
import {
  asksForCorrection,
  baseForm,
  contentWords,
  isActionWord,
  isHedged,
  isNegation,
  tellsOfFailure,
  toWords,
} from '@maestrosmith/language';
import { elementsOf, isNote, isText, listElements, literalPattern, quoteText } from '@maestrosmith/screen';
import { type Claim, FUNCTION_WORDS, statementWords } from '@maestrosmith/steps';
import { FIT } from '../ground/names.ts';
import { offersOf } from '../live/targets.ts';
import { errorsOn, newTexts } from './absence.ts';
import type { Judgement, View } from './checks.ts';
import { judgeLine } from './texts.ts';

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
    if (isBadNews(line) !== isBadNews(text) || isHedged(line) !== isHedged(text)) return false;
    // The endings tell whether it is done. Only the name of the thing may come between the words.
    const names = view.state.entries.flatMap((entry) => toWords(entry.text ?? ''));
    const said = statementWords(text, true);
    const shown = statementWords(line, true).filter((word) => said.includes(word) || !names.includes(word));
    const start = shown.indexOf(said[0] ?? '');
    const isWhole = said.length > 1 && start >= 0 && said.every((word, at) => shown[start + at] === word);
    return isWhole && !shown.slice(0, start).some((word) => FUNCTION_WORDS.has(word) || isActionWord(word));
  };
  const mentions = (line: string): boolean => {
    const shown = contentWords(line).map(baseForm);
    const denies = (words: string): boolean => toWords(words).some(isNegation);
    // "Password saved" asks for no password.
    const done = toWords(line).filter((word) => word.endsWith('ed') && isActionWord(baseForm(word)));
    const isAsking =
      line.includes('?') || asksForCorrection(line) || done.every((word) => toWords(text).includes(word));
    return (
      isAsking &&
      denies(line) === denies(text) &&
      contentWords(statementWords(text, true).join(' ')).every((word) => shown.includes(baseForm(word)))
    );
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
    .flatMap(({ lines }) =>
      lines.some((text) => isBadNews(text) || isHedged(text) || asksForCorrection(text)) ? [] : lines,
    )
    .find((text) => /success|\bthank/i.test(text) || (tellsOfDoing(text, verbs) && toWords(text).length > 1));
  if (line !== undefined) return judgeLine(line, FIT.part, view);
  const reason = `No text is known to say that it worked. Quote the message. ${offersOf(view.screen)}`;
  return judgeRefusal(view) ?? { reason, missing: '', firm: true };
}
