const OPEN = '\uE000';
const CLOSE = '\uE001';

/** Matches one quoted piece in masked text. */
export const QUOTED = `${OPEN}\\d+${CLOSE}`;
const PIECE = new RegExp(`${OPEN}(\\d+)${CLOSE}`, 'g');
const ONE_PIECE = new RegExp(`^${QUOTED}$`);

const PAIRS = ['""', '“”', '„“', '””', '‘’', "''", '``', '«»', '「」'].map(([open, close]) => `${open}([^]*?)${close}`);
// A quote opens and closes at the edge of a word, which leaves apostrophes and inner quotes alone.
const QUOTATION = new RegExp(
  `(?<![^\\s([:=,>])(?:${PAIRS.join('|')}|\\*\\*([^*]+)\\*\\*)(?=$|[\\s)\\]]|[.,;:!?]+(?:$|[\\s)])|,(?=["'“]))|[${OPEN}${CLOSE}]`,
  'g',
);

/** A tester's sentence with each quotation replaced by a token, so that no grammar rule looks inside one. */
export class Wording {
  readonly masked: string;
  private readonly pieces: { whole: string; inner: string }[] = [];

  constructor(text: string) {
    this.masked = text
      .replace(QUOTATION, (whole: string, ...groups: unknown[]) => {
        const inner = groups.slice(0, PAIRS.length + 1).find((group) => typeof group === 'string') ?? whole;
        return `${OPEN}${this.pieces.push({ whole, inner }) - 1}${CLOSE}`;
      })
      .replace(/[^\S\n]+/g, ' ');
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
