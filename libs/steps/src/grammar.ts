import type { Token } from './tokens.ts';

/** Every meaning of exactly these tokens. A parser cannot skip one, which is how every word is accounted for. */
export type Parser<Meaning> = (tokens: Token[]) => Meaning[];

type Meanings<Slots> = Slots extends [infer First, ...infer Rest]
  ? First extends Parser<infer Meaning>
    ? [Meaning, ...Meanings<Rest>]
    : Meanings<Rest>
  : [];

/** The runs of words of which one has to stand at a place. An empty run makes the place optional. */
type Choice = string[][];
type Item = Choice | Parser<unknown>;

function choicesIn(notation: string): Choice[] {
  return (notation.match(/\([^)]*\)|\[[^\]]*\]|\S+/g) ?? []).map((group) => {
    const runs = group.replace(/^[([]|[)\]]$/g, '').split('|');
    const choice = runs.map((run) => run.trim().split(/\s+/));
    return group.startsWith('[') ? [...choice, []] : choice;
  });
}

function isWord(token: Token | undefined, word: string): boolean {
  return token?.word === word || (word.endsWith('~') && `${token?.base}~` === word);
}

/** Each way to lay the items over the tokens, as the tokens that each slot gets. */
function layouts(items: Item[], tokens: Token[], next = 0, at = 0): Token[][][] {
  const item = items[next];
  if (!item) return at === tokens.length ? [[]] : [];
  const found: Token[][][] = [];
  if (typeof item !== 'function') {
    for (const run of item)
      if (run.every((word, offset) => isWord(tokens[at + offset], word)))
        found.push(...layouts(items, tokens, next + 1, at + run.length));
    return found;
  }
  for (let end = next === items.length - 1 ? Math.max(tokens.length, at + 1) : at + 1; end <= tokens.length; end++)
    for (const later of layouts(items, tokens, next + 1, end)) found.push([tokens.slice(at, end), ...later]);
  return found;
}

function combinations(slots: Parser<unknown>[], spans: Token[][]): unknown[][] {
  let rows: unknown[][] = [[]];
  for (const [at, slot] of slots.entries()) {
    const meanings = slot(spans[at] ?? []);
    if (meanings.length === 0) return [];
    rows = rows.flatMap((row) => meanings.map((meaning) => [...row, meaning]));
  }
  return rows;
}

/**
 * A rule of the grammar: `(a|b c)` is one of those runs of words, `[a|b]` one or none, and `tap~` any form of the word.
 * A string in `${}` is more notation. A parser in `${}` is a slot, whose meaning goes to `build`.
 */
export function rule<Slots extends (string | Parser<unknown>)[]>(parts: TemplateStringsArray, ...given: Slots) {
  const items: Item[] = [];
  let notation = '';
  for (const [at, part] of parts.entries()) {
    const slot = given[at];
    notation += typeof slot === 'string' ? part + slot : part;
    if (typeof slot === 'string') continue;
    items.push(...choicesIn(notation), ...(slot ? [slot] : []));
    notation = '';
  }
  const slots = items.filter((item) => typeof item === 'function');
  return <const Meaning>(build: (...meanings: Meanings<Slots>) => Meaning | undefined): Parser<Meaning> =>
    (tokens) =>
      layouts(items, tokens)
        .flatMap((spans) => combinations(slots, spans))
        .map((meanings) => build(...(meanings as Meanings<Slots>)))
        .filter((meaning) => meaning !== undefined);
}

/** The meanings of all the rules, in their order. They are kept, as many rules ask about the same tokens. */
export function anyOf<Meaning>(...parsers: Parser<Meaning>[]): Parser<Meaning> {
  const known = new WeakMap<Token, Map<string, Meaning[]>>();
  return (tokens) => {
    const [first] = tokens;
    if (!first) return [];
    const spans = known.get(first) ?? new Map<string, Meaning[]>();
    known.set(first, spans);
    const key = tokens.map(({ start }) => start).join();
    const meanings = spans.get(key) ?? parsers.flatMap((parser) => parser(tokens));
    spans.set(key, meanings);
    return meanings;
  };
}

/** Keywords with their meanings: `keywords({ 'turn on|enable': true })`. */
export function keywords<const Meaning>(table: Record<string, Meaning>): Parser<Meaning> {
  const rules = Object.entries(table).map(([runs, meaning]) => rule`(${runs})`(() => meaning));
  return (tokens) => rules.flatMap((parser) => parser(tokens));
}

/** One token, if `read` makes something of it. */
export function single<Meaning>(read: (token: Token) => Meaning | undefined): Parser<Meaning> {
  return ([token, ...others]) => {
    const meaning = token && others.length === 0 ? read(token) : undefined;
    return meaning === undefined ? [] : [meaning];
  };
}
