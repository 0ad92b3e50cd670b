import { baseForm, toWords, wordSet } from '@maestrosmith/language';
import { APP } from './device.ts';
import { anyOf, keywords, type Parser, rule, single } from './grammar.ts';
import type { Claim, Place, State, Target } from './plan.ts';
import {
  area,
  count,
  DIALOG_NOUNS,
  name,
  type Name,
  ordinal,
  place,
  quotation,
  SCREEN_NOUNS,
  target,
} from './targets.ts';
import { phraseOf, type Token, tokenize } from './tokens.ts';

const IS = 'is|are|should be|must be|will be|gets|get|becomes|become|has been|have been|is now|are now';
const IS_NOT = "is not|are not|isn't|aren't|should not be|shouldn't be|must not be";
const SHOWN = 'shown|displayed|visible|present|seen|listed|offered|available';
const APPEARS = 'appear~|should appear|will appear|pops up|shows up|comes into view';
const SHOWS = `shows|show|displays|display|contains|contain|reads|says|has|lists|offers|should show|should display|should contain
  |now shows|now displays|now reads|now contains`;
const OPENS = 'opens|appears|is shown|is displayed|is opened|is open|should open';
const USER = '[the] [user|i]';
const ARRIVES = `lands on|land on|should land on|is on|am on|are on|is back on|should be on|returns to|goes to|is taken to|am taken to
  |is taken back to|is redirected to|should be redirected to|is navigated to|should be navigated to|is returned to|navigates to`;
const WHOLE = 'it|app|the app|the application|system|the system|the screen|the page';
const ERROR = '[validation] (error|errors|error message|error messages)';
const DEFAULT_WAIT_MS = 30_000;
/** They join a subject to what is said of it, and a message on a screen leaves them out. */
const AUXILIARIES = wordSet('a an the your is are was were has have been successfully now');

/** The words by which a sentence and a message are the same statement. */
export function statementWords(text: string): string[] {
  return (
    toWords(text)
      .filter((word) => !AUXILIARIES.has(word) && !['wa', 'ha'].includes(word))
      // What is uploading has not been uploaded.
      .map((word) => (word.endsWith('ing') ? word : baseForm(word)))
  );
}

const shown = anyOf(
  rule`[${IS}] (${SHOWN}) [again|successfully|correctly|properly]`(() => true),
  rule`(${APPEARS}) [again]`(() => true),
);
const missing = keywords({
  'disappear~|should disappear|vanish~|goes away|is gone|are gone|no longer appears': true,
  "does not appear|do not appear|doesn't appear|should not appear": false,
});
const absence = anyOf<boolean>(
  missing,
  rule`(${IS}) (dismissed|hidden)`(() => true),
  rule`(${IS}) no longer (${SHOWN})`(() => true),
  rule`(${IS_NOT}|not) (${SHOWN}) (anymore|any more|any longer)`(() => true),
  rule`(${IS_NOT}|not) (${SHOWN})`(() => false),
);
const howOften = anyOf<number>(
  rule`[only|exactly] ${keywords({ once: 1, twice: 2 })}`((total) => total),
  rule`[only|exactly] ${count} times`((total) => total || undefined),
);
const state = keywords<State>({
  enabled: 'enabled',
  'disabled|not enabled': 'disabled',
  'checked|ticked|on|turned on|switched on': 'checked',
  'unchecked|unticked|off|turned off|switched off|not checked|not ticked': 'unchecked',
  selected: 'selected',
  'focused|in focus': 'focused',
  'empty|blank|cleared': 'empty',
});

/** What has a value: a caption, a field, or a display with no caption. */
const holder = anyOf<Target>(
  target,
  rule`[the] (display|result|output|answer)`(() => ({ kind: 'readout' })),
);
const sortOfText = keywords({
  'message|error|toast|snackbar|error message|success message|validation message': 'message',
  'title|heading|page title|screen title': 'title',
});
const screenName = anyOf<Name>(rule`${name} (${SCREEN_NOUNS}|list)`((named) => named));
const number = single(({ text }): Name | undefined =>
  /^\D{0,3}\d[\d.,]*\S{0,3}$/.test(text) ? { name: text } : undefined,
);

const shows = (found: Target): Claim => ({ kind: 'shows', target: found });
const valueOf = (found: Target, value: Name): Claim => ({
  kind: 'value',
  target: found,
  value: value.name,
  quoted: value.quoted,
});

/** Says where a claim holds. A named screen is a claim of its own, which need not be news. */
function at(where: Place, claim: Claim): Claim[] | undefined {
  if (where.relation === 'area' && where.area === 'screen')
    return where.name === undefined ? [claim] : [{ kind: 'screen', name: where.name, stays: true }, claim];
  if (!('target' in claim) || claim.target.place) return undefined;
  return [{ ...claim, target: { ...claim.target, place: where } }];
}

/** One of the things that a screen, a menu or a card is said to show. */
const item = anyOf<Claim[]>(
  rule`${target}`((found) => [shows(found)]),
  rule`${name} [:|=|of|as|at] ${name}`((caption, value) => [valueOf(caption, value)]),
  rule`${target} ${state}`((found, how) =>
    how === 'checked' || how === 'unchecked' ? undefined : [{ kind: 'state', target: found, state: how }],
  ),
  rule`${target} (of|at|for) ${number}`((row, value) => [
    shows({ ...value, place: { relation: 'within', anchor: row } }),
  ]),
);

const everyAt = (where: Place, claims: Claim[]): Claim[] | undefined => {
  const placed = claims.map((claim) => at(where, claim));
  return placed.every((each) => each !== undefined) ? placed.flat() : undefined;
};

const IN_DIALOG: Place = { relation: 'area', area: 'dialog' };

/** The claims that say a dialog is open. */
const dialog = anyOf<Claim[]>(
  rule`[a|the] (${DIALOG_NOUNS})`(() => [{ kind: 'dialog', open: true }]),
  rule`${name} (${DIALOG_NOUNS})`((title) =>
    title.quoted || /^\p{Lu}.* \p{Lu}/u.test(title.name)
      ? at(IN_DIALOG, shows({ ...title, kind: 'title' }))
      : undefined,
  ),
);

const aboutScreens = anyOf<Claim[]>(
  rule`${APP} [should] [${IS}] (launch~|open~|start~|load~) [successfully]`(() => [{ kind: 'started' }]),
  rule`${screenName} (opens|open|opened|loads|is opened|is open|should open|is loaded)`((screen) => [
    { kind: 'screen', ...screen },
  ]),
  rule`${screenName} ${shown}`((screen) => [{ kind: 'screen', ...screen }]),
  rule`${USER} [app] (${ARRIVES}) ${anyOf(screenName, name)}`((screen) => [{ kind: 'screen', ...screen }]),
  rule`${screenName} (opens|is shown|is displayed|appears) with ${item}`((screen, claims) => [
    { kind: 'screen', ...screen },
    ...claims,
  ]),
  rule`${USER} [app] (stays|remains|should stay|should remain) on ${anyOf(screenName, name)}`((screen) => [
    { kind: 'screen', ...screen, stays: true },
  ]),
  rule`${name} home ${shown}`((screen) => [{ kind: 'screen', ...screen }]),
  rule`the ${name} (opens|is opened|loads)`((screen) => [{ kind: 'screen', ...screen }]),
  rule`${dialog} (${OPENS})`((opened) => opened),
  rule`${dialog} (${OPENS}) with ${item}`((opened, claims) => {
    const inside = everyAt(IN_DIALOG, claims);
    return inside && [...opened, ...inside];
  }),
  rule`[a|the] (${DIALOG_NOUNS}) (closes|is closed|is dismissed|disappears)`(() => [{ kind: 'dialog', open: false }]),
  rule`the (list|dropdown|menu) (closes|is closed)`(() => [{ kind: 'dialog', open: false }]),
);

const aboutErrors = anyOf<Claim[]>(
  rule`no ${ERROR} ${shown}`(() => [{ kind: 'noError' }]),
  rule`no ${ERROR} ${shown} (for|under|below|on) ${target}`((_shown, field) => [{ kind: 'noError', field }]),
  rule`[a|an] ${ERROR} ${shown}`(() => [{ kind: 'error' }]),
  rule`[a|an] ${ERROR} ${shown} (for|under|below|on) ${target}`((_shown, field) => [{ kind: 'error', field }]),
);

const aboutValues = anyOf<Claim[]>(
  rule`[the] [value|text] [${IS}] (entered|typed|filled in)`(() => [{ kind: 'entered' }]),
  rule`${name} [${IS}] (entered|typed|filled in) [successfully]`((field) => [{ kind: 'entered', name: field.name }]),
  rule`it ${shown}`(() => [{ kind: 'entered' }]),
  rule`${target} (${IS}|remains|stays) ${state}`((found, how) => [{ kind: 'state', target: found, state: how }]),
  rule`${target} (${IS}) the (selected|active) ${single(({ word }) => word || undefined)}`((found, noun) => [
    { kind: 'state', target: { noun, ...found }, state: 'selected' },
  ]),
  rule`${target} (${IS}) ${keywords<State>({ 'clickable|tappable': 'enabled', 'greyed out|grayed out|not clickable': 'disabled' })}`(
    (found, how) => [{ kind: 'state', target: { kind: 'button', ...found }, state: how }],
  ),
  rule`[the] form (${IS}) (empty|blank|cleared)`(() => [
    { kind: 'state', target: { kind: 'field', every: {} }, state: 'empty' },
  ]),
  rule`[the] (cursor|focus) is in ${target}`((found) => [{ kind: 'state', target: found, state: 'focused' }]),
  rule`${holder} (${IS}|${SHOWS}|equals|=|changes to|updates to) ${name}`((found, value) => [valueOf(found, value)]),
  rule`${holder} (${IS}) (calculated as|shown as|displayed as|set to|reset to|updated to|changed to|equal to) ${name}`(
    (found, value) => [valueOf(found, value)],
  ),
  rule`${name} ${shown} (on|in) ${holder}`((value, _shown, found) =>
    found.kind === 'readout' || found.kind === 'field' ? [valueOf(found, value)] : undefined,
  ),
  rule`${target} ${anyOf(
    rule`(${IS}) (listed|priced|shown) (at|with)`(() => true),
    keywords({ costs: true }),
  )} ${number}`((row, _verb, value) => [shows({ ...value, place: { relation: 'within', anchor: row } })]),
);

const aboutTexts = anyOf<Claim[]>(
  rule`${target} ${shown}`((found) => [shows(found)]),
  rule`${USER} (see|sees|can see|should see|should be able to see|gets|get|receives) ${item}`((claims) => claims),
  rule`${quotation} exists`((text) => [shows(text)]),
  rule`${target} ${shown} ${howOften}`((found, _shown, times) => [{ kind: 'shows', target: found, times }]),
  rule`${target} ${anyOf(shown, keywords({ [IS]: true }))} ${place}`((found, _shown, where) => at(where, shows(found))),
  rule`${target} (${IS}) added to ${area}`((found, where) => at(where, shows(found))),
  rule`${target} (${IS}) the ${ordinal} [item|entry|row|option] (in|of|on) ${area}`((found, position, where) =>
    at(where, shows({ ...found, ordinal: position })),
  ),
  rule`${target} [${IS}] [${SHOWN}|appears] at the ${keywords({ top: 1, 'bottom|end': -1 })} of ${area}`(
    (found, position, where) => at(where, shows({ ...found, ordinal: position })),
  ),
  rule`${area} (${SHOWS}) ${item}`(everyAt),
  rule`${target} (${SHOWS}) ${item}`((anchor, claims) => everyAt({ relation: 'within', anchor }, claims)),
  rule`${target} (remains|remain|stays|stay) [${SHOWN}]`((found) => [{ ...shows(found), stays: true }]),
  rule`${target} (${IS}) (removed|deleted)`((found) => [{ kind: 'absent', target: found, gone: true, removed: true }]),
  rule`${target} (${IS}) (removed|deleted) ${place}`((found, where) =>
    at(where, { kind: 'absent', target: found, gone: true, removed: true }),
  ),
  rule`${USER} (should not see|do not see|does not see|cannot see|can't see) ${target}`((found) => [
    { kind: 'absent', target: found, gone: false },
  ]),
  rule`(${WHOLE}) (does not|doesn't|should not) (show|display) ${target}`((found) => [
    { kind: 'absent', target: found, gone: false },
  ]),
  rule`[${WHOLE}] (shows|displays|says|should show|should display) ${item}`((found) => found),
  rule`[the|a|an] ${sortOfText} (says|reads|is|shows|should be|changes to) ${quotation}`((kind, text) => [
    shows({ ...text, kind }),
  ]),
  rule`[the|a|an] ${sortOfText} ${shown} (:|saying|with) ${name}`((kind, _shown, text) => [
    shows({ ...text, kind, quoted: true }),
  ]),
  rule`[the|a] (${DIALOG_NOUNS}) [saying|with] ${quotation} ${shown}`((text) => at(IN_DIALOG, shows(text))),
  rule`no ${target} ${shown}`((found) =>
    found.quoted || found.kind === 'button' ? [{ kind: 'absent', target: found, gone: false }] : undefined,
  ),
  rule`${target} ${absence}`((found, gone) => [{ kind: 'absent', target: found, gone }]),
  rule`${target} ${absence} ${place}`((found, gone, where) => at(where, { kind: 'absent', target: found, gone })),
  rule`${target} ${keywords({ [IS_NOT]: false, 'is no longer|are no longer': true })} (in|on) ${area}`(
    (found, gone, where) => at(where, { kind: 'absent', target: found, gone }),
  ),
  rule`[a|an|the] (it|message|error|text|error message) (asks for|asks to|offers to|mentions) ${name}`((words) => [
    { kind: 'mentions', words: words.name },
  ]),
  rule`[a|an|the] (it|message|error|text|error message) (says|saying) that ${name}`((words) => [
    { kind: 'says', sentence: words.name },
  ]),
  rule`${screenName} (asks for|asks to|offers to|mentions) ${name}`((screen, words) => [
    { kind: 'screen', ...screen, stays: true },
    { kind: 'mentions', words: words.name },
  ]),
);

const stated = anyOf<Claim[]>(aboutScreens, aboutErrors, aboutValues, aboutTexts);

/** "Still" and "is already" may stand anywhere in a claim, and say that it needs no change. */
export const claims = anyOf<Claim[]>(stated, (tokens) => {
  const isAdverb = ({ word }: Token, at: number): boolean =>
    word === 'still' || (word === 'already' && /^(?:is|are)$/.test(tokens[at - 1]?.word ?? ''));
  const rest = tokens.filter((token, at) => !isAdverb(token, at));
  if (rest.length === tokens.length) return [];
  return stated(rest).map((found) => found.map((claim) => ({ ...claim, stays: true })));
});

/** A sentence that a message on the screen may repeat. */
export const statement: Parser<Claim[]> = (tokens) =>
  tokens.length > 1 && tokens.every(({ quoted }) => !quoted)
    ? [[{ kind: 'says', sentence: phraseOf(tokens).replace(/ (?:should be|gets?) /, ' is ') }]]
    : [];

/** An expected result with no verb, which says that the thing shows. */
export const bareClaims = anyOf<Claim[]>(
  rule`${screenName}`((screen) => [{ kind: 'screen', ...screen }]),
  rule`${target}`((found) => [shows(found)]),
  rule`${name} (:|=) ${name}`((caption, value) => [valueOf(caption, value)]),
);

const awaited = anyOf<Claim[]>(
  claims,
  rule`${bareClaims} [to appear|to load|to open|to show|to be shown|to be visible|to be displayed]`((found) => found),
  rule`${target} to (disappear|go away|close)`((found) => [{ kind: 'absent', target: found, gone: true }]),
);
const waiting = (found: Claim[], waitMs: number): Claim[] => found.map((claim) => ({ ...claim, waitMs }));

/** A claim among the actions of a step. */
export const checks = anyOf<Claim[]>(
  rule`(verify~|check~|ensure~|assert~|validate~|confirm~|expect~|observe~|make sure|see) [that|if|whether] [:] ${claims}`(
    (found) => found,
  ),
  rule`(verify~|check~|ensure~|assert~|expect~|make sure) that ${statement}`((found) => found),
  rule`(verify~|assert~|expect~|find~|see|check~ for|look~ for) ${bareClaims}`((found) => found),
  rule`wait~ (for|until|till) ${awaited}`((found) => waiting(found, DEFAULT_WAIT_MS)),
  rule`wait~ [for] [up to] ${count} (second~|sec~|s) (for|until|till) ${awaited}`((seconds, found) =>
    waiting(found, seconds * 1000),
  ),
);

/** Whether a sentence that no rule has read, such as a taught one, says that it needs no change. */
export function saysItStays(text: string): boolean {
  return tokenize(text).some(({ word }) => /^(?:still|remains?|stays?)$/.test(word));
}
