import type { StepRow } from './draft.ts';
import { type Datum, parseData, printData } from './text/data.ts';

const TYPES =
  /\b(?:(?:re-?)?(?:enter|typ)|input|fill|provid|insert|writ|search|set|past|select|choos|chang|updat|confirm)(?:e|es|s|ed|ing)?\b|\b(?:log|sign)s? ?in (?:with|using|as)\b/i;
/** In "Enter the number and tap Get OTP", no OTP is asked for. */
const TAP = /\b(?:tap|click|press)\b[^,;\n]{0,80}$/i;
const KEY_PRESS = /\b(?:tap|click|press|hit)s?(?: on)?(?: the)? ["'“]?\w+/gi;
const WHOLE_FORM = /\b(?:credentials|form|details|fields|data|information)\b/i;
const NOT_TYPED = /url|link|browser|device/i;
const FILLER = new Set(['valid', 'invalid', 'the', 'a', 'test', 'address', 'number', 'no', 'id']);
const SAME = new Map([
  ['pass', 'password'],
  ['pwd', 'password'],
  ['mail', 'email'],
  ['mobile', 'phone'],
  ['user', 'username'],
]);

export function typesSomething(action: string): boolean {
  return TYPES.test(action.replace(KEY_PRESS, ''));
}

function wordsOf(text: string): string[] {
  const joined = text.toLowerCase().replace(/\b(e|user|first|last|zip)[ _-](?=mail|name|code)/g, '$1');
  return (joined.match(/[\p{L}\d]+/gu) ?? []).map((word) => SAME.get(word) ?? word);
}

function askedBy({ action }: StepRow): Set<string> {
  const untapped = action.replace(TAP, '');
  return new Set(wordsOf((typesSomething(untapped) ? untapped : action).replace(/^(?:the )?user /i, '')));
}

function keyOf({ name = '' }: Datum): string[] {
  const words = wordsOf(name);
  const telling = words.filter((word) => !FILLER.has(word));
  return telling.length > 0 ? telling : words;
}

/** For each item, the steps that name it. */
function homesOf(data: Datum[], typing: StepRow[]): StepRow[][] {
  const asked = new Map(typing.map((step) => [step, askedBy(step)]));
  const names = (step: StepRow, key: string[]): boolean =>
    key.length > 0 && key.every((word) => asked.get(step)?.has(word));
  const keys = data.map(keyOf);
  return keys.map((key) => {
    const naming = typing.filter((step) => names(step, key));
    if (naming.length < 2) return naming;
    // "Enter the confirm password" is for "Confirm password", where there is such an item, and not for "Password".
    const longer = keys.filter((other) => other.length > key.length && key.every((word) => other.includes(word)));
    return naming.filter((step) => !longer.some((other) => names(step, other)));
  });
}

/** Of the steps that have no data, those that a value with no name looks meant for. */
function likelyFor({ name, value }: Datum, free: StepRow[]): StepRow[] {
  const asking = (words: RegExp): StepRow[] => free.filter(({ action }) => words.test(action));
  if (NOT_TYPED.test(name ?? '') || /^https?:/.test(value)) return asking(/\b(?:url|link)\b/i);
  if (name) return free;
  const cues = [value.includes('@') ? asking(/e-?mail/i) : [], asking(/\b(?:invalid|wrong|incorrect)\b/i)];
  return cues.find((steps) => steps.length === 1) ?? free;
}

function withData(text: string, data: Datum[]): string {
  return data.length > 0 ? `${text}\nTest data: ${printData(data)}`.trimStart() : text;
}

/**
 * Hands test data to the steps, in the form that the engines read. A step keeps its own. An item of the case's
 * goes to the one step that asks for it, and any other is `shared`, to close the preconditions.
 */
export function placeData(steps: StepRow[], ofCase: string): { actions: string[]; shared: string } {
  const placed = new Map(steps.map((step) => [step, step.data ? parseData(step.data) : []]));
  const shared: Datum[] = [];
  const data = parseData(ofCase);
  const typing = data.length > 0 ? steps.filter(({ action }) => typesSomething(action)) : [];
  const homes = homesOf(data, typing);
  const taken = new Set(homes.flat());
  const free = typing.filter((step) => !taken.has(step) && placed.get(step)?.length === 0);
  const forms = free.filter(({ action }) => WHOLE_FORM.test(action));
  const homeless = homes.filter((named) => named.length === 0).length;
  data.forEach((datum, at) => {
    const lastLeft = homeless === 1 ? likelyFor(datum, free) : [];
    const fallback = datum.name && forms.length > 0 && !NOT_TYPED.test(datum.name) ? forms : lastLeft;
    const [home, second] = homes[at]?.length ? homes[at] : fallback;
    (home && !second ? placed.get(home) : shared)?.push(datum);
  });
  return { actions: steps.map((step) => withData(step.action, placed.get(step) ?? [])), shared: withData('', shared) };
}
