import { Composer, type Document, isAlias, isMap, isScalar, isSeq, type ParsedNode, Parser, type Scalar } from 'yaml';
import type { Entry, ScalarNode, ScalarType, Span, YamlNode } from './nodes.ts';
import { typeOfPlain } from './scalars.ts';

export interface SyntaxProblem extends Span {
  message: string;
}

export interface YamlDocument extends Span {
  root: YamlNode;
  problems: SyntaxProblem[];
  /** Scalars written as `*name`. */
  aliases: ScalarNode[];
}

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

function toDocument(source: string, parsed: Document.Parsed): YamlDocument {
  const problems = parsed.errors.map(({ pos: [start, end], message }) => ({ start, end, message }));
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
        if (key.kind === 'scalar') return [{ key, value: convert(pair.value, key.end) }];
        problems.push({ start: key.start, end: key.end, message: 'A key must be plain text' });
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
    aliases.push(alias);
    return alias;
  }

  const [start, , end] = parsed.range;
  return { root: convert(parsed.contents, start), problems, aliases, start, end };
}

/** Reads the structure only. Scalars keep their source text and are typed by Maestro's rules, not by YAML 1.2's. */
export function readYaml(source: string): YamlDocument[] {
  const composer = new Composer({ schema: 'failsafe', uniqueKeys: false });
  const documents = [...composer.compose(new Parser().parse(source))];
  return documents.map((document) => toDocument(source, document));
}
