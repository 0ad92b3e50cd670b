import type { ChangeSummary } from '@maestrosmith/contracts';
import { type Entry, entriesOf, groupBy } from './diff-entries.ts';
import { findRenames, type Rename } from './diff-renames.ts';
import type { Registry, Widget } from './format.ts';

export type { Rename, RenameEvidence } from './diff-renames.ts';

/** The same identifier in another file or on another screen. */
export interface Move {
  from: Widget;
  to: Widget;
}

/** Each widget of either registry is in exactly one of the first four lists, or is counted as unchanged. */
export interface RegistryDiff {
  summary: ChangeSummary;
  added: Widget[];
  removed: Widget[];
  moved: Move[];
  renamed: Rename[];
  /** Those that kept their identifier, moved or not, and read otherwise now. */
  relabelled: Move[];
}

/** What pairs the occurrences of one identifier, surest first, so that those which stayed are never taken for moved. */
const PAIRINGS: ((widget: Widget) => unknown[])[] = [
  ({ file, screen, label, line }) => [file, screen, label, line],
  ({ file, screen, label }) => [file, screen, label],
  ({ file, screen }) => [file, screen],
  ({ file }) => [file],
  ({ screen }) => [screen],
  ({ label }) => [label],
  () => [],
];

function pairOccurrences(before: Entry[], after: Entry[]): Map<Entry, Entry> {
  const pairs = new Map<Entry, Entry>();
  const taken = new Set<Entry>();
  const [oldOnes, newOnes] = [groupBy(before, ({ id }) => id), groupBy(after, ({ id }) => id)];
  for (const [id, olds] of oldOnes) {
    const news = newOnes.get(id) ?? [];
    for (const pairing of olds.length === 1 && news.length <= 1 ? PAIRINGS.slice(-1) : PAIRINGS) {
      const keyOf = ({ widget }: Entry): string => JSON.stringify(pairing(widget));
      const free = groupBy(news.filter((entry) => !taken.has(entry)).reverse(), keyOf);
      for (const old of olds) {
        const partner = pairs.has(old) ? undefined : free.get(keyOf(old))?.pop();
        if (!partner) continue;
        pairs.set(old, partner);
        taken.add(partner);
      }
    }
  }
  return pairs;
}

/** A place that one side does not state is no move: the short form has no screens. */
function hasMoved({ from, to }: Move): boolean {
  return (['file', 'screen'] as const).some((place) => from[place] && to[place] && from[place] !== to[place]);
}

/** Nor has a text that one side does not state been seen to change. */
function readsOtherwise({ from, to }: Move): boolean {
  return (['label', 'hint'] as const).some((text) => from[text] && to[text] && from[text] !== to[text]);
}

/** What changed from one registry to another. The order of their widgets does not matter. */
export function diffRegistries(older: Pick<Registry, 'widgets'>, newer: Pick<Registry, 'widgets'>): RegistryDiff {
  const [before, after] = entriesOf(older.widgets, newer.widgets);
  const kept = pairOccurrences(before, after);
  const renames = findRenames(before, after);
  const partners = new Set([...kept.values(), ...[...renames.values()].map(({ partner }) => partner)]);

  const added = after.filter((entry) => !partners.has(entry)).map(({ widget }) => widget);
  const removed = before.filter((entry) => !kept.has(entry) && !renames.has(entry)).map(({ widget }) => widget);
  const stayed = [...kept].map(([from, to]) => ({ from: from.widget, to: to.widget }));
  const moved = stayed.filter(hasMoved);
  const renamed = [...renames].map(([{ widget }, { partner, evidence }]) => ({
    from: widget,
    to: partner.widget,
    evidence,
  }));
  const summary = {
    added: added.length,
    removed: removed.length,
    moved: moved.length,
    renamed: renamed.length,
    unchanged: kept.size - moved.length,
  };
  return { summary, added, removed, moved, renamed, relabelled: stayed.filter(readsOtherwise) };
}
