import { captionKey, type Catalog } from './catalog.ts';
import type { Widget } from './format.ts';
import { ACTION_WORDS, type Profile, type Role, roleOfWord } from './profile.ts';
import { contentWords, isTypo, wordSet } from './words.ts';

/** A widget as a tester names it. */
export interface Query {
  phrase: string;
  /** The phrase is given as the exact caption. */
  quoted?: boolean;
  /** The sort of widget that the step names, or that its verb needs. */
  role?: Role;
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
}

/** Scores from here up are good enough to act on. */
export const GOOD_FIT = 0.6;
/** Two scores closer than this fit equally. */
export const TIE_MARGIN = 0.03;

const SAME_CAPTION = 1;
const SAME_CAPTION_WORDS = 0.93;
const SAME_NAME = 0.88;
const NAME_WITHIN_PLACE = 0.8;
const PART_OF_NAME = 0.66;
const NEAR_MISS = 0.45;
const ROLE_BONUS = 0.05;
const SCREEN_BONUS = 0.06;

/** Words of a field's caption or name that say nothing about which field it is. */
const PROMPT_WORDS = wordSet('enter type input number code here optional required digit');
/** Words that make a control differ from its namesake without them. */
const CONTRAST_WORDS = wordSet('not no un all new old current confirm repeat again later other off error');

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
  const place = [...profile.placeWords];

  for (const caption of profile.captions) {
    const said = essential(caption.words, query.role);
    const extra = missingFrom(wanted, said, same);
    if (missingFrom(said, wanted, same).length > 0) continue;
    if (extra.length === 0) return { fit: SAME_CAPTION_WORDS, unexplained: [] };
    const known = [...profile.allNameWords, ...place];
    if (!query.quoted && missingFrom(extra, known, same).length === 0)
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
      (ACTION_WORDS.has(word) && word === name.at(-1)) ||
      (ACTION_WORDS.has(word) && !profile.screenWords.includes(word)),
  );
  const shared = wanted.length - outsideName.length;
  const nearMiss = { fit: (NEAR_MISS * shared) / (wanted.length + unexplained.length), unexplained };
  if (leftOver.length === name.length || missingFrom(outsideName, place, same).length > 0) return nearMiss;
  // The tester quotes one caption and the widget shows another.
  if (query.quoted && profile.widget.label !== undefined && missingFrom(wanted, captionWords, same).length > 0)
    return nearMiss;
  // "Card" and "Account" are sorts of widget and also things: the name must have them somewhere.
  if (missingFrom(words, [...wanted, ...profile.allNameWords, ...captionWords, ...place], same).some(isThing))
    return nearMiss;
  if (unexplained.length === 0) {
    return { fit: leftOver.length + outsideName.length === 0 ? SAME_NAME : NAME_WITHIN_PLACE, unexplained };
  }
  const changesMeaning = unexplained.some(
    (word) => ACTION_WORDS.has(word) || CONTRAST_WORDS.has(word) || captionWords.includes(word),
  );
  const mostlySaid = unexplained.length <= name.length - leftOver.length;
  return changesMeaning || !mostlySaid || outsideName.length > 0 ? nearMiss : { fit: PART_OF_NAME, unexplained };
}

function isThing(word: string): boolean {
  return word === 'card' || word === 'image' || word === 'link' || word === 'title';
}

function roleAdjustment({ role, roleDeclared, allNameWords }: Profile, wanted: Role | undefined): number {
  if (wanted === undefined || role === undefined) return 0;
  if (role === wanted) return ROLE_BONUS;
  // Typing into a button presses it, and a step that says "button" does not mean a field.
  if (wanted === 'field') return !roleDeclared && allNameWords.at(-1) === 'text' ? -ROLE_BONUS : -0.5;
  if (role === 'field') return roleDeclared ? -0.5 : -0.25;
  return role === 'display' ? -2 * ROLE_BONUS : 0;
}

export function isOnScreen(profile: Profile, screen: string[] | undefined): boolean {
  return screen !== undefined && screen.length > 0 && screen.every((word) => profile.screenWords.includes(word));
}

/** Widgets by how well they fit a query, best first, one for each identifier. */
export function rankWidgets(catalog: Catalog, query: Query): Match[] {
  const words = contentWords(query.phrase);
  // Only a word that the app does not know can be a misspelling.
  const unknown = new Set(words.filter((word) => !catalog.knowsWord(word)));
  const same: Same = (a, b) => a === b || ((unknown.has(a) || unknown.has(b)) && isTypo(a, b));
  const captioned = new Set(catalog.withCaption(query.phrase));
  const candidates =
    words.length > 0 ? catalog.mentioning(words) : catalog.profiles.filter(({ widget }) => captioned.has(widget));

  const matches = candidates.map((profile): Match => {
    const { fit, unexplained } = fitOf(profile, query, words, same);
    const bonus = roleAdjustment(profile, query.role) + (isOnScreen(profile, query.screen) ? SCREEN_BONUS : 0);
    return { widget: profile.widget, profile, unexplained, score: fit >= GOOD_FIT ? fit + bonus : fit };
  });
  const seen = new Set<string>();
  return matches
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .filter(({ widget }) => !seen.has(widget.eventName) && seen.add(widget.eventName));
}
