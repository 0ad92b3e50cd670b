import { escapeExpressions, type PlainCommand } from '@maestrosmith/flow';
import { toWords, wordSet } from '@maestrosmith/language';
import { escapeRegex } from '@maestrosmith/registry';
import type { TestData, Value } from '@maestrosmith/steps';

const RANDOM_INPUTS: Record<string, string | undefined> = {
  email: 'inputRandomEmail',
  name: 'inputRandomPersonName',
  city: 'inputRandomCityName',
  country: 'inputRandomCountryName',
  number: 'inputRandomNumber',
  text: 'inputRandomText',
};
/** These do not tell one variable from another. */
const UNTELLING = wordSet('A AN THE YOUR MY THEIR SOME ANY VALID CORRECT TEXT VALUE DATA SOMETHING ANYTHING');
const MAX_NAME_WORDS = 5;

/** A command that types, and what the field then holds. */
export interface Input {
  command: PlainCommand;
  text?: string;
  pattern?: string;
}

function variableFor(description: string, field: string): Input {
  const wordsOf = (text: string): string[] =>
    (text.toUpperCase().match(/[A-Z0-9]+/g) ?? []).filter((word) => !UNTELLING.has(word));
  const words = wordsOf(description).length > 0 ? wordsOf(description) : wordsOf(field);
  const name = [...(/^[A-Z]/.test(words[0] ?? '') ? [] : ['VALUE']), ...words.slice(0, MAX_NAME_WORDS)].join('_');
  return { command: { inputText: `\${${name}}` }, text: `\${${name}}`, pattern: `\\Q\${${name}}\\E` };
}

/** A given value is typed as it is. A described one comes from test data, random input or the caller's variable. */
export function inputFor(value: Value, field: string, data: TestData): Input {
  const datum = 'described' in value ? data.find(`${value.described} ${field}`) : undefined;
  if (datum) data.use(datum);
  const text = 'literal' in value ? value.literal : datum?.value;
  // "<a wrong password>" stands for a value that is not given.
  const placeholder = datum && /^<(\p{L}+ [\p{L} ]+)>$/u.exec(datum.value)?.[1];
  if (text !== undefined && !placeholder)
    return { command: { inputText: escapeExpressions(text) }, text, pattern: escapeRegex(text) };
  const description = placeholder || ('described' in value ? value.described : '');
  const words = toWords(description);
  const random =
    words.includes('random') && words.map((word) => RANDOM_INPUTS[word]).find((name) => typeof name === 'string');
  return random ? { command: random } : variableFor(description, field);
}

/** "70 kg" is 70, in a field that is called "Weight (kg)". */
export function withoutUnit(value: Value, label: string): Value {
  const [, number, unit = ''] = ('literal' in value && /^(\d[\d.]*) ?(\p{L}+)$/u.exec(value.literal)) || [];
  return number !== undefined && label.toLowerCase().includes(`(${unit.toLowerCase()})`) ? { literal: number } : value;
}
