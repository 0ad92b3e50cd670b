import { escapeExpressions, type PlainCommand } from '@maestrosmith/flow';
import { contentWords } from '@maestrosmith/registry';
import type { Target } from './grammar/target.ts';
import type { Datum } from './grammar/test-data.ts';
import type { TypedValue } from './grammar/typing.ts';

const RANDOM_INPUTS: [RegExp, string][] = [
  [/e-?mail/i, 'inputRandomEmail'],
  [/\bname\b/i, 'inputRandomPersonName'],
  [/\bcity\b/i, 'inputRandomCityName'],
  [/\bcountry\b/i, 'inputRandomCountryName'],
  [/\bnumber\b/i, 'inputRandomNumber'],
  [/\b(?:text|string)\b/i, 'inputRandomText'],
];

/** Words that ask for another value than the field's usual one. */
const VARIANT = /^(?:invalid|wrong|incorrect|unregistered|new|old|different|another|expired)$/;

function nameWords(text: string): string[] {
  return contentWords(text).filter((word) => !/^(?:valid|correct|registered|number|code|id|address)$/.test(word));
}

/** The one item of test data that is named for a value, or for its field. */
export function datumFor(described: string, field: Target | undefined, data: Datum[]): Datum | undefined {
  const said = [...contentWords(described), ...contentWords(field?.label ?? '')];
  const fits = data.flatMap((datum) => {
    const telling = nameWords(datum.name ?? '');
    const name = telling.length > 0 ? telling : contentWords(datum.name ?? '');
    const isNamed = name.length > 0 && name.every((word) => said.includes(word));
    return isNamed ? { datum, size: contentWords(datum.name ?? '').filter((word) => said.includes(word)).length } : [];
  });
  const [best, next] = fits.sort((a, b) => b.size - a.size);
  return best && best.size !== next?.size ? best.datum : undefined;
}

/** Of the data of a whole case, that which a value may come from: "a wrong PIN" is not the case's "PIN". */
export function dataInKind(described: string, data: Datum[]): Datum[] {
  const variants = contentWords(described).filter((word) => VARIANT.test(word));
  return data.filter(({ name = '' }) => variants.every((word) => contentWords(name).includes(word)));
}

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
