import { argumentNamed, type Call, constructedName } from '../syntax/ast.ts';
import type { Tracer } from '../trace/tracer.ts';
import { type Appearance, Viewer } from '../widgets/appearance.ts';
import type { Listed } from '../widgets/listing.ts';
import { isControl, kindOfName } from '../widgets/names.ts';
import { declaredBy, findSinks } from '../widgets/sinks.ts';
import { type AuditFinding, placeAt } from './finding.ts';

const STEPS_PER_VIEW = 5000;
const CALLBACK = /^on(?:Tap|Pressed|LongPress|Changed|Selected|Submitted)$/;

function mayBeControl(tracer: Tracer, call: Call): boolean {
  const [name, type] = [constructedName(call), declaredBy(tracer.program, call)];
  if (name === undefined || (type && !tracer.program.isWidget(type))) return false;
  // `TextButton.styleFrom()` and `TextInputType.numberWithOptions()` make no widget.
  if (call.callee.kind === 'get' && /^(?:style|of$|maybeOf$)/.test(call.callee.name)) return false;
  const reacts = call.args.some(({ name: key }) => CALLBACK.test(key ?? ''));
  const kind = kindOfName(name);
  if (type) return reacts || isControl(kind);
  return (
    kind === 'tab' ||
    (kind === 'field' && !/^_?(?:Form|Json|Hive)Field$/.test(name)) ||
    (reacts && (isControl(kind) || !argumentNamed(call, 'onChanged')))
  );
}

function nameOf(call: Call, { kind, label, hint, spoken }: Appearance): string {
  const caption = label ?? hint ?? spoken;
  return `The ${kind}${caption ? ` "${caption}"` : ''} (${constructedName(call)})`;
}

/** Controls with no identifier. One of the app's own widgets is reported where it is used, and not for what it is made of. */
export function untaggedControls(
  tracer: Tracer,
  calls: Call[],
  listed: Listed[],
): { findings: AuditFinding[]; tagged: number } {
  const viewer = new Viewer(tracer);
  const view = (call: Call, world?: Listed['tags'][0]['world']): Appearance =>
    tracer.within(STEPS_PER_VIEW, () => viewer.view(call, world)).answer;
  const named = new Set(listed.flatMap(({ tags }) => tags.map(({ anchor }) => anchor.call)));
  for (const { sink, world } of listed.flatMap(({ tags }) => tags)) view(sink.call, world);
  // An identifier that cannot be read from the source is one all the same.
  for (const { call, value, isSemantics } of findSinks(tracer.program))
    if (isSemantics && value.kind !== 'name') view(call);

  const covered = new Set([...viewer.seen, ...named]);
  const candidates = calls.filter((call) => mayBeControl(tracer, call) && !covered.has(call));
  const bare = candidates.flatMap((call) => {
    viewer.seen.clear();
    const look = view(call);
    if (!isControl(look.kind)) return [];
    for (const part of viewer.seen)
      if (part !== call && !(part.file === call.file && part.start <= call.start && part.end >= call.end))
        covered.add(part);
    return look.isTagged ? [] : [{ call, look }];
  });
  const findings = bare
    .filter(({ call }) => !covered.has(call))
    .map(({ call, look }): AuditFinding => ({
      rule: 'no-identifier',
      ...placeAt(call.file, call.start),
      message: `${nameOf(call, look)} has no identifier. Wrap it in Semantics(identifier: ...).`,
      ids: [],
    }));
  const reaching = listed.filter(({ widget }) => widget.reachesSemantics !== false);
  return { findings, tagged: reaching.filter(({ widget }) => isControl(widget.kind)).length };
}
