import {
  argumentNamed,
  type Call,
  constructedName,
  type Expression,
  type Host,
  type Place,
  type Routine,
  type Variable,
} from '../syntax/ast.ts';
import { isScreenName } from '../widgets/names.ts';
import { itemsOf, itemType, numbersBetween } from './collections.ts';
import { onceAtATime, type Tracing, withReach } from './tracing.ts';
import {
  type Actuals,
  anchored,
  choosing,
  chosen,
  constant,
  mapped,
  NULL,
  only,
  type Outcome,
  type Scope,
  settled,
  andThen,
  type Thunk,
  UNKNOWN,
  type Value,
  type World,
} from './values.ts';

const DECODES = /\bfrom(?:Json|Map|Firestore|Firebase|Snapshot|Row)$/;
const HOLDS_STATE = /(?:Context|Ref|Controller|Bloc|Cubit|Notifier|Provider|ViewModel)$/;
const VISITS_ITEMS = /^(?:map|forEach|where|expand)$/;

/** The call site that a world has chosen for a routine. */
export class Site {
  readonly actuals: Actuals;
  readonly call?: Call;

  constructor(actuals: Actuals, call?: Call) {
    this.actuals = actuals;
    this.call = call;
  }
}

/** Gives an unknown value its declared type, and a number the form that it has as a `double`. */
export function typed(
  tracer: Tracing,
  outcomes: Outcome[],
  type: string | undefined,
  identity: unknown,
  { file }: Place,
): Outcome[] {
  return andThen(outcomes, (value, world) => {
    if (value.kind === 'constant' && type === 'double') return [{ value: { ...value, isDouble: true }, world }];
    if (value.kind === 'list' && itemType(type) === 'double') {
      const items = value.items.map(
        (item): Thunk =>
          (now) =>
            typed(tracer, item(now), 'double', identity, { file, start: 0, end: 0 }),
      );
      return [{ value: { ...value, items }, world }];
    }
    if (value.kind !== 'unknown') return [{ value, world }];
    if (!value.shorthand || !type)
      return [{ value: { ...value, type: type ?? value.type, identity: value.identity ?? identity }, world }];
    const place = { file, start: 0, end: 0 };
    return tracer.evaluate(
      { kind: 'get', target: { kind: 'name', name: type, ...place }, name: value.shorthand, ...place },
      undefined,
      world,
    );
  });
}

/** What a list or a builder passes to the callback that it is given. */
function callbackActuals(tracer: Tracing, { call, under }: Host): Thunk[] {
  const { callee } = call;
  const of =
    (expression: Expression): Thunk =>
    (world) =>
      tracer.evaluate(expression, undefined, world);
  const upTo =
    (count: Expression | undefined): Thunk =>
    (world) =>
      andThen(count ? of(count)(world) : only(UNKNOWN)(world), (length, later) =>
        numbersBetween(constant(0), length, false).map((value) => ({ value, world: later })),
      );
  if (under?.endsWith('uilder') || constructedName(call) === 'SliverChildBuilderDelegate')
    return [only(UNKNOWN), upTo((argumentNamed(call, 'itemCount') ?? argumentNamed(call, 'childCount'))?.value)];
  if (callee.kind !== 'get' || !callee.target) return [];
  if (callee.name === 'generate') return [upTo(call.args[0]?.value)];
  const { target } = callee;
  const each =
    (source: Expression): Thunk =>
    (world) =>
      settled(call, world, (now) => andThen(of(source)(now), itemsOf));
  const part =
    (entry: Thunk, name: string): Thunk =>
    (world) =>
      andThen(entry(world), (value, later) =>
        anchored((value.kind === 'record' && value.fields.get(name)?.(later)) || only(UNKNOWN)(later), value.anchor),
      );
  if (/^(?:map|forEach)Indexed$/.test(callee.name))
    return ['$1', '$2'].map((name) => part(each({ ...callee, name: 'indexed' }), name));
  if (!VISITS_ITEMS.test(callee.name)) return [];
  const callback = call.args[0]?.value;
  const takesEntry = callback?.kind === 'closure' && callback.routine.parameters.length === 2;
  return takesEntry ? [part(each(target), 'key'), part(each(target), 'value')] : [each(target)];
}

export function sitesOf(tracer: Tracing, routine: Routine, argument?: string): Site[] {
  const { calls, tearOffs } = tracer.sites.usesOf(routine, argument);
  const unknown = routine.parameters.map(() => only(UNKNOWN));
  return [
    ...calls.map((call) => new Site(tracer.actualsOf(call.args, undefined), call)),
    ...tearOffs.map(
      (host) => new Site({ positional: [...callbackActuals(tracer, host), ...unknown], named: new Map() }),
    ),
  ];
}

function passed(
  tracer: Tracing,
  { name, parameter, values: [fallback] }: Variable,
  actuals: Actuals,
  world: World,
): Outcome[] {
  const thunk = parameter?.position === undefined ? actuals.named.get(name) : actuals.positional[parameter.position];
  if (thunk) return thunk(world);
  return parameter?.hasDefault && fallback ? tracer.evaluate(fallback, undefined, world) : [{ value: NULL, world }];
}

/** A value that is handed to a whole screen, or to a data class, is not thereby put on a widget. */
function passedAt(
  tracer: Tracing,
  variable: Variable,
  routine: Routine,
  { actuals, call }: Site,
  world: World,
): Outcome[] {
  const outcomes = passed(tracer, variable, actuals, world);
  const built = routine.fields ? routine.member?.owner : undefined;
  if (built && isScreenName(built.name)) return mapped(outcomes, (value): Value => ({ ...value, anchor: undefined }));
  if (!call || (built && !tracer.program.isWidget(built))) return outcomes;
  const argument =
    argumentNamed(call, variable.name) ??
    call.args.filter(({ name }) => name === undefined)[variable.parameter?.position ?? -1];
  return anchored(outcomes, { call, start: argument?.start ?? call.start });
}

/** Whether a parameter holds what is decoded from a server or a database, so that its callers tell nothing. */
function isRunTimeData({ program }: Tracing, { name, type, parameter }: Variable, { member, unit }: Routine): boolean {
  const declared =
    type ?? (parameter?.goesTo === 'this' && member?.owner ? program.member(member.owner, name)?.type : undefined);
  const model = program.typeNamed(itemType(declared) ?? declared, unit.declaration.file);
  return (
    member?.name === 'build' ||
    HOLDS_STATE.test(declared ?? '') ||
    (model?.kind === 'class' && model.members().some(({ names }) => DECODES.test(names[0] ?? '')))
  );
}

function fromCallers(tracer: Tracing, variable: Variable, routine: Routine, world: World): Outcome[] {
  const known = chosen<Site>(world, routine);
  if (known) return passedAt(tracer, variable, routine, known, world);
  if (tracer.isPassive || tracer.reach <= 0 || isRunTimeData(tracer, variable, routine))
    return [{ value: UNKNOWN, world }];
  // Callers that leave an optional argument out stay unparsed, as one outcome, until something else is asked of them.
  const isOptional = variable.parameter?.position === undefined && !variable.parameter?.hasDefault;
  const omitted = chosen<string[]>(world, routine.parameters) ?? [];
  const sites = sitesOf(tracer, routine, isOptional ? variable.name : undefined).filter(
    ({ actuals }) => !omitted.some((name) => actuals.named.has(name)),
  );
  const outcomes = withReach(tracer, tracer.reach - 1, () =>
    sites.flatMap((site) => passedAt(tracer, variable, routine, site, choosing(world, routine, site))),
  );
  if (isOptional && tracer.sites.usesOf(routine, variable.name).hasOthers)
    return [...outcomes, { value: NULL, world: choosing(world, routine.parameters, [...omitted, variable.name]) }];
  if (sites.length > 0) return outcomes;
  // Nothing in the app calls it, so its callers are in generated code or another repository.
  const fallback = variable.parameter?.hasDefault
    ? passed(tracer, variable, { positional: [], named: new Map() }, world)
    : [];
  return [...fallback, { value: UNKNOWN, world }];
}

function activationOf(scope: Scope | undefined, routine: Routine): Scope | undefined {
  return !scope || scope.routine === routine ? scope : activationOf(scope.outer, routine);
}

export function readVariable(
  tracer: Tracing,
  variable: Variable,
  at: Place,
  scope: Scope | undefined,
  world: World,
): Outcome[] {
  const { parameter, values, additions, type } = variable;
  const assigned = (given: Expression[], now: World): Outcome[] =>
    given.flatMap((value) => tracer.evaluate(value, scope, now));
  const actuals = parameter && activationOf(scope, parameter.routine)?.actuals;
  if (parameter && actuals && values.length === Number(parameter.hasDefault))
    return typed(tracer, passed(tracer, variable, actuals, world), type, variable, at);

  const first = (now: World): Outcome[] =>
    !parameter
      ? assigned(values.slice(0, 1), now)
      : actuals
        ? passed(tracer, variable, actuals, now)
        : fromCallers(tracer, variable, parameter.routine, now);
  const all = (now: World): Outcome[] => [
    ...first(now),
    ...assigned(values.slice(parameter ? Number(parameter.hasDefault) : 1), now),
  ];
  const read: Thunk = (now) =>
    mapped(
      typed(
        tracer,
        onceAtATime(
          tracer,
          variable,
          () => all(now),
          () => (parameter && !actuals ? [] : first(now)),
        ),
        type,
        variable,
        at,
      ),
      (value) =>
        value.kind === 'list' && additions.length > 0
          ? { ...value, items: [...value.items, ...tracer.listed(additions, scope)], isExact: false }
          : value,
    );
  const isLoop = values[0]?.kind === 'element' || values[0]?.kind === 'range';
  return scope?.actuals && !isLoop ? read(world) : settled(variable, world, read);
}
