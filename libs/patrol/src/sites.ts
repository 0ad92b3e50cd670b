import type { Node, Parser } from 'web-tree-sitter';

export type NameKind = 'key' | 'text';

/** The literal by which a finder, or a widget, names a key or a text. It is all that a heal can change. */
export interface Site {
  kind: NameKind;
  value: string;
  /**
   * `action`: it is tapped or typed into. `absence`: it is expected to be gone. Any other use may be an expectation.
   */
  use: 'action' | 'absence' | 'other';
  line: number;
  start: number;
  end: number;
}

export interface Token {
  text: string;
  type: string;
  start: number;
  end: number;
  line: number;
}

const WHOLE = new Set(['string_literal', 'symbol_literal']);
const KEY_CALLS = /(?:^| )(?:Key|ValueKey(?: < String >)?|bySemanticsIdentifier) \($/;
const TEXT_CALLS =
  /(?:^| )(?:(?:\$|Text|containing|find \. (?:text|byTooltip|bySemanticsLabel)) \(|widgetWithText \( \w+ ,)$/;
export const ACTS = /^(?:tap|longPress|enterText)$/;
export const JUDGES = /^(?:expect\w*|assert|verify\w*|check\w*|if|while|waitUntil\w+|\?)$/;
const ESCAPES: Record<string, string | undefined> = { n: '\n', r: '\r', t: '\t' };

function tokensOf(node: Node): Token[] {
  if (node.type.endsWith('comment')) return [];
  if (node.childCount > 0 && !WHOLE.has(node.type)) return node.children.flatMap(tokensOf);
  const { text, type, startIndex: start, endIndex: end, startPosition } = node;
  return [{ text, type, start, end, line: startPosition.row + 1 }];
}

/** Nothing for a string that is computed or in several parts. */
export function valueOf({ type, text }: Token): string | undefined {
  if (type === 'symbol_literal') return text.slice(1);
  if (type !== 'string_literal') return undefined;
  if (/^r(?:'[^']*'|"[^"]*")$/.test(text)) return text.slice(2, -1);
  if (!/^(?:'(?:[^'\\$]|\\[^ux])*'|"(?:[^"\\$]|\\[^ux])*")$/.test(text)) return undefined;
  return text.slice(1, -1).replace(/\\(.)/g, (_all, char: string) => ESCAPES[char] ?? char);
}

export function endsStatement(word: string): boolean {
  return word === ';' || word === '{' || word === '}';
}

function useOf(words: string[], at: number): Site['use'] {
  const before = words.slice(0, at);
  const after = words.slice(at);
  const length = after.findIndex(endsStatement);
  const statement = words.slice(before.findLastIndex(endsStatement) + 1, length < 0 ? undefined : at + length);
  if (statement.includes('findsNothing')) return 'absence';
  return statement.some((word) => ACTS.test(word)) && !statement.some((word) => JUDGES.test(word)) ? 'action' : 'other';
}

export async function tokenReader(): Promise<(source: string) => Token[]> {
  const parser: Parser = await (await import('@maestrosmith/dart')).dartParser();
  return (source) => {
    const tree = parser.parse(source);
    const tokens = tree ? tokensOf(tree.rootNode) : [];
    tree?.delete();
    return tokens;
  };
}

export async function siteReader(): Promise<(source: string) => Site[]> {
  const tokensIn = await tokenReader();
  return (source) => sitesAmong(tokensIn(source));
}

export function sitesAmong(tokens: Token[]): Site[] {
  const words = tokens.map(({ text, type }) => (WHOLE.has(type) ? '""' : text));
  return tokens.flatMap((token, at): Site[] => {
    const value = valueOf(token);
    if (value === undefined) return [];
    const call = words.slice(Math.max(0, at - 5), at).join(' ');
    const isWholeArgument = words[at + 1] === ')' || words[at + 1] === ',';
    const isSymbol = token.type === 'symbol_literal';
    if (!isSymbol && !(isWholeArgument && (KEY_CALLS.test(call) || TEXT_CALLS.test(call)))) return [];
    const kind = isSymbol || KEY_CALLS.test(call) ? 'key' : 'text';
    return [{ kind, value, use: useOf(words, at), line: token.line, start: token.start, end: token.end }];
  });
}

/** Code writes the literal, so no value can become anything but a value. */
export function literalFor(old: string, value: string): string {
  const quote = old.endsWith('"') ? '"' : "'";
  const escaped = value
    .replace(/[\\$]/g, '\\$&')
    .replaceAll(quote, `\\${quote}`)
    .replaceAll('\n', '\\n')
    .replaceAll('\r', '\\r');
  if (!old.startsWith('#')) return `${quote}${escaped}${quote}`;
  return /^[A-Za-z]\w*$/.test(value) ? `#${value}` : `const Key('${escaped}')`;
}
