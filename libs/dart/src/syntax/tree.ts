import type { Node as SyntaxNode, Parser, TreeCursor } from 'web-tree-sitter';

/** A copy of tree-sitter's node. Each step through the original crosses into WebAssembly. */
export interface Node {
  type: string;
  isNamed: boolean;
  start: number;
  end: number;
  children: Node[];
}

const DEEPEST = 600;
const LEAVES = new Set(['identifier', 'type_identifier', 'type_arguments', 'annotation', 'assertion']);
const ATTACHED = /^(?:selector|(?:un)?conditional_assignable_selector|cascade_section)$/;
const NOT_AN_OPERAND = /_operator$|_builtin$|^(?:label|type_arguments|type_cast|type_test)$/;

const kinds = new Map<number, { type: string; isNamed: boolean }>();

/** Each of the cursor's getters is costly, so punctuation gets no place of its own. */
function copy(cursor: TreeCursor, shift: number, depth: number, around?: Node): Node {
  const id = cursor.nodeTypeId;
  const kind = kinds.get(id) ?? { type: cursor.nodeType, isNamed: cursor.nodeIsNamed };
  kinds.set(id, kind);
  const { type, isNamed } = kind;
  if (!isNamed && around) return { type, isNamed, start: around.start, end: around.start, children: [] };
  const node: Node = { type, isNamed, start: cursor.startIndex + shift, end: cursor.endIndex + shift, children: [] };
  if (depth > DEEPEST || LEAVES.has(type) || !cursor.gotoFirstChild()) return node;
  do {
    const inner = copy(cursor, shift, depth + 1, node);
    if (!inner.type.endsWith('comment')) node.children.push(inner);
  } while (cursor.gotoNextSibling());
  cursor.gotoParent();
  return node;
}

function firstFault(root: SyntaxNode): number | undefined {
  for (let node: SyntaxNode | undefined = root; node?.hasError;) {
    const inner: SyntaxNode | undefined = node.children.find(({ hasError }) => hasError);
    if (!inner || inner.isError) return (inner ?? node).startIndex;
    node = inner;
  }
  return undefined;
}

/** `shift` is added to every offset. */
export function parseTree(parser: Parser, text: string, shift: number): { root: Node; faultAt?: number } {
  const tree = parser.parse(text);
  if (!tree) throw new Error('The Dart parser has no grammar.');
  const [cursor, fault] = [tree.walk(), firstFault(tree.rootNode)];
  try {
    return { root: copy(cursor, shift, 0), faultAt: fault === undefined ? undefined : fault + shift };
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
