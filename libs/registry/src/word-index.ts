import { contentWords, isTypo, roleOfWord } from '@maestrosmith/language';
import type { Widget } from './format.ts';
import { type Profile, profileOf } from './profile.ts';

/** Beyond this many, a search looks only at the widgets that have its rarest word, shortest names first. */
const MAX_CANDIDATES = 300;

export function addTo<Value>(map: Map<string, Value[]>, key: string, value: Value): void {
  const values = map.get(key);
  if (!values) map.set(key, [value]);
  else if (values.at(-1) !== value) values.push(value);
}

function wordsOf({ allNameWords, captions, placeWords }: Profile): string[] {
  return [...allNameWords, ...captions.flatMap(({ words }) => words), ...placeWords];
}

/** A registry's widgets by the words of their names, captions and screens. */
export class WordIndex {
  readonly profiles: Profile[];
  private readonly byWidget = new Map<Widget, Profile>();
  private readonly byWord = new Map<string, Profile[]>();
  private readonly byName = new Map<string, Profile[]>();
  private readonly byScreen = new Map<string, Profile[]>();
  private readonly wordsByInitial = new Map<string, string[]>();

  constructor(widgets: Widget[]) {
    this.profiles = widgets.map(profileOf);
    for (const profile of this.profiles) {
      this.byWidget.set(profile.widget, profile);
      addTo(this.byName, profile.nameWords.join(), profile);
      addTo(this.byScreen, profile.screenWords.join(), profile);
    }
    for (const profile of this.profiles.toSorted((a, b) => a.nameWords.length - b.nameWords.length)) {
      for (const word of wordsOf(profile)) addTo(this.byWord, word, profile);
    }
    for (const word of this.byWord.keys()) addTo(this.wordsByInitial, word.charAt(0), word);
  }

  profileOf(widget: Widget): Profile | undefined {
    return this.byWidget.get(widget);
  }

  having(word: string): Profile[] {
    return this.byWord.get(word) ?? [];
  }

  /** Widgets whose identifier says just this, apart from the sort of widget. */
  named(text: string): Profile[] {
    return this.byName.get(contentWords(text).join()) ?? [];
  }

  onScreen(screen: string[] | undefined): Profile[] {
    return (screen?.length ? this.byScreen.get(screen.join()) : undefined) ?? [];
  }

  /** The known screen that a name holds: "fund transfer" gives `transfer`. */
  screenWithin(words: string[]): string[] | undefined {
    const endings = words.map((_word, at) => words.slice(at));
    return endings.find((ending) => this.byScreen.has(ending.join()));
  }

  /** Widgets that have one of these words, or a near spelling of it, in their name, captions or place. */
  mentioning(words: string[], screen?: string[]): Profile[] {
    const lists = words.map((word, at) => {
      const joined = [`${words[at - 1]}${word}`, `${word}${words[at + 1]}`];
      const spellings = [word, ...joined, ...this.nearSpellings(word)].map((each) => this.having(each));
      return { word, spellings, size: spellings.reduce((sum, { length }) => sum + length, 0) };
    });
    if (lists.reduce((sum, { size }) => sum + size, 0) <= MAX_CANDIDATES)
      return [...new Set(lists.flatMap(({ spellings }) => spellings.flat()))];

    const known = lists.filter(({ size }) => size > 0).sort((a, b) => a.size - b.size);
    const telling = known.filter(({ word }) => !roleOfWord(word));
    const [rarest, second] = telling.length > 0 ? telling : known;
    const pool = rarest?.spellings ?? [];
    const has = (word: string) => (profile: Profile) =>
      profile.allNameWords.includes(word) || profile.captions.some((caption) => caption.words.includes(word));
    const withBoth = second ? pool.flatMap((list) => list.filter(has(second.word)).slice(0, MAX_CANDIDATES)) : [];
    return [
      ...new Set([
        ...pool.flatMap((list) => list.slice(0, MAX_CANDIDATES)),
        ...withBoth,
        ...this.onScreen(screen).slice(0, MAX_CANDIDATES),
      ]),
    ];
  }

  /** Only a word that the app does not know can be a misspelling. */
  private nearSpellings(word: string): string[] {
    if (this.byWord.has(word) || /^\d/.test(word)) return [];
    return this.wordsByInitial.get(word.charAt(0))?.filter((known) => isTypo(word, known)) ?? [];
  }
}
