import type { Break, Impact } from '@maestrosmith/contracts';
import { diffRegistries, literalOf, type Registry, type Widget } from '@maestrosmith/registry';
import { type Pair, plainRenames, renamedSelector } from './renames.ts';
import { captionsOf, memoized, WidgetFinder } from './widget-finder.ts';

/** What a change does to one selector. */
export interface Loss extends Pick<Break, 'ids' | 'cause'> {
  reason: string;
  /** The registry cannot tell whether the selector still finds something. */
  doubtful?: boolean;
  rename?: Pair;
}

function idsOf(widgets: Widget[]): string[] {
  return [...new Set(widgets.map(({ eventName }) => eventName))];
}

function listed(names: string[]): string {
  const shown = names.slice(0, 3).map((name) => JSON.stringify(name));
  return shown.join(', ') + (names.length > 3 ? ` and ${names.length - 3} more` : '');
}

function reaches({ reachesSemantics }: Widget): boolean {
  return reachesSemantics !== false;
}

/** All that a selector can depend on. */
export function traitsOf({ eventName, pattern, label, hint, reachesSemantics }: Widget): string {
  return JSON.stringify([pattern ?? eventName, label, hint, reachesSemantics !== false]);
}

/** What the way to a registry does to a selector. */
export interface Change {
  readonly renames: Impact['renames'];
  ofId(selector: string): Loss | undefined;
  ofText(selector: string, id: string | undefined): Loss | undefined;
  /** The selector as it has to read after a loss that is a plain rename. */
  renamed(selector: string, loss: Loss): string | undefined;
}

/** From one version of a registry to another. */
export class RegistryChange implements Change {
  private readonly before: WidgetFinder;
  private readonly after: WidgetFinder;
  /** The old widgets that are not in the new registry as they were. Few, so most selectors are cleared cheaply. */
  private readonly altered: WidgetFinder;
  private readonly oldPatterns: Set<string | undefined>;
  private readonly plain: Map<string, Pair>;
  private readonly successors = new Map<string, Widget[]>();

  constructor(older: Pick<Registry, 'widgets'>, newer: Pick<Registry, 'widgets'>) {
    this.before = new WidgetFinder(older.widgets);
    this.after = new WidgetFinder(newer.widgets);
    const kept = new Set(this.after.widgets.map(traitsOf));
    this.altered = new WidgetFinder(this.before.widgets.filter((widget) => !kept.has(traitsOf(widget))));
    this.oldPatterns = new Set(this.before.widgets.flatMap(({ pattern }) => pattern ?? []));
    const diff = diffRegistries(this.before, this.after);
    this.plain = plainRenames(diff, this.before, this.after);
    for (const { from, to } of [...this.after.widgets.map((to) => ({ from: to, to })), ...diff.renamed]) {
      const key = from.pattern ?? from.eventName;
      if (!this.successors.get(key)?.push(to)) this.successors.set(key, [to]);
    }
  }

  /** False when no flow could be broken, whatever it holds. */
  get takesAway(): boolean {
    return this.altered.widgets.length > 0;
  }

  get renames(): Impact['renames'] {
    return [...this.plain.values()].map(({ from, to }) => ({ from: from.eventName, to: to.eventName }));
  }

  readonly ofId = memoized((selector): Loss | undefined => {
    if (!this.altered.byId(selector)?.length) return undefined;
    const was = this.before.byId(selector) ?? [];
    const now = this.after.byId(selector) ?? [];
    const exact = was.filter(({ pattern }) => pattern === undefined);
    const ids = exact.length > 0 ? idsOf(exact) : [literalOf(selector) ?? idsOf(was)].flat();
    const [id = '', another] = idsOf(exact.length > 0 ? exact : was);
    const rename = another === undefined ? this.plain.get(id) : undefined;
    // A pattern that the old registry had beside the id is another widget, so its match does not show that the id still
    // exists.
    const onlyNeighbours = exact.length > 0 && now.every(({ pattern }) => this.oldPatterns.has(pattern));
    if (rename && (now.length === 0 || onlyNeighbours))
      return { ids, cause: 'renamed', rename, reason: `${listed([id])} is now ${listed([rename.to.eventName])}` };
    if (now.length === 0) return { ids, cause: 'removed', reason: this.describeRemoval(selector, was) };
    if (onlyNeighbours) {
      const reason = `${listed(ids)} is gone, unless ${listed(idsOf(now))} takes that value`;
      return { ids, cause: 'removed', doubtful: true, reason };
    }
    if (!was.some(reaches) || now.some(reaches)) return undefined;
    return { ids, cause: 'unreachable', reason: `${listed(ids)} no longer reaches Semantics` };
  });

  /** `id` is that of the same selector, which narrows the text to its widgets. */
  ofText(selector: string, id: string | undefined): Loss | undefined {
    let was = this.altered.byText(selector);
    let now: Widget[] = [];
    if (was.length > 0) now = this.after.byText(selector);
    if (was.length > 0 && id !== undefined) {
      const named = new Set(idsOf(this.before.byId(id) ?? []));
      was = was.filter(({ eventName }) => named.has(eventName));
      const meant = new Set([...(this.after.byId(id) ?? []), ...was.flatMap((widget) => this.heirsOf(widget))]);
      now = now.filter((widget) => meant.has(widget));
    }
    if (was.length === 0 || now.length > 0) return undefined;
    const ids = idsOf(was);
    const heirs = was.flatMap((widget) => this.heirsOf(widget));
    if (heirs.length === 0) {
      // The registry knows only widgets with ids, so the text may have stayed on one without.
      const reason = `${listed(ids)}, which had the text ${listed([selector])}, is gone`;
      return id === undefined ? { ids, cause: 'removed', doubtful: true, reason } : undefined;
    }
    // A label that the new registry does not state has not been seen to change.
    if (heirs.some((heir) => captionsOf(heir).length === 0)) return undefined;
    const labels = [...new Set(heirs.flatMap(captionsOf))];
    return {
      ids,
      cause: 'relabelled',
      reason: `${listed(ids)} now reads ${listed(labels)}, not ${listed([selector])}`,
    };
  }

  renamed(selector: string, { rename }: Loss): string | undefined {
    return rename && renamedSelector(selector, rename, this.after);
  }

  private heirsOf({ pattern, eventName }: Widget): Widget[] {
    return this.successors.get(pattern ?? eventName) ?? [];
  }

  private describeRemoval(selector: string, was: Widget[]): string {
    const heirs = idsOf(was.flatMap((widget) => this.heirsOf(widget)));
    const literal = literalOf(selector);
    const gone =
      literal === undefined
        ? `${listed([selector])} matched ${listed(idsOf(was))} and matches nothing now`
        : `${listed([literal])} is gone`;
    return heirs.length > 0 ? `${gone} (see whether ${listed(heirs)} is meant)` : gone;
  }
}
