import { textOf } from '../source/declarations.ts';
import { child, type Node, operands } from '../syntax/tree.ts';
import { type Edit, insertion } from './edits.ts';
import type { Tree } from './syntax.ts';

/** A `const` expression that is to hold something which is not constant, and the nodes on the way down to that. */
export interface Thaw {
  tree: Tree;
  root: Node;
  path: Node[];
}

const CONST_VALUE = /^(?:const_object_expression|list_literal|set_or_map_literal|record_literal)$/;
const HOLDS_VALUES =
  /^(?:selector|argument_part|arguments|(?:named_)?argument|pair|\w+_element|(?:conditional|parenthesized)_expression)$/;

function isConst(node: Node): boolean {
  return child(node, 'const_builtin') !== undefined;
}

/** What has to stop being `const` for the inside of this node to change. */
export function thawsFor(tree: Tree, node: Node): Thaw[] | 'constant' {
  const line = [node, ...tree.above(node)];
  const edge = line.findIndex(({ type }) => /^function_(?:expression_)?body$/.test(type));
  const around = edge < 0 ? line : line.slice(0, edge);
  if (
    around.some(
      (outer) => outer.type === 'optional_formal_parameters' || (isConst(outer) && !CONST_VALUE.test(outer.type)),
    )
  )
    return 'constant';
  if (edge < 0) {
    const { owner } = tree.declaration;
    const [member] = tree.declaration.parsed?.members ?? [];
    // A class with a constant constructor has only constants as the first values of its fields.
    const isFrozen = owner && !member?.isStatic && new RegExp(`const\\s+${owner.name}\\b`).test(textOf(owner));
    if (member?.kind !== 'field' || isFrozen) return 'constant';
  }
  const top = around.findLastIndex(isConst);
  const root = around[top];
  // `bool.fromEnvironment` works only as a constant, wherever in the expression it stands.
  if (root && /\.(?:from|has)Environment\b/.test(tree.text(root))) return 'constant';
  return root ? [{ tree, root, path: around.slice(0, top + 1) }] : [];
}

/** Takes `const` off each path, and puts it on what stands beside the path, which thereby stays as it was. */
export function thawEdits(thaws: Thaw[]): Edit[] {
  const thawed = new Set(thaws.flatMap(({ path }) => path));
  function visit(tree: Tree, node: Node): Edit[] {
    const { file } = tree;
    const keyword = child(node, 'const_builtin');
    const removal = keyword && {
      ...insertion(file, keyword.start, '', Infinity),
      end: keyword.end + Number(file.source[keyword.end] === ' '),
    };
    const inner = operands(node.children).flatMap((group): Edit[] => {
      const [first] = group;
      const last = group.at(-1);
      if (!first || !last) return [];
      if (group.some((part) => thawed.has(part)) || HOLDS_VALUES.test(first.type))
        return group.flatMap((part) => (thawed.has(part) || part === first ? visit(tree, part) : []));
      const isCall =
        child(last, 'argument_part') !== undefined && /^(?:\w+\.)?_?[A-Z]/.test(tree.text({ ...first, end: last.end }));
      const isLiteral = first === last && /^(?:list|set_or_map)_literal$/.test(first.type) && !isConst(first);
      return isCall || isLiteral || first.type === 'constructor_invocation'
        ? [insertion(file, first.start, 'const ')]
        : [];
    });
    return [...(removal ? [removal] : []), ...inner];
  }
  return [...new Map(thaws.map(({ root, tree }) => [root, tree]))].flatMap(([root, tree]) => visit(tree, root));
}
