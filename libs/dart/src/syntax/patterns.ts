import type { Arm, Expression } from './ast.ts';
import { type Context, declare, placeOf, sourceOf, typeIn } from './context.ts';
import { child, type Node, splitAt } from './tree.ts';

export function isPattern({ type }: Node): boolean {
  return type.endsWith('_pattern');
}

function boundName(node: Node | undefined, context: Context): string {
  return node && node.type !== 'identifier'
    ? boundName(
        node.children.findLast(({ isNamed }) => isNamed),
        context,
      )
    : sourceOf(context, node);
}

/** Declares a pattern's variables as parts of `value`. In a declaration, a bare name is a variable too. */
export function bindPattern(pattern: Node, value: Expression, context: Context, isDeclaration: boolean): void {
  const { type, children } = pattern;
  if (type === 'variable_pattern' || (type === 'constant_pattern' && isDeclaration)) {
    declare(context, sourceOf(context, child(pattern, 'identifier')), typeIn(context, children), value);
  } else if (type === 'record_pattern' || type === 'object_pattern') {
    let position = 0;
    // The parts are read through one hidden variable, so that they come from the same item.
    const whole: Expression = {
      kind: 'name',
      name: '',
      variable: { name: '', values: [value], additions: [] },
      ...placeOf(context, pattern),
    };
    for (const field of splitAt(children, ',')) {
      const [inner, colon] = [field.find(isPattern), field.findIndex((node) => node.type === ':')];
      if (!inner) continue;
      const label = field[colon - 1]?.type === 'identifier' ? field[colon - 1] : inner;
      const name = colon < 0 ? `$${++position}` : boundName(label, context);
      bindPattern(inner, { kind: 'get', target: whole, name, ...placeOf(context, inner) }, context, isDeclaration);
    }
  } else {
    const part: Expression =
      type === 'list_pattern' ? { kind: 'element', of: value, ...placeOf(context, pattern) } : value;
    for (const inner of children.filter(isPattern)) bindPattern(inner, part, context, isDeclaration);
  }
}

/** What selects an arm of a switch, from the nodes before its `=>` or `:`. */
export function readCase(
  nodes: Node[],
  subject: Expression,
  context: Context,
  read: (nodes: Node[]) => Expression,
): Omit<Arm, 'value'> {
  const patterns = nodes.filter(isPattern);
  for (const pattern of patterns) bindPattern(pattern, subject, context, false);
  if (nodes.some(({ type }) => type === 'when') || patterns.some(({ type }) => type !== 'constant_pattern')) return {};
  if (patterns.length === 0 || sourceOf(context, patterns[0]) === '_') return { isDefault: true };
  return { options: patterns.map(({ children }) => read(children)) };
}
