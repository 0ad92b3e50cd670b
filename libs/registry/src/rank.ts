import {
  captionKey,
  contentWords,
  effectOf,
  isTurningWord,
  isTypo,
  PLAIN_VERBS,
  type Role,
  roleOfWord,
  THING_WORDS,
  toWords,
  wordSet,
} from '@maestrosmith/language';
import type { Catalog } from './catalog.ts';
import type { Widget } from './format.ts';
import type { Profile } from './profile.ts';

/** A widget as a tester names it. */
export interface Query {
  phrase: string;
  /** The phrase is given as the exact caption. */
  quoted?: boolean;
  /** The sort of widget that the step names, or that its verb needs. */
  role?: Role;
  /** The step taps it, so a button is likelier than a field of the same name, and a heading is not meant. */
  tapped?: boolean;
  /** Words of the screen that the app is believed to show. */
  screen?: string[];
  /** Other words that the test has used, which may well be part of an identifier. */
  context?: string[];
}

export interface Match {
  widget: Widget;
  profile: Profile;
  score: number;
  /** Words of the identifier that the step does not have. */
  unexplained: string[];
  /** It fits only if a word of the step is misspelt. */
  misspelt: boolean;
}

/** Scores from here up are good enough to act on. */
export const GOOD_FIT = 0.6;
/** Two scores closer than this fit equally. */
export const TIE_MARGIN = 0.03;

const MAX_SAME_CAPTION = 300;

const SAME_CAPTION = 1;
const SAME_CAPTION_WORDS = 0.93;
const SAME_NAME = 0.88;
const NAME_WITHIN_PLACE = 0.8;
const PART_OF_NAME = 0.66;
const NEAR_MISS = 0.45;
const ROLE_BONUS = 0.05;
const SCREEN_BONUS = 0.06;
const HINT_BONUS = 0.04;
const WRONG_ROLE = -0.5;

/** Words of a field's caption or name that say nothing about which field it is. */
const PROMPT_WORDS = wordSet('enter type input number code here optional required digit');
/** Last words of the names of whole screens and their headings. */
const SCENERY_WORDS = wordSet('screen page title header heading viewed');

type Same = (a: string, b: string) => boolean;

/** The words of `words` that `others` lacks. "first name" and "firstname" cover each other. */
function missingFrom(words: string[], others: string[], same: Same): string[] {
  const joined = others.slice(1).map((word, at) => `${others[at]}${word}`);
  return words.filter(
    (word, at) =>
      !others.some((other) => same(word, other) || other === word + words[at + 1] || other === words[at - 1] + word) &&
      !joined.includes(word),
  );
}

function essential(words: string[], role: Role | undefined): string[] {
  const kept = words.filter((word) => !roleOfWord(word) && !(role === 'field' && PROMPT_WORDS.has(word)));
  return kept.length > 0 ? kept : words;
}

function fitOf(profile: Profile, query: Query, words: string[], same: Same): { fit: number; unexplained: string[] } {
  const key = captionKey(query.phrase);
  if (profile.captions.some(({ text }) => captionKey(text) === key)) return { fit: SAME_CAPTION, unexplained: [] };
  const wanted = essential(words, query.role);
  // "Save and Checkout" is not the Save button of the checkout screen.
  const isList = /,| and | & /i.test(query.phrase);
  const place = isList ? [] : profile.screenWords;

  for (const caption of profile.captions) {
    const said = essential(caption.words, query.role);
    const extra = missingFrom(wanted, said, same);
    if (missingFrom(said, wanted, same).length > 0) continue;
    if (extra.length === 0) return { fit: SAME_CAPTION_WORDS, unexplained: [] };
    const known = [...profile.allNameWords, ...place];
    if (!query.quoted && !isList && missingFrom(extra, known, same).length === 0)
      return { fit: NAME_WITHIN_PLACE, unexplained: [] };
  }

  const name = essential(profile.nameWords, query.role);
  const captionWords = profile.captions.flatMap((caption) => caption.words);
  const outsideName = missingFrom(wanted, [...profile.allNameWords, ...captionWords], same);
  const leftOver = missingFrom(name, words, same);
  // A verb is never mere context: ResendOTP stays apart from OTP even in resend_otp.dart.
  const unexplained = leftOver.filter(
    (word) =>
      !(profile.placeWords.has(word) || query.screen?.includes(word) || query.context?.includes(word)) ||
      (PLAIN_VERBS.has(word) && word === name.at(-1)) ||
      (PLAIN_VERBS.has(word) && !profile.screenWords.includes(word)),
  );
  const shared = wanted.length - outsideName.length;
  const nearMiss = { fit: (NEAR_MISS * shared) / (wanted.length + unexplained.length), unexplained };
  const namesOnlyAThing = outsideName.length === 0 && wanted.every(isThing) && profile.role !== 'display';
  if ((leftOver.length === name.length && !namesOnlyAThing) || missingFrom(outsideName, place, same).length > 0)
    return nearMiss;
  // The tester quotes one caption and the widget shows another.
  if (
    (query.quoted || isList) &&
    profile.widget.label !== undefined &&
    missingFrom(wanted, captionWords, same).length > 0
  )
    return nearMiss;
  // "Card" and "Account" are sorts of widget and also things: the name must have them somewhere.
  if (missingFrom(words, [...wanted, ...profile.allNameWords, ...captionWords, ...place], same).some(isThing))
    return nearMiss;
  if (unexplained.length === 0) {
    return { fit: leftOver.length + outsideName.length === 0 ? SAME_NAME : NAME_WITHIN_PLACE, unexplained };
  }
  const changesMeaning = unexplained.some(
    (word) => PLAIN_VERBS.has(word) || isTurningWord(word) || (captionWords.includes(word) && word !== 'now'),
  );
  const mostlySaid = unexplained.length <= name.length - leftOver.length;
  const safe = !changesMeaning && mostlySaid && outsideName.length === 0 && saysWhatItIs(name, unexplained, query);
  return safe ? { fit: PART_OF_NAME, unexplained } : nearMiss;
}

/** Whether the part of a name that was said is its point: "Export" of `ExportNotes`, not "Loan" of `LoanCalculator`. */
function saysWhatItIs(name: string[], unsaid: string[], { role }: Query): boolean {
  if (role === 'field') return true;
  // What it removes matters: "Cancel" is not `CancelOrder`.
  if (name.some((word) => effectOf(word) === 'removes')) return false;
  return name.some((word) => PLAIN_VERBS.has(word)) || !unsaid.includes(name.at(-1) ?? '');
}

function isThing(word: string): boolean {
  return THING_WORDS.has(word);
}

function roleAdjustment({ role, roleDeclared, allNameWords }: Profile, query: Query, words: string[]): number {
  const { role: wanted, tapped } = query;
  const last = allNameWords.at(-1) ?? '';
  if (role === undefined) return 0;
  if (tapped && role === 'display' && SCENERY_WORDS.has(last) && !words.includes(last)) return WRONG_ROLE;
  if (wanted === undefined) return !tapped || role === 'field' ? 0 : role === 'display' ? -2 * ROLE_BONUS : HINT_BONUS;
  if (role === wanted) return ROLE_BONUS;
  // Typing into a button presses it, and a step that says "button" does not mean a field.
  if (wanted === 'field') return !roleDeclared && last === 'text' ? -ROLE_BONUS : WRONG_ROLE;
  if (role === 'field') return roleDeclared ? WRONG_ROLE : WRONG_ROLE / 2 - SCREEN_BONUS;
  return role === 'display' ? -2 * ROLE_BONUS : 0;
}

/** "From" and "to" are too common to be compared, but they are all that tells `FromDate` from `ToDate`. */
function directionAdjustment({ widget }: Profile, { phrase }: Query): number {
  const [said] = toWords(phrase);
  if (said !== 'from' && said !== 'to') return 0;
  const own = toWords(`${widget.eventName} ${widget.label ?? ''}`);
  return own.includes(said) ? HINT_BONUS : own.includes(said === 'to' ? 'from' : 'to') ? WRONG_ROLE : 0;
}

export function isOnScreen(profile: Profile, screen: string[] | undefined): boolean {
  return screen !== undefined && screen.length > 0 && screen.every((word) => profile.screenWords.includes(word));
}

/** Widgets by how well they fit a query, best first, one for each identifier. */
export function rankWidgets(catalog: Catalog, query: Query): Match[] {
  const words = contentWords(query.phrase);
  const unknown = new Set(query.quoted ? [] : words.filter((word) => !catalog.knowsWord(word)));
  const exactly: Same = (a, b) => a === b;
  const same: Same = (a, b) => a === b || ((unknown.has(a) || unknown.has(b)) && isTypo(a, b));
  const captioned = catalog
    .withCaption(query.phrase)
    .slice(0, MAX_SAME_CAPTION)
    .flatMap((widget) => catalog.words.profileOf(widget) ?? []);
  const candidates = [...new Set([...captioned, ...catalog.words.mentioning(words, query.screen)])];
  // "Home loan" is not the Loans tile of the home screen in an app that has a `HomeLoanCalculator`.
  const isOneName = words.length > 1 && candidates.some(({ nameWords }) => nameWords.join().includes(words.join()));

  const matches = candidates.map((profile): Match => {
    const { fit, unexplained } = fitOf(profile, query, words, same);
    const match = { widget: profile.widget, profile, unexplained, misspelt: false };
    if (fit < GOOD_FIT) return { ...match, score: fit };
    const own = [...profile.allNameWords, ...profile.captions.flatMap((caption) => caption.words)];
    if (isOneName && missingFrom(essential(words, query.role), own, same).length > 0)
      return { ...match, score: NEAR_MISS };
    const unsaid = missingFrom(profile.nameWords, words, same);
    const inContext =
      fit === NAME_WITHIN_PLACE && unsaid.length > 0 && unsaid.every((word) => query.context?.includes(word));
    const bonus = (isOnScreen(profile, query.screen) ? SCREEN_BONUS : 0) + (inContext ? HINT_BONUS : 0);
    const misspelt = unknown.size > 0 && fitOf(profile, query, words, exactly).fit < GOOD_FIT;
    return {
      ...match,
      misspelt,
      score: fit + bonus + roleAdjustment(profile, query, words) + directionAdjustment(profile, query),
    };
  });
  const seen = new Set<string>();
  return matches
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .filter(({ widget }) => !seen.has(widget.eventName) && seen.add(widget.eventName));
}
