import { captionKey, closest, compareNames, contentWords, isSameName, nameWords } from '@maestrosmith/language';
import type { Registry, Widget } from './format.ts';
import type { Profile } from './profile.ts';
import { compileWhole, literalOf, type WholeMatcher } from './regex.ts';
import { addTo, WordIndex } from './word-index.ts';

function namesOf({ eventName, label, hint }: Widget): string[] {
  return [eventName, label, hint].flatMap((name) => name || []);
}

/** A registry, indexed for look-ups by identifier, caption and word. */
export class Catalog {
  readonly registry: Registry;
  private readonly byId = new Map<string, Widget[]>();
  private readonly byCaption = new Map<string, Widget[]>();
  private readonly patterned: { widget: Widget; matches: WholeMatcher }[] = [];
  private nameIndex?: Map<string, Widget[]>;
  private wordIndex?: WordIndex;

  constructor(registry: Registry) {
    this.registry = registry;
    for (const widget of registry.widgets) {
      const matches = widget.pattern === undefined ? undefined : compileWhole(widget.pattern);
      if (matches) this.patterned.push({ widget, matches });
      else {
        const id = widget.eventName.toLowerCase();
        addTo(this.byId, id, widget);
        addTo(this.byId, id.slice(id.lastIndexOf('/') + 1), widget);
      }
      for (const caption of [widget.label, widget.hint])
        if (caption) addTo(this.byCaption, captionKey(caption), widget);
    }
  }

  /** Widgets that can have this very id. Like Maestro, it ignores case and anything up to a last slash. */
  withId(id: string): Widget[] {
    const exact = this.byId.get(id.toLowerCase()) ?? [];
    return [...exact, ...this.patterned.filter(({ matches }) => matches(id)).map(({ widget }) => widget)];
  }

  /** Widgets that an `id:` selector can find, or nothing when that cannot be decided. */
  selectedBy(selector: string): Widget[] | undefined {
    const literal = literalOf(selector);
    if (literal !== undefined) return this.withId(literal);
    const matches = compileWhole(selector);
    if (!matches) return undefined;
    const exact = [...this.byId].flatMap(([id, widgets]) => (matches(id) ? widgets : []));
    const open = this.patterned.filter(({ widget }) => mayOverlap(selector, widget.pattern ?? ''));
    return [...new Set([...exact, ...open.map(({ widget }) => widget)])];
  }

  withCaption(text: string): Widget[] {
    return this.byCaption.get(captionKey(text)) ?? [];
  }

  /** Widgets whose identifier, label or hint is the same name as this one, and then those where it is narrower. */
  namedLike(name: string): Widget[] {
    const words = nameWords(name);
    const [rarest = []] = words.map((word) => this.byNameWord.get(word) ?? []).sort((a, b) => a.length - b.length);
    const related = rarest.map((widget) => ({
      widget,
      relations: namesOf(widget).map((own) => compareNames(name, own).relation),
    }));
    const same = related.filter(({ relations }) => relations.some(isSameName));
    const narrower = related.filter(({ relations }) => relations.includes('narrower'));
    return [...new Set([...same, ...narrower].map(({ widget }) => widget))];
  }

  private get byNameWord(): Map<string, Widget[]> {
    if (this.nameIndex) return this.nameIndex;
    this.nameIndex = new Map();
    for (const widget of this.registry.widgets)
      for (const word of namesOf(widget).flatMap(nameWords)) addTo(this.nameIndex, word, widget);
    return this.nameIndex;
  }

  closestId(id: string): string | undefined {
    const key = closest(id, this.byId.keys());
    return key === undefined ? undefined : this.byId.get(key)?.[0]?.eventName;
  }

  /** Built on first use: validation needs ids only. */
  get words(): WordIndex {
    return (this.wordIndex ??= new WordIndex(this.registry.widgets));
  }

  get profiles(): Profile[] {
    return this.words.profiles;
  }

  knowsWord(word: string): boolean {
    return this.words.having(word).length > 0;
  }

  /** The widgets most related to some texts, best first. Rare words weigh most, and neighbours on a screen follow. */
  relevantTo(texts: string[], limit: number): Widget[] {
    const { profiles } = this.words;
    if (profiles.length <= limit) return this.registry.widgets;
    const scores = new Map<Profile, number>();
    for (const text of texts) {
      const own = new Map<Profile, number>();
      for (const word of new Set(contentWords(text))) {
        const having = this.words.having(word);
        const rarity = Math.log(1 + profiles.length / (having.length || 1));
        for (const profile of having) {
          const named =
            profile.allNameWords.includes(word) || profile.captions.some(({ words }) => words.includes(word));
          own.set(profile, (own.get(profile) ?? 0) + rarity * (named ? 1 : 0.3));
        }
      }
      // Scored by rank within each text, so that one wordy step cannot crowd out the others.
      [...own]
        .sort(([a, x], [b, y]) => y - x || a.allNameWords.length - b.allNameWords.length)
        .forEach(([profile], rank) => scores.set(profile, Math.max(scores.get(profile) ?? 0, 1 / (rank + 1))));
    }
    const screens = new Set([...scores].filter(([, score]) => score === 1).map(([profile]) => profile.screenKey));
    for (const profile of profiles) {
      if (screens.has(profile.screenKey)) scores.set(profile, Math.max(scores.get(profile) ?? 0, 0.1));
    }
    return [...scores]
      .sort(([, x], [, y]) => y - x)
      .slice(0, limit)
      .map(([profile]) => profile.widget);
  }
}

const ANY = '.';
const RUN = '.*';

/** A pattern as single characters, `.` and `.*`. From its first other operator to its last, it counts as `.*`. */
function outlineOf(pattern: string): (string | { char: string })[] {
  if (pattern.includes('|')) return [RUN];
  const tokens = pattern.toLowerCase().match(/\.\*|\\.|[^]/gs) ?? [];
  const steps = tokens.map((token, at) => {
    if (/^[*+?{]$/.test(tokens[at + 1] ?? '')) return undefined;
    const char = literalOf(token);
    return char === undefined ? [ANY, RUN].find((wildcard) => wildcard === token) : { char };
  });
  const first = steps.indexOf(undefined);
  const kept = first < 0 ? steps : [...steps.slice(0, first), RUN, ...steps.slice(steps.lastIndexOf(undefined) + 1)];
  return kept.filter((step) => step !== undefined);
}

/** False only when two patterns surely share no match. */
function mayOverlap(a: string, b: string): boolean {
  const left = outlineOf(a);
  const right = outlineOf(b);
  // Each pair says how far along both patterns one text can get.
  const width = right.length + 1;
  const reached = new Set([0]);
  for (const pair of reached) {
    const one = left[Math.floor(pair / width)];
    const other = right[pair % width];
    if (one === undefined && other === undefined) return true;
    if (one === RUN || other === RUN) {
      if (one !== undefined) reached.add(pair + width);
      if (other !== undefined) reached.add(pair + 1);
    } else if (one && other && (typeof one === 'string' || typeof other === 'string' || one.char === other.char))
      reached.add(pair + width + 1);
  }
  return false;
}
