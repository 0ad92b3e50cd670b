import { textOf } from '../source/declarations.ts';
import type { Program } from '../source/program.ts';
import { argumentNamed, type Call, constructedName, type Expression, lastName } from '../syntax/ast.ts';
import { typeSpelt } from '../trace/call-sites.ts';
import { kindOfName } from './names.ts';

/** A place where a widget is given a name. */
export interface Sink {
  call: Call;
  value: Expression;
  /** The argument's name and place. */
  field: string;
  start: number;
  /** False for an analytics name, which Maestro sees only if the widget passes it on. */
  isSemantics: boolean;
}

export const EVENT_NAME = 'eventName';
export const EVENT_DATA = 'analyticsEventData';
const NOT_A_WIDGET =
  /(?:Event|Data|Params?|Parameters|Properties|Payload|Model|Info|Config|Options|Request|Log|Logger|Tracker|Analytics|Service|Action|Entry|Record)$/;

/** The class that a call constructs, if the app declares it. */
export function declaredBy(program: Program, { callee }: Call): ReturnType<typeof typeSpelt> {
  return typeSpelt(program, callee) ?? (callee.kind === 'get' ? typeSpelt(program, callee.target) : undefined);
}

function makesWidget(program: Program, call: Call): boolean {
  const [type, name] = [declaredBy(program, call), constructedName(call)];
  const method = call.callee.kind === 'get' && name !== call.callee.name ? call.callee.name : undefined;
  if (type)
    return (
      program.isWidget(type) &&
      !(method && program.ownMember(type, method)?.type === undefined && program.ownMember(type, method))
    );
  if (name)
    return (
      !NOT_A_WIDGET.test(name) &&
      !/^(?:log|track|send|record|report|capture)/.test(method ?? '') &&
      !call.host?.under?.startsWith('on')
    );
  return call.callee.kind === 'name' && program.globalNamed(call.callee.name, call.file)?.type === 'Widget';
}

function sinksOf(program: Program, call: Call): Sink[] {
  const name = constructedName(call);
  const at = (key: string, isSemantics: boolean, widget = call): Sink[] => {
    const argument = argumentNamed(call, key);
    return argument ? [{ call: widget, value: argument.value, field: key, start: argument.start, isSemantics }] : [];
  };
  if (name === 'Semantics' && lastName(call.callee) !== 'fromProperties') return at('identifier', true);
  if (name === 'SemanticsProperties') return at('identifier', true, call.host?.call);
  const own = /^(?:Text|TextSpan|SelectableText)$/.test(name ?? '') ? at('semanticsIdentifier', true) : [];
  const data = at(EVENT_DATA, false).map((sink): Sink => ({
    ...sink,
    value: { ...call, kind: 'get', target: sink.value, name: EVENT_NAME },
  }));
  const events = [...at(EVENT_NAME, false), ...data];
  return [...own, ...(events.length > 0 && makesWidget(program, call) ? events : [])];
}

export function findSinks(program: Program): Sink[] {
  const declarations = new Set([
    ...program.mentioning('Semantics').filter((found) => /\bidentifier\b/.test(textOf(found))),
    ...['semanticsIdentifier', EVENT_NAME, EVENT_DATA].flatMap((word) =>
      program.mentioning(word).filter((found) => new RegExp(`${word}\\s*:`).test(textOf(found))),
    ),
  ]);
  return [...declarations]
    .flatMap((declaration) => program.parse(declaration).calls)
    .flatMap((call) => sinksOf(program, call));
}

const ID_PARAMETER = /^(?:identifier|semantics?Id(?:entifier)?)$/;

/** Controls from a package that was not read, which are given what looks like an identifier. */
export function foreignWrappers(program: Program): string[] {
  const declarations = ['identifier', 'semanticsId', 'semanticId'].flatMap((word) =>
    program
      .mentioning(word)
      .filter((found) => textOf(found).includes(`${word}:`) && /(?:Button|Field|Text)[\w.]*\(/.test(textOf(found))),
  );
  const names = declarations
    .flatMap((declaration) => program.parse(declaration).calls)
    .filter((call) => call.args.some(({ name }) => ID_PARAMETER.test(name ?? '')) && !declaredBy(program, call))
    .flatMap((call) => constructedName(call) ?? []);
  return [...new Set(names)].filter((name) => kindOfName(name) !== undefined).sort();
}
