import type { TypeDeclaration } from '../source/declarations.ts';
import type { Expression, Member, Of, Place, Routine } from '../syntax/ast.ts';
import { isPrefix, staticMember, typeSpelt } from './call-sites.ts';
import { onList } from './collections.ts';
import { onString } from './strings.ts';
import { onceAtATime, run, type Tracing } from './tracing.ts';
import {
  anchored,
  choosing,
  chosen,
  constant,
  type Instance,
  isNull,
  mapped,
  only,
  type Outcome,
  type Scope,
  settled,
  text,
  andThen,
  type Thunk,
  UNKNOWN,
  type Value,
  type ValueOf,
  type World,
} from './values.ts';
import { type Site, sitesOf, typed } from './variables.ts';

function casesOf(tracer: Tracing, type: TypeDeclaration, wanted?: string): Thunk[] {
  const [cases] = type.members();
  const members = cases?.isCases ? tracer.program.parse(cases).members : [];
  return members.flatMap(({ name, value }, index): Thunk[] => {
    const named = (made: Value): Value => (made.kind === 'instance' ? { ...made, case: { name, index } } : made);
    return value && (wanted ?? name) === name
      ? [(world) => mapped(tracer.evaluate(value, undefined, world), named)]
      : [];
  });
}

/** Stands for every instance of a type: each value of an enum, or one for each constructor. */
export function anyInstance(tracer: Tracing, type: TypeDeclaration, key: unknown, world: World): Outcome[] {
  if (type.kind === 'enum' && tracer.isPassive && !chosen(world, key)) return [{ value: UNKNOWN, world }];
  return settled(key, world, (now) => {
    if (type.kind === 'enum') return casesOf(tracer, type).flatMap((each) => each(now));
    const routines = tracer.program.constructorsOf(type).flatMap(({ routine }) => (routine?.fields ? routine : []));
    // One that redirects is found as a call site of the other.
    const own = routines.filter(
      ({ next }) =>
        !next || typeSpelt(tracer.program, next.callee.kind === 'get' ? next.callee.target : next.callee) !== type,
    );
    return (own.length > 0 ? own : [undefined]).map((constructorRoutine) => ({
      value: { kind: 'instance', type, constructorRoutine },
      world: now,
    }));
  });
}

function boundSelf(scope: Scope | undefined): Value | undefined {
  return scope && (scope.self ?? boundSelf(scope.outer));
}

function receiverOf(tracer: Tracing, routine: Routine, world: World): Outcome[] {
  const at = ({ call }: Site, now: World): Outcome[] =>
    call?.callee.kind === 'get' && call.callee.target
      ? tracer.evaluate(call.callee.target, undefined, now)
      : only(UNKNOWN)(now);
  const known = chosen<Site>(world, routine);
  if (known) return at(known, world);
  return (tracer.isPassive ? [] : sitesOf(tracer, routine)).flatMap((site) =>
    anchored(at(site, choosing(world, routine, site)), site.call && { call: site.call, start: site.call.start }),
  );
}

export function selfOf(tracer: Tracing, place: Place, scope: Scope | undefined, world: World): Outcome[] {
  const [self, { owner, start }] = [boundSelf(scope), place];
  if (self || !owner) return [{ value: self ?? UNKNOWN, world }];
  if (owner.kind !== 'extension') return anyInstance(tracer, owner, owner, world);
  const routine = owner.members().find(({ end }) => start < end)?.parsed?.members[0]?.routine;
  const receivers = routine ? onceAtATime(tracer, routine, () => receiverOf(tracer, routine, world)) : [];
  return typed(tracer, receivers.length > 0 ? receivers : only(UNKNOWN)(world), owner.parents[0], owner, place);
}

/** What the constructors, up the chain of `super`, give a field. Nothing if none sets it. */
function initialised(
  tracer: Tracing,
  instance: Instance,
  name: string,
  world: World,
  self: Value = instance,
  depth = 0,
): Outcome[] | undefined {
  const { constructorRoutine: routine, actuals } = instance;
  const scope = { routine, actuals, self };
  const given = routine?.fields?.get(name);
  if (given) return tracer.evaluate(given, scope, world);
  const [next] = routine?.next && depth < 20 ? tracer.evaluate(routine.next, scope, world) : [];
  const inherited =
    next?.value.kind === 'instance' ? initialised(tracer, next.value, name, world, self, depth + 1) : undefined;
  // A class from another package, or a generated one, most likely keeps its arguments under their names.
  return inherited ?? (routine?.fields ? undefined : actuals?.named.get(name)?.(world));
}

function assignedTo(tracer: Tracing, { name, owner }: Member): Expression[] {
  const declarations = tracer.program
    .mentioning(name, owner?.file)
    .filter((declaration) => declaration.owner === owner);
  return declarations
    .flatMap((declaration) => tracer.program.parse(declaration).assignments)
    .flatMap((set) => (set.name === name ? set.value : []));
}

/** The value of a field, a getter or a top-level variable. A method gives itself. */
export function valueOfMember(tracer: Tracing, member: Member, self: Value | undefined, world: World): Outcome[] {
  const { kind, routine, value, name, owner, isFinal } = member;
  if (kind === 'case' && owner) return casesOf(tracer, owner, name).flatMap((each) => each(world));
  if (routine && kind !== 'getter') return [{ value: { kind: 'function', routine, scope: { self } }, world }];
  const scope = { self };
  const read = (): Outcome[] => {
    if (routine) return run(tracer, routine, { ...scope, routine }, world);
    const start = value
      ? tracer.evaluate(value, scope, world)
      : self?.kind === 'instance'
        ? initialised(tracer, self, name, world)
        : undefined;
    if (isFinal && start) return start;
    const later = tracer.isPassive
      ? []
      : onceAtATime(tracer, member, () =>
          assignedTo(tracer, member).flatMap((set) => tracer.evaluate(set, undefined, world)),
        );
    const changes =
      !isFinal &&
      (later.length > 0 || tracer.isPassive || !name.startsWith('_')) &&
      !(self?.kind === 'instance' && self.actuals && start);
    return [...(start ?? []), ...later, ...(changes || (!start && later.length === 0) ? only(UNKNOWN)(world) : [])];
  };
  return typed(tracer, read(), member.type, member, member);
}

export function extensionMember(tracer: Tracing, name: string, target: Value, { file }: Place): Member | undefined {
  const { program } = tracer;
  const type = target.kind === 'instance' ? target.type : undefined;
  const fits = ({ kind, parents: [on = ''] }: TypeDeclaration): boolean => {
    if (kind !== 'extension') return false;
    if (target.kind === 'string') return on === 'String';
    return (
      target.kind === 'instance' &&
      (on === 'Enum'
        ? target.case !== undefined
        : type && program.typeNamed(on, file)
          ? program.lineage(type).some((known) => known.name === on)
          : !target.case && !program.typeNamed(on, file))
    );
  };
  const extension = program.pick(program.extensionsWith(name).filter(fits), name, file);
  return extension && program.ownMember(extension, name);
}

function ofInstance(tracer: Tracing, instance: Instance, name: string, place: Place, world: World): Outcome[] {
  const { program } = tracer;
  const { type } = instance;
  const member = (type && program.member(type, name)) ?? extensionMember(tracer, name, instance, place);
  const isAbstract = member?.routine && !member.routine.body;
  if (type && isAbstract && !instance.actuals && !tracer.isPassive) {
    const heirs = program.builtOn(type).filter(({ kind }) => kind !== 'extension');
    return onceAtATime(tracer, type, () =>
      heirs.flatMap((heir) =>
        andThen(anyInstance(tracer, heir, heir, world), (value, later) =>
          memberOf(tracer, value, name, place, choosing(later, type, value)),
        ),
      ),
    );
  }
  if (member && !isAbstract) return valueOfMember(tracer, member, instance, world);
  if (instance.case && (name === 'name' || name === 'index'))
    return [{ value: name === 'name' ? text(instance.case.name) : constant(instance.case.index), world }];
  const widget =
    type && name === 'widget'
      ? program
          .lineage(type)
          .map(({ stateOf, file }) => program.typeNamed(stateOf, file))
          .find(Boolean)
      : undefined;
  if (widget) return anyInstance(tracer, widget, widget, world);
  return initialised(tracer, instance, name, world) ?? [{ value: UNKNOWN, world }];
}

/** An unknown value of an enum is one of its values. */
export function narrowed(tracer: Tracing, value: Value, { file }: Place, world: World): Outcome[] {
  const type = value.kind === 'unknown' ? tracer.program.typeNamed(value.type, file) : undefined;
  return value.kind === 'unknown' && type?.kind === 'enum' && !tracer.isPassive
    ? anyInstance(tracer, type, value.identity ?? value, world)
    : [{ value, world }];
}

function ofUnknown(tracer: Tracing, target: ValueOf<'unknown'>, name: string, { file }: Place): Value {
  const of = tracer.program.typeNamed(target.type?.replace(/<.*/s, ''), file);
  const member = of && tracer.program.member(of, name);
  return { kind: 'unknown', type: member?.type, field: { name, of }, identity: member };
}

export function memberOf(tracer: Tracing, owner: Value, name: string, place: Place, world: World): Outcome[] {
  return andThen(narrowed(tracer, owner, place, world), (target, later) => {
    const give = (value: Value): Outcome[] => [{ value, world: later }];
    switch (target.kind) {
      case 'type': {
        if (name === 'values' && target.type.kind === 'enum')
          return give({ kind: 'list', items: casesOf(tracer, target.type), isExact: true });
        const member = staticMember(tracer.program, target.type, name);
        return member ? valueOfMember(tracer, member, undefined, later) : give(UNKNOWN);
      }
      case 'instance':
        return anchored(ofInstance(tracer, target, name, place, later), target.anchor);
      case 'record':
        return anchored(target.fields.get(name)?.(later) ?? give(UNKNOWN), target.anchor);
      case 'list':
        return onList(target, name, () => only(UNKNOWN), later);
      case 'string': {
        const member = extensionMember(tracer, name, target, place);
        return member ? valueOfMember(tracer, member, target, later) : give(onString(target, name, [], later));
      }
      case 'unknown':
        return give(ofUnknown(tracer, target, name, place));
      default:
        return give(isNull(target) ? target : UNKNOWN);
    }
  });
}

export function readMember(tracer: Tracing, get: Of<'get'>, scope: Scope | undefined, world: World): Outcome[] {
  const { target, name } = get;
  if (!target) return [{ value: { kind: 'unknown', shorthand: name }, world }];
  if (!isPrefix(tracer.program, target))
    return andThen(tracer.evaluate(target, scope, world), (value, later) => memberOf(tracer, value, name, get, later));
  const [file] = tracer.program.imports.behindPrefix(get.file, target.kind === 'name' ? target.name : '') ?? [];
  return file
    ? readName(tracer, { kind: 'name', name, file, start: 0, end: 0 }, undefined, world)
    : [{ value: UNKNOWN, world }];
}

/** A name that is not local: a member of the class around it, or something at the top level. */
export function readName(tracer: Tracing, place: Of<'name'>, scope: Scope | undefined, world: World): Outcome[] {
  const { program } = tracer;
  const { name, owner, file } = place;
  const type = program.typeNamed(name, file);
  if (type) return [{ value: { kind: 'type', type }, world }];
  const member = owner && program.member(owner, name);
  if (member?.isStatic) return valueOfMember(tracer, member, undefined, world);
  if (owner?.kind === 'enum' && name === 'values')
    return memberOf(tracer, { kind: 'type', type: owner }, name, place, world);
  const global = member || name === 'widget' ? undefined : program.globalNamed(name, file);
  if (global) return valueOfMember(tracer, global, undefined, world);
  if (!owner || (!member && /^[A-Z]|^context$/.test(name))) return [{ value: UNKNOWN, world }];
  return andThen(selfOf(tracer, place, scope, world), (self, later) =>
    member?.owner?.kind === 'extension'
      ? valueOfMember(tracer, member, self, later)
      : memberOf(tracer, self, name, place, later),
  );
}
