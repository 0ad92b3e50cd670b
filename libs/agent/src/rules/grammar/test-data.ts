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
const NAME = String.raw`\p{L}[\p{L} _/-]{0,40}?`;
const NAMED = pattern`^(?:[-*•] )?(${NAME}) ?(?::(?!//)|=(?!=|$)| - ) ?(.+)$`;
/** A comma ends an item only before another name: "12, Baker Street" is one value. */
const NEXT_ITEM = pattern`\n|; |[,;|] ?(?=${NAME} ?[:=])`;
const NO_DATA = /^(?:n\/?a|none|-+|)$/i;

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
    });
  return {
    rest: masked.slice(0, found.index) + masked.slice(found.index + found[0].length),
    data,
    passage: wording.original(found[1] ?? ''),
  };
}
