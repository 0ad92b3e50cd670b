import { type Declaration, textOf, type TypeDeclaration } from '../source/declarations.ts';
import type { Program } from '../source/program.ts';
import { type Call, type Expression, type Host, lastName, type Member, type Routine } from '../syntax/ast.ts';

/** The type that an expression spells, with or without an import's prefix. */
export function typeSpelt(program: Program, expression: Expression | undefined): TypeDeclaration | undefined {
  if (expression?.kind === 'name')
    return expression.variable ? undefined : program.typeNamed(expression.name, expression.file);
  if (expression?.kind !== 'get' || !isPrefix(program, expression.target)) return undefined;
  const [behind] = program.imports.behindPrefix(expression.file, lastName(expression.target) ?? '') ?? [];
  return behind && program.typeNamed(expression.name, behind);
}

export function isPrefix(program: Program, expression: Expression | undefined): expression is Expression {
  return (
    expression?.kind === 'name' &&
    !expression.variable &&
    program.imports.behindPrefix(expression.file, expression.name) !== undefined
  );
}

/** A constructor, a static member or an enum's value. */
export function staticMember(program: Program, type: TypeDeclaration, name: string): Member | undefined {
  return program.ownMember(type, name === 'new' ? type.name : `${type.name}.${name}`) ?? program.ownMember(type, name);
}

function mayCall(program: Program, callee: Expression, routine: Routine): boolean {
  const { member } = routine;
  if (callee.kind === 'name' && callee.variable)
    return callee.variable.values.some((value) => value.kind === 'closure' && value.routine === routine);
  if (!member || (callee.kind !== 'name' && callee.kind !== 'get')) return false;
  const type = typeSpelt(program, callee);
  if (type) return type === member.owner && member.name === type.name;
  const qualifier = callee.kind === 'get' ? typeSpelt(program, callee.target) : undefined;
  if (qualifier) return qualifier === member.owner && staticMember(program, qualifier, callee.name) === member;
  if (callee.name !== member.name) return false;
  const isOwn = callee.kind === 'name' || callee.target?.kind === 'this';
  const inherited = isOwn && callee.owner ? program.member(callee.owner, callee.name) : undefined;
  if (inherited)
    return (
      inherited === member ||
      (member.owner !== undefined &&
        inherited.owner !== undefined &&
        program.lineage(member.owner).includes(inherited.owner))
    );
  if (!member.owner)
    return (
      (callee.kind === 'name' || isPrefix(program, callee.target)) &&
      program.globalNamed(callee.name, callee.file) === member
    );
  if (member.isStatic) return false;
  // The receiver's type is not known, so the name decides, and imports decide between namesakes.
  return program.pick(program.declarersOf(callee.name), callee.name, callee.file) === member.owner;
}

/** Where a routine is called, and where it is passed on to be called. */
export interface Uses {
  calls: Call[];
  tearOffs: Host[];
  /** Whether declarations that lack the argument seem to call it too. */
  hasOthers: boolean;
}

/** Finds who calls what. Each answer is kept. */
export class CallSites {
  private readonly program: Program;
  private readonly known = new Map<Routine, Map<string | undefined, Uses>>();

  constructor(program: Program) {
    this.program = program;
  }

  /** With `argument`, declarations that lack that word are not even parsed. */
  usesOf(routine: Routine, argument?: string): Uses {
    const byArgument = this.known.get(routine) ?? new Map<string | undefined, Uses>();
    const uses = byArgument.get(argument) ?? this.search(routine, argument);
    this.known.set(routine, byArgument.set(argument, uses));
    return uses;
  }

  private search(routine: Routine, argument: string | undefined): Uses {
    const { program } = this;
    const { member, name, unit, host } = routine;
    if (name === undefined) return { calls: [], tearOffs: host ? [host] : [], hasOthers: false };
    const [word = name] = name.split('.');
    const constructs = member?.kind === 'constructor' || member?.kind === 'factory' ? member.owner : undefined;
    // A call of `super`, and an enum's value, do not spell the constructor's name.
    const silent = constructs
      ? [constructs, ...program.builtOn(constructs)].flatMap((type) =>
          type.members().filter(({ names: [first], isCases }) => isCases || first?.split('.')[0] === type.name),
        )
      : [];
    const spelling = member ? program.mentioning(word, member.file) : [unit.declaration];
    const declarations = new Set(
      [...spelling, ...silent].filter((found) => argument === undefined || textOf(found).includes(argument)),
    );
    const isCaller = (found: Declaration): boolean => found !== unit.declaration && textOf(found).includes(`${name}(`);
    const calls = [...declarations].flatMap((declaration) => program.parse(declaration).calls);
    const names = new Set([...name.split('.'), 'new']);
    const isIt = (expression: Expression): boolean =>
      names.has(lastName(expression) ?? '') && mayCall(program, expression, routine);
    return {
      hasOthers: spelling.some((found) => !declarations.has(found) && isCaller(found)),
      calls: calls.filter(({ callee }) => isIt(callee)),
      tearOffs: calls.flatMap((call) =>
        call.args.filter(({ value }) => isIt(value)).map(({ name: under }) => ({ call, under })),
      ),
    };
  }
}
