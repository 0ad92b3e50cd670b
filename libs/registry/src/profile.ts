import {
  contentWords,
  PLAIN_VERBS,
  type Role,
  roleOfWord,
  THING_WORDS,
  toWords,
  wordSet,
} from '@maestrosmith/language';
import type { Widget } from './format.ts';

const FILLER = wordSet('widget event id key e2e test semantic lib src dart ui presentation feature state component');
const SCREEN_WORDS = wordSet('screen page view dialog sheet modal route popup form');

/** Verbs that also describe a piece of data: "confirm password", "start date". */
const DESCRIBING_VERBS = wordSet('confirm start book pay report request');
const DATA_WORDS = wordSet('password pin email number amount date time name reason holder expiry cvv');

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
  return THING_WORDS.has(word) && (PLAIN_VERBS.has(before) || DATA_WORDS.has(after) || roleOfWord(after) === 'field');
}

function roleFromName(words: string[]): Role | undefined {
  const roles = words.map((word, at) => (namesAThing(words, at) ? undefined : roleOfWord(word)));
  const named = roles.at(-1) ?? roles.find((role) => role && role !== 'display');
  if (named) return named;
  const holdsData = DATA_WORDS.has(words.at(-1) ?? '');
  const acts = words.some((word) => PLAIN_VERBS.has(word) && !(holdsData && DESCRIBING_VERBS.has(word)));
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
