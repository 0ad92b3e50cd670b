import { createTwoFilesPatch } from 'diff';
import { type DartFile, textOf, type TypeDeclaration } from '../source/declarations.ts';
import type { Program } from '../source/program.ts';
import { constructedName, type Expression } from '../syntax/ast.ts';
import type { Listed } from '../widgets/listing.ts';
import { declaredBy, EVENT_DATA, EVENT_NAME, type Sink } from '../widgets/sinks.ts';
import { type AuditFinding, listOf, placeAt } from './finding.ts';

function wrapped(shown: Expression, identifier: string): string {
  const { source } = shown.file;
  const margin = /^[ \t]*/.exec(source.slice(source.lastIndexOf('\n', shown.start) + 1, shown.start))?.[0] ?? '';
  const newline = source.includes('\r\n') ? '\r\n' : '\n';
  // The child keeps its own lines, so the patch stays small. `dart format` indents them.
  const inner = ['container: true,', `identifier: ${identifier},`, `child: ${textOf(shown)},`];
  return ['Semantics(', ...inner.map((line) => `${margin}  ${line}`), `${margin})`].join(newline);
}

/** Wraps what the widget's `build` returns in a `Semantics`. */
function patchFor(
  program: Program,
  widget: TypeDeclaration,
  field: string,
  pathOf: (file: DartFile) => string,
): string | undefined {
  const state = program.builtOn(widget).find(({ stateOf }) => stateOf === widget.name);
  const [build, member] = [program.member(state ?? widget, 'build'), program.member(widget, field)];
  if (!build?.routine || !member) return undefined;
  const declaration = member.owner?.members().find(({ names }) => names.includes(field));
  const dot = declaration && new RegExp(`\\?\\s+${field}\\b`).test(textOf(declaration)) ? '?.' : '.';
  const identifier = `${state ? 'widget.' : ''}${field}${field === EVENT_DATA ? dot + EVENT_NAME : ''}`;
  const { file } = build;
  const returns = build.routine.unit.returns.filter(
    (shown) => shown.kind !== 'never' && !/^(?:const )?SizedBox(?:\.shrink)?\(\)$/.test(textOf(shown)),
  );
  const after = returns.reduceRight(
    (source, shown) => source.slice(0, shown.start) + wrapped(shown, identifier) + source.slice(shown.end),
    file.source,
  );
  if (after === file.source) return undefined;
  const name = pathOf(file);
  return createTwoFilesPatch(`a/${name}`, `b/${name}`, file.source, after).replace(/^=+\n/, '');
}

/** Widgets that take an analytics name and never give it to `Semantics`. */
export function droppingWrappers(
  program: Program,
  listed: Listed[],
  pathOf: (file: DartFile) => string,
): AuditFinding[] {
  const wrappers = new Map<unknown, { sink: Sink; ids: string[] }>();
  for (const { widget, tags } of listed.filter((entry) => entry.widget.reachesSemantics === false)) {
    // Of wrappers that hand the name down, the innermost that the app owns is the one to mend.
    const own = tags.map(({ sink }) => sink).filter(({ call }) => declaredBy(program, call));
    const handsDown = ({ call }: Sink): boolean =>
      own.some(
        (other) =>
          other.call !== call &&
          program.typeNamed(other.call.owner?.stateOf ?? other.call.owner?.name, other.call.file) ===
            declaredBy(program, call),
      );
    const sink = own.find((candidate) => !handsDown(candidate)) ?? tags[0].sink;
    const key = declaredBy(program, sink.call) ?? constructedName(sink.call);
    const wrapper = wrappers.get(key) ?? { sink, ids: [] };
    wrappers.set(key, wrapper);
    wrapper.ids.push(widget.eventName);
  }
  return [...wrappers.values()].map(({ sink: { call, field }, ids }) => {
    const type = declaredBy(program, call);
    const names = [...new Set(ids)];
    const message = type
      ? `${type.name} takes ${field} and never passes it to Semantics, so Maestro cannot find ${listOf(names)}.`
      : `${constructedName(call) ?? 'This widget'} is not declared in this folder, so whether it passes ${field} to Semantics is not known. Audit a folder that holds its package too. It concerns ${listOf(names)}.`;
    const place = type ? placeAt(type.file, type.start + textOf(type).search(/\S/)) : placeAt(call.file, call.start);
    return {
      rule: 'dropped-event-name',
      ...place,
      message,
      ids: names,
      patch: type && patchFor(program, type, field, pathOf),
    };
  });
}
