import type { Arm, Expression, Routine } from './ast.ts';
import { type Context, declare, inArm, inIfArm, nested, placeOf, sourceOf, typeIn } from './context.ts';
import { either, enterLoop, readCondition, readExpression } from './expressions.ts';
import { bindPattern, isPattern, readCase } from './patterns.ts';
import { between, child, childrenOf, type Node, splitAt } from './tree.ts';

/** What a function returns from this statement on, given what it returns if it gets past. Absent if it never returns. */
type Returning = ((otherwise: Expression) => Expression) | undefined;

function readReturned(nodes: Node[], context: Context): Expression {
  const value = readExpression(nodes, inArm(context, context.routine, nodes[0]?.start ?? 0));
  if (context.routine?.member) context.unit.returns.push(value);
  return value;
}

function readSequence(nodes: Node[], outer: Context): Returning {
  const context = nested(outer);
  const steps = nodes.flatMap((node) => (node.isNamed && readStatement(node, context)) || []);
  return steps.length === 0 ? undefined : (otherwise) => steps.reduceRight((after, step) => step(after), otherwise);
}

function readIf(node: Node, outer: Context): Returning {
  const context = nested(outer);
  const subject = readCondition(between(node.children, '(', ')'), context);
  const [yes, no] = splitAt(between(node.children, ')'), 'else').map((arm, at) =>
    readSequence(arm, inIfArm(context, node, subject, at)),
  );
  return yes || no
    ? (otherwise) => either(subject, yes?.(otherwise) ?? otherwise, no?.(otherwise) ?? otherwise)
    : undefined;
}

function readSwitch(node: Node, outer: Context): Returning {
  const subject = readExpression(childrenOf(node, 'parenthesized_expression'), outer);
  const cases = (child(node, 'switch_block')?.children ?? [])
    .filter(({ isNamed }) => isNamed)
    .map(({ children }, at) => {
      const [context, body] = [inArm(outer, node, at), between(children, ':')];
      const selects = readCase(children.slice(0, children.length - body.length), subject, context, (nodes) =>
        readExpression(nodes, context),
      );
      return { selects, isEmpty: body.length === 0, returning: readSequence(body, context) };
    });
  if (!cases.some(({ returning }) => returning)) return undefined;
  return (otherwise) => {
    // An empty case falls through to the next.
    const arms = cases.map(({ selects }, at): Arm => ({
      ...selects,
      value:
        cases
          .slice(at)
          .find(({ isEmpty }) => !isEmpty)
          ?.returning?.(otherwise) ?? otherwise,
    }));
    return { kind: 'choice', subject, arms: [...arms, { isDefault: true, value: otherwise }], ...placeOf(outer, node) };
  };
}

function readVariables(definition: Node, context: Context): void {
  const more = childrenOf(definition, 'initialized_identifier');
  for (const node of [definition, ...more]) {
    const name = sourceOf(context, child(node, 'identifier'));
    const given = between(node.children, '=', ',');
    const value = given.length > 0 ? readExpression(given, context) : undefined;
    if (value?.kind === 'closure') value.routine.name = name;
    declare(context, name, typeIn(context, definition.children), value);
  }
}

function readLocalFunction(node: Node, context: Context): void {
  const signature = child(node, 'function_signature');
  const variable = declare(context, sourceOf(context, child(signature, 'identifier')));
  const routine = readRoutine(child(signature, 'formal_parameter_list'), child(node, 'function_body'), context);
  routine.name = variable.name;
  variable.values.push({ kind: 'closure', routine, ...placeOf(context, node) });
}

function readStatement(node: Node, context: Context): Returning {
  const { type, children } = node;
  if (type === 'return_statement' || type === 'yield_statement') {
    const value = readReturned(children, context);
    return () => value;
  }
  if (type === 'if_statement') return readIf(node, context);
  if (type === 'switch_statement') return readSwitch(node, context);
  if (type === 'block') return readSequence(children, context);
  if (/^(?:for|while|do|try)_statement$|^finally_clause$/.test(type)) {
    const inner = type === 'for_statement' ? enterLoop(node, context) : context;
    const bodies = children
      .filter((part) => /statement$|^block$|^finally_clause$/.test(part.type))
      .map((body) => readSequence([body], inner));
    return bodies.some(Boolean)
      ? (otherwise) =>
          bodies.reduceRight((after, body) => (body ? either(undefined, body(otherwise), after) : after), otherwise)
      : undefined;
  }
  if (type === 'local_variable_declaration' || type === 'local_function_declaration') {
    for (const part of children) {
      const pattern = part.children.find(isPattern);
      if (part.type === 'initialized_variable_definition') readVariables(part, context);
      else if (part.type === 'lambda_expression') readLocalFunction(part, context);
      else if (pattern) bindPattern(pattern, readExpression(between(part.children, '='), context), context, true);
    }
  } else readExpression(type === 'expression_statement' ? children : [node], context);
  return undefined;
}

function readParameters(list: Node | undefined, routine: Routine, context: Context): void {
  const optional = child(list, 'optional_formal_parameters');
  const named = optional?.children[0]?.type === '{' ? optional.start : Infinity;
  for (const nodes of [...splitAt(list?.children ?? [], ','), ...splitAt(optional?.children ?? [], ',')]) {
    const node = nodes.find(({ type }) => type === 'formal_parameter');
    if (!node) continue;
    const forwarded = child(node, 'constructor_param') ?? child(node, 'super_formal_parameter');
    const name = sourceOf(context, child(forwarded ?? node, 'identifier'));
    const given = between(nodes, '=');
    const variable = declare(
      context,
      name,
      typeIn(context, node.children),
      given.length > 0 ? readExpression(given, context) : undefined,
    );
    variable.parameter = {
      routine,
      position: node.start > named ? undefined : routine.parameters.length,
      hasDefault: given.length > 0,
    };
    if (forwarded) variable.parameter.goesTo = forwarded.type === 'constructor_param' ? 'this' : 'super';
    routine.parameters.push(variable);
  }
}

/** Declares a routine's parameters, and gives the context of its body. */
export function enterRoutine(parameters: Node | undefined, outer: Context): Context & { routine: Routine } {
  const routine: Routine = { parameters: [], unit: outer.unit, host: outer.host };
  const context = { ...nested(outer), routine };
  readParameters(parameters, routine, context);
  return context;
}

export function readBody(body: Node, context: Context): Expression {
  const block = child(body, 'block');
  const end: Expression = { kind: 'never', ...placeOf(context, body) };
  return block ? (readSequence(block.children, context)?.(end) ?? end) : readReturned(body.children, context);
}

export function readRoutine(parameters: Node | undefined, body: Node | undefined, outer: Context): Routine {
  const context = enterRoutine(parameters, outer);
  context.routine.body = body && readBody(body, context);
  return context.routine;
}
