// "Change X to Y", where X is a value, a field or whole commands, and Y a value or a step.
import { anyOf, keywords, type Parser, rule, tokenize } from '@maestrosmith/steps';
import { readsAsStep } from './new-steps.ts';
import type { Edit, Phrase, Value } from './plan.ts';
import { saysNumber, speaksOfCommand } from './references.ts';
import { CHANGE, contentOf, isQuoted, mentions, phrase, readValue, said, trimming } from './words.ts';

/** Another command for the same element, as people name it. */
const cousin = rule`[a|an|be] ${keywords({
  'long press~|long-press~|longpresson': 'longPressOn',
  'double tap~|double-tap~|double click|double-click|doubletapon': 'doubleTapOn',
  'tap~|click~|single tap|normal tap|regular tap|tapon': 'tapOn',
  'not visible|assert not visible|negative assertion|assertnotvisible': 'assertNotVisible',
  'visible|assert visible|assertvisible': 'assertVisible',
})}`((name) => name);

const withoutEverywhere = trimming(
  'all occurrences of|every occurrence of|all instances of|all uses of',
  'everywhere|throughout|throughout the flow|in the flow|in the whole flow|in this flow|in the test|instead',
);
const withoutNoun = trimming('the', 'button|link|tab|label|text|id');
const saysSelector = mentions('id|label|text|selector|locator|button|tap~|click~');
const scoped = rule`${phrase} (in|on|at|for) ${phrase}`((to, scope) =>
  saysNumber(scope) || /^(?:field|assertion|tap|step)$/.test(scope.at(-1)?.text ?? '') ? { to, scope } : undefined,
);
const checked = rule`(check|look) [for] ${phrase}`((text) => (isQuoted(text) ? text : undefined));
const fromOld = rule`${phrase} from ${phrase}`((within, old) => ({ within, old }));
const isMarked = (tokens: Phrase): boolean =>
  isQuoted(tokens) || (tokens.length === 1 && /[\d_@]|\w\.\w/.test(said(tokens)));

function oldValue(tokens: Phrase): Value {
  const value = readValue(tokens);
  return value.as ? value : { ...readValue(withoutNoun(tokens)), as: tokens.at(-1)?.word === 'id' ? 'id' : undefined };
}

/** The ways in which `what` may end in a value of the flow: "the OTP 1234", "the tap on Add to cart". */
function respellings(what: Phrase, to: Value, scope: Phrase): Edit[] {
  return what.flatMap((_token, at): Edit[] => {
    const old = oldValue(what.slice(at));
    const lead = what.slice(0, at);
    const leadsToValue = speaksOfCommand(lead) && /^(?:on|for|of)$/.test(lead.at(-1)?.word ?? '');
    if (at > 0 && !leadsToValue && (!isMarked(old.phrase) || saysNumber(what.slice(at - 1)))) return [];
    return [{ kind: 'respell', old, to, within: scope.length > 0 ? scope : lead, inPart: isMarked(old.phrase) }];
  });
}

function valueChanges(what: Phrase, to: Value, scope: Phrase): Edit[] {
  const [from] = fromOld(what);
  if (from) {
    const old = oldValue(from.old);
    return [
      { kind: 'respell', old, to, within: scope.length > 0 ? scope : from.within, inPart: true },
      // The old value may be a widget's label, which the flow knows only as an id.
      { kind: 'change', what: what.filter(({ word }) => word !== 'from'), to },
    ];
  }
  const isOfScope = scope.length > 0 && /^(?:the )?(?:value|text|id|selector|input)$/i.test(said(what));
  if (isOfScope) return [{ kind: 'change', what: scope, to }];
  // "The password" names a field's content, even where the field's label is that very word.
  const mayBeField =
    !saysSelector(what) && to.as !== 'id' && !what.some(({ quoted, text }) => quoted || /[\d@]/.test(text));
  return [
    ...(mayBeField ? [{ kind: 'change', what, to, isTyped: true } as const] : []),
    ...respellings(what, to, scope),
    { kind: 'change', what, to },
  ];
}

/** The readings of one way to part the sentence. Words that order something are never written down as a text. */
export function changesOf(subject: Phrase, target: Phrase, within: Phrase = []): Edit[] {
  const what = withoutEverywhere(subject);
  const [to = withoutEverywhere(target)] = checked(target);
  const [name] = /^\p{Ll}/u.test(said(to)) ? cousin(to) : [];
  if (name !== undefined) return [{ kind: 'recast', what, name }];
  const isNumbered = saysNumber(what);
  const step = isQuoted(to) && isNumbered ? tokenize(contentOf(to)) : to;
  const isAboutStep = speaksOfCommand(what) && !mentions('id|label|text|selector|value|from')(what);
  const isPlainOrder = /^[\p{Ll}-]/u.test(said(to));
  if ((isAboutStep || readValue(to).isVague) && (step.length > 1 || isPlainOrder) && readsAsStep(step))
    return [{ kind: 'replace', what, step, mayBeText: isQuoted(to) || (!isNumbered && !isPlainOrder) }];
  const [placed] = scoped(to);
  return valueChanges(what, readValue(placed?.to ?? to), placed?.scope ?? within);
}

const pair = (what: Phrase, to: Phrase): [Phrase, Phrase] => [what, to];
const withJoint = rule`(replace~|swap|substitute) ${phrase} (with|by) ${phrase}`(pair);
const anyJoint = rule`(${CHANGE}) ${phrase} (to|into|with|->|=>|→) ${phrase}`(pair);

/** "Change Add to cart to Buy" parts at its first "to", unless the flow has all the words before a later one. */
const parted: Parser<Edit[]> = (tokens) => {
  const [first, ...later] = withJoint(tokens).length > 0 ? withJoint(tokens) : anyJoint(tokens);
  const whole = later.flatMap(([what, to]) => changesOf(what, to)).filter((edit) => edit.kind === 'respell');
  const spelled = whole.filter(({ old }) => old.phrase.length > 1).toReversed();
  return first ? [[...spelled, ...changesOf(...first)]] : [];
};

const sort = keywords({ 'tap|click': 'the taps', 'assert|check|verify|expect': 'the checks', 'use|enter|type': '' });
const INSTEAD = '(instead of|rather than|in place of)';

export const changes = anyOf<Edit[]>(
  rule`${cousin} [on] ${phrase} instead [of a tap|of tapping|of tapping it|of clicking]`((name, what) =>
    name === 'tapOn' ? undefined : [{ kind: 'recast', what, name }],
  ),
  rule`swipe ${phrase} ${INSTEAD} ${phrase}`((to, old) => changesOf([...tokenize('swipe'), ...old], to)),
  rule`swipe ${phrase} instead`((to) => changesOf(tokenize('swipe'), to)),
  rule`${sort} [on|for] ${phrase} ${INSTEAD} ${phrase}`((within, to, old) =>
    valueChanges(old, readValue(/^(?:on|for)$/.test(to[0]?.word ?? '') ? to.slice(1) : to), tokenize(within)),
  ),
  rule`(use|enter|type) ${phrase} instead`((both) => changesOf(both.slice(0, -1), both.slice(-1))),
  rule`use ${phrase} (for|as) ${phrase}`((to, what) => valueChanges(what, readValue(to), [])),
  rule`(in|on|for) ${phrase} , (${CHANGE}) ${phrase} (to|with) ${phrase}`((within, what, to) =>
    changesOf(what, to, within),
  ),
  parted,
  rule`${phrase} (was|has been|got|is|has) (renamed|changed) to ${phrase}`((what, to) => changesOf(what, to)),
  rule`${phrase} [was|has been|got|is|has] (renamed|changed) from ${phrase} to ${phrase}`((what, old, to) =>
    changesOf(old, to, what),
  ),
  rule`${phrase} (renamed to|changed to|is now called|is now labelled|is now labeled|is now named|is now|now says|now reads|should be|should say|should read) ${phrase}`(
    (what, to) => (/^(?:visible|shown|displayed|hidden)$/.test(to[0]?.word ?? '') ? undefined : changesOf(what, to)),
  ),
);
