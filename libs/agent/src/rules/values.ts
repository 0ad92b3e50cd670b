import { escapeExpressions, type PlainCommand } from '@maestrosmith/flow';
import type { Target } from './grammar/target.ts';
import type { TypedValue } from './grammar/typing.ts';

const RANDOM_INPUTS: [RegExp, string][] = [
  [/e-?mail/i, 'inputRandomEmail'],
  [/\bname\b/i, 'inputRandomPersonName'],
  [/\bcity\b/i, 'inputRandomCityName'],
  [/\bcountry\b/i, 'inputRandomCountryName'],
  [/\bnumber\b/i, 'inputRandomNumber'],
  [/\b(?:text|string)\b/i, 'inputRandomText'],
];

/** Types a given value as it is. One that is only described becomes random data, or a variable for the caller. */
export function typeValue(value: TypedValue, field: Target | undefined): PlainCommand {
  if ('literal' in value) return { inputText: escapeExpressions(value.literal) };
  const random = /\brandom\b/i.test(value.described)
    ? RANDOM_INPUTS.find(([kind]) => kind.test(value.described))
    : undefined;
  if (random) return random[1];
  const said = value.described.replace(
    /\b(?:an?|the|your|my|their|some|any|valid|correct|same|text|value|it|something|anything)\b/gi,
    ' ',
  );
  const words = (/[a-z]/i.test(said) ? said : (field?.label ?? '')).toUpperCase().match(/[A-Z0-9]+/g) ?? [];
  const name = words.slice(0, 5).join('_');
  return { inputText: `\${${/^[A-Z]/.test(name) ? name : `VALUE_${name}`.replace(/_$/, '')}}` };
}
