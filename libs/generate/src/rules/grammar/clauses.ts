import { baseVerb, CONTROL_NOUN, isHandlingVerb, TAP_VERB, TYPE_VERB } from './vocabulary.ts';
import { MAX_CLAUSE_CHARS, pattern, QUOTED, type Wording } from './wording.ts';

/** Whether the app has a widget with this very caption. */
export type CaptionTest = (text: string) => boolean;

const LIST_MARK = /^(?:(?:step ?)?\d{1,3} ?[.):-] |step ?\d{1,3} |\d{1,3}\.(?=\p{L})|[a-z][.)] |[-*•–] ?(?=\D))/iu;
const ABBREVIATION = String.raw`(?<![^\s(])(?:e\.g|i\.e|mr|mrs|ms|dr|st|no|vs|rs|apt|jr|inc|ltd|pvt|\p{L})`;
const ITEM_NUMBER = String.raw`(?:^|\n|[.;]\s)\d{1,3}`;
const FULL_STOP = String.raw`\.(?<!(?:${ABBREVIATION}|${ITEM_NUMBER})\.)\s`;
const NEXT_ITEM = String.raw`\\n(?=\d)`;
const ARROW_TO_VERB = String.raw`\s(?:->|→|=>)\s?(?=${TAP_VERB} |${TYPE_VERB} |select |verify )`;
const SENTENCE_END = pattern`\n|;\s|${FULL_STOP}|${NEXT_ITEM}|${ARROW_TO_VERB}`;
const JOINT = /,? (?:and then|and finally|after that|then|finally),? |,? (?:and|&|but) |, /gi;

const FILLER =
  'and|then|when|given|but|now|next,|first,|finally|also|please|after that|afterwards|again|just|instead|immediately|quickly|directly';
const SUBJECT = '(?:the )?(?:user|tester|customer|i|we|you|he|she|they)';
const MODAL = 'should be able to|is able to|should|must|will|can|needs? to|has to';
const NOT_AN_ORDER = "(?:should |must |will |can )?(?:is|are|am|not|be|has|have|was|cannot|can't) ";
const LEAD_IN = pattern`^(?:(?:${FILLER}),? |${SUBJECT} (?!${NOT_AN_ORDER})(?:(?:${MODAL}) )?|(?:try|tries|attempts?) (?:to |(?=\p{L}+ing ))|after (?=\p{L}+ing )){1,6}(?=\S)`;
const TYPED_ALREADY = pattern`^${TYPE_VERB} .*(?:[\d@]\S*|${QUOTED}| (?:in|into) .+)$`;
const TAP_ON_LABEL = pattern`^((?:${TAP_VERB}|select|choose)(?: on)? )(.+)$`;
const LOOK_AHEAD_CHARS = 120;
const CHECK_AHEAD = /^[^,]*\b(?:should|must|is (?:shown|displayed|visible)|appears)\b/i;
const CHECK_VERB = /^(?:verify|check|ensure|assert|validate|confirm|make sure|expect|observe)\b/i;
const TRAILING_NOUN = pattern` (?:${CONTROL_NOUN})$`;

/** Breaks "1. Tap A 2. Tap B" into lines. Only the next number counts, so that "Enter age 25. Tap B" keeps its value. */
function breakList(line: string): string {
  let number = Number(/^(\d{1,2})[.)] /.exec(line)?.[1]);
  return line.replace(/ (\d{1,3})[.)] (?=\p{L})/gu, (mark, digits: string) => {
    if (Number(digits) !== number + 1) return mark;
    number++;
    return '\n';
  });
}

export function splitSentences(masked: string): string[] {
  return masked
    .replace(/^.+$/gm, breakList)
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
  const text = clause.replace(LEAD_IN, '').replace(/^tab (?=on )/i, 'tap ');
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
  if (
    /^(?:do not|don['’]t|never) /.test(after) &&
    !/but/i.test(joint) &&
    isHandlingVerb(after.replace(/^(?:do not|\S+) /, '').split(' ')[0] ?? '')
  )
    return true;
  const [word = '', ...rest] = after.replace(LEAD_IN, '').split(/,? /);
  if (baseVerb(word) === undefined)
    return CHECK_AHEAD.test(after) && isHandlingVerb(before.split(' ')[0] ?? '') && !CHECK_VERB.test(before);
  if (/^(?:press|tap|touch|click)$/i.test(before) && /^hold$/i.test(word)) return false;
  if (/^(?:close|kill|quit|exit)$/i.test(before) && /^(?:re-?)?(?:open|launch|start)$/i.test(word)) return false;
  const label = `${before}${joint}${after.split(JOINT)[0]}`
    .replace(/^\S+ (?:on )?(?:the )?/i, '')
    .replace(TRAILING_NOUN, '');
  if (isCaption(label)) return false;
  if (TYPED_ALREADY.test(before) && !/^confirm /i.test(after)) return true;
  // "Save and Close" and "password and confirm password" go on with the same clause.
  if (/^confirm (?:new )?(?:password|pin|email|account number)\b/i.test(after)) return false;
  return word === word.toLowerCase() || (isHandlingVerb(word) && rest.length > 0 && !TRAILING_NOUN.test(` ${rest[0]}`));
}

function splitSentence(sentence: string, isCaption: (masked: string) => boolean): string[] {
  const clauses: string[] = [];
  let start = 0;
  for (const joint of sentence.matchAll(JOINT)) {
    const end = joint.index + joint[0].length;
    if (joint.index - start > MAX_CLAUSE_CHARS) break;
    const before = sentence.slice(start, joint.index);
    const after = sentence.slice(end, end + LOOK_AHEAD_CHARS);
    if (!startsNewClause(joint[0], toImperative(before), after, isCaption)) continue;
    clauses.push(before);
    start = end;
  }
  return [...clauses, sentence.slice(start)].filter(
    (clause) => clause.replace(LEAD_IN, '').replace(/^(?:first|next|now|and|then)$/i, '') !== '',
  );
}

/** The separate things that a step says to do, still masked. */
export function splitClauses(text: string, wording: Wording, isCaption: CaptionTest): string[] {
  const known = (masked: string): boolean => isCaption(wording.original(masked));
  // A caption may hold a full stop, or words such as "if" and "twice" that the grammar would act on.
  const protectCaption = (clause: string): string | undefined => {
    const [, verb, label] = TAP_ON_LABEL.exec(clause) ?? [];
    if (
      label === undefined ||
      !/[.,;] | (?:if|for|without|when|after|twice|times|and|or|except|unless|instead|but)\b/i.test(label)
    )
      return undefined;
    return known(label) ? `${verb}${wording.quote(label)}` : undefined;
  };
  // "Tap Red, Green and Blue" is three taps where the app has all three.
  const splitList = (clause: string): string[] => {
    const [, verb, label = ''] = TAP_ON_LABEL.exec(clause) ?? [];
    const items = label.includes(', ') ? label.split(/,? and |, /) : [];
    return items.length > 0 && items.every(known) ? items.map((item) => `${verb}${item}`) : [clause];
  };
  const whole = protectCaption(text.trim());
  if (whole !== undefined) return [whole];
  return splitSentences(text)
    .flatMap((sentence) => splitSentence(sentence, known))
    .flatMap((clause) => protectCaption(clause) ?? splitList(clause));
}
