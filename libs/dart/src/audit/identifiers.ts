import { Catalog } from '@maestrosmith/registry';
import { areExclusive, argumentNamed, type Call, constructedName, hostsOf, isCallback } from '../syntax/ast.ts';
import type { Tracer } from '../trace/tracer.ts';
import { printed } from '../trace/values.ts';
import { MERGING } from '../widgets/flutter.ts';
import type { Listed } from '../widgets/listing.ts';
import { callsBehind, spell } from '../widgets/tags.ts';
import { type AuditFinding, listOf, placeAt } from './finding.ts';

const STEPS_PER_KEY = 2000;

/** Keys that are given a name by hand, as for a test. Maestro cannot see them. */
export function keysOnly(tracer: Tracer, calls: Call[], listed: Listed[]): AuditFinding[] {
  const catalog = new Catalog({ appId: '', version: '', widgetCount: 0, widgets: listed.map(({ widget }) => widget) });
  const patterns = new Set(listed.map(({ widget }) => widget.pattern));
  return calls.flatMap((call): AuditFinding[] => {
    const argument = constructedName(call) === undefined ? undefined : argumentNamed(call, 'key');
    if (!argument || call.callee.start === argument.start) return [];
    const names = tracer.within(STEPS_PER_KEY, () =>
      tracer.evaluate(argument.value, undefined, undefined).flatMap(({ value, world }) => {
        const isKey =
          value.kind === 'instance' && value.call && /^(?:Value)?Key$/.test(constructedName(value.call) ?? '');
        // A key that is only handed on is reported where it is written.
        return isKey && (!value.anchor || value.anchor.call === call)
          ? (value.actuals?.positional[0]?.(world) ?? [])
          : [];
      }),
    ).answer;
    const spelt = names.flatMap(({ value }) => (value.kind === 'string' && spell(value)) || []);
    const ids = [
      ...new Set(
        spelt
          .filter(({ id, pattern }) => (pattern ? !patterns.has(pattern) : catalog.withId(id).length === 0))
          .map(({ id }) => id),
      ),
    ];
    const message = `Maestro cannot see the Key ${listOf(ids)}. Give the same name to Semantics(identifier: ...).`;
    return ids.length > 0 ? [{ rule: 'key-only', ...placeAt(call.file, argument.start), message, ids }] : [];
  });
}

export function duplicates(listed: Listed[]): AuditFinding[] {
  const earlier = new Map<string, Listed[]>();
  return listed.flatMap((entry): AuditFinding[] => {
    const {
      widget: { eventName, screen, file, line = 1, pattern },
      tags: [{ anchor }],
    } = entry;
    const key = `${screen ?? file}\n${eventName}`;
    const others = earlier.get(key) ?? [];
    const twin =
      pattern === undefined &&
      others.find(({ tags: [other] }) => !areExclusive(other.anchor.call, anchor.call))?.widget;
    earlier.set(key, [...others.slice(0, 20), entry]);
    if (!twin) return [];
    const message = `"${eventName}" is also on ${screen ?? 'this screen'} at ${twin.file}:${twin.line}. If both show at once, Maestro takes the first. Rename one.`;
    return [{ rule: 'duplicate-id', file, line, message, ids: [eventName] }];
  });
}

function isSet(tracer: Tracer, call: Call, name: string): boolean | undefined {
  const argument = argumentNamed(call, name);
  return (
    argument &&
    tracer
      .within(STEPS_PER_KEY, () => tracer.evaluate(argument.value, undefined, undefined))
      .answer.every(({ value }) => printed(value) === 'true')
  );
}

export function excludes(tracer: Tracer, call: Call): boolean {
  const name = constructedName(call);
  return name === 'ExcludeSemantics'
    ? (isSet(tracer, call, 'excluding') ?? true)
    : name === 'Semantics' && isSet(tracer, call, 'excludeSemantics') === true;
}

/** Identifiers that will not be in the semantics tree, for what stands above them. */
export function swallowed(tracer: Tracer, listed: Listed[]): AuditFinding[] {
  const survivors = new Map<Call, Listed>();
  return listed.flatMap((entry): AuditFinding[] => {
    const {
      widget: { eventName, file, line = 1 },
      tags: [tag],
    } = entry;
    const finding = (above: Call, why: string): AuditFinding[] => {
      const place = placeAt(above.file, above.start);
      const message = `"${eventName}" is inside ${constructedName(above)} (${place.file}:${place.line}), ${why}`;
      return [{ rule: 'swallowed-id', file, line, message, ids: [eventName] }];
    };
    for (const inner of tag.sink.isSemantics ? callsBehind(tag) : []) {
      for (const { call, under } of hostsOf(inner)) {
        if (isCallback(under)) break;
        if (excludes(tracer, call)) return finding(call, 'which hides it. Move the identifier above that.');
        if (!MERGING.has(constructedName(call) ?? '')) continue;
        const first = survivors.get(call) ?? entry;
        survivors.set(call, first);
        if (first.tags[0].anchor.call !== tag.anchor.call && !areExclusive(first.tags[0].anchor.call, tag.anchor.call))
          return finding(
            call,
            `which makes one node of it and "${first.widget.eventName}". Only one id is left. Move one out.`,
          );
      }
    }
    return [];
  });
}
