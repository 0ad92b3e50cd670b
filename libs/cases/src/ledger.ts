import { meant } from './text/cell.ts';
import { withoutMarker } from './text/list.ts';
import { isOfRun, meaningOf } from './vocabulary.ts';

/** A row or a line of the file, as it was written. */
export interface Passage {
  /** The sheet, where there is one. */
  scope?: string;
  /** Such as "row 7". */
  at: string;
  texts: string[];
  /** For each text, the header or label that it stands under. */
  captions?: string[];
  /** Its captions are a table's headers, or the keys of JSON. */
  fields?: boolean;
  /** It may belong to the case below it, as a heading or a shared precondition does. */
  leads?: boolean;
}

/** A text that no case holds. */
export interface Loss {
  passage: Passage;
  text: string;
  caption: string;
  /** Most of its column is lost too. */
  wholeField: boolean;
}

const WORD = /[\p{L}\p{N}]+/gu;
/** A typed line break, and a picture in a test manager's rich text. */
const MARKUP = /\\[rn]|!\[[^[\]\n]*\]\([^()\s]*\)|```\w*/g;
/** What the reader takes for syntax within a text: "Step 2", "(Verify ER-1)", "Given", "(left blank)". */
const SYNTAX =
  /\b(?:step|passo|paso|schritt) ?#?\d+|шаг ?\d+|\((?:\w+ )?ER[ -]?\d+\)|\b(?:expected(?: results?| outcome)?|ER|(?:test |input )?data|(?:test )?steps) ?:|^\W*(?:given|when|then|and|but)\b|(?:left |leave )?\b(?:blank|empty)(?: string| field)?\W*(?:$|[,;])/gi;
const SMALL_NUMBER = /^\d{1,3}$/;
const LABEL = /^([^:：]{1,60})[:：](?!\/\/)(.*)$/;

function wordsOf(text: string): string[] {
  return text.replace(MARKUP, ' ').toLowerCase().match(WORD) ?? [];
}

/** What a line says, apart from its list marker and a label that the reader knows. */
function contentOf(line: string): string {
  const text = withoutMarker(line);
  const [, label = '', value = ''] = LABEL.exec(text) ?? [];
  if (isOfRun(label)) return '';
  return meant((meaningOf(label) ? value : text).trim()).replace(SYNTAX, ' ');
}

function isHeld(text: string, inField: boolean, holds: (word: string) => boolean): boolean {
  const words = wordsOf(text);
  if (words.every(holds)) return true;
  // Elsewhere, a small number counts a list.
  if (inField && words.every((word) => SMALL_NUMBER.test(word))) return false;
  if (!inField && meaningOf(text) && !/[\d(/&\n]/.test(text.replace(/\([^()]*\)\W*$/, ''))) return true;
  return text
    .split('\n')
    .every((line) => wordsOf(contentOf(line)).every((word) => holds(word) || SMALL_NUMBER.test(word)));
}

export function placeOfPassage({ scope, at }: Passage): string {
  return scope ? `${scope}, ${at}` : at;
}

/**
 * Holds the file's text against what came of it. It knows no layout: a passage belongs to the case that starts at or
 * above it, and each of its words must be in that case. So a reader that drops text cannot hide it.
 */
export class Ledger {
  private readonly passages: Passage[] = [];
  private readonly accounts = new Map<string, string[]>();

  /** Passages come in the file's order. */
  enter(passage: Passage): void {
    this.passages.push(passage);
  }

  /** Says what came of the case that starts at `place`: its texts, or those that a warning there stands for. */
  account(place: string, texts: string[]): void {
    const held = this.accounts.get(place) ?? [];
    for (const text of texts) held.push(text);
    this.accounts.set(place, held);
  }

  losses(): Loss[] {
    const starts = [...new Set(this.passages.map(placeOfPassage))].filter((place) => this.accounts.has(place));
    const wordsAt = (place = ''): Set<string> => new Set(this.accounts.get(place)?.flatMap(wordsOf));
    const lost: Omit<Loss, 'wholeField'>[] = [];
    const balances = new Map<string, number>();
    const ofRun = new Map<string, boolean>();
    let own = new Set<string>();
    let below = wordsAt(starts[0]);
    let next = 0;
    for (const passage of this.passages) {
      if (placeOfPassage(passage) === starts[next]) {
        own = below;
        below = wordsAt(starts[++next]);
      }
      const holds = (word: string): boolean => own.has(word) || (passage.leads === true && below.has(word));
      passage.texts.forEach((text, column) => {
        const caption = passage.captions?.[column] ?? '';
        if (!ofRun.has(caption)) ofRun.set(caption, isOfRun(caption));
        if (meant(text) === '' || ofRun.get(caption)) return;
        const held = isHeld(text, passage.fields === true && caption !== '', holds);
        if (!held) lost.push({ passage, text, caption });
        const field = `${passage.scope}\n${caption}`;
        if (passage.fields) balances.set(field, (balances.get(field) ?? 0) + (held ? 1 : -1));
      });
    }
    return lost.map((loss) => ({
      ...loss,
      wholeField:
        loss.passage.fields === true &&
        loss.caption !== '' &&
        (balances.get(`${loss.passage.scope}\n${loss.caption}`) ?? 0) < 0,
    }));
  }
}
