import { type DartFile, type Declaration, declarationAt } from '../source/declarations.ts';
import type { Program } from '../source/program.ts';
import type { Call, Expression, Place } from '../syntax/ast.ts';
import { syntaxOf } from '../syntax/members.ts';
import { child, type Node, operands } from '../syntax/tree.ts';

const BINDS = /^(?:formal_parameter|initialized_variable_definition|for_loop_parts|(?:variable|constant)_pattern)$/;

/** A value as it is written. The grammar leaves `a.b(c)` as three siblings. */
export interface Operand {
  tree: Tree;
  parent: Node;
  nodes: Node[];
  start: number;
  end: number;
  /** The selectors and cascades that follow the value, such as `.toList()`. */
  rest: Node[];
}

/** One declaration with every cast, `const` and type argument, which the tracer's expressions leave out. */
export class Tree {
  readonly declaration: Declaration;
  readonly file: DartFile;
  readonly root: Node;
  readonly isSound: boolean;
  private readonly parents = new Map<Node, Node>();

  constructor(declaration: Declaration, program: Program) {
    const { root, faultAt } = syntaxOf(declaration, program.parser);
    this.declaration = declaration;
    this.file = declaration.file;
    this.root = root;
    this.isSound = faultAt === undefined && declaration.file.faultAt === undefined;
    for (const node of descendants(root)) for (const inner of node.children) this.parents.set(inner, node);
  }

  text({ start, end }: { start: number; end: number }): string {
    return this.file.source.slice(start, end);
  }

  /** From its parent outwards. */
  above(node: Node): Node[] {
    const line: Node[] = [];
    for (let parent = this.parents.get(node); parent; parent = this.parents.get(parent)) line.push(parent);
    return line;
  }

  /** The nodes that hold an offset, from the innermost out. */
  at(offset: number): Node[] {
    const line: Node[] = [];
    const holds = ({ start, end }: Node): boolean => start <= offset && offset < end;
    for (let node: Node | undefined = this.root; node; node = node.children.find(holds)) line.unshift(node);
    return line;
  }

  /** The value that ends with this node. */
  operand(last: Node): Operand {
    const parent = this.parents.get(last) ?? this.root;
    const group = operands(parent.children).find((nodes) => nodes.includes(last)) ?? [last];
    const length = group.indexOf(last) + 1;
    const start = group[0]?.start ?? last.start;
    return { tree: this, parent, nodes: group.slice(0, length), start, end: last.end, rest: group.slice(length) };
  }

  /** The parameters, variables and patterns within a node that declare a name. */
  binders(node: Node, name: string): Node[] {
    return descendants(node).filter(
      (inner) => BINDS.test(inner.type) && this.text(child(inner, 'identifier') ?? inner) === name,
    );
  }

  argumentsOf({ end }: Call): Node | undefined {
    return this.at(end - 1).find((node) => node.type === 'arguments' && node.end === end);
  }

  /** For a call or a name, such as `widget.child`. */
  operandOf(value: Expression): Operand | undefined {
    if (value.kind !== 'call') {
      const last = this.at(value.end - 1).find(
        ({ type }) => type === (value.kind === 'get' ? 'selector' : 'identifier'),
      );
      const found = last?.end === value.end ? this.operand(last) : undefined;
      return found?.start === value.start ? found : undefined;
    }
    const list = this.argumentsOf(value);
    const last = list && this.above(list).find(({ type }) => type !== 'argument_part');
    const isCall = /^(?:selector|const_object_expression|new_expression|constructor_invocation)$/.test(
      last?.type ?? '',
    );
    return last && isCall ? this.operand(last) : undefined;
  }

  /** The call that has this node as one of its arguments. */
  callTaking(argument: Node): Call | undefined {
    const list = this.parents.get(argument);
    return list?.type === 'arguments' ? this.declaration.parsed?.calls.find(({ end }) => end === list.end) : undefined;
  }
}

export function descendants(node: Node): Node[] {
  const all = [node];
  for (const { children } of all) for (const inner of children) all.push(inner);
  return all;
}

const trees = new WeakMap<Declaration, Tree>();

export function treeAt(program: Program, place: Place): Tree | undefined {
  const declaration = declarationAt(place);
  if (declaration && !trees.has(declaration)) trees.set(declaration, new Tree(declaration, program));
  return declaration && trees.get(declaration);
}

export function operandOf(program: Program, call: Call): Operand | undefined {
  return treeAt(program, call)?.operandOf(call);
}
