import type { Widget } from './format.ts';
import { contentWords, toWords, wordSet } from './words.ts';

/** What a step can do with a widget. Registries name kinds freely; these are the differences that matter. */
export type Role = 'button' | 'field' | 'toggle' | 'tab' | 'display';

/** Words that name a sort of widget, in identifiers, kinds and steps alike. */
const ROLE_WORDS: Record<Role, ReadonlySet<string>> = {
  button: wordSet(`button icon link fab cta tile option item row card chip dropdown picker tappable
    attempt tap tapped click clicked pressed`),
  field: wordSet('field input textfield textbox textarea box tf edittext entered'),
  toggle: wordSet('toggle switch checkbox radio'),
  tab: wordSet('tab nav navigation'),
  display: wordSet('text label title header heading image banner screen page view viewed container'),
};

const FILLER = wordSet('widget event id key e2e test semantic lib src dart ui presentation feature state component');
const SCREEN_WORDS = wordSet('screen page view dialog sheet modal route popup form');

/** Verbs that make a control do something. A name that has one which the step lacks is another control. */
export const ACTION_WORDS =
  wordSet(`accept add agree allow apply approve archive attach back block book buy call cancel change
  choose clear close confirm continue copy create decline delete deny disable discard dismiss done download edit enable
  exit export follow forgot get hide import install invite join leave logout mute next open pause pay pick play previous
  proceed publish redeem refresh reject remove rename reply report request resend reset restore resume retry save scan select send
  share show skip start stop submit subscribe unblock undo unfollow unlock unmute unsubscribe update upload verify`);

/** Verbs that also describe a piece of data: "confirm password", "start date". */
const DESCRIBING_VERBS = wordSet('confirm start book pay report request');
const DATA_WORDS = wordSet('password pin email number amount date time name reason holder expiry cvv');

/** Sorts of widget that are also things an app deals in. */
export const THING_WORDS = wordSet('card image link title');

const ROLE_OF_WORD = new Map(
  (Object.keys(ROLE_WORDS) as Role[]).flatMap((role) => [...ROLE_WORDS[role]].map((word) => [word, role] as const)),
);

export function roleOfWord(word: string | undefined): Role | undefined {
  return ROLE_OF_WORD.get(word ?? '');
}

/** The words that tell one screen from another: `OtpScreen` and "the OTP page" both give `otp`. */
export function screenWords(name: string): string[] {
  return contentWords(name).filter((word) => !SCREEN_WORDS.has(word) && !FILLER.has(word));
}

/** A widget as words. */
export interface Profile {
  widget: Widget;
  /** Every word of the identifier. */
  allNameWords: string[];
  /** Without those that only name a sort of widget. */
  nameWords: string[];
  /** The label and the hint. */
  captions: Caption[];
  /** Words of the screen's name, else of the file's. */
  screenWords: string[];
  /** Those, and the words of the file's folders. */
  placeWords: ReadonlySet<string>;
  /** Equal for widgets on one screen. */
  screenKey: string;
  role?: Role;
  /** Whether the registry states the role. Otherwise it is read from the identifier. */
  roleDeclared: boolean;
}

export interface Caption {
  text: string;
  words: string[];
}

/** "Card" is the thing in `BlockCard` and `CardNumber`, and the sort of widget in `offer_card`. */
function namesAThing(words: string[], at: number): boolean {
  const [before = '', word = '', after = ''] = [words[at - 1], words[at], words[at + 1]];
  return THING_WORDS.has(word) && (ACTION_WORDS.has(before) || DATA_WORDS.has(after) || roleOfWord(after) === 'field');
}

function roleFromName(words: string[]): Role | undefined {
  const roles = words.map((word, at) => (namesAThing(words, at) ? undefined : roleOfWord(word)));
  const named = roles.at(-1) ?? roles.find((role) => role && role !== 'display');
  if (named) return named;
  const holdsData = DATA_WORDS.has(words.at(-1) ?? '');
  const acts = words.some((word) => ACTION_WORDS.has(word) && !(holdsData && DESCRIBING_VERBS.has(word)));
  return acts || words[0] === 'view' ? 'button' : undefined;
}

export function profileOf(widget: Widget): Profile {
  const name = widget.pattern ? widget.eventName.replace(/\$\{[^}]*\}|\$\w+/g, ' ') : widget.eventName;
  const allNameWords = contentWords(name);
  const specific = allNameWords.filter(
    (word, at) => namesAThing(allNameWords, at) || (!roleOfWord(word) && !FILLER.has(word)),
  );
  const fileName = widget.file.split(/[\\/]/).at(-1) ?? '';
  const screen = screenWords(widget.screen ?? fileName);
  const declared = roleOfWord(toWords(widget.kind ?? '').at(-1));
  return {
    widget,
    allNameWords,
    nameWords: specific.length > 0 ? specific : allNameWords,
    captions: [widget.label, widget.hint].flatMap((text) => (text ? [{ text, words: contentWords(text) }] : [])),
    screenWords: screen,
    placeWords: new Set([...screen, ...screenWords(widget.file)]),
    screenKey: widget.screen ?? widget.file,
    role: declared ?? roleFromName(allNameWords),
    roleDeclared: declared !== undefined,
  };
}
