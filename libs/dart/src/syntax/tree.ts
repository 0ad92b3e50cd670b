import type { Parser, TreeCursor } from 'web-tree-sitter';

/** A copy of tree-sitter's node. Each step through the original crosses into WebAssembly. */
export interface Node {
  type: string;
  isNamed: boolean;
  start: number;
  end: number;
  children: Node[];
}

const DEEPEST = 600;
const ATTACHED = /^(?:selector|(?:un)?conditional_assignable_selector|cascade_section)$/;
const NOT_AN_OPERAND = /_operator$|_builtin$|^(?:label|type_arguments|type_cast|type_test)$/;

function copy(cursor: TreeCursor, shift: number, depth: number, faults: number[]): Node {
  const node: Node = {
    type: cursor.nodeType,
    isNamed: cursor.nodeIsNamed,
    start: cursor.startIndex + shift,
    end: cursor.endIndex + shift,
    children: [],
  };
  if (node.type === 'ERROR' || depth > DEEPEST || (node.start === node.end && cursor.nodeIsMissing))
    faults.push(node.start);
  if (!node.isNamed || depth > DEEPEST || !cursor.gotoFirstChild()) return node;
  do {
    const child = copy(cursor, shift, depth + 1, faults);
    if (!child.type.endsWith('comment')) node.children.push(child);
  } while (cursor.gotoNextSibling());
  cursor.gotoParent();
  return node;
}

/** `shift` is added to every offset. */
export function parseTree(parser: Parser, text: string, shift: number): { root: Node; faultAt?: number } {
  const tree = parser.parse(text);
  if (!tree) throw new Error('The Dart parser has no grammar.');
  const [cursor, faults] = [tree.walk(), new Array<number>()];
  try {
    return { root: copy(cursor, shift, 0, faults), faultAt: faults[0] };
  } finally {
    cursor.delete();
    tree.delete();
  }
}

export function child(node: Node | undefined, type: string): Node | undefined {
  return node?.children.find((candidate) => candidate.type === type);
}

export function childrenOf(node: Node | undefined, type: string): Node[] {
  return node?.children.filter((candidate) => candidate.type === type) ?? [];
}

/** The nodes after the first of a type, and before the next of another. */
export function between(nodes: Node[], after: string, before?: string): Node[] {
  const start = nodes.findIndex(({ type }) => type === after);
  const end = nodes.findIndex(({ type }, at) => at > start && type === before);
  return start < 0 ? [] : nodes.slice(start + 1, end < 0 ? undefined : end);
}

/** The grammar leaves `a.b(c)` as three siblings. This gathers each operand's. */
export function operands(nodes: Node[]): Node[][] {
  const groups: Node[][] = [];
  for (const node of nodes) {
    if (ATTACHED.test(node.type)) groups.at(-1)?.push(node);
    else if (node.isNamed && !NOT_AN_OPERAND.test(node.type)) groups.push([node]);
  }
  return groups;
}

export function splitAt(nodes: Node[], type: string): Node[][] {
  const groups: Node[][] = [[]];
  for (const node of nodes) {
    if (node.type === type) groups.push([]);
    else groups.at(-1)?.push(node);
  }
  return groups;
}
