import { type AnyNode, parse } from 'acorn';
import { fullAncestor } from 'acorn-walk';
import { expressionsIn, isAlwaysTrue } from '../expressions.ts';

/** What the JavaScript of one `${...}` does with names. */
export interface ScriptFacts {
  syntaxError?: string;
  /** Names that it reads and does not declare. */
  reads: string[];
  /** Names that it expects may be undefined, as in `A || 'x'` and `typeof A`. */
  guards: string[];
}

const DOTTED_NAME = /^\s*([A-Za-z_]\w*)(?:\.[A-Za-z_]\w*)*\s*$/;
const KEYWORD_VALUES = new Set(['true', 'false', 'null', 'this']);

/** A name that is compared with one of these is a switch, which runs may leave out. */
function isSwitchValue(node: AnyNode): boolean {
  return node.type === 'Identifier'
    ? node.name === 'undefined'
    : node.type === 'Literal' && /^(?:null|undefined|true|false)$/.test(String(node.value));
}

function isGuard(name: AnyNode, parent: AnyNode | undefined): boolean {
  switch (parent?.type) {
    case 'UnaryExpression':
      return parent.operator === 'typeof' || parent.operator === '!';
    case 'LogicalExpression':
      return parent.left === name;
    case 'ConditionalExpression':
    case 'IfStatement':
      return parent.test === name;
    case 'BinaryExpression':
      return isSwitchValue(parent.left) || isSwitchValue(parent.right);
    default:
      return false;
  }
}

export function readScript(source: string): ScriptFacts {
  const [, root] = DOTTED_NAME.exec(source) ?? [];
  if (root !== undefined) return { reads: KEYWORD_VALUES.has(root) ? [] : [root], guards: [] };
  const [declared, reads, guards] = [new Set<string>(), new Set<string>(), new Set<string>()];
  try {
    fullAncestor(parse(source, { ecmaVersion: 'latest' }), (node, _state, ancestors, role) => {
      if (node.type !== 'Identifier') return;
      // Scopes are not told apart: a name that is bound anywhere in the expression counts as declared.
      if (role === 'VariablePattern') declared.add(node.name);
      else (isGuard(node, ancestors.at(-2)) ? guards : reads).add(node.name);
    });
  } catch (error) {
    const syntaxError = error instanceof SyntaxError ? error.message.replace(/ \(\d+:\d+\)$/, '') : undefined;
    return { syntaxError, reads: [], guards: [] };
  }
  return { reads: [...reads].filter((name) => !declared.has(name)), guards: [...guards] };
}

/** Whether an expression comes out the same whatever its names hold: `1 == 1`, `a == a`, `a || true`. */
function isFixed(node: AnyNode, source: string): boolean {
  const textOf = ({ start, end }: AnyNode): string => source.slice(start, end);
  if (node.type === 'UnaryExpression') return node.operator === 'typeof' || isFixed(node.argument, source);
  if (node.type === 'BinaryExpression' && textOf(node.left) === textOf(node.right)) return true;
  if (node.type === 'LogicalExpression') {
    const sides = [node.left, node.right];
    const isFalse = (side: AnyNode): boolean => side.type === 'Literal' && !side.value;
    const fixed = sides.filter((side) => isFixed(side, source));
    return fixed.length === 2 || (node.operator === '||' && !fixed.every(isFalse));
  }
  const { reads, guards } = readScript(textOf(node));
  return reads.length + guards.length === 0;
}

/** Whether nothing that a run does can change what a condition comes to. */
export function isConstantCondition(condition: string): boolean {
  const isConstant = (source: string): boolean => {
    if (readScript(source).syntaxError !== undefined) return false;
    const [only, other] = parse(source, { ecmaVersion: 'latest' }).body;
    return !only || (!other && only.type === 'ExpressionStatement' && isFixed(only.expression, source));
  };
  return isAlwaysTrue(condition) || expressionsIn(condition).every(isConstant);
}
