import { findQuotations } from '@maestrosmith/steps';

const OPEN = '\uE000';
const CLOSE = '\uE001';

/** Matches one quoted piece in masked text. */
export const QUOTED = `${OPEN}\\d+${CLOSE}`;
const PIECE = new RegExp(`${OPEN}(\\d+)${CLOSE}`, 'g');
const ONE_PIECE = new RegExp(`^${QUOTED}$`);

const RESERVED = new RegExp(`[${OPEN}${CLOSE}]`, 'g');

/** No grammar rule reads a longer clause, which keeps their time bounded. A quotation counts as a few characters. */
export const MAX_CLAUSE_CHARS = 300;

/** A tester's sentence with each quotation replaced by a token, so that no grammar rule looks inside one. */
export class Wording {
  readonly masked: string;
  private readonly pieces: { whole: string; inner: string }[] = [];

  constructor(text: string) {
    const plain = (part: string): string => part.replace(RESERVED, (char) => this.token(char, char));
    let masked = '';
    let from = 0;
    for (const { start, end, inner } of findQuotations(text)) {
      masked += plain(text.slice(from, start)) + this.token(text.slice(start, end), inner);
      from = end;
    }
    this.masked = (masked + plain(text.slice(from))).replace(/[^\S\n]+/g, ' ').replace(/ ?\n\s*/g, '\n');
  }

  /** Treats a part of the masked text as if the tester had quoted it. */
  quote(part: string): string {
    return this.token(this.original(part), this.original(part));
  }

  private token(whole: string, inner: string): string {
    return `${OPEN}${this.pieces.push({ whole, inner }) - 1}${CLOSE}`;
  }

  /** A part of the masked text as the tester wrote it. */
  original(part: string): string {
    return part.replace(PIECE, (_token, at: string) => this.pieces[Number(at)]?.whole ?? '');
  }

  /** What a part says: the inside of a quotation, or else the part as written. */
  content(part: string): string {
    return isQuoted(part) ? (this.pieces[Number(part.slice(1, -1))]?.inner ?? '') : this.original(part);
  }
}

export function isQuoted(part: string): boolean {
  return ONE_PIECE.test(part);
}

export function quotedParts(text: string): string[] {
  return text.match(PIECE) ?? [];
}

/** A case-insensitive pattern from a template, in which sub-patterns can be named and reused. */
export function pattern(template: TemplateStringsArray, ...parts: string[]): RegExp {
  return new RegExp(String.raw(template, ...parts), 'iu');
}

/** The groups of a match, with '' for one that took no part. */
export function groupsOf(form: RegExp, text: string): string[] | undefined {
  return form
    .exec(text)
    ?.slice(1)
    .map((group) => group ?? '');
}
