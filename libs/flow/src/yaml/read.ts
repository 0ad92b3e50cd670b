import {
  Composer,
  type CST,
  type Document,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  Lexer,
  type ParsedNode,
  type Scalar,
  type YAMLError,
} from 'yaml';
import type { Entry, ScalarNode, ScalarType, Span, YamlNode } from './nodes.ts';
import { type SyntaxProblem, toProblem, unreadableCharacters } from './problems.ts';
import { typeOfPlain } from './scalars.ts';
import { forgivingLexer, tokenize } from './tokens.ts';

export interface YamlDocument extends Span {
  root: YamlNode;
  problems: SyntaxProblem[];
  /** Scalars written as `*name`. */
  aliases: ScalarNode[];
}

export interface YamlFile {
  documents: YamlDocument[];
  comments: Span[];
  /** Those of the documents that Maestro reads, in source order. */
  problems: SyntaxProblem[];
  tooDeepAt?: number;
}

const MAX_PROBLEMS = 100;

const STYLES: Record<Scalar.Type, ScalarNode['style']> = {
  PLAIN: 'plain',
  QUOTE_SINGLE: 'single',
  QUOTE_DOUBLE: 'double',
  BLOCK_LITERAL: 'block',
  BLOCK_FOLDED: 'block',
};

function nullAt(offset: number): ScalarNode {
  return { kind: 'scalar', text: '', type: 'null', style: 'plain', start: offset, end: offset };
}

function typeOf(node: Scalar.Parsed): ScalarType {
  const typed = node.tag === undefined ? node.type === 'PLAIN' : /:(int|float|bool|null)$/.test(node.tag);
  return typed ? typeOfPlain(node.source) : 'string';
}

/** Tabs are judged while tokenizing, and SnakeYAML needs no space before a comment. */
function stopsMaestro({ code, message }: YAMLError): boolean {
  return code !== 'TAB_AS_INDENT' && !message.startsWith('Comments must be separated');
}

function toDocument(source: string, parsed: Document.Parsed): YamlDocument {
  const problems = parsed.errors
    .filter(stopsMaestro)
    .slice(0, MAX_PROBLEMS)
    .map((error) => toProblem(error, source));
  const aliases: ScalarNode[] = [];

  function convert(node: ParsedNode | null, fallback: number): YamlNode {
    if (node === null) return nullAt(fallback);
    // A pair inside `[a: b]` becomes a mapping without a range of its own.
    const [start = fallback, valueEnd = fallback] = node.range ?? [];
    if (isScalar(node)) {
      const style = STYLES[node.type ?? 'PLAIN'];
      const end = style === 'block' ? start + source.slice(start, valueEnd).trimEnd().length : valueEnd;
      return { kind: 'scalar', text: node.source, type: typeOf(node), style, start, end };
    }
    if (isMap(node)) {
      const entries = node.items.flatMap((pair): Entry[] => {
        const key = convert(pair.key, start);
        if (key.kind === 'scalar' && key.end > key.start) return [{ key, value: convert(pair.value, key.end) }];
        const message = 'A key must be text. Write one, in quotes if it holds brackets.';
        problems.push({ start: key.start, end: key.end, message, contained: true });
        return [];
      });
      const inline = node.flow === true;
      return { kind: 'map', entries, inline, start, end: inline ? valueEnd : (entries.at(-1)?.value.end ?? start) };
    }
    if (isSeq(node)) {
      const items = node.items.map((item) => convert(item, start));
      const inline = node.flow === true;
      return { kind: 'list', items, inline, start, end: inline ? valueEnd : (items.at(-1)?.end ?? start) };
    }
    // Maestro does not resolve aliases: it reads the name as text.
    const text = isAlias(node) ? node.source : '';
    const alias: ScalarNode = { kind: 'scalar', text, type: 'string', style: 'alias', start, end: valueEnd };
    if (!/[*&./:]/.test(text)) aliases.push(alias);
    else
      problems.push({
        start,
        end: valueEnd,
        message: 'A value cannot start with "*". Put it in quotes.',
        contained: true,
      });
    return alias;
  }

  const [start, , end] = parsed.range;
  return { root: convert(parsed.contents, start), problems, aliases, start, end };
}

function compose(tokens: CST.Token[]): Document.Parsed[] {
  // Each fault is an Error, and in a file full of them the stack traces would be most of the work.
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    return [...new Composer({ schema: 'failsafe', uniqueKeys: false }).compose(tokens)];
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}

function readWith(source: string, lexer: Lexer, documentsRead: number): YamlFile {
  const { tokens, comments, problems: refused, tooDeepAt } = tokenize(source, lexer);
  if (tooDeepAt !== undefined) return { documents: [], comments, problems: [], tooDeepAt };
  const documents = compose(tokens).map((document) => toDocument(source, document));
  const end = documents[documentsRead]?.start ?? Infinity;
  const problems = [
    ...[...unreadableCharacters(source), ...refused].filter(({ start }) => start < end),
    ...documents.slice(0, documentsRead).flatMap((document) => document.problems),
  ];
  return { documents, comments, problems: problems.sort((a, b) => a.start - b.start).slice(0, MAX_PROBLEMS) };
}

/** Reads the structure only. Scalars keep their source text and are typed by Maestro's rules, not by YAML 1.2's. */
export function readYaml(text: string, documentsRead: number): YamlFile {
  // A lone CR ends a line, and a mark is skipped. The offsets stay as they were.
  const source = text.replace(/\r(?!\n)/g, '\n').replace(/^\uFEFF/, '\n');
  const strict = readWith(source, new Lexer(), documentsRead);
  if (strict.problems.length === 0) return strict;
  // The strict reading keeps an unclosed quote to its own line, so its problems are the ones to show.
  const forgiving = readWith(source, forgivingLexer(), documentsRead);
  return forgiving.problems.length === 0 && forgiving.tooDeepAt === undefined ? forgiving : strict;
}
