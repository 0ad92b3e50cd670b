import { pattern, type Wording } from './wording.ts';

/** One item of a case's test data. A lone value has no name. */
export interface Datum {
  name?: string;
  value: string;
}

const HEADING = '(?:test[ _-]?data|data|input data)';
const BRACKETED = pattern` ?[(\[]${HEADING} ?[:=] ?([^()\[\]]{1,1000})[)\]]`;
/** "Data:" alone could be a field's name, so it must open a sentence. */
const TRAILING = pattern`(?:^|\n|[.;,] | [-–|] | (?=test))${HEADING} ?[:=]\s?([^]+)$`;
const NAME = String.raw`\p{L}[\p{L} _/-]{0,40}?(?: \d(?=: ))?`;
const NAMED = pattern`^(?:[-*•] )?(${NAME}) ?(?::(?!//)|=(?!=|$)| - ) ?(.+)$`;
/** A comma ends an item only before another name: "12, Baker Street" is one value. */
const NEXT_ITEM = pattern`\n|; |[,;|] ?(?=${NAME} ?[:=])`;
const NO_DATA = /^(?:n\/?a|none|-+|)$/i;

const SIGN_IN = pattern`^(?:(?:I|(?:the )?user) )?((?:log|sign)s? ?(?:in|up)|registers?) (?:with|using) (?:the |an? )?(?:\p{L}+ )?(?:credentials|details|data|user|account|(?:username|email) and password)\.?$`;
const CHOICE = pattern`^(?:(?:I|(?:the )?user) )?(?:select|choose|pick)s? (?:an?|the|any) (\p{L}[\p{L} ]{0,40}?)(?: from .{1,60})?\.?$`;

/** Words a step so that it uses its data: "Log in with valid credentials", "Select a country". */
function spellOut(rest: string, data: Datum[], wording: Wording): { rest: string; data: Datum[] } {
  const [, goal] = SIGN_IN.exec(rest) ?? [];
  if (goal && data.length > 1 && data.every(({ name }) => name)) return { rest: `Fill in the form\n${goal}`, data };
  const [, chooser] = CHOICE.exec(rest) ?? [];
  const [only, other] = data;
  if (!chooser || !only || other || descriptionIn(only.value)) return { rest, data };
  const fits = chooser.toLowerCase().includes(only.name?.toLowerCase() ?? '');
  return fits ? { rest: `Select ${wording.quote(only.value)} as ${chooser}`, data: [] } : { rest, data };
}

/** "<a wrong password>" stands for a value that is not given. */
export function descriptionIn(value: string): string | undefined {
  return /^<(\p{L}+ [\p{L} ]+)>$/u.exec(value)?.[1];
}

/** Takes "Test data: Email: a@b.co, PIN: 0071" out of masked text. */
export function splitTestData(masked: string, wording: Wording): { rest: string; data: Datum[]; passage?: string } {
  const found = BRACKETED.exec(masked) ?? TRAILING.exec(masked);
  if (!found) return { rest: masked, data: [] };
  const data = (found[1] ?? '')
    .split(NEXT_ITEM)
    .map((item) => item.trim())
    .filter((item) => !NO_DATA.test(item))
    .map((item): Datum => {
      const [, name, value = item] = NAMED.exec(item) ?? [];
      return { name, value: wording.content(value) };
    })
    // With no name, a description says nothing that its step does not.
    .filter(({ name, value }) => name !== undefined || descriptionIn(value) === undefined);
  const rest = masked.slice(0, found.index) + masked.slice(found.index + found[0].length);
  return { ...spellOut(rest, data, wording), passage: wording.original(found[1] ?? '') };
}
