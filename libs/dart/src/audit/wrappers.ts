import { reading } from '../patch/parameters.ts';
import type { Plan } from '../patch/plan.ts';
import { declarationAt, textOf, type TypeDeclaration } from '../source/declarations.ts';
import { constructedName } from '../syntax/ast.ts';
import type { Builders } from '../widgets/builders.ts';
import type { Listed } from '../widgets/listing.ts';
import { declaredBy, EVENT_DATA, EVENT_NAME, type Sink } from '../widgets/sinks.ts';
import { type AuditFinding, leftAlone, listOf, placeAt } from './finding.ts';

/** Has the plan put the name on what the widget's `build` returns. */
function mend(
  builders: Builders,
  plan: Plan,
  widget: TypeDeclaration,
  field: string,
): Pick<AuditFinding, 'patch' | 'skipped'> {
  const { program } = builders;
  const state = program.builtOn(widget).find(({ stateOf }) => stateOf === widget.name);
  const build = program.member(state ?? widget, 'build');
  const member = program.member(widget, field);
  const declaration = member && declarationAt(member);
  // An inherited `build` may not know the field.
  const isInSight = state ? build?.owner === state : build?.owner && program.member(build.owner, field);
  if (!build?.routine || !member || !declaration || !isInSight) return {};
  const holder = field === EVENT_DATA ? program.typeNamed(member.type, member.file) : undefined;
  const name = field === EVENT_DATA ? holder && program.member(holder, EVENT_NAME) : member;
  if (name && name.type !== 'String') return { skipped: 'not-text' };
  const dot = new RegExp(`\\?\\s+${field}\\b`).test(textOf(declaration)) ? '?.' : '.';
  const builder = builders.widgetAround(build);
  const read = builder && reading(builders, builder, field, build);
  if (read === undefined) return {};
  const code = field === EVENT_DATA ? read + dot + EVENT_NAME : read;
  return plan.expose(build.routine.unit.returns, code);
}

/** Widgets that take an analytics name and never give it to `Semantics`. */
export function droppingWrappers(builders: Builders, listed: Listed[], plan: Plan): AuditFinding[] {
  const { program } = builders;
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
    const mended = type && mend(builders, plan, type, field);
    return {
      rule: 'dropped-event-name',
      ...place,
      message: message + leftAlone(mended?.skipped),
      ids: names,
      ...mended,
    };
  });
}
