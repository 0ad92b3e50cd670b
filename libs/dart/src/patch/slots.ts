import { declarationAt, textOf } from '../source/declarations.ts';
import { alternativesOf, type Call, isPatternMatch } from '../syntax/ast.ts';
import { child, type Node, operands } from '../syntax/tree.ts';
import type { Builders } from '../widgets/builders.ts';
import { type Shape, takesAny, takesOnlyBoxes } from '../widgets/flutter.ts';
import { isFramed, knownName } from './boxes.ts';
import { descendants, type Operand, operandOf, type Tree } from './syntax.ts';

/** A place that takes any widget. */
export interface Slot {
  /** Only a plain box works here. */
  isForBox: boolean;
  /** Flutter gets the widget with none of the app's code in between. */
  isDirect: boolean;
  /** `changing`: others come and go beside it, and it is there once. `keyed`: the parent insists on keys. */
  siblings: 'none' | 'fixed' | 'changing' | 'keyed' | 'unknown';
}

const DECLARED: Slot = { isForBox: false, isDirect: false, siblings: 'unknown' };
/** Past this many steps, a value is not followed. Paths through recursive functions multiply. */
const MOST_STEPS = 300;
const TYPES: Record<Shape, string> = {
  widget: 'Widget',
  widgets: '(?:List|Iterable)<Widget>',
  builder: '(?:Widget\\?? Function\\([^()]*\\)|(?:Nullable)?(?:Indexed)?WidgetBuilder)',
};

/** Whether some source declares a name with the widest type of a shape. */
function declares(source: string, name: string, shape: Shape): boolean {
  const pattern = `(?<![\\w$<])${TYPES[shape]}\\??\\s+(?:get\\s+)?${name.replaceAll('$', '\\$')}(?![\\w$])`;
  return new RegExp(pattern).test(source.replace(/\/\/.*/g, ''));
}

/** The slot of a widget that shares its place with others: the rounds of a loop, or the arms of a condition. */
function inTurns(slot: Slot | undefined): Slot | undefined {
  return slot && (slot.siblings === 'keyed' || slot.siblings === 'none' ? slot : { ...slot, siblings: 'unknown' });
}

/** Follows a widget from where it is made to what receives it. */
export class Slots {
  private readonly builders: Builders;
  private steps = 0;

  constructor(builders: Builders) {
    this.builders = builders;
  }

  /** Nothing, unless every way that the value can go is known to take any widget. */
  find(value: Operand): Slot | undefined {
    this.steps = 0;
    return this.of(value);
  }

  private of(value: Operand | undefined, shape: Shape = 'widget'): Slot | undefined {
    if (!value || ++this.steps > MOST_STEPS) return undefined;
    const rest = value.rest.map((node) => value.tree.text(node)).join('');
    if (rest !== '' && !(shape === 'widgets' && /^(?:\.reversed|\.toList\((?:growable: \w+)?\))+$/.test(rest)))
      return undefined;
    return this.within(value, shape);
  }

  private within(value: Operand, shape: Shape): Slot | undefined {
    const { tree, parent, nodes } = value;
    const isFirst = operands(parent.children)[0]?.[0] === nodes[0];
    switch (parent.type) {
      case 'conditional_expression':
        return isFirst ? undefined : inTurns(this.of(tree.operand(parent), shape));
      case 'parenthesized_expression':
      case 'if_null_expression':
        return this.of(tree.operand(parent), shape);
      case 'switch_expression_case':
        return inTurns(this.of(tree.operand(tree.operand(parent).parent), shape));
      case 'if_element': {
        const slot = isFirst ? undefined : this.of(tree.operand(parent), shape);
        return child(parent, 'else') ? inTurns(slot) : slot;
      }
      case 'for_element':
        return inTurns(this.of(tree.operand(parent), shape));
      case 'spread_element':
        return shape === 'widgets' ? this.of(tree.operand(parent)) : undefined;
      case 'list_literal':
        return shape === 'widget' ? this.inList(tree, parent) : undefined;
      case 'argument':
      case 'named_argument':
        return this.inArgument(tree, parent, shape);
      case 'return_statement':
      case 'function_body':
      case 'function_expression_body':
        return this.returned(tree, parent, shape);
      case 'initialized_variable_definition':
        return this.inLocal(tree, parent, shape);
      case 'assignment_expression':
        return isFirst || parent.children[1]?.type !== '=' ? undefined : this.assigned(tree, parent, shape);
      case 'initialized_identifier':
      case 'static_final_declaration': {
        const head = tree.text({ start: tree.declaration.start, end: value.start });
        return declares(head, tree.text(parent.children[0] ?? parent), shape) ? DECLARED : undefined;
      }
      default:
        return undefined;
    }
  }

  private inList(tree: Tree, list: Node): Slot | undefined {
    const types = child(list, 'type_arguments');
    if (types && !/^<Widget\??>$/.test(tree.text(types))) return undefined;
    const slot = this.of(tree.operand(list), 'widgets') ?? (types && DECLARED);
    const changes = list.children.some(({ type }) => /_element$|^(?:conditional|switch)_expression$|^\?$/.test(type));
    return slot?.siblings === 'fixed' && changes ? { ...slot, siblings: 'changing' } : slot;
  }

  private inArgument(tree: Tree, argument: Node, shape: Shape): Slot | undefined {
    const { builders } = this;
    const call = tree.callTaking(argument);
    const given = call?.args.find(({ start }) => start === argument.start);
    if (!call || !given) return undefined;
    if (builders.calledBy(call))
      return this.inOwn(call, given.name ?? call.args.filter(({ name }) => !name).indexOf(given), shape);
    const { callee } = call;
    if (callee.kind === 'get' && callee.target?.kind === 'name' && callee.target.variable) {
      const { type, values, parameter } = callee.target.variable;
      const start = type === 'List<Widget>' ? /^(?:<Widget>)?\[/ : /^<Widget>\[/;
      const isWide = !parameter && values.length > 0 && values.every((first) => start.test(textOf(first)));
      const adds = shape === 'widget' ? /^(?:add|insert)$/ : /^(?:add|insert)All$/;
      return isWide && adds.test(callee.name) ? DECLARED : undefined;
    }
    const name = knownName(builders, call);
    if (name === undefined || !takesAny(name, given.name, shape)) return undefined;
    const isList = shape === 'widgets' || given.name === 'itemBuilder' || name.endsWith('Delegate');
    return {
      isForBox: takesOnlyBoxes(name, given.name) || isFramed(name, call),
      isDirect: true,
      siblings: !isList ? 'none' : name.includes('Reorderable') ? 'keyed' : shape === 'widgets' ? 'fixed' : 'unknown',
    };
  }

  private inOwn(use: Call, key: string | number, shape: Shape): Slot | undefined {
    const routine = this.builders.routineOf(use);
    const variable = routine?.parameters.find(({ name, parameter }) => (parameter?.position ?? name) === key);
    const { type, place } = this.builders.calledBy(use) ?? {};
    if (!variable || !place) return undefined;
    const field = type && variable.parameter?.goesTo ? this.builders.program.member(type, variable.name) : undefined;
    const declaring = field ? declarationAt(field) : (routine?.member ?? place);
    return declaring && declares(textOf(declaring), variable.name, shape) ? DECLARED : undefined;
  }

  private returned(tree: Tree, from: Node, shape: Shape): Slot | undefined {
    const body = [from, ...tree.above(from)].find(({ type }) => /^function_(?:expression_)?body$/.test(type));
    if (!body || /^a?sync/.test(tree.text(body))) return undefined;
    const { parent } = tree.operand(body);
    if (parent.type === 'function_expression') return this.fromClosure(tree, parent, shape);
    const isLocal = parent.type === 'lambda_expression';
    const head = tree.text({ start: isLocal ? parent.start : tree.declaration.start, end: body.start });
    const name = isLocal ? /([\w$]+)\s*\(/.exec(head)?.[1] : tree.declaration.names[0];
    const place = { file: tree.file, owner: tree.declaration.owner, start: from.start, end: from.end };
    const [builder] = this.builders.around(place);
    if (name === 'build' && !isLocal && builder?.type && /(?:^|Widget|@override)\s*build\b/.test(head.trim()))
      return { isForBox: false, isDirect: true, siblings: 'none' };
    if (name === undefined || !declares(head, name, shape)) return undefined;
    const uses = builder && builder.name === name ? builder.uses : [];
    const slot = this.relayed(uses.map((use) => this.of(operandOf(this.builders.program, use), shape))) ?? DECLARED;
    return builder?.routine?.body?.kind === 'choice' ? inTurns(slot) : slot;
  }

  private fromClosure(tree: Tree, closure: Node, shape: Shape): Slot | undefined {
    const value = tree.operand(closure);
    const call = tree.callTaking(value.parent);
    const callee = call?.callee.kind === 'get' && !this.builders.calledBy(call) ? call.callee : undefined;
    if (call && callee && value.rest.length === 0) {
      const head = tree.text({ start: call.start, end: tree.argumentsOf(call)?.start ?? call.end });
      const types = /<([^<>]*)>(?:\.generate)?$/.exec(head)?.[1];
      const result = tree.operandOf(call);
      if (isPatternMatch(callee) && alternativesOf(call) && this.isGeneric(callee.name))
        return types === undefined || types === 'Widget' ? this.of(result, shape) : undefined;
      const makesList = /^(?:generate|map|mapIndexed)$/.test(callee.name) && shape === 'widget';
      if (makesList || (callee.name === 'expand' && shape === 'widgets')) {
        if (types === 'Widget' || tree.file.source.endsWith('List<Widget>', call.start))
          return inTurns(this.of(result, 'widgets')) ?? DECLARED;
        return head.endsWith('>') || types ? undefined : inTurns(this.of(result, 'widgets'));
      }
    }
    return shape === 'widget' ? this.of(value, 'builder') : undefined;
  }

  /** A method of the app's own that has the name of a generic one may be narrower. */
  private isGeneric(method: string): boolean {
    const declarations = this.builders.program.declarersOf(method).flatMap((type) => type.members());
    return declarations.every((found) => !found.names.includes(method) || textOf(found).includes(`${method}<`));
  }

  private inLocal(tree: Tree, definition: Node, shape: Shape): Slot | undefined {
    const name = child(definition, 'identifier');
    const scope = tree.above(definition).find(({ type }) => type === 'block');
    if (!name || !scope) return undefined;
    const reads = descendants(scope)
      .filter(
        (node) => node.type === 'identifier' && node.start >= definition.end && tree.text(node) === tree.text(name),
      )
      .map((node) => tree.operand(node))
      .filter(({ parent }) => !/^label$|assignable_selector$/.test(parent.type));
    const head = tree.text({ start: definition.start, end: name.end });
    const isDeclared = declares(head, tree.text(name), shape);
    // With no type of its own, it takes that of its value, so every reader must take any widget.
    if (!isDeclared && !/^(?:late )?(?:final|var|const) [\w$]+$/.test(head)) return undefined;
    return this.relayed(reads.map((read) => this.of(read, shape))) ?? (isDeclared ? DECLARED : undefined);
  }

  private assigned(tree: Tree, assignment: Node, shape: Shape): Slot | undefined {
    const name = tree.text(assignment.children[0] ?? assignment);
    const definitions = tree.binders(tree.root, name);
    const isDeclared =
      tree.operand(assignment).parent.type === 'expression_statement' &&
      definitions.length > 0 &&
      definitions.every((node) => declares(tree.text(node), name, shape));
    return isDeclared ? DECLARED : undefined;
  }

  /** The slot of a variable or a function, from those of its readers. */
  private relayed(slots: (Slot | undefined)[]): Slot | undefined {
    const [first, second] = slots;
    if (!first || slots.includes(undefined)) return undefined;
    return second ? DECLARED : { ...first, isForBox: false, isDirect: false };
  }
}
