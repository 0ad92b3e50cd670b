import { wordSet } from './word-set.ts';
import { contentWords, toWords } from './words.ts';

/** What a step can do with a widget. Registries name kinds freely; these are the differences that matter. */
export type Role = 'button' | 'field' | 'toggle' | 'tab' | 'display';

/**
 * How surely a word in a name means the sort of widget, and not what the widget is for.
 * `always`: "Save button". `often`: `help_link`, though not "Copy link". `sometimes`: `offer_card`, "Job title".
 */
export type Certainty = 'always' | 'often' | 'sometimes';

/** Words that name a sort of widget, in identifiers, kinds and steps alike. */
const WIDGET_WORDS: Record<Role, Partial<Record<Certainty, string>>> = {
  button: {
    always: 'button fab cta dropdown tappable',
    often: 'icon link tile attempt tap tapped click clicked pressed',
    sometimes: 'option item row card chip picker',
  },
  field: { always: 'field input textfield textbox textarea tf edittext', sometimes: 'box entered' },
  toggle: { always: 'checkbox', often: 'toggle switch radio' },
  tab: { often: 'tab nav', sometimes: 'navigation' },
  display: { often: 'text label screen page', sometimes: 'title header heading image banner view viewed container' },
};

/** Sorts of widget that are also things an app deals in. */
export const THING_WORDS = wordSet('card image link title');

const BY_WORD = new Map(
  (Object.keys(WIDGET_WORDS) as Role[]).flatMap((role) =>
    (Object.entries(WIDGET_WORDS[role]) as [Certainty, string][]).flatMap(([certainty, words]) =>
      [...wordSet(words)].map((word) => [word, { role, certainty }] as const),
    ),
  ),
);

export function roleOfWord(word: string | undefined): Role | undefined {
  return BY_WORD.get(word ?? '')?.role;
}

export function certaintyOf(word: string | undefined): Certainty | undefined {
  return BY_WORD.get(word ?? '')?.certainty;
}

/** A button may become a tab or a switch and stay the same control. It cannot become a field or a text. */
export type Sort = 'control' | 'field' | 'display';

export function sortOfWord(word: string | undefined): Sort | undefined {
  const role = roleOfWord(word);
  return role === undefined || role === 'field' || role === 'display' ? role : 'control';
}

/** In an identifier, these name a text by its part in the layout. */
const TEXT_PARTS = wordSet('title header heading headline value message banner');
const LAYOUT_WORDS = wordSet('title value primary main');
const SCREENS = wordSet('screen page view');
const LAYERS = wordSet('dialog sheet modal route popup form');

/** Programmers' words, in identifiers and paths. "e" is what is left of "e2e". */
const CODE_WORDS =
  wordSet(`widget element action event id key e test semantic lib src dart ui presentation feature state
  component`);

export function isCodeWord(word: string): boolean {
  return CODE_WORDS.has(word);
}

/** Whether a word of an identifier most likely says what sort of widget it is. */
export function isWidgetWord(word: string): boolean {
  return (certaintyOf(word) ?? 'sometimes') !== 'sometimes' || LAYOUT_WORDS.has(word);
}

/** The sorts of widget that an identifier names. A whole screen is told from a text on it. */
export function sortsNamed(id: string): (Sort | 'screen')[] {
  return toWords(id).flatMap((word, at) => {
    // At the start, "view" is a verb.
    if (SCREENS.has(word)) return word === 'view' && at === 0 ? [] : 'screen';
    if (TEXT_PARTS.has(word)) return 'display';
    return certaintyOf(word) === 'sometimes' ? [] : (sortOfWord(word) ?? []);
  });
}

/** The words that tell one screen from another: `OtpScreen` and "the OTP page" both give `otp`. */
export function screenWords(name: string): string[] {
  return contentWords(name).filter((word) => !SCREENS.has(word) && !LAYERS.has(word) && !isCodeWord(word));
}
