import { captionKey, compareNames, isSameName, nameWords, screenWords } from '@maestrosmith/language';
import { type Entry, groupBy } from './diff-entries.ts';
import { labelBearsOut, type Likeness, likenessOf, type Name, nameOf, roughKey } from './diff-names.ts';
import type { Widget } from './format.ts';
import { compileWhole, type WholeMatcher } from './regex.ts';

/** How far apart two widgets may be when only their label links them. */
const NEAR_LINES = 40;
/** More look-alikes than this in one place are ambiguous unseen, which keeps the work linear. */
const CROWD = 20;

/** `unknown` when either side does not state it. */
type Agreement = 'same' | 'different' | 'unknown';

export interface RenameEvidence {
  name: Likeness;
  /** The label, or else the hint. */
  label: Agreement;
  kind: Agreement;
  screen: Agreement;
  file: Agreement;
  /** Absent unless both lines are known, and in one file. */
  linesApart?: number;
}

export interface Rename {
  from: Widget;
  to: Widget;
  evidence: RenameEvidence;
}

interface Pairing {
  partner: Entry;
  evidence: RenameEvidence;
}

/** A widget whose identifier only one of the registries has. */
interface Candidate {
  entry: Entry;
  name: Name;
  caption?: string;
  /** Whether no other identifier on its screen has that caption. */
  ownsCaption: boolean;
  place: ReadonlySet<string>;
}

function captionOf({ label, hint }: Widget): string | undefined {
  return captionKey(label || hint || '') || undefined;
}

function agreement(a: string | undefined, b: string | undefined): Agreement {
  return !a || !b ? 'unknown' : a === b ? 'same' : 'different';
}

function candidatesOf(side: Entry[], other: Entry[]): Candidate[] {
  const shared = new Set(other.map(({ id }) => id));
  const alone = side.filter(({ id }) => !shared.has(id));
  if (alone.length === 0) return [];
  const spotOf = ({ widget }: Entry): string => `${widget.file}\0${widget.screen}\0${captionOf(widget)}`;
  const owned = new Set(
    [...groupBy(side, spotOf).values()].filter((group) => group.every(({ id }) => id === group[0]?.id)).flat(),
  );
  const places = new Map<string, ReadonlySet<string>>();
  return alone.map((entry) => {
    const { file, screen = '' } = entry.widget;
    const where = `${screen} ${file.split(/[\\/]/).at(-1)}`;
    const place = places.get(where) ?? new Set(screenWords(where).flatMap(nameWords));
    places.set(where, place);
    const caption = captionOf(entry.widget);
    return { entry, name: nameOf(entry.template), caption, ownsCaption: !!caption && owned.has(entry), place };
  });
}

/** "Save" may grow into "Save meal". It may not turn into "Delete", nor into "Save all". */
function isReworded(a = '', b = ''): boolean {
  const { relation } = compareNames(a, b);
  return isSameName(relation) || relation === 'narrower';
}

/** Gives nothing unless the two could be one widget. */
function evidenceFor(old: Candidate, next: Candidate): RenameEvidence | undefined {
  const [from, to] = [old.entry.widget, next.entry.widget];
  if (old.entry.interpolated !== next.entry.interpolated || old.entry.template === next.entry.template)
    return undefined;
  const place = new Set([...old.place].filter((word) => next.place.has(word)));
  const name = likenessOf(old.name, next.name, place);
  const label = agreement(old.caption, next.caption);
  const kind = agreement(from.kind, to.kind);
  const screen = agreement(from.screen, to.screen);
  const file = agreement(from.file, to.file);
  if (!name || kind === 'different') return undefined;
  if (screen !== 'same' && (file === 'different' || screen === 'different')) return undefined;
  if (label === 'different' && !(name === 'same-words' && isReworded(old.caption, next.caption))) return undefined;

  const linesApart =
    file === 'same' && from.line !== undefined && to.line !== undefined ? Math.abs(from.line - to.line) : undefined;
  if (name === 'different') {
    const near = file === 'same' && (linesApart ?? 0) <= NEAR_LINES;
    if (label !== 'same' || !old.ownsCaption || !next.ownsCaption || !near) return undefined;
    if (!labelBearsOut(old.name, next.name, old.caption ?? '', place)) return undefined;
  }
  return { name, label, kind, screen, file, ...(linesApart !== undefined && { linesApart }) };
}

/** Two widgets that could be one share at least one of these keys. */
function keysOf({ entry: { widget }, name, caption, ownsCaption, place }: Candidate): string[] {
  const own = name.words.filter((word) => !place.has(word));
  const traits = new Set([`name ${roughKey(name.words)}`, `name ${roughKey(own)}`]);
  if (ownsCaption) traits.add(`caption ${caption}`);
  const places = [`file ${widget.file}`, ...(widget.screen ? [`screen ${widget.screen}`] : [])];
  return places.flatMap((where) => [...traits].map((trait) => `${where}\0${trait}`));
}

/** For each identifier, the one other that it could be, or null where there are several. */
function soleMatches(gone: Candidate[], fresh: Candidate[]): Map<string, string | null> {
  const buckets = new Map<string, [Candidate[], Candidate[]]>();
  for (const candidate of gone) {
    for (const key of keysOf(candidate)) {
      const bucket = buckets.get(key) ?? [[], []];
      bucket[0].push(candidate);
      buckets.set(key, bucket);
    }
  }
  for (const candidate of fresh) for (const key of keysOf(candidate)) buckets.get(key)?.[1].push(candidate);

  const matches = new Map<string, string | null>();
  const link = (a: string, b: string): void => void matches.set(a, !matches.has(a) || matches.get(a) === b ? b : null);
  for (const [olds, news] of buckets.values()) {
    if (news.length === 0) continue;
    if (Math.max(olds.length, news.length) > CROWD) {
      for (const { entry } of [...olds, ...news]) matches.set(entry.id, null);
      continue;
    }
    for (const old of olds) {
      for (const next of news) {
        if (!evidenceFor(old, next)) continue;
        link(old.entry.id, next.entry.id);
        link(next.entry.id, old.entry.id);
      }
    }
  }
  return matches;
}

/** Tells whether a literal id lives on in one of these patterns, as `card_1` does in `card_.*`. */
function absorbedBy(candidates: Candidate[]): (candidate: Candidate) => boolean {
  const patterned = candidates.map(({ entry }) => entry.widget).filter(({ pattern }) => pattern);
  const byFile = groupBy(patterned, ({ file }) => file);
  const compiled = new Map<string, WholeMatcher | undefined>();
  return ({ entry: { widget, interpolated } }) => {
    const near = interpolated ? [] : (byFile.get(widget.file) ?? []);
    if (near.length > CROWD) return true;
    return near.some(({ pattern = '' }) => {
      if (!compiled.has(pattern)) compiled.set(pattern, compileWhole(pattern));
      return compiled.get(pattern)?.(widget.eventName);
    });
  };
}

/**
 * Old widgets, each with the new one that it probably became. Flows are repaired from this, so doubt means no:
 * the old identifier must be wholly gone, the new one wholly new, and each the other's only match in every occurrence.
 */
export function findRenames(before: Entry[], after: Entry[]): Map<Entry, Pairing> {
  const [gone, fresh] = [candidatesOf(before, after), candidatesOf(after, before)];
  const matches = soleMatches(gone, fresh);
  const freshById = groupBy(fresh, ({ entry }) => entry.id);
  const [livesOn, livedBefore] = [absorbedBy(fresh), absorbedBy(gone)];
  const renames = new Map<Entry, Pairing>();
  for (const [id, olds] of groupBy(gone, ({ entry }) => entry.id)) {
    const match = matches.get(id);
    const news = match && matches.get(match) === id ? (freshById.get(match) ?? []) : [];
    if (news.length !== olds.length || olds.some(livesOn) || news.some(livedBefore)) continue;
    const pairs = olds.flatMap((old, at) => {
      const next = news[at];
      const evidence = next && evidenceFor(old, next);
      return evidence ? [[old.entry, { partner: next.entry, evidence }] as const] : [];
    });
    if (pairs.length === olds.length) for (const [entry, pairing] of pairs) renames.set(entry, pairing);
  }
  return renames;
}
