import { escapeExpressions, type PlainCommand } from '@maestrosmith/flow';
import { contentWords } from '@maestrosmith/language';
import type { Intent } from './grammar/intent.ts';
import type { Target } from './grammar/target.ts';
import { type Datum, descriptionIn } from './grammar/test-data.ts';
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

/** Beyond the registry's synonyms: these hold only for the name of a value. */
const SHORT_NAMES = new Map([
  ['pass', 'password'],
  ['user', 'username'],
]);
const SECRET = /^(?:password|passcode|pin|otp|cvv)$/;

function wordsOf(text: string): string[] {
  return contentWords(text).map((word) => SHORT_NAMES.get(word) ?? word);
}

function nameWords(text: string): string[] {
  return wordsOf(text).filter((word) => !/^(?:valid|correct|registered|number|code|id|address)$/.test(word));
}

/** The one item of test data that is named for a value, or for its field. */
function datumFor(described: string, field: Target | undefined, data: Datum[]): Datum | undefined {
  const said = wordsOf(`${described} ${field?.label ?? ''}`);
  const fits = data.flatMap((datum) => {
    const telling = nameWords(datum.name ?? '');
    const name = telling.length > 0 ? telling : wordsOf(datum.name ?? '');
    const isNamed = name.length > 0 && name.every((word) => said.includes(word));
    return isNamed ? { datum, size: wordsOf(datum.name ?? '').filter((word) => said.includes(word)).length } : [];
  });
  const [best, next] = fits.sort((a, b) => b.size - a.size);
  return best && best.size !== next?.size ? best.datum : undefined;
}

/** A step's one item serves its one value under any name, as "Tea" does "a product". A secret goes only where it is named. */
function soleDatum(described: string, field: Target | undefined, data: Datum[]): Datum | undefined {
  const words = wordsOf(`${described} ${field?.label ?? ''} ${data[0]?.name ?? ''}`);
  return data.length === 1 && !words.some((word) => SECRET.test(word) || word === 'url') ? data[0] : undefined;
}

/** Of the data of a whole case, that which a value may come from: "a wrong PIN" is not the case's "PIN". */
function dataInKind(described: string, data: Datum[]): Datum[] {
  const variants = contentWords(described).filter((word) => VARIANT.test(word));
  // An address with no name is where the app runs.
  const typed = /url|link|site/i.test(described)
    ? data
    : data.filter(({ name, value }) => name ?? !/^https?:/.test(value));
  return typed.filter(({ name = '' }) => variants.every((word) => contentWords(name).includes(word)));
}

/** The test data of a case, as its steps use it up. */
export class TestData {
  ofCase: Datum[];
  /** That of the step in hand which has not been typed yet. */
  ofStep: Datum[] = [];
  /** Whether the step in hand types into one field only. */
  private typesOnce = false;

  constructor(ofCase: Datum[] = []) {
    this.ofCase = ofCase;
  }

  startStep(data: Datum[], intents: Intent[]): void {
    this.ofStep = data;
    this.typesOnce = intents.filter(({ kind }) => kind === 'type').length === 1;
  }

  /** Gives what the step did not use. A case's whole data column is often written beside its first step, so that stays. */
  endStep(): Datum[] {
    this.ofCase = [...this.ofCase, ...this.ofStep.filter(({ name }) => name !== undefined)];
    return this.ofStep;
  }

  /** Gives a described value its text, from the step's own data first. */
  valueFor(value: TypedValue, field: Target | undefined): TypedValue {
    if ('literal' in value) return value;
    const { described } = value;
    const from = (data: Datum[]): Datum | undefined =>
      datumFor(described, field, data) ?? data.find(({ name }) => name === undefined);
    const datum =
      from(this.ofStep) ??
      (this.typesOnce ? soleDatum(described, field, this.ofStep) : undefined) ??
      from(dataInKind(described, this.ofCase));
    this.ofStep = this.ofStep.filter((each) => each !== datum);
    // A value with no name serves once.
    if (datum?.name === undefined) this.ofCase = this.ofCase.filter((each) => each !== datum);
    return datum ? { literal: datum.value } : value;
  }
}

/** Types a given value as it is. One that is only described becomes random data, or a variable for the caller. */
export function typeValue(value: TypedValue, field: Target | undefined): PlainCommand {
  if ('literal' in value) {
    const described = descriptionIn(value.literal);
    return described ? typeValue({ described }, field) : { inputText: escapeExpressions(value.literal) };
  }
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
