import type { Widget } from '@maestrosmith/registry';
import { lineAt } from '../source/declarations.ts';
import { areExclusive, type Call } from '../syntax/ast.ts';
import type { Tracer } from '../trace/tracer.ts';
import { type Appearance, Viewer } from './appearance.ts';
import { isControl } from './names.ts';
import { Screens } from './screens.ts';
import type { Tag } from './tags.ts';

const STEPS_PER_VIEW = 5000;

export interface Listed {
  widget: Widget;
  /** The ways in which the identifier gets to it, those that reach `Semantics` first. */
  tags: [Tag, ...Tag[]];
}

function compare(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

function groupByWidget(tags: Tag[]): Listed['tags'][] {
  const groups = new Map<Call, Map<string, Listed['tags']>>();
  for (const tag of tags.toSorted((a, b) => Number(b.sink.isSemantics) - Number(a.sink.isSemantics))) {
    const byId = groups.get(tag.anchor.call) ?? new Map<string, Listed['tags']>();
    const key = tag.pattern ?? tag.id;
    const group = byId.get(key);
    if (!group) groups.set(tag.anchor.call, byId.set(key, [tag]));
    else if (!group.some(({ sink }) => sink === tag.sink)) group.push(tag);
  }
  return [...groups.values()].flatMap((byId) => [...byId.values()]);
}

function describe(tracer: Tracer, viewer: Viewer, tags: Listed['tags']): Appearance {
  const view = (call: Call, { world }: Tag): Appearance =>
    tracer.within(STEPS_PER_VIEW, () => viewer.view(call, world)).answer;
  const [first] = tags;
  const looks = tags.slice(0, 3).map((tag) => view(tag.sink.call, tag));
  const look = looks.find(({ kind }) => isControl(kind)) ?? looks[0] ?? {};
  // A wrapper that only adds the identifier may itself stand inside the control.
  const outer =
    isControl(look.kind) || first.anchor.call === first.sink.call ? undefined : view(first.anchor.call, first);
  return outer && isControl(outer.kind) && look.kind !== 'screen' && outer.label === (look.label ?? outer.label)
    ? outer
    : look;
}

/** The registry's entries, in the order of files and lines. */
export function listWidgets(tracer: Tracer, tags: Tag[], viewer = new Viewer(tracer)): Listed[] {
  const screens = new Screens(tracer.program);
  const listed = groupByWidget(tags).map((group): Listed => {
    const [
      {
        id,
        pattern,
        anchor: { call },
        offset,
        sink,
      },
    ] = group;
    const { kind, label, hint, spoken, isPrefilled } = describe(tracer, viewer, group);
    const reachesSemantics = group.every((tag) => tag.sink.isSemantics) ? undefined : sink.isSemantics;
    const fields = {
      eventName: id,
      file: call.file.name,
      line: lineAt(call.file, offset),
      kind,
      label: label ?? spoken,
      hint,
      prefilled: (kind === 'field' && isPrefilled) || undefined,
      screen: screens.of(call),
      pattern,
      reachesSemantics,
    };
    return {
      widget: Object.fromEntries(
        Object.entries(fields).filter(([, value]) => value !== undefined),
      ) as unknown as Widget,
      tags: group,
    };
  });
  listed.sort(({ widget: a }, { widget: b }) => compare(a.file, b.file) || (a.line ?? 0) - (b.line ?? 0));

  // One widget, written once for each arm of a condition, is listed once.
  const alike = new Map<string, Call[]>();
  return listed.filter(({ widget: { line: _line, ...widget }, tags: [{ anchor }] }) => {
    const key = JSON.stringify(widget);
    const earlier = alike.get(key) ?? [];
    if (earlier.length > 0 && earlier.every((call) => areExclusive(call, anchor.call))) return false;
    alike.set(key, [...earlier.slice(0, 10), anchor.call]);
    return true;
  });
}
