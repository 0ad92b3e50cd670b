import { htmlToText } from './html.ts';

const NOTHING =
  /^(?:n\/a|n\.a\.?|na|none|nil|null|not applicable|not required|no (?:(?:test )?data|input)(?: needed| required)?|[-–—_/.]+)\.?$/i;
/** A typed backslash and "n", but not the one in `C:\new`. */
const TYPED_BREAK = /(?:\\r)?\\n(?=\s*(?:\d{1,3}[.)-]|[-*•] |\p{Lu}\p{Ll}))/gu;
const NOT_PLAIN = /[^ -~]|[<&\\]/;
const INVISIBLE = /[\x00-\x08\x0e-\x1f\u200b\ufeff]/g;

/** Plain text with no blank line and no space at a line's ends. */
export function cleanText(raw: string): string {
  if (!NOT_PLAIN.test(raw)) return raw.trim();
  return htmlToText(raw.trim())
    .replace(INVISIBLE, '')
    .replace(/[\u00a0\u202f]/g, ' ')
    .replace(TYPED_BREAK, '\n')
    .split(/[\r\n\v\f\u2028\u2029]/)
    .map((line) => line.trim())
    .filter(Boolean)
    .join('\n');
}

/** Empty for "N/A", "-" and the other ways to say that a cell is empty. */
export function meant(text: string): string {
  return NOTHING.test(text) ? '' : text;
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

export function joinLines(...texts: string[]): string {
  return texts.filter(Boolean).join('\n');
}

export function splitTags(text: string): string[] {
  return text.split(/[,;\n]|\s(?=[@#])/).map((tag) => tag.trim().replace(/^[@#]/, ''));
}
