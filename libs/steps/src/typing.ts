import { toWords, wordSet } from '@maestrosmith/language';
import { anyOf, type Parser, rule } from './grammar.ts';
import type { Action, Target, Value } from './plan.ts';
import { control, name } from './targets.ts';
import { FUNCTION_WORDS, phraseOf, textOf, type Token, tokenize } from './tokens.ts';

const TYPE = 'enter~|type~|type~ in|input~|key~ in|write~|provide~|insert~|put~|supply~|give~|specify~|fill~ in|fill~';
/** Words that describe a value, so that the value itself is not given. */
const DESCRIBING = wordSet(`a an the your my their some any another valid invalid wrong incorrect correct random
  registered unregistered existing expired`);
/** What any value is, and so never the value. */
const VALUE_NOUNS = wordSet(`value text number digit letter character space data detail name id code address format
  something anything word string alphabet symbol emoji blank empty null input field`);
const FORM = 'form|details|data|credentials|fields';

/** Digits, an address or a sign: no sentence has these for its own grammar. */
function isMarked(text: string): boolean {
  return /[\p{N}@$#%*_=/\\]|\p{L}\.\p{L}/u.test(text);
}

const value: Parser<Value> = (tokens) => {
  const [first, ...rest] = tokens;
  if (!first) return [];
  if (first.quoted) return rest.length === 0 ? [{ literal: first.text }] : [];
  const isDescribed = DESCRIBING.has(first.word) && rest.length > 0;
  const relating = (isDescribed ? rest : tokens).some(({ word, quoted }) => quoted || FUNCTION_WORDS.has(word));
  const text = phraseOf(tokens);
  // A comma may as well start the next field, so a value with one has to be quoted.
  if (relating || tokens.some(({ word }) => /^[,:=]$/.test(word))) return [];
  // In "address a@b.co" the first word still belongs to the field's name.
  const hasLead =
    rest.some((token) => isMarked(token.text)) && (text.includes('@') || /^\p{Ll}|^ID$/u.test(first.text));
  // ">1000" and "(min 8)" describe it.
  const isRule = /^[<>]=?\d/.test(text) || text.includes('(') !== text.includes(')');
  if ((hasLead && !isDescribed) || isRule) return [];
  const isPlaceholder = /^<[\p{L} ]+>$/u.test(text);
  // "Special characters" and "10 digits" describe, where "Baker Street" and "Flat 4" give.
  const endsInNoun = /^\p{Ll}+$/u.test(tokens.at(-1)?.text ?? '');
  const isTitle = /^\p{Lu}\p{Ll}/u.test(first.text) && !toWords(text).some((word) => VALUE_NOUNS.has(word));
  const isProse = endsInNoun && !isTitle && (rest.length > 0 || VALUE_NOUNS.has(toWords(text)[0] ?? ''));
  if (isDescribed || isPlaceholder || isProse) return [{ described: text }];
  return [{ literal: text, doubtful: !isMarked(first.text) && !/^\p{Lu}\p{Ll}/u.test(text) }];
};

/** "5 as the amount" and "the amount as 5" say the same. The side that looks more like a value is the likelier one. */
export function valueAsField<Given>(given: Parser<Given>, holder: Parser<Target>): Parser<[Given, Target]> {
  const likeValue = (tokens: Token[]): number =>
    tokens.some(({ quoted, text }) => quoted || isMarked(text)) ? 2 : Number(/^\p{Lu}/u.test(tokens[0]?.text ?? ''));
  const pairs = (left: Token[], right: Token[]): [Given, Target][] =>
    likeValue(right) === 2 && likeValue(left) < 2
      ? []
      : given(left).flatMap((one) => holder(right).map((found): [Given, Target] => [one, found]));
  return (tokens) => {
    const at = tokens.findIndex(({ word }) => word === 'as');
    const left = tokens.slice(0, at);
    const right = tokens.slice(at + 1);
    if (at < 1 || right.length === 0) return [];
    const readings = [pairs(left, right), pairs(right, left)];
    return (likeValue(left) > likeValue(right) ? readings : readings.reverse()).flat();
  };
}

const canBeField = ({ kind }: Target): boolean => kind === undefined || kind === 'field';
const field: Parser<Target> = (tokens) => control(tokens).filter(canBeField);

/** A value whose edges the sentence marks is a value, unless it only repeats the name of its field. */
function into(found: Target, given: Value, replace?: boolean): Action[] {
  const ownWords = toWords(found.name ?? '');
  const echoes =
    'literal' in given && given.doubtful && toWords(given.literal).every((word) => ownWords.includes(word));
  const sure = 'literal' in given ? { literal: given.literal } : given;
  return [{ kind: 'type', field: found, value: echoes ? { described: given.literal } : sure, replace }];
}

/** "Email a@b.co", where only the screen can say where the name ends. */
const fieldThenValue: Parser<Action[]> = (tokens) =>
  rule`${name} ${value}`((found, given): Action[] | undefined => {
    if (!('literal' in given) || /^\p{Ll}+ly$/u.test(given.literal)) return undefined;
    const isQuoted = tokens.at(-1)?.quoted === true;
    const isPartOfName = VALUE_NOUNS.has(toWords(given.literal).at(-1) ?? '') || DESCRIBING.has(tokens[0]?.word ?? '');
    const isPlain = isQuoted || isMarked(given.literal);
    if (!isPlain && isPartOfName && !/^\p{Lu}\p{Ll}+$/u.test(given.literal)) return undefined;
    const endsName = VALUE_NOUNS.has(toWords(found.name).at(-1) ?? '');
    // In "Enter Member Name" the capital marks nothing.
    const doubtful =
      given.doubtful || (!isPlain && (isPartOfName || (/\p{Lu}\p{Ll}+$/u.test(found.name) && !endsName)));
    return [{ kind: 'type', field: withoutDescribing(found), value: { literal: given.literal, doubtful } }];
  })(tokens);

/** "Valid" is said of the value, and the field is called by the other words. */
function withoutDescribing(found: Target): Target {
  if (found.quoted || found.name === undefined) return found;
  const words = found.name.split(' ');
  const start = words.findIndex((word) => !DESCRIBING.has(word));
  return { ...found, name: words.slice(Math.max(0, start)).join(' ') };
}

/** "A valid email" names the field and describes the value. */
const describedField: Parser<Action[]> = (tokens) =>
  field(tokens)
    .filter((found) => found.name !== undefined && (!found.quoted || found.kind) && !isMarked(found.name))
    .map((found) => [{ kind: 'type', field: withoutDescribing(found), value: { described: found.name ?? '' } }]);

/** A value with no field. "Enter Password 1234" is no such value, and "Enter John" may be. */
const loneValue: Parser<Action[]> = (tokens) =>
  value(tokens).flatMap((given): Action[][] => {
    const marked = tokens.filter(({ quoted, text }) => quoted || isMarked(text)).length;
    if (!('literal' in given) || (marked === 0 ? given.doubtful : marked < tokens.length)) return [];
    return [[{ kind: 'type', value: { literal: given.literal, doubtful: marked === 0 } }]];
  });

/** The value of "an invalid email, e.g. abc" and of "a long name (such as Maximilian)". */
const withExample: Parser<Action[]> = (tokens) => {
  const [, described = '', example = ''] =
    /^(.+?),? \(?(?:e\.g\.|such as|for example|like),? (.+?)\)?$/.exec(textOf(tokens)) ?? [];
  const given = tokenize(example);
  const words = tokenize(described);
  // The example says all about the value, so only the last word need name the field.
  return [...describedField(words), ...describedField(words.slice(-1))].flatMap(([action]): Action[][] =>
    action?.kind === 'type' && given.length === 1 ? [[{ ...action, value: { literal: given[0]?.text ?? '' } }]] : [],
  );
};

export const entry = anyOf<Action[]>(
  withExample,
  rule`${value} (in|into|in to|on|for) ${field}`((given, found) => into(found, given)),
  rule`${valueAsField(value, field)}`(([given, found]) => into(withoutDescribing(found), given)),
  rule`[the|a] (text|value|number|word) ${value} (in|into) ${field}`((given, found) =>
    'literal' in given && !given.doubtful ? into(found, given) : undefined,
  ),
  rule`${field} (with|:|=) ${value}`((found, given) => into(withoutDescribing(found), given)),
  loneValue,
  fieldThenValue,
  describedField,
);

/** Any words that relate nothing: after "type" or "search for" they can only be the text. */
const freeText: Parser<Value> = (tokens) =>
  value(tokens).flatMap((given) => {
    if ('literal' in given) return { literal: given.literal };
    const words = toWords(given.described);
    return words.some((word) => DESCRIBING.has(word) || VALUE_NOUNS.has(word)) ? given : { literal: given.described };
  });

const keys: Parser<string> = (tokens) => {
  const text = tokens.map((token) => token.text).join('');
  return /^\d[\d.+*x×/÷=−-]{0,29}$/.test(text) || /^[.+*/=-]$/.test(text) ? [text] : [];
};

export const typing = anyOf<Action[]>(
  rule`(${TYPE}|tap~|press~|dial~) [the number|the digits] ${keys} (using|on|with|from|via) [the] (keypad|number pad|buttons|keys)`(
    (digits) => [{ kind: 'keypad', keys: digits }],
  ),
  rule`(calculate~|compute~) ${keys}`((sum) =>
    /\d\D\d+$/.test(sum) ? [{ kind: 'keypad', keys: `${sum}=` }] : undefined,
  ),
  rule`(${TYPE}|fill~ out|complete~) [all] [the] [valid] (${FORM})`(() => [{ kind: 'fillForm' }]),
  rule`(fill~|fill~ in|fill~ out|complete~) ${name} form`((form) => [{ kind: 'fillForm', form: form.name }]),
  rule`(${TYPE}) [:] ${entry}`((actions) => actions),
  rule`(enter~|type~|key~ in|re-enter~|reenter~) ${keys}`((digits) => [
    { kind: 'keypad', keys: digits, isGuess: true },
  ]),
  rule`(${TYPE}) ${entry} only`((actions) => [...actions, { kind: 'leaveEmpty' }]),
  rule`(re-enter~|reenter~|retype~|re-type~) ${entry}`(([action]) =>
    action?.kind === 'type' && action.field?.name !== undefined
      ? [{ ...action, field: { ...action.field, name: `confirm ${action.field.name}` } }]
      : undefined,
  ),
  rule`(in|into) ${field} [,] (${TYPE}) ${value}`((found, given) => into(found, given)),
  rule`(type~|write~) ${freeText} (in|into) ${field}`((given, found) => into(found, given)),
  rule`(type~|write~) ${freeText}`((given) => [
    { kind: 'type', value: 'literal' in given ? { ...given, doubtful: true } : given },
  ]),
  rule`(set~|change~|update~|edit~) ${field} to ${freeText}`((found, given) => into(found, given, true)),
  rule`replace~ [the text in|the value in] ${field} with ${freeText}`((found, given) => into(found, given, true)),
  rule`search~ [for] ${freeText} [in the search bar|in the search field|in the search box]`((given) => [
    { kind: 'type', field: { name: 'search', kind: 'field' }, value: given },
    { kind: 'pressKey', key: 'Enter' },
  ]),
  rule`(delete~|remove~) the (text|value) (in|from) ${field}`((found) => [{ kind: 'clear', field: found }]),
  rule`(tap~|press~) ${keys}`((sum) =>
    /\d\D\d/.test(sum) ? [{ kind: 'keypad', keys: sum, isGuess: true }] : undefined,
  ),
  rule`(clear~|erase~|empty~) [the text in|the value in] ${field}`((found) => [{ kind: 'clear', field: found }]),
  rule`delete~ (it|the text)`(() => [{ kind: 'clear', field: { pronoun: true } }]),
  rule`leave~ [the|all] (other|remaining) fields (empty|blank)`(() => [{ kind: 'leaveEmpty' }]),
  rule`leave~ ${field} (empty|blank)`((found) => [{ kind: 'leaveEmpty', field: found }]),
  rule`(do not|don't|never) (${TYPE}) ${field}`((found) => [{ kind: 'leaveEmpty', field: found }]),
);

/** What follows an action to say that a field stays empty. */
export const leftEmpty = anyOf<Action>(
  rule`without (${TYPE}) (anything|any data|any details|any field~|any value~) [in]`(() => ({ kind: 'leaveEmpty' })),
  rule`without (${TYPE}) ${field}`((found) => ({ kind: 'leaveEmpty', field: found })),
  rule`(with|leaving) ${field} [left] (empty|blank)`((found) => ({ kind: 'leaveEmpty', field: found })),
);

/** "Log in with email a@b.co and password x": the fields, then the button. */
export const credentials = anyOf<Action[]>(
  rule`${fieldThenValue} (and|,) ${fieldThenValue}`((first, second) => [...first, ...second]),
  rule`[the] [valid] (credentials|details|data)`(() => [{ kind: 'fillForm' }]),
);
