import type { TypeDeclaration } from '../source/declarations.ts';
import { alternativesOf, type Call, constructedName, type Routine } from '../syntax/ast.ts';
import { isPrefix } from './call-sites.ts';
import { itemsOf, numbersBetween, onList } from './collections.ts';
import { extensionMember, memberOf, narrowed } from './objects.ts';
import { interpolated, onString } from './strings.ts';
import { run, type Tracing } from './tracing.ts';
import {
  type Actuals,
  anchored,
  constant,
  isNull,
  only,
  type Outcome,
  printed,
  recordOf,
  type Scope,
  text,
  andThen,
  type Thunk,
  UNKNOWN,
  type Value,
  type World,
} from './values.ts';

function construct(
  tracer: Tracing,
  type: TypeDeclaration,
  routine: Routine | undefined,
  actuals: Actuals,
  call: Call | undefined,
  world: World,
): Outcome[] {
  if (routine?.member?.kind === 'factory' && routine.body) return run(tracer, routine, { routine, actuals }, world);
  return [{ value: { kind: 'instance', type, constructorRoutine: routine, call, actuals }, world }];
}

export function apply(
  tracer: Tracing,
  callee: Value,
  actuals: Actuals,
  call: Call | undefined,
  world: World,
): Outcome[] {
  if (callee.kind === 'type')
    return construct(
      tracer,
      callee.type,
      tracer.program.ownMember(callee.type, callee.type.name)?.routine,
      actuals,
      call,
      world,
    );
  if (callee.kind === 'function') {
    const { routine, scope: outer } = callee;
    const { kind, owner } = routine.member ?? {};
    if (owner && (kind === 'constructor' || kind === 'factory'))
      return construct(tracer, owner, routine, actuals, call, world);
    return run(tracer, routine, { routine, actuals, outer }, world);
  }
  if (isNull(callee)) return [{ value: callee, world }];
  const returned = callee.kind === 'unknown' && callee.field ? callee.type : undefined;
  return [
    {
      value:
        call &&
        constructedName(call) &&
        !/^(?:of|maybeOf|find|parse)$/.test(call.callee.kind === 'get' ? call.callee.name : '')
          ? { kind: 'instance', call, actuals }
          : { kind: 'unknown', type: returned },
      world,
    },
  ];
}

export function calling(tracer: Tracing, callback: Thunk | undefined, args: Thunk[]): Thunk {
  return (world) =>
    andThen((callback ?? only(UNKNOWN))(world), (value, later) =>
      apply(tracer, value, { positional: args, named: new Map() }, undefined, later),
    );
}

/** `List.generate` and the other constructors of Dart's own that only move values. */
function builtIn(
  tracer: Tracing,
  { callee }: Call,
  { positional: [first, second] }: Actuals,
  world: World,
): Outcome[] | undefined {
  const [type, name] =
    callee.kind === 'get' && callee.target?.kind === 'name'
      ? [callee.target.name, callee.name]
      : [callee.kind === 'name' ? callee.name : '', ''];
  if (!first) return undefined;
  if (type === 'MapEntry' && second) return [{ value: recordOf({ key: first, value: second }), world }];
  if (type === 'describeEnum')
    return andThen(first(world), (value, later) => memberOf(tracer, value, 'name', callee, later));
  if (!/^(?:List|Set|Iterable|Map)$/.test(type)) return undefined;
  if (name !== 'generate') return /^(?:of|from|unmodifiable)$/.test(name) ? first(world) : undefined;
  return andThen(first(world), (length, later) => {
    const numbers = numbersBetween(constant(0), length, false);
    return [
      {
        value: {
          kind: 'list',
          items: numbers.map((at) => calling(tracer, second, [only(at)])),
          isExact: numbers[0] !== UNKNOWN,
        },
        world: later,
      },
    ];
  });
}

function joinItems(items: Thunk[], separator: Value | undefined, world: World): Outcome[] {
  const glue = (separator && printed(separator)) ?? '';
  const add = (outcomes: Outcome[], item: Thunk, at: number): Outcome[] =>
    andThen(outcomes, (before, later) =>
      item(later).map(({ value, world: latest }) => ({
        value: {
          ...interpolated(value, { source: 'part' }),
          parts: [
            ...(before.kind === 'string' ? before.parts : []),
            at === 0 ? '' : glue,
            ...interpolated(value, { source: 'part' }).parts,
          ],
        },
        world: latest,
      })),
    );
  return items.reduce(add, only(text(''))(world));
}

function callMethod(
  tracer: Tracing,
  target: Value,
  name: string,
  call: Call,
  actuals: Actuals,
  world: World,
): Outcome[] {
  const own = (): Outcome[] =>
    andThen(memberOf(tracer, target, name, call, world), (method, later) =>
      apply(tracer, method, actuals, call, later),
    );
  const plainArguments = (): Value[] => actuals.positional.map((argument) => argument(world)[0]?.value ?? UNKNOWN);
  if (target.kind === 'function' && name === 'call') return apply(tracer, target, actuals, call, world);
  if (target.kind === 'list') {
    if (name === 'join' && target.isExact) return joinItems(target.items, plainArguments()[0], world);
    return onList(target, name, (args) => calling(tracer, actuals.positional[0], args), world);
  }
  if (target.kind === 'string' && !extensionMember(tracer, name, target, call))
    return [{ value: onString(target, name, plainArguments(), world), world }];
  const isOwn = target.kind === 'instance' && target.type && tracer.program.member(target.type, name)?.routine?.body;
  if (!isOwn && alternativesOf(call)) {
    const unknowns = [only(UNKNOWN), only(UNKNOWN), only(UNKNOWN)];
    return [...actuals.positional, ...actuals.named.values()].flatMap((callback) =>
      andThen(callback(world), (value, later) =>
        value.kind === 'constant' ? [] : calling(tracer, only(value), unknowns)(later),
      ),
    );
  }
  if (target.kind === 'unknown' && name === 'map') {
    const items = [calling(tracer, actuals.positional[0], [(now) => itemsOf(target, now)])];
    return [{ value: { kind: 'list', items, isExact: false }, world }];
  }
  const declared =
    target.kind === 'instance' &&
    ((target.type && tracer.program.member(target.type, name)) ?? extensionMember(tracer, name, target, call));
  if (declared) return anchored(own(), target.anchor);
  const content = printed(target);
  if (name === 'toString' && content !== undefined)
    return [{ value: { ...text(content), anchor: target.anchor }, world }];
  if (target.kind === 'unknown' && /^(?:where|toList|take|skip|toString|toLowerCase|trim)$/.test(name))
    return [{ value: target, world }];
  // `Text('a').padded(8)` and `data.copyWith()` are, for our purpose, what they were called on.
  return target.kind === 'instance' && target.call ? [{ value: target, world }] : own();
}

export function evaluateCall(tracer: Tracing, call: Call, scope: Scope | undefined, world: World): Outcome[] {
  const { callee } = call;
  const actuals = tracer.actualsOf(call.args, scope);
  const known = builtIn(tracer, call, actuals, world);
  if (known) return known;
  if (callee.kind !== 'get' || !callee.target || isPrefix(tracer.program, callee.target))
    return andThen(tracer.evaluate(callee, scope, world), (value, later) => apply(tracer, value, actuals, call, later));
  const targets = andThen(tracer.evaluate(callee.target, scope, world), (value, later) =>
    narrowed(tracer, value, call, later),
  );
  return andThen(targets, (target, later) => callMethod(tracer, target, callee.name, call, actuals, later));
}
