import path from 'node:path';
import { plainLetters, STOP_WORDS } from '@maestrosmith/language';
import { textOf } from '../source/declarations.ts';
import { argumentNamed, type Call, constructedName, type Expression, lastName } from '../syntax/ast.ts';
import type { Appearance } from '../widgets/appearance.ts';
import type { Builder } from '../widgets/builders.ts';
import { isControl, kindOfName } from '../widgets/names.ts';

const MOST_WORDS = 4;
/** Words of code that say how a thing is made, and not what it is. */
const PLUMBING =
  /^(?:build|show|my|custom|widget|state|screen|page|view|controller|ctrl|on|handle|rounded|outlined?|sharp)$/;
/** The keys of a keypad have no other name. */
const SIGNS: Record<string, string | undefined> = {
  '+': 'plus',
  '-': 'minus',
  '−': 'minus',
  '*': 'times',
  '×': 'times',
  '/': 'divide',
  '÷': 'divide',
  '=': 'equals',
  '%': 'percent',
  '.': 'point',
  '#': 'hash',
};
/** The arguments that may tell what a control is for, the most telling first. */
const TELLING = 'labelText hintText label text title tooltip decoration child icon leading controller value'.split(' ');

/** Only ASCII, which every file's encoding, keyboard and selector can carry. */
function wordsOf(text: string | undefined): string[] {
  const sign = text?.trim().length === 1 ? SIGNS[text.trim()] : undefined;
  const words: string[] = plainLetters(text ?? '').match(/[a-z\d]+/g) ?? [];
  const telling = words.length > MOST_WORDS ? words.filter((word) => !STOP_WORDS.has(word)) : words;
  return sign ? [sign] : telling.slice(0, MOST_WORDS);
}

function codeWords(name: string | undefined): string[] {
  return wordsOf(name).filter((word) => !PLUMBING.test(word) && !/^[a-z]$/.test(word));
}

function firstOf(candidates: string[][]): string[] {
  return candidates.find(({ length }) => length > 0) ?? [];
}

/** What the code calls a thing: `delete` for `Icon(Icons.delete)`, and `save` for `Text(l10n.save)`. */
function saidBy(value: Expression | undefined): string[] {
  if (value?.kind === 'string') return wordsOf(value.parts.join(' '));
  if (value?.kind === 'choice') return saidBy(value.arms[0]?.value);
  if (value?.kind === 'index') return saidBy(value.target);
  if (value?.kind === 'list') return firstOf(value.items.map((item) => saidBy(item.value)));
  if (value?.kind !== 'call')
    return value && !/^(?:child|label|text|title|icon|value)$/.test(lastName(value) ?? '')
      ? codeWords(lastName(value))
      : [];
  if (value.callee.kind === 'get' && constructedName(value) === undefined && value.args.length === 0)
    return saidBy(value.callee.target);
  const positional = value.args.filter(({ name, value: given }) => name === undefined && lastName(given) !== 'context');
  const named = [...TELLING, 'children'].map((name) => argumentNamed(value, name));
  return firstOf([...positional, ...named].map((argument) => saidBy(argument?.value)));
}

/** The function that a control calls. */
function actionOf({ args }: Call): string[] {
  const handler = args.find(({ name }) => /^on(?:Tap|Pressed|Changed|Selected)$/.test(name ?? ''));
  if (handler?.value.kind !== 'closure') return handler ? codeWords(lastName(handler.value)) : [];
  const code = textOf(handler.value);
  const [, target] =
    /([\w$]+) = |([\w$]+)\(/
      .exec(code.replace(/\b(?:setState|of|read|push\w*|\w*Route|if)\(/g, ' '))
      ?.filter(Boolean) ?? [];
  return codeWords(target);
}

/** Where an identifier is: in which class and function. Nothing else in the app has a say in it. */
export function placeWords(builders: Builder[], { file, owner }: Call): string[] {
  const names = builders.toReversed().map(({ name }) => name);
  if (owner && !builders.some(({ type }) => type)) names.unshift(owner.name);
  // A private name, such as `_Body`, may be in many files.
  if (names[0]?.startsWith('_') ?? true) names.unshift(path.basename(file.name, '.dart'));
  return firstOf([names.flatMap(codeWords), ['app']]);
}

export function builderWords({ name }: Builder): string[] {
  return codeWords(name);
}

/** Names for a control, the plainest first. A surface that holds other controls is not named after what they show. */
export function controlWords(call: Call, { kind, label, hint, spoken }: Appearance, holdsControls = false): string[][] {
  const type = constructedName(call) ?? lastName(call.callee) ?? '';
  const action = actionOf(call);
  const said = saidBy(call);
  const byName = kindOfName(type);
  const isSurface = holdsControls && (!isControl(byName) || type.startsWith('Ink'));
  const shown = [wordsOf(label), wordsOf(hint), wordsOf(spoken)];
  const what = firstOf([...shown, ...(isSurface ? [action] : [said, action, codeWords(type)])]);
  const noun = /(?:Tile|Bar|Card)$/.exec(type)?.[0].toLowerCase() ?? (isSurface ? 'area' : 'button');
  const role = [kind, byName].find((known) => isControl(known) && known !== 'button') ?? noun;
  return [[], action, said].map((more) => [...new Set([...what, ...more].filter((word) => word !== role)), role]);
}

/** Joins a place and a name, with what ends the one and starts the other said once. */
export function joined(place: string[], name: string[] = []): string {
  const words = [...new Set(place)];
  const overlap = name.findLastIndex((_word, at) => words.slice(-at - 1).join() === name.slice(0, at + 1).join());
  return [...words, ...name.slice(overlap + 1)].join('_');
}
