// With no record: the element that has a missing one's name in another spelling, or that the registry ties to it.
import type { Screen, ScreenNode, Sought } from '@maestrosmith/contracts';
import {
  captionKey,
  compareNames,
  isSameName,
  nameWords,
  PLAIN_VERBS,
  type Sort,
  sortsNamed,
} from '@maestrosmith/language';
import { diffRegistries, type Registry, type Widget } from '@maestrosmith/registry';
import { captionOf, controlOf, isControl, plainText, subtreeOf } from '@maestrosmith/runtime';
import { elementFor, elementsOf } from '@maestrosmith/screen';
import { worksControlAt } from '../commands.ts';
import { contradicts, meaningOf, sameMeaning, type Setting, showsRawKey } from '../meaning.ts';
import { type FailedRun, isAction, type Knowledge, quoted, type Successor } from './finding.ts';

function sortNamed(id: string): Sort | undefined {
  const named = sortsNamed(id).map((sort) => (sort === 'screen' ? 'display' : sort));
  return (['field', 'control', 'display'] as const).find((sort) => named.includes(sort));
}

function sortOf(screen: Screen, node: ScreenNode): Sort {
  const control = controlOf(screen, node);
  // A screen's id may be around its only button.
  if (control !== node && node.id !== undefined && sortNamed(node.id) === 'display') return 'display';
  return control.role === 'field' ? 'field' : isControl(control) || node.tappable ? 'control' : 'display';
}

function shortId(id: string): string {
  return id.slice(id.lastIndexOf('/') + 1);
}

function settingOf(screen: Screen, ids: string[] = screen.nodes.flatMap(({ id }) => id ?? [])): Setting {
  const titles = screen.nodes.filter(({ role, id }) => role === 'heading' || /(?:screen|page|title)$/i.test(id ?? ''));
  const firstWords = ids.flatMap((id) => (meaningOf(shortId(id)).length > 1 ? meaningOf(shortId(id)).slice(0, 1) : []));
  return {
    topic: new Set(
      titles.flatMap((node) =>
        [captionOf(node), node.id].flatMap((name) => (name && name.length < 60 ? meaningOf(name) : [])),
      ),
    ),
    namespaces: new Set(firstWords.filter((word, at) => firstWords.indexOf(word) !== at)),
  };
}

function versionsOf({ catalog, history = [] }: Knowledge): Registry[] {
  return [...(catalog ? [catalog.registry] : []), ...history];
}

/** Whether any new name says what an old one did, and none says otherwise. */
function agree(oldNames: string[], newNames: string[], setting: Setting): boolean {
  return (
    newNames.some((now) => oldNames.some((was) => sameMeaning(was, now, setting))) &&
    !newNames.some((now) => contradicts(oldNames, now, setting))
  );
}

function namesOf({ eventName, label, hint }: Widget): string[] {
  return [eventName, label ?? hint].flatMap((name) => name ?? []);
}

/** Old ids with their new ones, where the registry's history shows a rename that keeps the meaning. */
export function registryRenames({ catalog, history = [] }: Knowledge, ids: string[]): Map<string, string> {
  const renames = new Map<string, string>();
  const gone = new Set(ids.filter((id) => catalog?.withId(id).length === 0));
  for (const older of catalog ? history : []) {
    if (!catalog || !older.widgets.some(({ eventName }) => gone.has(eventName))) continue;
    const { renamed, removed, added } = diffRegistries(older, catalog.registry);
    const fits = (from: Widget, to: Widget): boolean => {
      const place = new Set([from, to].flatMap(({ screen, file }) => meaningOf(screen ?? file)));
      return agree(namesOf(from), namesOf(to), { topic: place, namespaces: place });
    };
    const others = removed.flatMap((from) => {
      const [to, rival] = added.filter(
        (widget) =>
          (widget.screen ?? widget.file) === (from.screen ?? from.file) &&
          widget.kind === from.kind &&
          fits(from, widget),
      );
      return to && !rival ? { from, to } : [];
    });
    for (const { from, to } of [...renamed, ...others])
      if (!to.pattern && fits(from, to) && gone.delete(from.eventName)) renames.set(from.eventName, to.eventName);
  }
  return renames;
}

/** The last registry that has what a selector names, with that widget. */
function recordOf(
  run: Knowledge,
  key: 'id' | 'text',
  name: string,
): { registry: Registry; widget: Widget } | undefined {
  const isIt = ({ eventName, label, hint }: Widget): boolean =>
    key === 'id' ? eventName === name : [label, hint].some((text) => text && captionKey(text) === captionKey(name));
  for (const registry of versionsOf(run)) {
    const [widget, ...others] = registry.widgets.filter(isIt);
    if (widget && (key === 'id' || others.length === 0)) return { registry, widget };
  }
  return undefined;
}

function captionWithin(screen: Screen, node: ScreenNode): string | undefined {
  const element = elementsOf(screen).find((each) => each.node === node);
  if (node.role === 'field') return node.label ?? element?.caption?.names[0] ?? element?.names.at(-1) ?? node.hint;
  if (element?.caption) return element.caption.names[0];
  const [first, ...others] = subtreeOf(screen, node).flatMap(
    (each) => captionOf(each.role === 'field' ? { ...each, text: undefined } : each) ?? [],
  );
  return captionOf(node) ?? (others.length === 0 ? first : undefined);
}

/** The elements of one screen that may be what a missing one has become. `acting`: it is to be tapped, not checked. */
export function successorsOn(screen: Screen, sought: Sought, acting: boolean, known: Knowledge): Successor[] {
  const keptId =
    sought.id !== undefined &&
    screen.nodes.some(
      ({ id }) => id && shortId(id).toLowerCase() === shortId(plainText(sought.id ?? '')).toLowerCase(),
    );
  const key = sought.id !== undefined && !keptId ? 'id' : 'text';
  const name = key === 'id' ? shortId(plainText(sought.id ?? '')) : plainText(sought.text ?? '');
  if (name === '') return [];
  const [record, setting] = [recordOf(known, key, name), settingOf(screen)];
  const renamed = key === 'id' ? registryRenames(known, [name]).get(name) : undefined;
  const oldNames = [name, ...(record ? namesOf(record.widget) : [])];
  const wantedSort = key === 'id' ? sortNamed(name) : undefined;

  const found = screen.nodes.flatMap((node): (Successor & { node: ScreenNode }) | [] => {
    const [id, caption, sort] = [node.id && shortId(node.id), captionWithin(screen, node), sortOf(screen, node)];
    if (node.system || (key === 'id' ? !id : !captionOf(node))) return [];
    const sighting = { screen, element: elementFor(screen, node), key, id: node.id, node } as const;
    if (id && id === renamed)
      return { ...sighting, reason: `the registry's history shows that "${name}" became "${id}"` };
    // A button named Dashboard leads to that screen, so it does not prove that the screen is open.
    const isOtherSort = sort !== (wantedSort ?? (PLAIN_VERBS.has(nameWords(name)[0] ?? '') ? 'control' : 'display'));
    if (key === 'id' && !acting && (isOtherSort || !isSameName(compareNames(name, id ?? '').relation))) return [];
    const controlId = id ?? controlOf(screen, node).id;
    // Two things that one version of the app had side by side are neighbours.
    const isOtherWidget =
      controlId !== record?.widget.eventName &&
      record?.registry.widgets.some(({ eventName }) => eventName === controlId);
    if (
      isOtherWidget ||
      (wantedSort ? wantedSort !== sort : acting && sort === 'display') ||
      (keptId && !sought.id?.includes(controlId ?? '\0'))
    )
      return [];
    if (
      key === 'text' &&
      captionKey(caption ?? '') === captionKey(name) &&
      captionOf(node)?.toLowerCase() === name.toLowerCase()
    )
      return [];
    // What a checked element says is its value, and no sign of what it is.
    const newNames = [
      controlId,
      acting || key === 'text' || sort !== 'display' || record?.widget.label ? caption : undefined,
    ].flatMap((each) => each ?? []);
    const keepsId = key === 'text' && (keptId || (controlId !== undefined && controlId === record?.widget.eventName));
    // An id that nobody changed cannot speak for a label that states another amount.
    const sameLabel =
      key === 'id' ||
      (keepsId && !/\d/.test(name)) ||
      sameMeaning(name, caption ?? '', setting) ||
      (sameMeaning(name, controlId ?? '', setting) && !/\d/.test(name));
    if (key === 'text' && showsRawKey(name, caption ?? '')) return [];
    if (!sameLabel || !agree(keepsId ? [...oldNames, controlId ?? ''] : oldNames, newNames, setting)) return [];
    const now = key === 'id' ? `id "${id}"${caption ? ` (${quoted(caption)})` : ''}` : quoted(caption);
    return {
      ...sighting,
      reason: keepsId ? `${now} has the id that "${name}" had` : `${now} means the same as "${name}"`,
    };
  });
  const byControl = new Map(
    found.map((each) => [sortOf(screen, each.node) === 'display' ? each.node : controlOf(screen, each.node), each]),
  );
  const distinct = [...byControl.values()];
  const surest = distinct.filter(({ node }) =>
    renamed
      ? node.id?.endsWith(renamed)
      : sameMeaning(name, (key === 'id' ? shortId(node.id ?? '') : captionOf(node)) ?? ''),
  );
  return surest.length > 0 ? surest : distinct;
}

/** On the screen of the failure, or else on those that scrolling showed. */
export function findSuccessors(run: FailedRun): Successor[] {
  const { screen, sought, at, probe } = run.failure;
  if (!screen || !sought) return [];
  const acting = isAction(at?.command) || worksControlAt(run.flows, at);
  for (const { screen: view, towards } of [{ screen, towards: undefined }, ...(probe?.views ?? [])]) {
    const found = successorsOn(view, sought, acting, run);
    if (found.length > 0) return found.map((each) => ({ ...each, towards }));
  }
  return [];
}
