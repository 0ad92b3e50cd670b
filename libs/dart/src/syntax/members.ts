import type { Parser } from 'web-tree-sitter';
import { type Declaration, textOf } from '../source/declarations.ts';
import type { Expression, Member, Routine, Unit, Variable } from './ast.ts';
import { type Context, placeOf, sourceOf, typeIn } from './context.ts';
import { readCall, readExpression } from './expressions.ts';
import { enterRoutine, readBody, readRoutine } from './statements.ts';
import { between, child, childrenOf, type Node, parseTree } from './tree.ts';

const WRAPPERS =
  /^(?:program|class_definition|class_body|enum_declaration|enum_body|declaration|method_signature|ERROR)$/;

function unwrap(node: Node): Node[] {
  return WRAPPERS.test(node.type) ? node.children.flatMap(unwrap) : [node];
}

/** The callee `Type` or `Type.name`, as a constructor call spells it. */
function constructorCallee(typeName: string, node: Node, name: Node | undefined, context: Context): Expression {
  const target: Expression = { kind: 'name', name: typeName, ...placeOf(context, node) };
  return name ? { kind: 'get', target, name: sourceOf(context, name), ...placeOf(context, node) } : target;
}

function readInitializers(nodes: Node[], routine: Routine, signature: Node, context: Context): void {
  const { owner } = context.unit.declaration;
  const reference = (variable: Variable): Expression => ({
    kind: 'name',
    name: variable.name,
    variable,
    ...placeOf(context, signature),
  });
  const forwardedTo = (place: string): Variable[] =>
    routine.parameters.filter(({ parameter }) => parameter?.goesTo === place);
  routine.fields = new Map(forwardedTo('this').map((variable) => [variable.name, reference(variable)]));
  const entries = nodes.flatMap((node) =>
    node.type === 'redirection' ? node : childrenOf(node, 'initializer_list_entry'),
  );
  for (const field of entries.flatMap((entry) => childrenOf(entry, 'field_initializer'))) {
    routine.fields.set(
      sourceOf(context, child(field, 'identifier')),
      readExpression(between(field.children, '='), context),
    );
  }
  const explicit = entries.find((entry) => child(entry, 'arguments'));
  const target = explicit?.type === 'redirection' ? owner?.name : owner?.parents[0];
  if (!target) return;
  const callee = constructorCallee(target, explicit ?? signature, child(explicit, 'identifier'), context);
  routine.next = readCall(callee, child(explicit, 'arguments'), context);
  const forwarded = forwardedTo('super').map((variable) => ({
    name: variable.parameter?.position === undefined ? variable.name : undefined,
    value: reference(variable),
    start: signature.start,
  }));
  routine.next.args.push(...forwarded);
}

function kindOf({ type }: Node): Member['kind'] {
  if (type.includes('factory')) return 'factory';
  return type.includes('constructor') ? 'constructor' : type === 'getter_signature' ? 'getter' : 'method';
}

function readMembers(nodes: Node[], outer: Context): Member[] {
  const { owner } = outer.unit.declaration;
  const has = (pattern: RegExp): boolean => nodes.some(({ type }) => pattern.test(type));
  const common = { isStatic: !owner || has(/^static$/), isFinal: has(/^(?:final|const)_builtin$/) };
  return nodes.flatMap((node, at): Member[] => {
    const [place, names] = [placeOf(outer, node), childrenOf(node, 'identifier')];
    if (node.type === 'enum_constant') {
      const callee = constructorCallee(owner?.name ?? '', node, names[1], outer);
      const value = readCall(callee, child(child(node, 'argument_part') ?? node, 'arguments'), outer);
      return [{ ...place, name: sourceOf(outer, names[0]), kind: 'case', isStatic: true, isFinal: true, value }];
    }
    if (/^(?:static_final_declaration|initialized_identifier)_list$/.test(node.type)) {
      return node.children
        .filter(({ isNamed }) => isNamed)
        .map(({ children }) => {
          const given = between(children, '=');
          const value = given.length > 0 ? readExpression(given, outer) : undefined;
          return {
            ...place,
            ...common,
            name: sourceOf(outer, children[0]),
            kind: 'field',
            type: typeIn(outer, nodes),
            value,
          };
        });
    }
    if (!node.type.endsWith('_signature')) return [];
    const context = enterRoutine(child(node, 'formal_parameter_list'), outer);
    const { routine } = context;
    const name = names.map((part) => sourceOf(outer, part)).join('.');
    const member: Member = {
      ...place,
      ...common,
      name,
      kind: kindOf(node),
      type: typeIn(outer, node.children),
      routine,
    };
    Object.assign(routine, { name, member });
    if (member.kind === 'constructor') readInitializers(nodes, routine, node, context);
    const body = nodes.slice(at + 1).find(({ type }) => type === 'function_body' || type.endsWith('_signature'));
    if (body?.type === 'function_body') routine.body = readBody(body, context);
    return node.type === 'setter_signature' ? [] : [member];
  });
}

export function syntaxOf(declaration: Declaration, parser: Parser): ReturnType<typeof parseTree> {
  const [before, after] = declaration.owner ? [declaration.isCases ? 'enum X {' : 'class X {', '\n}'] : ['', ''];
  return parseTree(parser, before + textOf(declaration) + after, declaration.start - before.length);
}

export function parseDeclaration(declaration: Declaration, parser: Parser): Unit {
  const { root, faultAt } = syntaxOf(declaration, parser);
  const unit: Unit = { declaration, members: [], calls: [], assignments: [], returns: [] };
  const context: Context = { unit, variables: new Map(), readRoutine };
  const nodes = unwrap(root);
  unit.members = readMembers(nodes, context);
  if (faultAt === undefined) return unit;
  // What is left of a declaration that did not parse may still hold whole calls.
  readExpression(
    nodes.filter(({ type }) => !/_signature$|_list$|^function_body$|^enum_constant$/.test(type)),
    context,
  );
  return { ...unit, faultAt: Math.max(faultAt, declaration.start) };
}
