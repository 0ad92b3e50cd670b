import { closest, PLAIN_VERBS, wordSet } from '@maestrosmith/language';

/** Verbs that say how to handle the device, as opposed to what to achieve. */
const HANDLING_VERBS =
  wordSet(`tap click press select choose pick hit touch enter type input fill write provide key insert
  set put supply specify open launch relaunch reopen restart start scroll swipe go navigate return wait verify check
  ensure assert validate observe expect see look confirm toggle turn switch enable disable tick untick uncheck clear
  erase hold long double hide dismiss close kill take capture rotate search leave pull make paste copy visit flip replace
  deselect unselect`);

const VERBS = new Set([...HANDLING_VERBS, ...PLAIN_VERBS, 'log', 'sign', 'login', 'repeat', 'drag', 'order', 'view']);

/** Sorts of control, as testers name them after a label. */
export const CONTROL_NOUN =
  '(?<=search )bar|radio button|icon button|menu item|menu option|menu entry|list item|text (?:field|box|area)|input (?:field|box)|check ?box|' +
  'drop-? ?down(?: list| menu)?|button|btn|cta|icon|link|tab|option|field|input|textbox|textfield|box|toggle|switch|tile|chip|row|entry|card|item|picker|selector';

export const SCREEN_NOUN =
  'screen|page|view|dialog|dialogue|pop-? ?up|modal|(?:bottom )?sheet|form|window|section|panel|drawer';

export const TAP_VERB = '(?:tap|click|press|hit|touch|push)';
export const TYPE_VERB = '(?:enter|type|input|key in|write|provide|insert|put|supply|specify)';

/** Words before "app" or "application" that show that it is not the app under test. */
const NOT_THE_APP =
  '(?:and|in|of|from|to|on|for|within|inside|about|rate|share|another|other|settings|gallery|camera|messages|browser)\\b|' +
  '(?:loan|card|job|leave|visa|account|new|pending) application';
export const APP = `(?:the |this |our |my )?(?:(?!${NOT_THE_APP})[\\p{L}\\d-]+ ){0,3}?(?:app|application)`;

export const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth', 'sixth', 'seventh', 'eighth', 'ninth', 'tenth'];
const CARDINALS = ['one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine', 'ten'];
export const COUNT = `\\d{1,4}|${CARDINALS.join('|')}`;

export function countOf(word: string): number {
  return CARDINALS.indexOf(word.toLowerCase()) + 1 || Number(word);
}

/** The dictionary form of a verb that we know: "taps", "Tapping" and "clcik" all have one. */
export function baseVerb(word: string, allowTypo = false): string | undefined {
  const lower = word.toLowerCase();
  const stem = lower.replace(/(?:ing|ed)$/, '');
  const forms = [lower, lower.replace(/s$/, ''), lower.replace(/es$/, ''), lower.replace(/ie[sd]$/, 'y')];
  if (stem !== lower) forms.push(stem, `${stem}e`, stem.replace(/(.)\1$/, '$1'));
  const known = forms.find((form) => VERBS.has(form));
  if (known !== undefined || !allowTypo || lower.length < 4 || lower.length > 12) return known;
  const swapped = lower
    .split('')
    .map((_char, at) => lower.slice(0, at) + lower.charAt(at + 1) + lower.charAt(at) + lower.slice(at + 2));
  const near = closest(lower, ['click', 'scroll', 'verify', 'launch', 'navigate']);
  return (
    swapped.find((form) => HANDLING_VERBS.has(form)) ?? (near?.[0] === lower[0] && lower !== 'clock' ? near : undefined)
  );
}

export function isHandlingVerb(word: string): boolean {
  return HANDLING_VERBS.has(baseVerb(word) ?? '');
}

export function dropArticle(text: string): string {
  return text.replace(/^(?:the|an?|your|my|their|its) (?=\S)/i, '');
}
