import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked';
import { labelIn } from '../labels.ts';
import { MAX_COLUMNS } from '../limits.ts';
import type { Row } from '../table/sheet.ts';
import { cleanText } from '../text/cell.ts';

export type Block = { line: number } & (
  | { kind: 'heading'; text: string; depth: number }
  /** One line. `marker` is its list's, and `bold` says that all of it is. */
  | {
      kind: 'text';
      text: string;
      marker?: string;
      nesting: number;
      bold: boolean;
      boldStart: boolean;
      opensParagraph: boolean;
    }
  | { kind: 'code'; text: string }
  | { kind: 'table'; rows: Row[] }
);

/** That of a line which stands for a heading, and is below every real one. */
export const BOLD_DEPTH = 7;

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', nbsp: ' ', '#39': "'", '#x20': ' ' };

/** Marked takes quadratic time over a long line that is full of marks. */
const LONGEST_MARKED = 2000;

function inlineOf(text: string): Token[] {
  const marked = text.length <= LONGEST_MARKED && /[*_`~<[\\]/.test(text);
  return marked ? Lexer.lexInline(text) : [{ type: 'text', raw: text, text }];
}

function plain(tokens: Token[]): string {
  return (tokens as MarkedToken[])
    .map((token) => {
      if (token.type === 'image' || token.type === 'checkbox') return '';
      if (token.type === 'br') return '\n';
      // Code marks a label or a value, as quotes do.
      if (token.type === 'codespan') return token.text.includes('"') ? token.text : `"${token.text}"`;
      if (token.type === 'html')
        return /^<br/i.test(token.raw)
          ? '\n'
          : /^<(?:!--|\/?(?:img|a|b|i|u|p|kbd|span|strong|em|details|summary|sub|sup)\b)/i.test(token.raw)
            ? ''
            : token.raw;
      if ('tokens' in token && token.tokens) return plain(token.tokens);
      return 'text' in token ? token.text.replace(/&(#?\w{2,4});/g, (all, name: string) => ENTITIES[name] ?? all) : '';
    })
    .join('');
}

/** The lexer drops the cells that a row has past its header's. */
function surplusCells(line: string, width: number): string[] {
  const cells = line
    .trim()
    .replace(/^\|/, '')
    .split(/(?<!\\)\|/);
  return cells.slice(width, MAX_COLUMNS).filter((cell) => cell.trim());
}

function tableRows({ header, rows, raw }: Tokens.Table, line: number): Row[] {
  const lines = raw.split('\n');
  return [header, ...rows].map((cells, at) => {
    const below = at && at + 1;
    const texts = [...cells.map(({ text }) => text), ...surplusCells(lines[below] ?? '', header.length)];
    return { number: line + below, cells: texts.map((text) => cleanText(plain(inlineOf(text)))) };
  });
}

function isBareLabel(block: Block | undefined): block is Block & { kind: 'text' } {
  return block?.kind === 'text' && /[:：]$/.test(block.text) && labelIn(block.text)?.value === '';
}

/** An item whose lines label an id or a title, and steps, is a whole case. Its first line is that case's heading. */
function liftCase(blocks: Block[], from: number): void {
  const [first, ...rest] = blocks.slice(from);
  const roles = [first, ...rest].map((block) =>
    block?.kind === 'text' && block.nesting === 1 && /[:：]/.test(block.text) ? labelIn(block.text)?.role : undefined,
  );
  if (first?.kind !== 'text' || !roles.includes('steps', 1) || !(roles.includes('id') || roles.includes('title')))
    return;
  for (const block of rest) if (block.kind === 'text') block.nesting--;
  blocks[from] = labelIn(first.text)
    ? { ...first, marker: undefined, nesting: 0 }
    : { kind: 'heading', line: first.line, depth: BOLD_DEPTH, text: first.text };
}

function lineCount(raw: string): number {
  return raw.split('\n').length - 1;
}

function flatten(tokens: Token[], firstLine: number, nesting: number, blocks: Block[]): void {
  let line = firstLine;
  for (const token of tokens as MarkedToken[]) {
    // A rule under "Expected: ..." makes a heading of it, which its writer never meant.
    const underlined = token.type === 'heading' && !token.raw.trimStart().startsWith('#') && /[:\n]/.test(token.text);
    if (token.type === 'heading' && !underlined)
      blocks.push({ kind: 'heading', line, depth: token.depth, text: cleanText(plain(inlineOf(token.text))) });
    else if (token.type === 'code') blocks.push({ kind: 'code', line: line + 1, text: token.text });
    else if (token.type === 'table') blocks.push({ kind: 'table', line, rows: tableRows(token, line) });
    else if (token.type === 'blockquote') flatten(token.tokens, line, nesting, blocks);
    else if (token.type === 'list') {
      let itemLine = line;
      const mayHoldCases = nesting === 0 && !isBareLabel(blocks.at(-1));
      for (const item of token.items) {
        const at = blocks.length;
        flatten(item.tokens, itemLine, nesting + 1, blocks);
        const first = blocks[at];
        if (first?.kind === 'text') first.marker = token.ordered ? `${parseInt(item.raw, 10)}.` : '-';
        if (mayHoldCases) liftCase(blocks, at);
        // With no blank line above it, the label of what follows a list is lexed as the end of an item.
        const last = blocks.at(-1);
        if (last !== first && isBareLabel(last) && /\n\S[^\n]*$/.test(item.raw.trimEnd())) last.nesting = 0;
        itemLine += lineCount(item.raw);
      }
    } else if (token.type === 'paragraph' || token.type === 'text' || token.type === 'html' || token.type === 'heading')
      token.text
        .replace(/<!--[^]*?(?:-->|$)/g, (comment) => '\n'.repeat(lineCount(comment)))
        .split('\n')
        .forEach((raw, at) => {
          const inline = inlineOf(raw.trim().replace(/\\$/, ''));
          const text = cleanText(plain(inline));
          const boldStart = inline[0]?.type === 'strong';
          if (/[\p{L}\d]/u.test(text))
            blocks.push({
              kind: 'text',
              line: line + at,
              text,
              nesting,
              boldStart,
              opensParagraph: at === 0 && nesting === 0,
              bold: boldStart && inline.length === 1,
            });
        });
    line += lineCount(token.raw);
  }
}

/** Markdown as a flat run of headings, lines, code and tables, with no markup left. */
export function blocksOf(markdown: string, firstLine: number): Block[] {
  const blocks: Block[] = [];
  flatten(new Lexer().blockTokens(markdown), firstLine, 0, blocks);
  return blocks;
}
