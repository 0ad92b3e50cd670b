import { contradicts, meaningOf } from '@maestrosmith/heal';
import { escapeRegex, literalOf, type RegistryDiff, type Widget } from '@maestrosmith/registry';
import { captionsOf, piecesOf, type WidgetFinder } from './widget-finder.ts';

export interface Pair {
  from: Widget;
  to: Widget;
}

function keepsMeaning({ from, to }: Pair): boolean {
  const place = new Set([from, to].flatMap(({ screen, file }) => meaningOf(screen ?? file)));
  const namesOf = (widget: Widget): string[] => [piecesOf(widget.eventName).join('_'), ...captionsOf(widget)];
  const differs = (old: Widget, names: string[]): boolean =>
    names.some((name) => contradicts(namesOf(old), name, { topic: place, namespaces: place }));
  // "Delete all" may not shrink to "Delete" either.
  return !differs(from, namesOf(to)) && !(captionsOf(to).length > 0 && differs(to, captionsOf(from)));
}

/** The renames that are safe to apply unseen, by the old identifier. */
export function plainRenames(diff: RegistryDiff, before: WidgetFinder, after: WidgetFinder): Map<string, Pair> {
  const occurrences = ({ catalog }: WidgetFinder, { eventName }: Widget): number =>
    new Set(catalog.withId(eventName).filter(({ pattern }) => pattern === undefined)).size;
  const isPlain = (pair: Pair): boolean =>
    // Maestro ignores case, so an id may be gone for the diff and still be there for a flow.
    occurrences(after, pair.from) + occurrences(before, pair.to) === 0 &&
    (pair.to.reachesSemantics !== false || pair.from.reachesSemantics === false) &&
    keepsMeaning(pair);
  const pairs = diff.renamed;
  const doubtful = new Set(pairs.filter((pair) => !isPlain(pair)).map(({ from }) => from.eventName));
  return new Map(pairs.filter(({ from }) => !doubtful.has(from.eventName)).map((pair) => [pair.from.eventName, pair]));
}

function renamedPattern(selector: string, { from, to }: Pair): string | undefined {
  const [oldStart = '', oldEnd, more] = piecesOf(from.eventName);
  const [start = '', end, extra] = piecesOf(to.eventName);
  if (selector === from.pattern) return to.pattern;
  if (oldEnd === undefined || end === undefined || more !== undefined || extra !== undefined) return undefined;
  const head = [escapeRegex(oldStart), oldStart].find((piece) => selector.startsWith(piece));
  const tail = [escapeRegex(oldEnd), oldEnd].find((piece) => selector.endsWith(piece));
  if (head === undefined || tail === undefined) return undefined;
  return escapeRegex(start) + selector.slice(head.length, selector.length - tail.length) + escapeRegex(end);
}

function renamedLiteral(selector: string, { from, to }: Pair, { catalog }: WidgetFinder): string | undefined {
  const old = from.eventName.toLowerCase();
  const names = [literalOf(selector), selector].map((name) => name?.toLowerCase());
  if (!names.includes(old) && !names.includes(old.slice(old.lastIndexOf('/') + 1))) return undefined;
  // Dots stay bare where the author left them so, unless that would let in another id.
  const bare =
    literalOf(selector) === undefined &&
    /^[\w./:-]+$/.test(to.eventName) &&
    catalog.selectedBy(to.eventName)?.every(({ eventName }) => eventName === to.eventName);
  return bare ? to.eventName : escapeRegex(to.eventName);
}

/** An `id:` as it has to read after a rename. Nothing for a pattern of the author's own, whose intent is not known. */
export function renamedSelector(selector: string, pair: Pair, after: WidgetFinder): string | undefined {
  const [, open = '', core = '', close = ''] = /^(\^?)(.*?)((?<!\\)\$)?$/s.exec(selector) ?? [];
  const next = pair.from.pattern === undefined ? renamedLiteral(core, pair, after) : renamedPattern(core, pair);
  return next === undefined ? undefined : open + next + close;
}
