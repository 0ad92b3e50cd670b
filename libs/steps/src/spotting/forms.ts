// Steps that fill several fields, or that add something by its form. The screen says where a field's name ends.
import { toWords } from '@maestrosmith/language';
import { anyOf, type Parser, rule } from '../grammar.ts';
import type { Action, Move, Place, Target } from '../plan.ts';
import { control, count, name, type Name, plainNoun } from '../targets.ts';
import { FUNCTION_WORDS, type Token } from '../tokens.ts';
import { entry } from '../typing.ts';

/** The item's own button that puts it into the cart, the basket or whatever the place is called. */
export const addingTo = (where: string, item: Target): Action & { kind: 'tap' } => ({
  kind: 'tap',
  target: { name: `Add to ${where}`, place: { relation: 'within', anchor: item } },
  goal: true,
});

/** Some words, with the moves that they may mean. */
export interface Clause {
  tokens: Token[];
  ways: Move[][];
}

/** Its entries, without the word or the brackets that open the list. */
function runsOf(tokens: Token[]): Token[][] {
  const start = tokens.findIndex(({ word }) => !/^(?:[:(,]|with)$/.test(word));
  const isBracketed = tokens.slice(0, start).some(({ word }) => word === '(') && tokens.at(-1)?.word === ')';
  const runs: Token[][] = [[]];
  for (const token of tokens.slice(start, isBracketed ? -1 : undefined))
    if (token.word === ',' || token.word === 'and') runs.push([]);
    else if (token.word !== 'with' || runs.at(-1)?.length !== 0) runs.at(-1)?.push(token);
  return runs.filter(({ length }) => length > 0);
}

/** Its quotes, its capital or its digits say that it is a value. It ends where a word relates it to something. */
export const markedValue: Parser<Name> = (tokens) => {
  const [first, ...rest] = tokens;
  const relates = rest.some(({ text }) => FUNCTION_WORDS.has(text) && !/^(?:the|an?|of)$/.test(text));
  // "300 characters" describes it.
  const describes = /^\d+$/.test(first?.word ?? '') && /^\p{Ll}+s$/u.test(rest.at(-1)?.text ?? '');
  return first?.quoted || (/^\P{Ll}/u.test(first?.text ?? '') && !relates && !describes) ? name(tokens) : [];
};

const anyEntry = anyOf<Action[]>(
  entry,
  rule`${markedValue} (in|into) the same (field|box|input)`((value) => [
    { kind: 'type', field: { kind: 'field' }, value: { literal: value.name } },
  ]),
  rule`[the value of|the text of|the value in|the text in] ${control} (to|of|is|set to|with) ${markedValue}`(
    (field, value) => [{ kind: 'type', field, value: { literal: value.name } }],
  ),
  rule`${markedValue} (in|into|to|for) ${control}`((value, field) => [
    { kind: 'type', field, value: { literal: value.name, doubtful: !value.quoted && !field.kind } },
  ]),
  rule`${control} (:|=) ${markedValue}`((field, value) => [{ kind: 'type', field, value: { literal: value.name } }]),
  rule`${name} ${markedValue}`((field, value) => [
    { kind: 'type', field, value: { literal: value.name, doubtful: !value.quoted } },
  ]),
);

/** What is given for a field may as well be the choice of a dropdown. */
function waysOf(tokens: Token[], replace: boolean, place?: Place): Move[][] {
  return anyEntry(tokens).flatMap(([action]): Move[][] => {
    if (action?.kind !== 'type' || !('literal' in action.value) || !action.field) return [];
    const field = { ...action.field, place: action.field.place ?? place };
    const from: Target = { ...field, kind: 'dropdown' };
    return [[{ ...action, field, replace }], [{ kind: 'choose', from, option: { name: action.value.literal } }]];
  });
}

/** "Title Taxi, amount 25.5". */
export function entriesOf(tokens: Token[], replace = false, place?: Place): Clause[] {
  return runsOf(tokens).map((run) => ({ tokens: run, ways: [...waysOf(run, replace, place), ...leftBlank(run)] }));
}

const leftBlank = rule`[leaving|with] ${control} [left] (empty|blank)`((field): Move[] => [
  { kind: 'leaveEmpty', field },
]);

const sortOfThing: Parser<string> = anyOf(
  rule`[a|an|the|another|one|one more|a second] [new] ${plainNoun}`((noun) => noun),
  rule`[a|an|the|another|one|one more|a second] [new] ${plainNoun} ${plainNoun}`((first, noun) => `${first} ${noun}`),
);

export const typedFirst = (text: string): Move => ({
  kind: 'type',
  field: { kind: 'field', ordinal: 1 },
  value: { literal: text },
});

/** "Three tasks: Tea, Jam and Milk". */
export const listOfNames: Parser<Name[]> = (tokens) => {
  const names = runsOf(tokens).map((run) => markedValue(run)[0]);
  return names.length > 1 && names.every((each) => each !== undefined) ? [names] : [];
};
const counted = anyOf<number>(
  count,
  rule`(the|the following)`(() => 0),
);
const several = rule`${counted} [new] ${plainNoun} [,|:] ${listOfNames}`((total, nouns, names): Move[] | undefined => {
  const noun = toWords(nouns).join(' ');
  const add = (text: Name): Move[] => [
    { kind: 'openForm', noun },
    typedFirst(text.name),
    { kind: 'sendForm', noun, lists: true },
  ];
  return nouns.endsWith('s') && (total || names.length) === names.length ? names.flatMap(add) : undefined;
});

/** 'A task "Buy milk" with the description "Two litres"'. A name with no field goes into the form's first. */
export function creationOf(given: Token[], isSent = true): Clause[] {
  // 'A task "Tea" to Monday'.
  const split = given.findIndex(
    ({ word }, at) => /^(?:to|on|under|for)$/.test(word) && given[at - 1]?.quoted && at > 1,
  );
  const [under] = split < 0 ? [] : markedValue(given.slice(split + 1));
  const tokens = under ? given.slice(0, split) : given;
  const [each] = several(tokens);
  if (each) return isSent && !under ? [{ tokens, ways: [each] }] : [];
  const end = tokens.findIndex(({ word }) => /^(?:[:,(]|with)$/.test(word));
  const head = tokens.slice(0, end < 0 ? undefined : end);
  const starts = head.findIndex(
    ({ quoted, text }, at) =>
      quoted || /^\P{Ll}/u.test(text) || /^(?:called|named|titled)$/.test(head[at - 1]?.word ?? ''),
  );
  const before =
    starts < 0 ? head : head.slice(0, starts).filter(({ word }) => !/^(?:called|named|titled)$/.test(word));
  const [noun] = before.length === 0 ? ['item'] : sortOfThing(before);
  // "3 tasks" says how many.
  const isCalled = starts > before.length;
  const [own] =
    starts < 0 || /^\d+$/.test(head[starts]?.word ?? '') ? [] : (isCalled ? name : markedValue)(head.slice(starts));
  let entries = end < 0 ? [] : entriesOf(tokens.slice(end));
  // 'A task: "Buy milk"'.
  const [lone] = !own && entries[0]?.tokens.length === 1 && entries[0].tokens[0]?.quoted ? name(entries[0].tokens) : [];
  if (lone) entries = entries.slice(1);
  const called = own ?? lone;
  if (noun === undefined || (starts >= 0 && !own) || (!called && entries.length === 0)) return [];
  const moves: Move[] = [{ kind: 'openForm', noun, under }, ...(called ? [typedFirst(called.name)] : [])];
  const sending: Clause[] = isSent ? [{ tokens: [], ways: [[{ kind: 'sendForm', noun, lists: true }]] }] : [];
  return [{ tokens: head, ways: [moves] }, ...entries, ...sending];
}
