import { alternativesOf, type Call, type Expression, isPatternMatch } from '../syntax/ast.ts';
import type { Builder, Builders } from '../widgets/builders.ts';
import { FRAMING, isBoxName, PROXIES, STATE_PROXIES } from '../widgets/flutter.ts';

/** Past this many expressions the answer is no. Paths through shared builders multiply. */
const MOST_STEPS = 1000;

/** Which use of each builder is being looked into. */
type Via = ReadonlyMap<Builder, Call>;

/** The name of a class from outside the app, if the tables of Flutter's widgets speak for it. */
export function knownName(builders: Builders, call: Call): string | undefined {
  const name = builders.outsideName(call);
  return STATE_PROXIES.has(name ?? '') ? name : builders.flutterName(call);
}

export function isFramed(name: string, { args }: Call): boolean {
  return name.endsWith('Container') && PROXIES.has(name) && args.some((argument) => FRAMING.has(argument.name ?? ''));
}

/** Whether a widget is sure to be a box that asks nothing of its parent: no `Expanded`, no sliver, nothing unknown. */
export function isBox(builders: Builders, widget: Expression): boolean {
  const open = new Set<Expression>();
  let steps = 0;

  function all(parts: (Expression | undefined)[], via: Via): boolean {
    return parts.every((part) => part !== undefined && test(part, via));
  }

  function test(expression: Expression, via: Via): boolean {
    // `child = Padding(child: child)` adds nothing to what else the variable can be.
    if (open.has(expression)) return true;
    open.add(expression);
    const answer = ++steps < MOST_STEPS && decide(expression, via);
    open.delete(expression);
    return answer;
  }

  function ofCall(call: Call, via: Via): boolean {
    const builder = builders.calledBy(call);
    if (builder) {
      const runs = builders.routineOf(call);
      const within = new Map([...via, [builder, call]]);
      if (runs?.member?.kind === 'factory') return all([runs.body], within);
      return builder.routine ? all([builder.routine.body], within) : isBoxName(builder.type?.parents[0] ?? '');
    }
    const name = knownName(builders, call);
    if (name === undefined) return isPatternMatch(call.callee) && all(alternativesOf(call) ?? [undefined], via);
    if (isBoxName(name) || isFramed(name, call)) return true;
    const content = call.args.filter((argument) => /^(?:child|builder|replacement|)$/.test(argument.name ?? ''));
    return (
      (PROXIES.has(name) || STATE_PROXIES.has(name)) &&
      all(
        content.map(({ value }) => value),
        via,
      )
    );
  }

  function ofName(expression: Expression, via: Via): boolean {
    const parameter = builders.parameterIn(expression);
    if (parameter) {
      const use = via.get(parameter.builder);
      const uses = use ? [use] : parameter.builder.uses;
      const given = uses.flatMap((each) => builders.argumentFor(each, parameter.name)?.value ?? []);
      return given.length > 0 && all(given, via);
    }
    const variable = expression.kind === 'name' ? expression.variable : undefined;
    if (variable) return !variable.parameter && variable.values.length > 0 && all(variable.values, via);
    return all([builders.ownMember(expression)?.routine?.body], via);
  }

  function decide(expression: Expression, via: Via): boolean {
    switch (expression.kind) {
      case 'never':
      case 'constant':
        return true;
      case 'choice':
        return expression.arms.every(({ value }) => test(value, via));
      case 'operation':
        return expression.operator === '??' && all(expression.operands, via);
      case 'closure':
        return all([expression.routine.body], via);
      case 'call':
        return ofCall(expression, via);
      default:
        return ofName(expression, via);
    }
  }

  return test(widget, new Map());
}
