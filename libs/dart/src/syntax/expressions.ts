import { type Argument, type Call, type Expression, type Item, lastName } from './ast.ts';
import { type Context, declare, inArm, inIfArm, nested, placeOf, sourceOf, typeIn, variableNamed } from './context.ts';
import { bindPattern, isPattern, readCase } from './patterns.ts';
import { literalParts } from './strings.ts';
import { between, child, childrenOf, type Node, operands, splitAt } from './tree.ts';

type Reader = (node: Node, context: Context) => Expression;

function opaque(node: { start: number; end: number }, context: Context): Expression {
  return { kind: 'opaque', ...placeOf(context, node) };
}

function readName(node: Node, context: Context): Expression {
  const name = sourceOf(context, node);
  if (name === 'this' || name === 'super') return { kind: 'this', ...placeOf(context, node) };
  return { kind: 'name', name, variable: variableNamed(context, name), ...placeOf(context, node) };
}

function readArguments(nodes: Node[], contextFor: (name?: string) => Context): Argument[] {
  return nodes
    .filter(({ isNamed }) => isNamed)
    .map((node) => {
      const name = sourceOf(contextFor(), child(child(node, 'label'), 'identifier')) || undefined;
      return { name, value: readExpression(node.children, contextFor(name)), start: node.start };
    });
}

export function readCall(callee: Expression, list: Node | undefined, context: Context): Call {
  const { host, branch, unit } = context;
  const call: Call = {
    kind: 'call',
    callee,
    args: [],
    host,
    branch,
    ...placeOf(context, { start: callee.start, end: list?.end ?? callee.end }),
  };
  unit.calls.push(call);
  call.args = readArguments(list?.children ?? [], (under) => ({ ...context, host: { call, under } }));
  const [first] = call.args;
  if (first && callee.kind === 'get' && callee.target?.kind === 'name' && /^add(?:All)?$/.test(callee.name)) {
    callee.target.variable?.additions.push({ value: first.value, isSpread: callee.name === 'addAll' });
  }
  return call;
}

function applySelector(target: Expression, selector: Node, context: Context): Expression {
  const place = placeOf(context, { start: target.start, end: selector.end });
  switch (selector.type) {
    case 'identifier':
    case 'type_identifier':
      return { kind: 'get', target, name: sourceOf(context, selector), ...place };
    case 'arguments':
      return readCall(target, selector, context);
    case 'index_selector':
      return { kind: 'index', target, index: readExpression(selector.children, context), ...place };
    case 'type_arguments':
      return target;
    default: {
      const result = selector.children.reduce(
        (inner, part) => (part.isNamed ? applySelector(inner, part, context) : inner),
        target,
      );
      return selector.type === 'cascade_section' ? target : result;
    }
  }
}

/** The first operand among the nodes. The others are read for the calls in them. */
export function readExpression(nodes: Node[], context: Context): Expression {
  const [first] = operands(nodes).map((group) => readOperand(group, context));
  return first ?? opaque(nodes[0] ?? { start: 0, end: 0 }, context);
}

function readOperand([primary, ...selectors]: Node[], context: Context): Expression {
  if (!primary) return opaque({ start: 0, end: 0 }, context);
  const read = READERS[primary.type] ?? readOther;
  return selectors.reduce((target, selector) => applySelector(target, selector, context), read(primary, context));
}

function readOther(node: Node, context: Context): Expression {
  readExpression(node.children, context);
  return opaque(node, context);
}

function readInner({ children }: Node, context: Context): Expression {
  return readExpression(children, context);
}

/** `const a.B<T>.c(d)`, and `A.b` in a pattern. */
function readDotted(node: Node, context: Context): Expression {
  const [head, ...rest] = node.children.filter(({ type }) => /identifier$|^arguments$/.test(type));
  return head
    ? rest.reduce((target, part) => applySelector(target, part, context), readName(head, context))
    : opaque(node, context);
}

function readString(node: Node, context: Context): Expression {
  const holes = childrenOf(node, 'template_substitution');
  const parts = literalParts(
    sourceOf(context, node),
    holes.map(({ start, end }) => [start - node.start, end - node.start]),
  );
  return { kind: 'string', parts, holes: holes.map((hole) => readInner(hole, context)), ...placeOf(context, node) };
}

function readOperation(node: Node, context: Context): Expression {
  const operator = sourceOf(
    context,
    node.children.find(({ type }) => type.endsWith('_operator') || type === '??'),
  );
  if (operator === '') return readInner(node, context);
  const parts = operands(node.children).map((group) => readOperand(group, context));
  const isMixed = node.children.some((part) => part.type.endsWith('_operator') && sourceOf(context, part) !== operator);
  if (/^(?:\+\+|--)$/.test(operator) && parts[0]) assign(parts[0], opaque(node, context), context);
  return isMixed ? opaque(node, context) : { kind: 'operation', operator, operands: parts, ...placeOf(context, node) };
}

function assign(target: Expression, value: Expression, context: Context): void {
  if (target.kind === 'name' && target.variable) target.variable.values.push(value);
  else if (target.kind === 'name' || (target.kind === 'get' && target.target?.kind === 'this'))
    context.unit.assignments.push({ name: target.name, value });
}

function readAssignment(node: Node, context: Context): Expression {
  const [target, given] = operands(node.children).map((group) => readOperand(group, context));
  if (!target || !given) return opaque(node, context);
  const operator = sourceOf(context, node.children[1]).slice(0, -1);
  const isText = operator === '+' && given.kind === 'string';
  const grown: Expression = isText
    ? { kind: 'operation', operator, operands: [target, given], ...placeOf(context, node) }
    : opaque(node, context);
  assign(target, operator === '' || operator === '??' ? given : grown, context);
  return given;
}

export function either(subject: Expression | undefined, yes: Expression, no: Expression): Expression {
  const { file, owner, start, end } = subject ?? yes;
  const options = subject && [{ kind: 'constant' as const, value: true, file, owner, start: 0, end: 0 }];
  return {
    kind: 'choice',
    subject,
    arms: [
      { options, value: yes },
      { isDefault: true, value: no },
    ],
    file,
    owner,
    start,
    end,
  };
}

function readConditional(node: Node, context: Context): Expression {
  const [test = [], yes = [], no = []] = operands(node.children);
  const choice = either(
    readOperand(test, context),
    readOperand(yes, inArm(context, node, 0)),
    readOperand(no, inArm(context, node, 1)),
  );
  return { ...choice, ...placeOf(context, node) };
}

function readSwitch(node: Node, context: Context): Expression {
  const subject = readExpression(childrenOf(node, 'parenthesized_expression'), context);
  const arms = childrenOf(node, 'switch_expression_case').map(({ children }, at) => {
    const [head = [], body = []] = splitAt(children, '=>');
    const inner = inArm(context, node, at);
    return {
      ...readCase(head, subject, inner, (nodes) => readExpression(nodes, inner)),
      value: readExpression(body, inner),
    };
  });
  return { kind: 'choice', subject, arms, ...placeOf(context, node) };
}

/** The condition of an `if`. Nothing for `if (a case b)`, whose variables are declared in `context`. */
export function readCondition(nodes: Node[], context: Context): Expression | undefined {
  const [test = [], patterns] = splitAt(nodes, 'case');
  const subject = readExpression(test, context);
  for (const pattern of patterns?.filter(isPattern) ?? []) bindPattern(pattern, subject, context, false);
  return patterns ? undefined : subject;
}

/** Declares the variables of a `for`. */
export function enterLoop(loop: Node, outer: Context): Context {
  const context = nested(outer);
  const parts = child(loop, 'for_loop_parts')?.children ?? [];
  const [head = [], source] = splitAt(parts, 'in');
  if (source) {
    const value: Expression = { kind: 'element', of: readExpression(source, outer), ...placeOf(outer, loop) };
    const pattern = head.find(isPattern);
    if (pattern) bindPattern(pattern, value, context, true);
    else
      declare(
        context,
        sourceOf(
          context,
          head.findLast(({ type }) => type === 'identifier'),
        ),
        typeIn(context, head),
        value,
      );
    return context;
  }
  const counter = child(
    parts.find(({ type }) => type === 'local_variable_declaration'),
    'initialized_variable_definition',
  );
  const name = sourceOf(context, child(counter, 'identifier'));
  const from = readExpression(between(counter?.children ?? [], '='), outer);
  const limit = readExpression(
    parts.filter(({ type }) => type === 'relational_expression'),
    outer,
  );
  const [left, to] = limit.kind === 'operation' && limit.operator.startsWith('<') ? limit.operands : [];
  const countsUp = left && lastName(left) === name && /\+\+|\+= ?1$/.test(sourceOf(context, parts.at(-2)));
  const inclusive = limit.kind === 'operation' && limit.operator === '<=';
  declare(
    context,
    name,
    undefined,
    countsUp && to ? { kind: 'range', from, to, inclusive, ...placeOf(outer, loop) } : opaque(loop, outer),
  );
  return context;
}

/** Every item that may be there. One in a `for` stands for all its rounds. */
function readItems(nodes: Node[], context: Context): Item[] {
  return operands(nodes).flatMap((group): Item[] => {
    const [node] = group;
    if (node?.type === 'spread_element') return [{ value: readInner(node, context), isSpread: true }];
    if (node?.type === 'for_element')
      return readItems(between(node.children, 'for_loop_parts'), enterLoop(node, context));
    if (node?.type !== 'if_element') return [{ value: readOperand(group, context) }];
    const inner = nested(context);
    const condition = readCondition(between(node.children, '(', ')'), inner);
    return splitAt(between(node.children, ')'), 'else').flatMap((arm, at) =>
      readItems(arm, inIfArm(inner, node, condition, at)),
    );
  });
}

function readCollection(node: Node, context: Context): Expression {
  const items = readItems(node.children, context);
  const isExact = items.length > 0 && !node.children.some(({ type }) => type.endsWith('_element'));
  const isMap =
    items.some(({ value }) => value.kind === 'record' && value.args[0]?.name === 'key') && node.type !== 'list_literal';
  return { kind: 'list', items, isMap, isExact, ...placeOf(context, node) };
}

function readPair(node: Node, context: Context): Expression {
  const args = splitAt(node.children, ':').map((side, at) => ({
    name: at === 0 ? 'key' : 'value',
    value: readExpression(side, context),
    start: node.start,
  }));
  return { kind: 'record', args, ...placeOf(context, node) };
}

function constant(valueOf: (text: string) => number | boolean | null, isDouble = false): Reader {
  return (node, context) => ({
    kind: 'constant',
    value: valueOf(sourceOf(context, node).replaceAll('_', '')),
    isDouble,
    ...placeOf(context, node),
  });
}

function each(types: string, reader: Reader): Record<string, Reader> {
  return Object.fromEntries(types.split(' ').map((type) => [type, reader]));
}

const READERS: Record<string, Reader | undefined> = {
  ...each('identifier identifier_dollar_escaped this super', readName),
  ...each('const_object_expression new_expression constructor_invocation constructor_tearoff qualified', readDotted),
  ...each('parenthesized_expression await_expression type_cast_expression assignable_expression', readInner),
  ...each(
    'if_null_expression additive_expression equality_expression relational_expression unary_expression postfix_expression',
    readOperation,
  ),
  ...each('list_literal set_or_map_literal', readCollection),
  ...each('decimal_integer_literal hex_integer_literal', constant(Number)),
  ...each(
    'true false',
    constant((text) => text === 'true'),
  ),
  ...each('assignment_expression assignment_expression_without_cascade', readAssignment),
  decimal_floating_point_literal: constant(Number, true),
  null_literal: constant(() => null),
  string_literal: readString,
  conditional_expression: readConditional,
  switch_expression: readSwitch,
  pair: readPair,
  throw_expression: (node, context) => ({ kind: 'never', ...placeOf(context, node) }),
  dot_shorthand: (node, context) => ({
    kind: 'get',
    name: sourceOf(context, child(node, 'identifier')),
    ...placeOf(context, node),
  }),
  record_literal: (node, context) => ({
    kind: 'record',
    args: readArguments(childrenOf(node, 'record_field'), () => context),
    ...placeOf(context, node),
  }),
  function_expression: (node, context) => {
    const routine = context.readRoutine(
      child(node, 'formal_parameter_list'),
      child(node, 'function_expression_body'),
      context,
    );
    return { kind: 'closure', routine, ...placeOf(context, node) };
  },
};
