import { PLAIN_VERBS, wordSet } from '@maestrosmith/language';
import { wordsOf } from '../words.ts';

const FAILURE = wordSet(`error failed invalid unable denied declined rejected refused expired insufficient unavailable
  missing required problem sorry oop timeout blocked locked canceled disconnected`);
/** With one of these, a text does not say that a thing has happened. */
const HEDGES = wordSet('not will would if unless until pending may might once almost partially nearly');
const SUCCESS = wordSet(
  'success done saved sent received complete completed confirmed placed created updated added thank',
);
const ORDERS = new Set([
  ...PLAIN_VERBS,
  ...wordSet('please enter type provide fill connect load drag drop tap click press use try check find validate login'),
]);

export function tellsOfFailure(text: string): boolean {
  return (
    wordsOf(text).some((word) => FAILURE.has(word)) ||
    /\b(?:could ?n[o']t|can ?not|can't|not found|try again)\b/i.test(text)
  );
}

/** Whether a text could be what a tester calls an error: a failure, or a demand to mend the input. */
export function complains(text: string): boolean {
  return tellsOfFailure(text) || /^please\b|\b(?:must|too (?:short|long)|not valid|does not match)\b/i.test(text);
}

export function tellsOfSuccess(text: string): boolean {
  const words = wordsOf(text);
  return (
    words.some((word) => SUCCESS.has(word)) &&
    !complains(text) &&
    !invites(text) &&
    !words.some((word) => HEDGES.has(word))
  );
}

/** Whether a text asks for something or offers it, and so does not say that it is there or done. */
export function invites(text: string): boolean {
  const [first = '', second = ''] = text.toLowerCase().match(/\p{L}+/gu) ?? [];
  // "Download complete" and "Report sent" open with a noun.
  const reports =
    /(?:ed|^sent|^complete|^successful|^is|^was|^has)$/.test(second) && text.trim().split(/\s+/).length <= 4;
  return (ORDERS.has(first) && second !== '' && !reports) || /\?\s*$/.test(text);
}

/** Whether a text turns the words that it shares with a claim into something else: "No file selected", "Payment failed". */
export function contradicts(text: string, claim: string): boolean {
  const claimed = wordsOf(claim);
  if (complains(claim) && complains(text)) return false;
  return tellsOfFailure(text) || wordsOf(text).some((word) => HEDGES.has(word) && !claimed.includes(word));
}
