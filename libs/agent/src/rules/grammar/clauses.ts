import { baseVerb, CONTROL_NOUN, isHandlingVerb } from './vocabulary.ts';
import { pattern, type Wording } from './wording.ts';

/** Whether the app has a widget with this very caption. */
export type CaptionTest = (text: string) => boolean;

const LIST_MARK = /^(?:(?:step ?)?\d{1,3} ?[.):-] |step ?\d{1,3} |\d{1,3}\.(?=\p{L})|[a-z][.)] |[-*•–] ?(?=\D))/iu;
const SENTENCE_END =
  /\s*(?:\n|\\n(?=\d)|;\s|\s(?:->|→|=>)\s?(?=\p{Ll})|(?<!\b(?:e\.g|i\.e|mr|mrs|ms|dr|st|no|vs|\p{L})|(?:^|\n|[.;]\s)\d{1,3})\.\s|\s(?=\d{1,2}[.)] \p{Lu}))\s*/iu;
const JOINT = /,? (?:and then|and finally|after that|then|finally),? |,? (?:and|&) |, /gi;
const LEAD_IN =
  /^(?:(?:and|then|when|given|but|now|next,|first,|finally|also|please|after that|afterwards|again),? |(?:the )?(?:user|tester|customer|i|we|you|he|she|they) (?:(?:should|must|will|can|needs? to|has to|is able to|should be able to) )?(?!is |are |am |not |be |has |have |was |cannot |can't )|(?:try|tries|attempts?) to )+(?=\S)/i;
const CHECK_AHEAD = /^[^,]*\b(?:should|must|is (?:shown|displayed|visible)|appears)\b/i;
const CHECK_VERB = /^(?:verify|check|ensure|assert|validate|confirm|make sure|expect|observe)\b/i;
const TRAILING_NOUN = pattern` (?:${CONTROL_NOUN})$`;

export function splitSentences(masked: string): string[] {
  return masked
    .split(SENTENCE_END)
    .map((sentence) =>
      sentence
        .trim()
        .replace(LIST_MARK, '')
        .replace(/(?<!\.)[.;,]$/, '')
        .trim(),
    )
    .filter((sentence) => sentence !== '' && !/^\d+[.)]$/.test(sentence));
}

/** Drops "Then the user" and the like, and puts the verb in its dictionary form. */
export function toImperative(clause: string): string {
  const text = clause.replace(LEAD_IN, '');
  return text.replace(/^\p{L}+(?=$|[ -])/u, (word) => {
    const base = baseVerb(word, true);
    // "Saved items" and "Orders" open a statement, not an order, unless a subject came before.
    return base !== undefined && (text !== clause || isHandlingVerb(base)) && base !== word.toLowerCase() ? base : word;
  });
}

function startsNewClause(
  joint: string,
  before: string,
  after: string,
  isCaption: (masked: string) => boolean,
): boolean {
  if (/then|that|finally/i.test(joint)) return !/^if\b/i.test(before);
  // "If X shows, tap Y" and "On the cart, tap Y" are each one clause.
  if (/^(?:if|in|on|from|under|at|inside|within)\b/i.test(before) && !before.includes(',') && joint === ', ')
    return false;
  const [word = '', ...rest] = after.replace(LEAD_IN, '').split(/,? /);
  if (baseVerb(word) === undefined)
    return CHECK_AHEAD.test(after) && isHandlingVerb(before.split(' ')[0] ?? '') && !CHECK_VERB.test(before);
  if (/^(?:press|tap|touch|click)$/i.test(before) && /^hold$/i.test(word)) return false;
  const label = `${before}${joint}${after.split(JOINT)[0]}`
    .replace(/^\S+ (?:on )?(?:the )?/i, '')
    .replace(TRAILING_NOUN, '');
  if (isCaption(label)) return false;
  // "Save and Close" and "password and confirm password" go on with the same clause.
  if (/^confirm (?:password|pin|email)\b/i.test(after)) return false;
  return word === word.toLowerCase() || (isHandlingVerb(word) && rest.length > 0 && !TRAILING_NOUN.test(` ${rest[0]}`));
}

function splitSentence(sentence: string, isCaption: (masked: string) => boolean): string[] {
  const clauses: string[] = [];
  let start = 0;
  for (const joint of sentence.matchAll(JOINT)) {
    const end = joint.index + joint[0].length;
    const before = sentence.slice(start, joint.index);
    if (!startsNewClause(joint[0], toImperative(before), sentence.slice(end), isCaption)) continue;
    clauses.push(before);
    start = end;
  }
  return [...clauses, sentence.slice(start)].filter(
    (clause) => clause.replace(LEAD_IN, '').replace(/^(?:first|next|now|and|then)$/i, '') !== '',
  );
}

/** The separate things that a step says to do, still masked. */
export function splitClauses(wording: Wording, isCaption: CaptionTest): string[] {
  const known = (masked: string): boolean => isCaption(wording.original(masked));
  // A caption may hold a full stop or start with a number.
  if (known(wording.masked.trim().replace(/^\S+ (?:on )?/, ''))) return [wording.masked.trim()];
  return splitSentences(wording.masked).flatMap((sentence) => splitSentence(sentence, known));
}
