// What sort of news a message brings, whatever its words.
import { deedOf } from './deeds.ts';
import { asksForCorrection, tellsOfFailure, tellsOfTrouble } from './failure-wording.ts';
import { baseForm } from './word-forms.ts';

/** `missing`: a form lacks an input. `rule`: it has a wrong one. `empty`: there is nothing to show. */
export type MessageKind = 'failure' | 'missing' | 'rule' | 'empty' | 'success' | 'plain';

const MISSING =
  /^(?:please )?(?:enter|select|choose|pick|provide|fill|type|complete|answer)\b|\b(?:required|mandatory|missing|needs?|needed|must (?:be (?:filled|selected|chosen)|enter|select|choose)|(?:(?:can)?not|can['’]t) be (?:left )?(?:empty|blank))\b/i;
const RULE = /\d|\b(?:(?:in)?valid|too|only|match|contain|minimum|maximum)\b/i;
const EMPTY =
  /^(?:no|nothing)\b|\b(?:empty|nothing|none|all (?:done|clear|caught up))\b|(?:\b(?:have|has|are|is)|['’]s) no\b|(?:\bnot|n['’]t) (?:\w+ )?any/i;
const SUCCESS = /\b(?:success\w*|thanks?|done|complete|sent|all set|congrat\w*)\b/i;

/** "Saved" gives "save". */
export function verbOfParticiple(word: string): string | undefined {
  if (word === 'sent') return 'send';
  return word.endsWith('ed') && deedOf(baseForm(word)) ? baseForm(word) : undefined;
}

export function kindOfMessage(text: string): MessageKind {
  const isMissing = MISSING.test(text);
  if (
    RULE.test(text) &&
    (isMissing || asksForCorrection(text) || /\b(?:invalid|minimum|maximum)\b/i.test(text)) &&
    !EMPTY.test(text)
  )
    return 'rule';
  if (isMissing && !/\b(?:again|later|wait)\b/i.test(text)) return 'missing';
  if (tellsOfFailure(text) || tellsOfTrouble(text)) return 'failure';
  if (EMPTY.test(text)) return 'empty';
  const words = text.toLowerCase().match(/\p{L}+/gu) ?? [];
  if (SUCCESS.test(text) || words.some(verbOfParticiple)) return 'success';
  return asksForCorrection(text) ? 'rule' : 'plain';
}
