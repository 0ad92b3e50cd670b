/** Offsets into the source text. `end` is exclusive, and never takes in a trailing comment or line break. */
export interface Span {
  start: number;
  end: number;
}

export type ScalarType = 'string' | 'int' | 'float' | 'bool' | 'null';

export interface ScalarNode extends Span {
  kind: 'scalar';
  /** The content, before any typing: `0123` is still "0123". */
  text: string;
  type: ScalarType;
  style: 'plain' | 'single' | 'double' | 'block' | 'alias';
}

export interface Entry {
  key: ScalarNode;
  value: YamlNode;
}

export interface MapNode extends Span {
  kind: 'map';
  entries: Entry[];
  /** Written as `{a: b}`. */
  inline: boolean;
}

export interface ListNode extends Span {
  kind: 'list';
  items: YamlNode[];
  inline: boolean;
}

export type YamlNode = ScalarNode | MapNode | ListNode;

export function isNull(node: YamlNode): boolean {
  return node.kind === 'scalar' && node.type === 'null';
}
