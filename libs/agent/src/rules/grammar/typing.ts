import { contentWords, wordSet } from '@maestrosmith/registry';
import { parseTarget, type Target } from './target.ts';
import { dropArticle } from './vocabulary.ts';
import { isQuoted, pattern, QUOTED, quotedParts, type Wording } from './wording.ts';

export type TypedValue = { literal: string } | { described: string };

/** One way to read "enter this there". The registry decides between several. */
export interface TypingReading {
  field?: Target;
  value: TypedValue;
}

/** What forms ask for. They mark where a field's name ends and its value begins. */
const FIELD_NOUNS =
  wordSet(`name username email password pin otp code number phone amount address city country state zip
  zipcode postcode pincode passcode date birth dob age title description note comment message reason query keyword term
  quantity price id cvv expiry url link text value weight height subject voucher coupon token account card search field`);
const DESCRIBING =
  /^(?:an?|the|some|any|your|my|their|valid|invalid|wrong|incorrect|correct|new|existing|registered|unregistered|random|same|different|another|long|short|special|more than|less than|only)\b|^\d+[- ](?:digit|char|letter)|\b(?:characters|digits)\b|^<.+>$/i;
const FIELD_END = /\b(?:field|box|input|textbox|bar|area)$/i;
const INTO = / (?:in ?to|in|inside|under|on|to|for|as) /gi;
const ASSIGN = pattern`^(.+?)(?: (?:as|with|to|of|is|like|such as|=|-|–) |: ?|=)(.+)$`;
const EXAMPLE = /^(.+?) \((?:e\.?g\.?,? ?|for example,? )?(.+)\)(.*)$/i;

function looksLiteral(part: string): boolean {
  return isQuoted(part) || (/^[^\p{Ll}]|^\S*[\d@_./]/u.test(part) && !DESCRIBING.test(part));
}

function namesAField(part: string): boolean {
  return !isQuoted(part) && !/[\d@]/.test(part) && FIELD_NOUNS.has(contentWords(part).at(-1) ?? '');
}

function valueOf(part: string, wording: Wording): TypedValue {
  const [quoted] = quotedParts(part);
  if (quoted !== undefined && part.endsWith(quoted)) return { literal: wording.content(quoted) };
  const given = /^(?:the )?(?:text|value|number|word|string|code|amount) (\S*\d.*)$/i.exec(part)?.[1];
  const described =
    given === undefined &&
    (/^an? /i.test(part) ? part.startsWith('a') : DESCRIBING.test(part) && !/^\p{Lu}\p{Ll}+ \p{Lu}/u.test(part));
  return described ? { described: wording.original(part) } : { literal: wording.original(given ?? part) };
}

function fieldOf(part: string, wording: Wording): Target {
  const name = dropArticle(part).replace(
    /^(?:(?:valid|invalid|wrong|incorrect|correct|existing|registered|unregistered|random|received|same|different|\d+[- ]digits?) )+/i,
    '',
  );
  return { ...parseTarget(name, wording), role: 'field' };
}

/** "mobile number 98765": every place where the name could end, the likeliest first. */
function nameThenValue(text: string): [field: string, value: string][] {
  const words = text.split(' ');
  const cuts = words
    .slice(1)
    .map((_word, at): [string, string] => [words.slice(0, at + 1).join(' '), words.slice(at + 1).join(' ')]);
  const usable = cuts.filter(([field, value]) => dropArticle(`${field} x`) !== 'x' && !namesAField(value));
  const afterNoun = usable.filter(
    ([field, value]) =>
      namesAField(field) && !namesAField(value.split(' ')[0] ?? '') && (looksLiteral(value) || !value.includes(' ')),
  );
  const beforeData = usable.filter(
    ([field, value]) =>
      looksLiteral(value) &&
      !/[\d@]/.test(field.replace(/\d+[- ]digit/, '')) &&
      (/^\p{Ll}/u.test(field) || /^\P{L}|@/u.test(value)),
  );
  return [...new Set([...afterNoun, ...beforeData])];
}

function readOne(text: string, wording: Wording, fieldFirst: boolean): TypingReading[] {
  const reading = (field: string, value: string): TypingReading => ({
    field: fieldOf(field, wording),
    value: valueOf(value, wording),
  });
  const [, what, example, rest] = EXAMPLE.exec(text) ?? [];
  if (what !== undefined && example !== undefined && namesAField(what)) {
    return [
      { field: fieldOf(rest?.replace(INTO, '').trim() || what, wording), value: { literal: wording.content(example) } },
    ];
  }

  const valueFirst = [...text.matchAll(INTO)].reverse().flatMap(({ index, 0: joint }) => {
    const [value, field] = [text.slice(0, index), text.slice(index + joint.length)];
    const weak = /as|to|for|on/i.test(joint) && !/in/i.test(joint) && !FIELD_END.test(field) && !namesAField(field);
    if (weak && !looksLiteral(value)) return [];
    const named = nameThenValue(value).find(([name]) => namesAField(name));
    if (named) return [reading(field, named[1]), reading(...named)];
    return [
      namesAField(value) ? { field: fieldOf(field, wording), value: { described: value } } : reading(field, value),
    ];
  });
  const [, name, assigned] = ASSIGN.exec(text) ?? [];
  const assignable = name !== undefined && assigned !== undefined && !/^https?$|\d$/i.test(name);
  const nameFirst = assignable ? [reading(name, assigned)] : [];
  const nameLeads =
    fieldFirst ||
    (assignable &&
      (namesAField(name) || FIELD_END.test(name)) &&
      !FIELD_END.test(assigned) &&
      !/ in(?:to)? /i.test(name));
  const joined = nameLeads ? [...nameFirst, ...valueFirst] : [...valueFirst, ...nameFirst];
  if (joined.length > 0) return joined;

  if (isQuoted(text)) return [{ value: valueOf(text, wording) }];
  const adjacent = nameThenValue(text).map(([field, value]) => reading(field, value));
  if (adjacent.length > 0)
    return /^(?:the )?(?:text|word|value)\b/i.test(text)
      ? [{ value: valueOf(text.replace(/^(?:the )?\S+ /i, ''), wording) }]
      : adjacent;
  const [, data, label] = pattern`^(${QUOTED}|\S*\d\S*) (.+)$`.exec(text) ?? [];
  if (data !== undefined && label !== undefined && namesAField(label) && !DESCRIBING.test(text))
    return [reading(label, data)];
  if (namesAField(text) || DESCRIBING.test(text))
    return [{ field: fieldOf(text, wording), value: { described: wording.original(text) } }];
  return [{ value: { literal: wording.original(text) } }];
}

function standsAlone(part: string): boolean {
  return (
    quotedParts(part).length > 0 ||
    namesAField(part) ||
    FIELD_END.test(part) ||
    nameThenValue(part).some(([field]) => namesAField(field))
  );
}

/** Reads what follows "enter". Each item of the result is one field, with its possible readings. */
export function parseTyping(text: string, wording: Wording, fieldFirst = false): TypingReading[][] {
  const parts = text.split(/,? and |, /i);
  const several = parts.length > 1 && parts.every(standsAlone);
  return (several ? parts : [text]).map((part) => readOne(part.trim(), wording, fieldFirst));
}
