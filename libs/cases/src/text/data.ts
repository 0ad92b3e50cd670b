import { meant } from './cell.ts';
import { splitList } from './list.ts';

/** One item of test data. A lone value has no name. */
export interface Datum {
  name?: string;
  value: string;
}

const NAME = String.raw`\p{L}[\p{L}\d _/-]{0,40}?`;
const NAMED = new RegExp(String.raw`^(${NAME}) ?(?::(?!//)-?|=>|=(?!=|$)|-?>| [-–] )\s?(.*)$`, 'u');
const KNOWN_NAME = '(?:confirm )?pass(?:word)?|pwd|user ?name|e-?mail|(?:tele)?phone|otp|pin';
/** A comma ends an item only before another name: "12, Baker Street" is one value. */
const NEXT_ITEM = new RegExp(
  String.raw`[,;]?\n|(?:[,;|] ?|/ |(?<! ) {2,})(?=${NAME} ?(?::(?!//)|=))|(?<=[:=] ?\S{1,80}) (?=(?:${KNOWN_NAME}) ?[:=])|(?<=@\S{1,60}|^\p{L}\S{2,40}) / (?=\S+$)`,
  'iu',
);
const FIELD_NAME = new RegExp(`(?:${KNOWN_NAME}|name)$`, 'i');
const HEADING = /^(?:test|input) data ?: ?/i;
const JUDGED =
  '(?:in)?valid|(?:in)?correct|wrong|(?:un)?registered|(?:non-?)?existing|(?:in)?active|(?:mis)?match(?:ing|ed)|random|expired|any';
/** Its later words are in lower case, or name a field: "Wrong Turn" is a value. */
const DESCRIBED = new RegExp(`^(?:(?:an?|any|the|some) )?(?:${JUDGED})(?:,? [a-z-]+)+$|^(?:in)?valid$`);
const FIELD_WORD = /\b(?:Email|Password|User(?:name)?|Name|Phone|Mobile|Number|Address|Credentials|Data|OTP|PIN|ID)\b/g;
const BLANK = /^[([<]?(?:left |leave )?(?:blank|empty)(?: string| field)?[)\]>]?$/i;

/** A value that is only described stands in angle brackets, which the engines turn into a variable. */
function settled({ name, value }: Datum): Datum {
  if (BLANK.test(value)) return { name, value: '""' };
  const bracketed = /^<([\p{L}_ ]+)>$/u.exec(value)?.[1]?.replaceAll('_', ' ');
  const words = value.replace(/\.$/, '').replace(/^\w+/, lower).replace(FIELD_WORD, lower);
  const said = (name && bracketed) || (DESCRIBED.test(words) && words.replace(/[,-]/g, ''));
  if (!said) return { name, value };
  const whole = /^(?:in)?valid$/i.test(said) ? `${said} ${lower(name ?? 'value')}` : said;
  return { name, value: `<${whole.includes(' ') ? whole : `the ${whole}`}>` };
}

function lower(text: string): string {
  return text.toLowerCase();
}

export function parseData(text: string): Datum[] {
  const joined = text.replace(HEADING, '').replace(/(:| -)\n(?!.*[:=])/g, '$1 ');
  return splitList(joined, false)
    .flatMap((line) => line.text.split(NEXT_ITEM))
    .map((item): Datum => {
      const [, name, value = item] = NAMED.exec(item.trim()) ?? [];
      // A field with nothing after it is left blank. Any other such name is a caption.
      return { name: name?.trim(), value: value.trim() || (FIELD_NAME.test(name?.trim() ?? '') ? '""' : '') };
    })
    .filter(({ value }) => meant(value) !== '')
    .map(settled);
}

export function printData(data: Datum[]): string {
  const separator = data.every(({ name }) => name && !/\d/.test(name)) ? ', ' : '\n';
  return data.map(({ name, value }) => (name ? `${name}: ${value}` : value)).join(separator);
}

export function isNamedData(text: string): boolean {
  return NAMED.test(text.split('\n')[0] ?? '');
}
