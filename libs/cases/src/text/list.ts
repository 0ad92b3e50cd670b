export interface Item {
  number?: number;
  text: string;
}

/** "2.5 kg", "3-4 items" and "10:30" open no item. */
const NUMBERED =
  /^(?:(?:step|passo|paso|schritt|шаг) ?#?(\d{1,3})\b ?[.):–-]*|[([#]?(\d{1,3}) ?(?:[)\]>]\.?|[.:、–-](?!\d)[-)]?|\t))\s*/iu;
const BULLET =
  /^(?:[-*+–>] +|[•●▪◦·➢✓] *|->\s*|-(?=\p{L})|\*(?=\p{L}[^*]*$)|(?:[a-z]|[ivx]{2,4})[.)] +|\d{1,2}(?:\.\d{1,2})+\.? +(?=\p{Lu}))/u;
const INLINE =
  /(?<=[\s;,]|[\p{L}"')]\.)(?:[Ss]tep ?(\d{1,3}) ?[.):-]|\(?(\d{1,3})(?:\)|\.(?!\d)|[-:](?=\s?\p{L})))\s*(?=[^\s\d])/gu;
const BARE_NUMBER = /^(\d{1,3}) +(?=\p{Lu}|\p{L}+ )/u;
const QUOTED = /"[^"\n]*"|“[^”\n]{0,200}”/g;

function numbered(line: string): Item | undefined {
  const found = NUMBERED.exec(line);
  return found ? { number: Number(found[1] ?? found[2]), text: line.slice(found[0].length) } : undefined;
}

/** Splits "1. Sign in; 2. Enter 2.5" where the numbers count on. `below` is the number that opens the next line. */
function splitInline({ number = 0, text }: Item, below: number): Item[] {
  const items: Item[] = [];
  let [from, current] = [0, number];
  for (const found of text.replace(QUOTED, (quoted) => '"'.repeat(quoted.length)).matchAll(INLINE)) {
    const next = Number(found[1] ?? found[2]);
    const before = text.slice(Math.max(from, found.index - 12), found.index);
    const skipsOne = next === current + 2 && /(?:[;.] | {2})$/.test(before);
    const countsOn =
      (next === current + 1 || skipsOne) && next < below && !/\b(?:to|of|as|is|step|than) $/i.test(before);
    // Excel's wrapping is often forced with spaces, and there a slip in the count is still a new item.
    if (!countsOn && !before.endsWith('    ')) continue;
    items.push({
      number: current,
      text: text
        .slice(from, found.index)
        .trimEnd()
        .replace(/[;,]$|(?:->|[→|])$/, '')
        .trimEnd(),
    });
    [from, current] = [found.index + found[0].length, next];
  }
  return [...items, { number: current, text: text.slice(from) }];
}

function numberedItems(lines: string[], marks: (Item | undefined)[]): Item[] {
  const items: Item[] = [];
  const numbers = marks.flatMap((mark) => mark?.number ?? []);
  let seen = 0;
  lines.forEach((line, at) => {
    const mark = marks[at];
    const last = items.at(-1);
    if (mark) {
      const below = numbers[++seen] ?? (numbers.length === 1 ? Infinity : 0);
      items.push(...splitInline(mark, below));
    } else if (last?.number === undefined) items.push({ text: line.replace(BULLET, '') });
    else last.text += (last.text && '\n') + line;
  });
  return items;
}

/** A line that was only wrapped, or that holds the value for the line above. */
function continues(above: string, line: string): boolean {
  return (
    /[:,]$/.test(above.slice(-1)) ||
    /^https?:/.test(line) ||
    (/^\p{Lu}/u.test(above) && /^(?:in|on|at|to|of|with|from|for|that|the|which) /.test(line)) ||
    (/^\p{Ll}/u.test(line) && / (?:to|the|and|on|in|of|a|with)$/.test(above.slice(-6)))
  );
}

/** The items of a clean text. Lines with no number or bullet are items too, unless `plainLines` is off. */
export function splitList(text: string, plainLines = true): Item[] {
  if (text === '') return [];
  const lines = text.split('\n');
  const marks = lines.map(numbered);
  if (marks.some(Boolean)) return numberedItems(lines, marks);
  if (!plainLines && !BULLET.test(text)) return [{ text }];
  const bulleted = BULLET.test(text);
  const items: Item[] = [];
  for (const line of lines) {
    const last = items.at(-1);
    if (last && (bulleted ? !BULLET.test(line) : continues(last.text, line))) last.text += `\n${line}`;
    else items.push({ text: line.replace(BULLET, '') });
  }
  return items;
}

export function withoutMarker(line: string): string {
  return numbered(line)?.text ?? line.replace(BULLET, '');
}

/** The number that opens a text, with or without a mark after it. */
export function openingNumber(text: string): number | undefined {
  return numbered(text)?.number ?? (Number(BARE_NUMBER.exec(text)?.[1]) || undefined);
}

/** Makes "1 Tap Fern" an item, where the lines count on from 1. */
export function withMarkedNumbers(texts: string[]): string[] {
  const counted = texts.flatMap((text) => text.split('\n')).flatMap((line) => BARE_NUMBER.exec(line)?.[1] ?? []);
  const isLone = counted.length === 1 && /^1 +\p{Lu}\p{Ll}/u.test(texts.find(Boolean) ?? '');
  if ((counted.length < 2 && !isLone) || counted.some((number, at) => Number(number) !== at + 1)) return texts;
  return texts.map((text) => text.replace(new RegExp(BARE_NUMBER, 'gmu'), '$1. '));
}

/** Whether the text is a list of its own, counted from 1. */
export function isWholeList(text: string): boolean {
  const items = splitList(text, false);
  return items[0]?.number === 1 && items.length > 1;
}
