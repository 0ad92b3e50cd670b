import { contentWords, wordSet } from '@maestrosmith/language';
import { parseTarget, type Target } from './target.ts';
import { dropArticle } from './vocabulary.ts';
import { isQuoted, pattern, QUOTED, quotedParts, type Wording } from './wording.ts';

export type TypedValue = { literal: string } | { described: string };

/** One way to read "enter this there". The registry decides between several. */
export interface TypingReading {
  field?: Target;
  value: TypedValue;
  /** Holds only if the registry has such a field. */
  needsWidget?: boolean;
}

/** What forms ask for. They mark where a field's name ends and its value begins. */
const FIELD_NOUNS =
  wordSet(`name username email password pin otp code number phone amount address city country state zip
  zipcode postcode pincode passcode date birth dob age title description note comment message reason query keyword term
  quantity price id cvv expiry url link text value weight height subject voucher coupon token account card search field
  remark nickname surname feedback bio`);
const JUDGING = 'valid|invalid|wrong|incorrect|correct|existing|registered|unregistered|random';
const VAGUE = 'an?|the|some|any|your|my|their|new|same|different|another|long|short|special|more than|less than|only';
const BY_LENGTH = String.raw`^\d+[- ](?:digit|char|letter)|\b(?:characters|digits)\b`;
const DESCRIBING = pattern`^(?:${JUDGING}|${VAGUE}) |${BY_LENGTH}|^<[\p{L}_ ]+>$`;
const SURELY_DESCRIBING = pattern`^(?:an? )?(?:${JUDGING}) |${BY_LENGTH}`;
const ONLY_JUDGING = pattern`^(?:the |an? )?(?:${JUDGING}|new)$`;
const NO_VALUE =
  /^(?:anything|something|nothing|blank|empty|spaces?|whitespace|letters|numbers|alphabets|text|a value|it)$/;
const SOURCE = 'received|sent|shown|provided|generated|that|which|from|you';
const RULE = String.raw`without|containing|having|exceeding|above|below|over|(?:longer|shorter|greater|less|more|higher|lower) than|in (?:an? |the )?\p{L}+ format|with (?:no|an?|less|more|fewer|only|special|spaces|letters)`;
/** "the OTP received by SMS", "an amount above the limit": a field, then what its value is like. */
const CHARACTERISED = pattern`^(.+?) (?:${SOURCE}|${RULE})\b`;
const AFTERTHOUGHT = pattern`(?: again| correctly| to (?:proceed|continue|log ?in|sign in|verify|confirm|unlock)|(?<=\d) (?:received|sent) .*)$`;
const QUOTE_AND_NOUN = pattern`^(?:the |an? )?${QUOTED} (?:text|value|string|word|keyword|number|code)$`;
const MAX_FIELD_WORDS = 6;
const MAX_JOINTS = 4;
const FIELD_END = /\b(?:field|box|input|textbox|bar|area)$/i;
const INTO = / (?:in ?to|in|inside|under|on|to|for|as) /gi;
const ASSIGN = pattern`^(.+?)(?: (?:as|with|to|of|is|like|saying|such as|=|-|–) |: ?|=)(.+)$`;
const EXAMPLE = /^(.+?) \((?:e\.?g\.?,? ?|for example,? )?(.+)\)(.*)$/i;

function looksLiteral(part: string): boolean {
  return isQuoted(part) || (/^[^\p{Ll}]|^\S*[\d@_./]/u.test(part) && !DESCRIBING.test(part));
}

function namesAField(part: string): boolean {
  return !isQuoted(part) && !/[\d@]/.test(part) && FIELD_NOUNS.has(contentWords(part).at(-1) ?? '');
}

/** Whether a target is a field by its wording alone. */
export function isFieldName(target: Target | undefined): boolean {
  return target !== undefined && (target.noun !== undefined || namesAField(target.label));
}

function valueOf(part: string, wording: Wording): TypedValue {
  const [quoted] = quotedParts(part);
  if (quoted !== undefined && (part.endsWith(quoted) || QUOTE_AND_NOUN.test(part)))
    return { literal: wording.content(quoted) };
  const given = /^(?:the )?(?:text|value|number|word|string|code|amount) (\S*\d.*)$/i.exec(part)?.[1];
  // A capital marks text to type: "My first note", "New York".
  const describing = /^\p{Lu}/u.test(part) ? SURELY_DESCRIBING : DESCRIBING;
  const described = given === undefined && (describing.test(part) || NO_VALUE.test(part));
  return described ? { described: wording.original(part) } : { literal: wording.original(given ?? part) };
}

function fieldOf(part: string, wording: Wording): Target {
  const name = dropArticle(part).replace(
    /^(?:(?:valid|invalid|wrong|incorrect|correct|existing|registered|unregistered|random|received|same|different|\d+[- ]digits?) )+/i,
    '',
  );
  return { ...parseTarget(name, wording), role: 'field' };
}

type Cut = [field: string, value: string];

function cutsOf(text: string): Cut[] {
  const words = text.split(' ');
  return words
    .slice(1, MAX_FIELD_WORDS + 1)
    .map((_word, at): Cut => [words.slice(0, at + 1).join(' '), words.slice(at + 1).join(' ')]);
}

function sharesAWord(a: string, b: string): boolean {
  return contentWords(a).some((word) => contentWords(b).includes(word));
}

/** "mobile number 98765": every place where the name could end, the likeliest first. */
function nameThenValue(text: string): Cut[] {
  const cuts = cutsOf(text);
  const usable = cuts.filter(
    ([field, value]) =>
      dropArticle(`${field} x`) !== 'x' &&
      !(/^no\.? /i.test(value) && namesAField(`${field} no`)) &&
      !(namesAField(value) && (/^\p{Ll}/u.test(value) || /^\p{Lu}/u.test(field))),
  );
  const afterNoun = usable.filter(
    ([field, value]) =>
      namesAField(field) && !namesAField(value.split(' ')[0] ?? '') && (looksLiteral(value) || !value.includes(' ')),
  );
  const beforeData = usable.filter(
    ([field, value]) =>
      looksLiteral(value) &&
      !ONLY_JUDGING.test(field) &&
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

  const characterised = CHARACTERISED.exec(text)?.[1];
  if (
    characterised !== undefined &&
    namesAField(characterised) &&
    !/^\p{Lu}\p{Ll}/u.test(text) &&
    quotedParts(text).length === 0
  ) {
    const place = / in(?:to)? (.+ (?:field|box))$/i.exec(text)?.[1];
    return [{ field: fieldOf(place ?? characterised, wording), value: { described: wording.original(text) } }];
  }

  const valueFirst = [...text.matchAll(INTO)]
    .slice(-MAX_JOINTS)
    .reverse()
    .flatMap(({ index, 0: joint }) => {
      // In "5 in To date" the capital starts the field's name.
      const end = index + (joint === ' in To ' ? ' in '.length : joint.length);
      const [value, field] = [text.slice(0, index), text.slice(end)];
      const weak = /as|to|for|on/i.test(joint) && !/in/i.test(joint) && !FIELD_END.test(field) && !namesAField(field);
      if (weak && !looksLiteral(value)) return [];
      // "email a@b.co in the Email field" names its field twice. "Card payment in Remarks" does not.
      const named = nameThenValue(value).find(
        ([name, rest]) =>
          namesAField(name) &&
          (/^\p{Lu}\p{Ll}/u.test(name)
            ? sharesAWord(name, field) && /^\S*(?:@|\d{3})|^\uE000/.test(rest)
            : looksLiteral(rest) || sharesAWord(name, field)),
      );
      if (named) return [reading(field, named[1].replace(/^as /, '')), reading(...named)];
      const onlyNames = contentWords(value).every(
        (word) => FIELD_NOUNS.has(word) || contentWords(field).includes(word),
      );
      const described = namesAField(value) && (onlyNames || /^\p{Ll}/u.test(value));
      return [described ? { field: fieldOf(field, wording), value: { described: value } } : reading(field, value)];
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
  // "remarks Rent for May": the joining word is part of the value.
  const led = nameThenValue(text).find(([field, value]) => namesAField(field) && looksLiteral(value));
  const leading = led && !/ in(?:to)? | as /i.test(text) && !nameLeads ? [reading(...led)] : [];
  if (joined.length > 0) return [...leading, ...joined, ...unlistedNames(text, wording)];

  if (isQuoted(text)) return [{ value: valueOf(text, wording) }];
  const adjacent = nameThenValue(text).map(([field, value]) => reading(field, value));
  if (adjacent.length > 0)
    return /^(?:the )?(?:text|word|value)\b/i.test(text)
      ? [{ value: valueOf(text.replace(/^(?:the )?\S+ /i, ''), wording) }]
      : [...adjacent, ...unlistedNames(text, wording)];
  const [, data, label] = pattern`^(${QUOTED}|\S*\d\S*) (.+)$`.exec(text) ?? [];
  if (data !== undefined && label !== undefined && namesAField(label) && !DESCRIBING.test(text))
    return [reading(label, data)];
  if (namesAField(text) || DESCRIBING.test(text))
    return [{ field: fieldOf(text, wording), value: { described: wording.original(text) } }];
  return [
    { field: fieldOf(text, wording), value: { described: wording.original(text) }, needsWidget: true },
    ...unlistedNames(text, wording),
    { value: { literal: wording.original(text) } },
  ];
}

/** "tenure twelve": only the registry can tell that the first words name a field. */
function unlistedNames(text: string, wording: Wording): TypingReading[] {
  return cutsOf(text)
    .filter(
      ([field, value]) =>
        !/[\d@\uE000]/.test(field.replace(/ \d$/, '')) && !/^(?:in|into|as|to|for|with|on) /i.test(value),
    )
    .filter(([field]) => !/ (?:in|into|as|to|for|with|on)$/i.test(field))
    .reverse()
    .map(([field, value]) => ({ field: fieldOf(field, wording), value: valueOf(value, wording), needsWidget: true }));
}

function standsAlone(part: string): boolean {
  return (
    quotedParts(part).length > 0 ||
    namesAField(part) ||
    FIELD_END.test(part) ||
    /\S (?:in|into|as) \S|^\p{Ll}[\p{L} ]* \S*[\d@]\S*$|: /u.test(part) ||
    nameThenValue(part).some(([field]) => namesAField(field))
  );
}

/** Reads what follows "enter". Each item of the result is one field, with its possible readings. */
export function parseTyping(text: string, wording: Wording, fieldFirst = false): TypingReading[][] {
  const parts = text.split(/,? (?:and|&) |, /i);
  // Nothing follows an address or a long number within one value.
  const endsInData = /(?:@\S+|\d{4}) and /.test(text) && !/ in(?:to)? /i.test(text);
  const several = parts.length > 1 && (endsInData || parts.every(standsAlone));
  return (several ? parts : [text]).map((part) => readOne(part.trim().replace(AFTERTHOUGHT, ''), wording, fieldFirst));
}
