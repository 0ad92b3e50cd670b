import { textOf } from '../source/declarations.ts';
import type { Arm, Expression, Of } from '../syntax/ast.ts';
import { interpolated, joined } from './strings.ts';
import { passively, type Tracing } from './tracing.ts';
import {
  areEqual,
  choosing,
  chosen,
  constant,
  isNull,
  mapped,
  type Outcome,
  type Scope,
  andThen,
  UNKNOWN,
  type Value,
  type World,
} from './values.ts';

/** What was supposed of a subject that could not be decided. */
interface Supposition {
  is?: string;
  isNot: string[];
}

function optionName(option: Expression): string {
  return option.kind === 'constant' ? String(option.value) : textOf(option).replace(/^[\w$]*\./, '');
}

function isNullTest(subject: Expression): boolean {
  return (
    subject.kind === 'operation' &&
    subject.operands.some((operand) => operand.kind === 'constant' && operand.value === null)
  );
}

export function evaluateChoice(
  tracer: Tracing,
  { subject, arms }: Of<'choice'>,
  scope: Scope | undefined,
  world: World,
): Outcome[] {
  const take = ({ value }: Arm, now: World): Outcome[] => tracer.evaluate(value, scope, now);
  if (!subject) return arms.flatMap((arm) => take(arm, world));
  const key = `${subject.file.absolute} ${subject.owner?.name} ${textOf(subject)}`;

  function select(value: Value, now: World): Outcome[] {
    const supposed = chosen<Supposition>(now, key);
    const passed = [...(supposed?.isNot ?? [])];
    const outcomes: Outcome[][] = [];
    for (const arm of arms) {
      for (const option of arm.options ?? []) {
        const name = optionName(option);
        const [own] = value.kind === 'unknown' ? [] : tracer.evaluate(option, scope, now);
        const equal =
          (own && areEqual(value, own.value)) ??
          (passed.includes(name) ? false : supposed?.is === undefined ? undefined : supposed.is === name);
        if (equal) return [...outcomes, take(arm, now)].flat();
        if (equal === undefined) outcomes.push(take(arm, choosing(now, key, { is: name, isNot: [] })));
        passed.push(name);
      }
      if (!arm.options) outcomes.push(take(arm, choosing(now, key, { is: supposed?.is, isNot: [...passed] })));
      if (arm.isDefault) break;
    }
    return outcomes.flat();
  }

  // Each caller decides whether an optional argument is null, so that test is made for each.
  if (isNullTest(subject)) return andThen(tracer.evaluate(subject, scope, world), select);
  const [decided, other] = passively(tracer, () => tracer.evaluate(subject, scope, world));
  return select(decided && !other ? decided.value : UNKNOWN, world);
}

function combine(operator: string, left: Value, right: Value, [first, second]: Expression[]): Value {
  if (operator === '==' || operator === '!=') {
    const equal = areEqual(left, right);
    return equal === undefined ? UNKNOWN : constant(equal === (operator === '=='));
  }
  if (left.kind === 'constant' && right.kind === 'constant' && /^[-+]$/.test(operator))
    return { ...left, value: Number(left.value) + Number(right.value) * (operator === '+' ? 1 : -1) };
  if (operator !== '+' || !first || !second) return UNKNOWN;
  if (left.kind === 'list' && right.kind === 'list')
    return { ...left, items: [...left.items, ...right.items], isExact: left.isExact && right.isExact };
  if (left.kind !== 'string' && right.kind !== 'string') return UNKNOWN;
  return joined(
    [interpolated(left, { source: textOf(first) }), interpolated(right, { source: textOf(second) })],
    first,
  );
}

export function evaluateOperation(
  tracer: Tracing,
  { operator, operands }: Of<'operation'>,
  scope: Scope | undefined,
  world: World,
): Outcome[] {
  const [first, ...rest] = operands;
  if (!first || !/^(?:\?\?|[-+!]|[=!]=)$/.test(operator)) return [{ value: UNKNOWN, world }];
  const start = (): Outcome[] => tracer.evaluate(first, scope, world);
  if (rest.length === 0) {
    return mapped(start(), (value) =>
      value.kind !== 'constant'
        ? UNKNOWN
        : operator === '!'
          ? constant(!value.value)
          : { ...value, value: -Number(value.value) },
    );
  }
  if (operator === '??') {
    const orElse = (outcomes: Outcome[], next: Expression): Outcome[] =>
      andThen(outcomes, (value, later) => [
        ...(isNull(value) ? [] : [{ value, world: later }]),
        ...(isNull(value) || value.kind === 'unknown' ? tracer.evaluate(next, scope, later) : []),
      ]);
    return rest.reduce(orElse, start());
  }
  return rest.reduce(
    (outcomes, next) =>
      andThen(outcomes, (left, later) =>
        mapped(tracer.evaluate(next, scope, later), (right) => combine(operator, left, right, [first, next])),
      ),
    start(),
  );
}
