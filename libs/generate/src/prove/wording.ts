// Whether the words of a claim are those of a text on the screen.
import type { Screen } from '@maestrosmith/contracts';
import { compareNames, isHedged, isNegation, isSameName, tellsOfFailure, toWords } from '@maestrosmith/language';
import { escapeRegex } from '@maestrosmith/registry';
import { contextPattern, type Element, elementsOf, literalPattern, piecesOf } from '@maestrosmith/screen';
import type { Target } from '@maestrosmith/steps';
import { FIT } from '../ground/names.ts';

/** Emoji and punctuation around a text. A sign, a currency, a decimal point or a cross is part of it. */
const DECORATION = /^(?:(?!\.\d)[^\p{L}\p{N}\p{Sc}\p{Sm}(✗✘❌-])+|[^\p{L}\p{N}\p{Sc}%)✗✘❌]+$/gu;
const MAX_DECORATED_CHARS = 2000;
const MAX_JOINED_LINES = 8;
const PLACEHOLDER = /<[\p{L} _-]+>/u;
const ANY_NUMBER = '<number>';

/** A number as a screen shows one, with its sign, currency or percent. */
export function isAmount(text: string): boolean {
  return /^[\p{Sc}+-]{0,2}\d[\d.,]*%?$/u.test(text);
}

/** A text as a tester would copy it. */
export function plainText(text: string): string {
  const spaced = text.toLowerCase().replace(/[‘’]/g, "'").replace(/[–—−]/g, '-').replace(/\s+/g, ' ').trim();
  return (spaced.length > MAX_DECORATED_CHARS ? spaced : spaced.replace(DECORATION, '')) || spaced;
}

/** What two texts share that differ only in their numbers. */
export function formOf(text: string): string {
  return text.replace(/\d+/g, '0');
}

/** Markup is no placeholder, and nor is one that would leave nothing to check. */
function hasPlaceholder(text: string): boolean {
  const rest = text.split(PLACEHOLDER).join('');
  return (
    PLACEHOLDER.test(text) &&
    !text.includes('</') &&
    (/\p{L}/u.test(rest) || (text.includes(ANY_NUMBER) && /\S/.test(rest)))
  );
}

/** The text of a case. A `<placeholder>` in it stands for anything, and `<number>` for digits. */
export function casePattern(text: string): string {
  const parts = hasPlaceholder(text) ? text.split(new RegExp(`(${PLACEHOLDER.source})`, 'u')) : [text];
  const patterns = parts.map((part, at) => (at % 2 === 0 ? escapeRegex(part) : part === ANY_NUMBER ? '\\d+' : '.+'));
  return patterns.join('').replaceAll('\n', '\\n');
}

/** A text that the screen does not show, so that it matches however the mended app sets it: in a card, with an emoji. */
export function tolerantPattern(text: string): string {
  const core = text.replace(/[.!]$/, '') || text;
  // Around a number, or a word of another script, `\W` would take in a sign or more words.
  const around = /^[a-z].*[a-z]$/is.test(core) ? '\\W*' : '';
  const words = casePattern(around ? core : text)
    .replace(/['’]/g, "['’]")
    .replace(/[-–]/g, '[-–]');
  return `(.*(\\n|: ))?${around}${words}${around}(\\n.*)?`;
}

/** A line of an element that has the words. */
export interface Sighting {
  element: Element;
  line: number;
  /** More than 1 where the words run over several lines. */
  lineCount: number;
  /** For those lines. */
  pattern: string;
  fit: number;
}

export function isSameText(said: string, shown: string): boolean {
  const hasItsSigns = (said.match(/\p{S}/gu) ?? []).every((sign) => shown.includes(sign));
  if (!hasPlaceholder(said)) return hasItsSigns && plainText(said) === plainText(shown);
  const [start = '', ...others] = said.toLowerCase().split(PLACEHOLDER);
  const text = shown.trim().toLowerCase();
  let at = text.startsWith(start) ? start.length : -1;
  for (const part of others)
    at = at < 0 || !text.includes(part, at + 1) ? -1 : text.indexOf(part, at + 1) + part.length;
  return at >= 0 && text.endsWith(others.at(-1) ?? '');
}

/** A quotation may be the first sentence of a text. A "No data found" message may be "No data found for this date". */
function opens(said: string, shown: string, quoted?: boolean): boolean {
  const start = plainText(said);
  const text = plainText(shown);
  const goesOn = quoted ? /^[.,!] / : /^(?:[.,!]| (?:for|to)) /;
  const isSameTone = tellsOfFailure(said) === tellsOfFailure(shown);
  return (
    text.startsWith(start) &&
    goesOn.test(text.slice(start.length)) &&
    isSameTone &&
    compareNames(said, shown).relation === 'narrower'
  );
}

/** The words stand in a longer line, apart from the rest or as a phrase of it, and the rest does not turn them. */
function sightInside({ name = '', quoted, kind, inferred }: Target, line: string): string | undefined {
  const said = plainText(name);
  const isPhrase = toWords(said).length > 2 || (/\d/.test(said) && !/^\d+$/.test(said));
  const mayBeInSentence =
    ((quoted || inferred) && isPhrase) ||
    ((quoted || inferred) && kind === 'message') ||
    (kind === 'title' && inferred);
  const edge = '[\\p{L}\\p{N}]|[.,/:-]\\d';
  const inSentence = new RegExp(`(?<!${edge}|[\\d][.,/:]|[−–-])${escapeRegex(said)}(?!${edge})`, 'iu');
  const at = mayBeInSentence && line.length <= MAX_DECORATED_CHARS ? line.search(inSentence) : -1;
  const found =
    piecesOf(line).find(({ text }) => isSameText(name, text)) ??
    (at < 0
      ? undefined
      : { lead: line.slice(0, at), text: line.slice(at, at + said.length), tail: line.slice(at + said.length) });
  if (!found) return undefined;
  const { lead, text, tail } = found;
  const isOwnSentence =
    (/(?:^|[.?!•·|]\s*)$/.test(lead) && /^(?:$|\s*[•·|])/.test(tail)) || (/[.?!]$/.test(text) && lead === '');
  const isTurned =
    toWords(`${lead} ${tail}`).some(isNegation) || isHedged(lead) || tellsOfFailure(line) !== tellsOfFailure(name);
  return isTurned && !isOwnSentence ? undefined : contextPattern(lead) + literalPattern(text) + contextPattern(tail);
}

function sight(target: Target, line: string): Pick<Sighting, 'fit' | 'pattern'> | undefined {
  const { name = '', quoted, kind } = target;
  if (isSameText(name, line))
    return { fit: FIT.identical, pattern: hasPlaceholder(name) ? casePattern(name) : literalPattern(line) };
  const afterCaption =
    line.includes(': ') &&
    !toWords(line.slice(0, line.lastIndexOf(': '))).some(isNegation) &&
    isSameText(name, line.slice(line.lastIndexOf(': ') + 2));
  const { relation } = compareNames(name, line);
  if (afterCaption || (!quoted && relation === 'respelt' && !/[✗✘❌]/u.test(line) && /\p{L}/u.test(name)))
    return { fit: FIT.respelt, pattern: literalPattern(line) };
  const mayBeStart = kind === 'message' || quoted;
  if (mayBeStart && opens(name, line, quoted)) {
    // Numbers in the rest, such as a date, may differ on the next run.
    const pattern = literalPattern(line).replace(/(?<=\D)\d+/g, (digits) => (name.includes(digits) ? digits : '\\d+'));
    return { fit: FIT.part, pattern };
  }
  const pattern = sightInside(target, line);
  return pattern === undefined ? undefined : { fit: FIT.line, pattern };
}

function overSeveralLines(element: Element, said: string): Sighting[] {
  const { lines } = element;
  for (let line = 0; line < lines.length; line++)
    for (let lineCount = 2; lineCount <= MAX_JOINED_LINES && line + lineCount <= lines.length; lineCount++) {
      const run = lines.slice(line, line + lineCount);
      if (isSameText(said, run.join(' ')))
        return [{ element, line, lineCount, pattern: literalPattern(run.join('\n')), fit: FIT.identical }];
    }
  return [];
}

/** Where a target's words show, apart from what fields hold. */
export function sightingsOf(screen: Screen, target: Target): Sighting[] {
  return elementsOf(screen).flatMap((element): Sighting[] => {
    const { lines } = element;
    const own = lines.flatMap((text, line) => {
      const seen = sight(target, text);
      return seen ? { ...seen, element, line, lineCount: 1 } : [];
    });
    return own.length > 0 ? own : overSeveralLines(element, target.name ?? '');
  });
}

/** Whether the words stand anywhere on the screen: inside a longer text, over several, or spelt a little otherwise. */
export function isNearlyShown(elements: Element[], text: string): boolean {
  const lines = elements.flatMap(({ lines: own }) => own);
  const words = toWords(text).join(' ');
  return (
    (words !== '' && ` ${toWords(lines.join(' ')).join(' ')} `.includes(` ${words} `)) ||
    lines.some((line) => isSameName(compareNames(text, line).relation))
  );
}
