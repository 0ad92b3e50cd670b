import { declarationAt, textOf, type TypeDeclaration } from '../source/declarations.ts';
import { type Origin, originOf } from '../source/origins.ts';
import type { Program } from '../source/program.ts';
import {
  type Argument,
  argumentNamed,
  type Call,
  contains,
  type Expression,
  type Member,
  type Place,
  type Routine,
} from '../syntax/ast.ts';
import { isPrefix } from '../trace/call-sites.ts';

/** A piece of the app that makes widgets: a widget class with its `State`, or a function. */
export interface Builder {
  name: string;
  place: Place;
  type?: TypeDeclaration;
  /** The function, or the class's `build`. */
  routine?: Routine;
  uses: Call[];
}

/** One of a builder's parameters, as its code reads it. */
export interface Parameter {
  builder: Builder;
  name: string;
}

/** Tells for certain what each call makes, and where each of the app's builders is used. */
export class Builders {
  readonly program: Program;
  private readonly known = new Map<TypeDeclaration | Routine, Builder>();
  private readonly called = new Map<Call, Builder>();
  private readonly locals: Builder[] = [];

  constructor(program: Program, calls: Call[]) {
    this.program = program;
    for (const call of calls) {
      const builder = this.resolve(call);
      if (builder) this.called.set(call, builder);
      builder?.uses.push(call);
    }
  }

  calledBy(call: Call): Builder | undefined {
    return this.called.get(call);
  }

  /** The class that a call names, as `Button` in `ui.Button.icon()`, and what follows it. */
  classOf({ callee }: Call): { name: string; origin: Origin; member?: string } | undefined {
    const spelt = this.spelling(callee);
    if (spelt && /^[_$]*[A-Z]/.test(spelt.name)) return spelt;
    const outer = callee.kind === 'get' ? this.spelling(callee.target) : undefined;
    return callee.kind === 'get' && outer && /^[_$]*[A-Z]/.test(outer.name)
      ? { ...outer, member: callee.name }
      : undefined;
  }

  /** The name of the class that a call constructs, if it is not the app's. */
  outsideName(call: Call): string | undefined {
    const named = this.classOf(call);
    // `TextButton.styleFrom()` and `Scaffold.of()` make no widget.
    const isHelper = /^(?:style|default|of$|maybeOf$|divide)/.test(named?.member ?? '');
    return typeof named?.origin === 'object' || isHelper ? undefined : named?.name;
  }

  /** The same, if an import of Flutter brings that name. */
  flutterName(call: Call): string | undefined {
    return this.classOf(call)?.origin === 'flutter' ? this.outsideName(call) : undefined;
  }

  /** The function or constructor that a use of a builder runs. */
  routineOf(use: Call): Routine | undefined {
    const builder = this.calledBy(use);
    const name = [builder?.name, this.classOf(use)?.member].filter(Boolean).join('.');
    return builder?.type ? this.program.ownMember(builder.type, name)?.routine : builder?.routine;
  }

  argumentFor(use: Call, name: string): Argument | undefined {
    const position = this.routineOf(use)?.parameters.find((given) => given.name === name)?.parameter?.position;
    return position === undefined
      ? argumentNamed(use, name)
      : use.args.filter((argument) => argument.name === undefined)[position];
  }

  widgetAround({ owner, file }: Place): Builder | undefined {
    const type = this.program.typeNamed(owner?.stateOf, file) ?? owner;
    return type?.kind === 'class' && this.program.isWidget(type) ? this.ofType(type) : undefined;
  }

  memberAround(place: Place): Member | undefined {
    return declarationAt(place)?.parsed?.members[0];
  }

  /** The builders whose code holds a place, from the innermost out. */
  around(place: Place): Builder[] {
    const locals = this.locals.filter((local) => contains(local.place, place));
    const member = this.memberAround(place);
    const routine = member?.kind === 'method' && member.name !== 'build' ? member.routine : undefined;
    return [
      ...locals.sort((a, b) => b.place.start - a.place.start),
      routine && member && this.ofRoutine(routine, member),
      member?.isStatic ? undefined : this.widgetAround(place),
    ].filter((builder) => builder !== undefined);
  }

  /** The parameter that `id` or `widget.id` reads, if it holds just what the caller gave. */
  parameterIn(expression: Expression): Parameter | undefined {
    if (expression.kind === 'name' && expression.variable) {
      const { name, parameter, values } = expression.variable;
      const builder = parameter && values.length === 0 ? this.known.get(parameter.routine) : undefined;
      return builder && { builder, name };
    }
    const isField =
      expression.kind === 'name' ||
      (expression.kind === 'get' && /^(?:this|(?:this\.)?widget)$/.test(textOf(expression.target ?? expression)));
    const builder = isField ? this.widgetAround(expression) : undefined;
    if (!builder?.type || (expression.kind !== 'name' && expression.kind !== 'get')) return undefined;
    const given = this.program
      .constructorsOf(builder.type)
      .flatMap(({ routine }) => routine?.parameters ?? [])
      .filter(({ name, parameter }) => name === expression.name && parameter?.goesTo);
    const isPlain = given.length > 0 && given.every(({ parameter }) => !parameter?.hasDefault);
    return isPlain ? { builder, name: expression.name } : undefined;
  }

  /** A method or getter that a bare name means, unless a subclass may put another in its place. */
  ownMember(expression: Expression): Member | undefined {
    const { program } = this;
    const isBare =
      (expression.kind === 'name' && !expression.variable) ||
      (expression.kind === 'get' && expression.target !== undefined && textOf(expression.target) === 'this');
    const member = isBare && expression.owner ? program.member(expression.owner, expression.name) : undefined;
    const heirs = new Set(member?.owner && program.builtOn(member.owner));
    for (const heir of heirs) for (const further of program.builtOn(heir)) heirs.add(further);
    const hasRival = [...heirs].some(
      (heir) => member && heir.stateOf !== member.owner?.name && program.ownMember(heir, member.name),
    );
    return hasRival ? undefined : member;
  }

  private spelling(expression: Expression | undefined): { name: string; origin: Origin } | undefined {
    if (expression?.kind === 'name' && !expression.variable)
      return { name: expression.name, origin: originOf(this.program, expression.file, expression.name) };
    if (expression?.kind !== 'get' || !isPrefix(this.program, expression.target)) return undefined;
    const { file, name, target } = expression;
    return { name, origin: originOf(this.program, file, name, textOf(target)) };
  }

  private ofType(type: TypeDeclaration): Builder {
    const { program } = this;
    const known = this.known.get(type);
    if (known) return known;
    const states = program.builtOn(type).filter(({ stateOf }) => stateOf === type.name);
    const routine = states.length > 1 ? undefined : program.member(states[0] ?? type, 'build')?.routine;
    const builder = { name: type.name, place: type, type, routine, uses: [] };
    this.known.set(type, builder);
    return builder;
  }

  private ofRoutine(routine: Routine, place: Place): Builder {
    const known = this.known.get(routine);
    if (known) return known;
    const builder = { name: routine.name ?? '', place, routine, uses: [] };
    this.known.set(routine, builder);
    if (!routine.member) this.locals.push(builder);
    return builder;
  }

  private resolve(call: Call): Builder | undefined {
    const { program } = this;
    const { callee } = call;
    const ofMember = (member: Member | undefined): Builder | undefined =>
      member?.kind === 'method' && member.routine ? this.ofRoutine(member.routine, member) : undefined;
    if (callee.kind === 'name' && callee.variable) {
      const [value, other] = callee.variable.values;
      const isFixed = value?.kind === 'closure' && !other && !callee.variable.parameter;
      return isFixed ? this.ofRoutine(value.routine, value) : undefined;
    }
    const named = this.classOf(call);
    if (typeof named?.origin === 'object' && 'members' in named.origin) {
      const { origin: type, member } = named;
      const method = member === undefined ? undefined : program.ownMember(type, member);
      // A constructor's call of `super` or `this` is listed too, with no such name in the source.
      const isSpelt = textOf(callee).includes(type.name) && !textOf(callee).includes('(');
      return method
        ? ofMember(method)
        : isSpelt && !type.stateOf && program.isWidget(type)
          ? this.ofType(type)
          : undefined;
    }
    if (callee.kind === 'name' && callee.owner && program.member(callee.owner, callee.name))
      return ofMember(this.ownMember(callee));
    const origin = this.spelling(callee)?.origin;
    return ofMember(
      typeof origin === 'object' && 'names' in origin ? program.parse(origin).members[0] : this.ownMember(callee),
    );
  }
}
