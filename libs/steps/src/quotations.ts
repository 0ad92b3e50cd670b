export interface Quotation {
  start: number;
  end: number;
  inner: string;
}

/** Each opening mark, with the marks that can close it. */
const CLOSERS = new Map(
  Object.entries({
    '"': '"”',
    '“': '”"',
    '”': '”',
    '„': '“”',
    '‘': "’'",
    "'": "'’",
    '`': '`',
    '«': '»',
    '「': '」',
    '**': '*',
  }),
);
const MARK = /\*\*|["“”„‘’'`«»「」]/g;
const WORD_CHAR = /[\p{L}\p{N}]/u;
const BEFORE_INNER_QUOTE = /[\s([{:,=]/;
/** How many marks on to look for the one that balances quotes within a quotation. */
const MAX_INNER_MARKS = 200;

interface Mark {
  text: string;
  start: number;
  end: number;
  /** A quote opens and closes at the edge of a word, which leaves apostrophes alone. */
  canOpen: boolean;
  canClose: boolean;
  opensInner: boolean;
}

function marksIn(text: string): Mark[] {
  return [...text.matchAll(MARK)].map(({ 0: mark, index: start }) => {
    const end = start + mark.length;
    const [before, after] = [text.charAt(start - 1), text.charAt(end)];
    const corner = mark === '「' || mark === '」';
    return {
      text: mark,
      start,
      end,
      canOpen: corner || !WORD_CHAR.test(before),
      canClose: corner || !WORD_CHAR.test(after),
      opensInner: BEFORE_INNER_QUOTE.test(before) && WORD_CHAR.test(after),
    };
  });
}

/** The mark that balances the opening one, or failing that the first that can close it. */
function closerOf(open: Mark, later: Mark[]): Mark | undefined {
  const closers = CLOSERS.get(open.text) ?? '';
  let depth = 1;
  let first: Mark | undefined;
  for (const [at, mark] of later.entries()) {
    if (mark.text === open.text && mark.opensInner) depth++;
    else if (mark.canClose && closers.includes(mark.text.charAt(0))) {
      // Of two marks in a row, the second can still close: "5"" holds 5".
      const next = later[at + 1];
      if (depth === 1 && next?.start === mark.end && next.text === mark.text && next.canClose) continue;
      first ??= mark;
      if (--depth === 0) return mark;
    }
  }
  return first;
}

/** The quoted parts of a text, in order. */
export function findQuotations(text: string): Quotation[] {
  const marks = marksIn(text);
  const quotations: Quotation[] = [];
  for (const [at, open] of marks.entries()) {
    if (!open.canOpen || !CLOSERS.has(open.text) || open.start < (quotations.at(-1)?.end ?? 0)) continue;
    const close = closerOf(open, marks.slice(at + 1, at + 1 + MAX_INNER_MARKS));
    if (close) quotations.push({ start: open.start, end: close.end, inner: text.slice(open.end, close.start) });
  }
  return quotations;
}
