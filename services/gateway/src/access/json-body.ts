import { MaestroSmithError, parseJson } from '@maestrosmith/contracts';

const MAX_DEPTH = 100;
const MAX_ENTRIES = 100_000;

/** The place of the quote that ends the string which opens at `start`. */
function endOfString(text: string, start: number): number {
  for (let at = text.indexOf('"', start + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let before = at - 1;
    while (text[before] === '\\') before--;
    if ((at - before) % 2 === 1) return at;
  }
  return text.length;
}

/**
 * Refuses JSON that is small but dear: deep nesting overflows the stack of whatever walks it, and a schema reports on
 * every entry of a list before it says that the list is too long. It looks at the text, so nothing is built first.
 */
export function checkShape(text: string, maxEntries = MAX_ENTRIES): void {
  const outer: number[] = [];
  let entries = 1;
  for (let at = 0; at < text.length; at++) {
    const char = text[at];
    if (char === '"') at = endOfString(text, at);
    else if (char === ']' || char === '}') entries = outer.pop() ?? 1;
    else if (char === '[' || char === '{') {
      if (outer.push(entries) > MAX_DEPTH) {
        const message = `The request body is nested too deeply: over ${MAX_DEPTH} levels. Check what made it.`;
        throw new MaestroSmithError('VALIDATION_ERROR', message, []);
      }
      entries = 1;
    } else if (char === ',' && ++entries > maxEntries) {
      const message = `A list or an object in the request body has over ${maxEntries} entries. Send less at a time.`;
      throw new MaestroSmithError('PAYLOAD_TOO_LARGE', message);
    }
  }
}

/** `maxEntries` is how long a list or an object may be, where the usual is too few. */
export function parseBody(text: string, maxEntries?: number): unknown {
  if (text === '') return undefined;
  checkShape(text, maxEntries);
  return parseJson(text, 'The request body');
}
