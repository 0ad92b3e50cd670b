import { baseForm, toWords, wordSet } from '@maestrosmith/language';
import { APPEARS, IS, IS_NOT, OPENS, SHOWN, SHOWS, state, trend } from './claim-words.ts';
import { APP } from './device.ts';
import { anyOf, keywords, type Parser, rule, single } from './grammar.ts';
import type { Claim, Place, State, Target } from './plan.ts';
import {
  area,
  count,
  DIALOG_NOUNS,
  MENU_NOUNS,
  name,
  type Name,
  ordinal,
  place,
  plainNoun,
  quotation,
  SCREEN_NOUNS,
  target,
  unknownNoun,
} from './targets.ts';
import { phraseOf, type Token, tokenize } from './tokens.ts';

const USER = '[the] [user|i]';
const ARRIVES = `lands on|land on|should land on|is on|am on|are on|is back on|should be on|returns to|goes to|is taken to|am taken to
  |is taken back to|is redirected to|should be redirected to|is navigated to|should be navigated to|is returned to|navigates to
  |goes back to|navigates back to|is back at|is brought to`;
const WHOLE = 'it|app|the app|the application|system|the system|the screen|the page';
const ERROR = '[validation] (error|errors|error message|error messages)';
const BECOMES = 'changes to|updates to|switches to|resets to|returns to|goes back to|goes to';
/** They say how or when, and no assertion is the weaker without them. */
const ADVERBS = wordSet('now also again correctly properly successfully automatically immediately initially');
/** With one of these a claim is about a change, and cannot be met by what was there before. */
const CHANGES =
  wordSet(`appear become get got add open change update switch reset return go rise drop increase decrease increment
  decrement now again new pop come turn replace clear save create`);
const DEFAULT_WAIT_MS = 30_000;
/** They join a subject to what is said of it, and a message on a screen leaves them out. */
const AUXILIARIES = wordSet('a an the this your is are was were has have been successfully now');

/** The words by which a sentence and a message are the same statement. With `inTense`, "saved" is not "save". */
export function statementWords(text: string, inTense = false): string[] {
  return (
    toWords(text)
      .filter((word) => !AUXILIARIES.has(word) && !['wa', 'ha'].includes(word))
      // What is uploading has not been uploaded.
      .map((word) => (inTense || word.endsWith('ing') ? word : baseForm(word)))
  );
}

const shown = anyOf(
  rule`[${IS}] (${SHOWN})`(() => true),
  rule`(${APPEARS}|all appear|both appear)`(() => true),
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
/** What has a value: a caption, a field, or a display with no caption. */
const holder = anyOf<Target>(
  target,
  rule`[the] (display|result|output|answer)`(() => ({ kind: 'readout' })),
);
const sortOfText = keywords({
  'message|error|toast|snackbar|error message|success message|validation message': 'message',
  'title|heading|page title|screen title': 'title',
});
const screenName = anyOf<Name & { sort?: 'list' | 'form' }>(
  rule`${name} (${SCREEN_NOUNS})`((named) => named),
  rule`${name} form`((named) => ({ ...named, sort: 'form' })),
  rule`(the|a) form`(() => ({ name: '', sort: 'form' })),
  rule`${name} list [screen|page]`((named) => ({ ...named, sort: 'list' })),
  rule`the list of ${plainNoun}`((noun) => ({ name: noun, sort: 'list' })),
);
const screenOrName: Parser<Name> = (tokens) => (target(tokens).some(({ kind }) => kind) ? [] : name(tokens));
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

const captionAndValue = rule`${name} ${name}`((caption, value): Claim[] => [valueOf(caption, value)]);

/** One of the things that a screen, a menu or a card is said to show. */
const item = anyOf<Claim[]>(
  rule`${target}`((found) => [shows(found)]),
  rule`${target} as the ${ordinal} ${plainNoun}`((found, position) => [shows({ ...found, ordinal: position })]),
  rule`${target} set to ${name}`((found, value) => [valueOf(found, value)]),
  rule`${name} (:|=|of|as|at) ${name}`((caption, value) => [valueOf(caption, value)]),
  // In "a negative $6" the word describes the number, and is no caption.
  (tokens) => (/^an?$/.test(tokens[0]?.word ?? '') ? [] : captionAndValue(tokens)),
  rule`${target} ${state}`((found, how) =>
    how === 'checked' || how === 'unchecked' ? undefined : [{ kind: 'state', target: found, state: how }],
  ),
  rule`${target} ${keywords<State>({ 'checked|ticked': 'checked', 'unchecked|unticked': 'unchecked' })}`(
    (found, how) => [{ kind: 'state', target: found, state: how }],
  ),
  rule`${target} (of|at|for) ${number}`((row, value) => [
    shows({ ...value, place: { relation: 'within', anchor: row } }),
  ]),
);

const everyAt = (where: Place, claims: Claim[]): Claim[] | undefined => {
  const placed = claims.map((claim) => at(where, claim));
  return placed.every((each) => each !== undefined) ? placed.flat() : undefined;
};

/** What follows a claim about a thing, and is said to be in it: "with a price of $5", "and has a Cancel button". */
export function contentsAt(topic: Place, mayLackVerb: boolean): Parser<Claim[]> {
  const placed = (found: Claim[]): Claim[] | undefined =>
    found.every((claim) => 'target' in claim && claim.target.place) ? found : everyAt(topic, found);
  const withVerb = rule`(${SHOWS}) ${item}`(placed);
  return (tokens) =>
    [...withVerb(tokens), ...(mayLackVerb ? item(tokens).flatMap((found) => [placed(found) ?? []]) : [])]
      .filter(({ length }) => length > 0)
      .map((found) => found.map((claim) => ({ ...claim, mayBeOld: true })));
}

/** Where what is said next of a claim's subject has to be. */
export function topicOf(claim: Claim): Place | undefined {
  const anywhere: Place = { relation: 'area', area: 'screen' };
  if (claim.kind === 'screen' || claim.kind === 'started') return anywhere;
  if (claim.kind === 'dialog') return claim.open ? anywhere : undefined;
  if (claim.kind !== 'shows' && claim.kind !== 'value') return undefined;
  const { kind, place: where } = claim.target;
  if (kind === 'title' && claim.target.noun !== 'section') return where?.relation === 'area' ? where : anywhere;
  return { relation: 'within', anchor: claim.target };
}

const IN_DIALOG: Place = { relation: 'area', area: 'dialog' };

/** The claims that say a dialog is open. */
const dialog = anyOf<Claim[]>(
  rule`[a|an|the] (${DIALOG_NOUNS}|${MENU_NOUNS}|dropdown|dropdown list|dropdown menu)`(() => [
    { kind: 'dialog', open: true },
  ]),
  rule`[a|the] (calendar|date picker|date picker dialog|calendar dialog)`(() => [
    { kind: 'dialog', open: true, isCalendar: true },
  ]),
  rule`${name} (${DIALOG_NOUNS})`((title) =>
    title.quoted || /^\p{Lu}/u.test(title.name) ? at(IN_DIALOG, shows({ ...title, kind: 'title' })) : undefined,
  ),
);

const aboutScreens = anyOf<Claim[]>(
  rule`${APP} [should] [${IS}] (launch~|open~|start~|load~) [successfully]`(() => [{ kind: 'started' }]),
  rule`${screenName} (opens|open|opened|loads|is opened|is open|should open|is loaded)`((screen) => [
    { kind: 'screen', ...screen },
  ]),
  rule`${screenName} ${shown}`((screen) => [{ kind: 'screen', ...screen }]),
  rule`${USER} [app] (${ARRIVES}) ${anyOf(screenName, name)}`((screen) => [{ kind: 'screen', ...screen }]),
  rule`${USER} [app] (stays|remains|should stay|should remain) on ${anyOf(screenName, name)}`((screen) => [
    { kind: 'screen', ...screen, stays: true },
  ]),
  rule`${APP} (opens|starts|launches) (on|at|to) ${anyOf(
    screenName,
    rule`${name} tab`((tab) => tab),
  )}`((screen) => [{ kind: 'screen', ...screen }]),
  rule`${anyOf(screenName, screenOrName)} opens (on|at) ${name} tab`((screen, tab) => [
    { kind: 'screen', ...screen },
    { kind: 'state', target: { ...tab, kind: 'tab' }, state: 'selected' },
  ]),
  rule`nothing (happens|changes)`(() => [
    { kind: 'sameScreen', stays: true },
    { kind: 'noError', stays: true },
  ]),
  rule`${name} home ${shown}`((screen) => [{ kind: 'screen', ...screen }]),
  rule`${screenOrName} (opens|is opened|loads)`((screen) => [{ kind: 'screen', ...screen }]),
  rule`${dialog} (${OPENS})`((opened) => opened),
  rule`${dialog} (${SHOWS}|warns|saying) [:] ${item}`((opened, claims) => {
    const inside = everyAt(IN_DIALOG, claims);
    return inside && [...opened.filter(({ kind }) => kind !== 'dialog'), ...inside];
  }),
  rule`${dialog} (says|states|warns|explains) that ${name}`((opened, words) => [
    ...opened,
    { kind: 'says', sentence: words.name },
  ]),
  rule`[a|the] (${DIALOG_NOUNS}) (closes|is closed|is dismissed|disappears)`(() => [{ kind: 'dialog', open: false }]),
  rule`[the] (list|dropdown|calendar|date picker|${MENU_NOUNS}) (closes|is closed)`(() => [
    { kind: 'dialog', open: false },
  ]),
);

const aboutErrors = anyOf<Claim[]>(
  rule`no ${ERROR} ${shown}`(() => [{ kind: 'noError' }]),
  rule`no ${ERROR} ${shown} (for|under|below|on) ${target}`((_shown, field) => [{ kind: 'noError', field }]),
  rule`[a|the] (success|confirmation) (message|snackbar|toast|notification) ${shown}`(() => [{ kind: 'success' }]),
  rule`[a|an] ${ERROR} ${shown}`(() => [{ kind: 'error' }]),
  rule`[a|an] ${ERROR} ${shown} (for|under|below|on) ${target}`((_shown, field) => [{ kind: 'error', field }]),
);

const masked = anyOf(
  rule`(masked|obscured)`(() => true),
  rule`(masked|obscured|hidden|shown|displayed) (as|with|by) (dots|bullets|asterisks)`(() => true),
);

const aboutValues = anyOf<Claim[]>(
  rule`[the] [value|text] [${IS}] (entered|typed|filled in)`(() => [{ kind: 'entered' }]),
  rule`${name} [${IS}] (entered|typed|filled in) [successfully]`((field) => [{ kind: 'entered', name: field.name }]),
  rule`it ${shown}`(() => [{ kind: 'entered' }]),
  rule`${name} [field|characters|text] (${IS}) ${masked}`((field) => [
    { kind: 'entered', name: field.name, masked: true },
  ]),
  rule`[the] (it|characters|text|input) (${IS}) ${masked}`(() => [{ kind: 'entered', masked: true }]),
  rule`${target} (${IS}) ${state}`((found, how) => [{ kind: 'state', target: found, state: how }]),
  rule`${target} (remain~|stay~) ${state}`((found, how) => [{ kind: 'state', target: found, state: how, stays: true }]),
  rule`${holder} (remain~|stay~|is unchanged) [at|as] ${name}`((found, value) => [
    { ...valueOf(found, value), stays: true },
  ]),
  rule`${holder} ${trend} to ${name}`((found, way, value) => [
    { kind: 'value', target: found, value: value.name, quoted: value.quoted, trend: way },
  ]),
  rule`${holder} ${trend} by ${count}`((found, sign, by) => [{ kind: 'grew', target: found, by: sign * by }]),
  rule`${holder} (change~|goes|goes up|goes down|rises|drops|increases|decreases|updates) from ${name} to ${name}`(
    (found, was, value) => [{ kind: 'value', target: found, value: value.name, quoted: value.quoted, was: was.name }],
  ),
  rule`${target} (${IS}) the (selected|active) ${single(({ word }) => word || undefined)}`((found) => [
    { kind: 'state', target: found, state: 'selected' },
  ]),
  rule`${target} (${IS}) ${keywords<State>({ 'clickable|tappable': 'enabled', 'greyed out|grayed out|not clickable': 'disabled' })}`(
    (found, how) => [{ kind: 'state', target: { kind: 'button', ...found }, state: how }],
  ),
  rule`${target} (${IS}) active`((found) =>
    found.kind === 'tab' ? [{ kind: 'state', target: found, state: 'selected' }] : undefined,
  ),
  rule`[the] form (${IS}) (empty|blank|cleared)`(() => [
    { kind: 'state', target: { kind: 'field', every: {} }, state: 'empty' },
  ]),
  rule`[the] (cursor|focus) is in ${target}`((found) => [{ kind: 'state', target: found, state: 'focused' }]),
  rule`${holder} (${IS}|${SHOWS}|equals|=|${BECOMES}) ${name}`((found, value) => [valueOf(found, value)]),
  rule`${holder} (${IS}) (calculated as|shown as|displayed as|set to|reset to|updated to|changed to|equal to|back to) ${name}`(
    (found, value) => [valueOf(found, value)],
  ),
  rule`${name} ${shown} (on|in) ${holder}`((value, _shown, found) =>
    found.kind === 'readout' || found.kind === 'field' || found.kind === 'row' ? [valueOf(found, value)] : undefined,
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
  rule`${target} (${IS}|appear~) [${SHOWN}] in the ${unknownNoun}`((found, screen) => {
    const listed = at({ relation: 'area', area: 'list' }, shows(found));
    return listed && [{ kind: 'screen', name: screen, stays: true }, ...listed];
  }),
  rule`${target} (${IS}) added to ${area}`((found, where) => at(where, shows(found))),
  rule`${target} (${IS}) the ${ordinal} [item|entry|row|option] (in|of|on) ${area}`((found, position, where) =>
    at(where, shows({ ...found, ordinal: position })),
  ),
  rule`${target} [${IS}] [${SHOWN}|appears] at the ${keywords({ top: 1, 'bottom|end': -1 })} of ${area}`(
    (found, position, where) => at(where, shows({ ...found, ordinal: position })),
  ),
  rule`${target} (comes|${IS}|appears) [${SHOWN}] ${ordinal} [in the list]`((found, position) => [
    shows({ ...found, ordinal: position }),
  ]),
  rule`${target} (${IS}|comes|appear~) [${SHOWN}] between ${name} and ${name}`((found, first, second) => {
    const [after, before] = [
      at({ relation: 'after', anchor: first }, shows(found)),
      at({ relation: 'before', anchor: second }, shows(found)),
    ];
    return after && before && [...after, ...before];
  }),
  rule`${area} (starts|begins) with ${name}`((where, found) => at(where, shows({ ...found, ordinal: 1 }))),
  rule`${target} (comes|come) ${place}`((found, where) => at(where, shows(found))),
  rule`the ${ordinal} ${plainNoun} [in the list|listed|shown] (is|reads) ${name}`((position, _noun, found) => [
    shows({ ...found, ordinal: position }),
  ]),
  rule`${target} (${BECOMES}|is replaced by|is replaced with) ${quotation}`((old, text) =>
    old.quoted ? [{ kind: 'absent', target: old, gone: true }, shows(text)] : undefined,
  ),
  rule`[the|an|a] (empty state|empty-state|empty|empty list) [message|text|screen] ${shown}`(() => [
    { kind: 'nothing' },
  ]),
  rule`[the] ${plainNoun} [list] (${IS}) empty`((noun) => [{ kind: 'nothing', noun }]),
  rule`no ${plainNoun} ${shown}`((noun) => [{ kind: 'nothing', noun }]),
  rule`${area} (${SHOWS}) [:] ${item}`(everyAt),
  rule`${target} (${SHOWS}) [:] ${item}`((anchor, claims) => everyAt({ relation: 'within', anchor }, claims)),
  rule`the ${plainNoun} (${SHOWS}) [:] ${item}`((screen, claims) => [
    { kind: 'screen', name: screen, stays: true },
    ...claims,
  ]),
  rule`[the] ${quotation} (${DIALOG_NOUNS}) ${absence}`((text, gone) => [{ kind: 'absent', target: text, gone }]),
  rule`${target} (remains|remain|stays|stay) [${SHOWN}]`((found) => [{ ...shows(found), stays: true }]),
  rule`${target} (${IS}) (removed|deleted)`((found) => [{ kind: 'absent', target: found, gone: true, removed: true }]),
  rule`${target} (is removed|are removed|is deleted|are deleted|is gone|disappear~) from the ${plainNoun}`((found) => [
    { kind: 'absent', target: found, gone: true, removed: true },
  ]),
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
  rule`[the|a|an] ${sortOfText} (says|reads|is|shows|states|confirms|displays|should be|changes to) ${quotation}`(
    (kind, text) => [shows({ ...text, kind })],
  ),
  rule`[the|a|an] ${sortOfText} ${place} (says|reads|is) ${quotation}`((kind, where, text) =>
    at(where, shows({ ...text, kind })),
  ),
  rule`[the] [app bar|screen|page] (title|heading|header) (${IS}|${SHOWS}|${BECOMES}) ${name}`((text) => [
    shows({ ...text, kind: 'title' }),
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
  rule`[a|an|the] ${sortOfText} [is shown|is displayed|appears] (says|saying|states|stating|confirms|confirming|indicates|indicating) [that] ${name}`(
    (_sort, words) => (words.quoted ? undefined : [{ kind: 'says', sentence: words.name }]),
  ),
  rule`[a|an|the] (it|text) (says|saying) that ${name}`((words) => [{ kind: 'says', sentence: words.name }]),
  rule`${screenName} (asks for|asks to|offers to|mentions) ${name}`((screen, words) => [
    { kind: 'screen', ...screen, stays: true },
    { kind: 'mentions', words: words.name },
  ]),
);

const stated = anyOf<Claim[]>(aboutScreens, aboutErrors, aboutValues, aboutTexts);

export function isOfChange(tokens: Token[]): boolean {
  return tokens.some(({ base, text }) => CHANGES.has(base) && /^\p{Ll}/u.test(text));
}

/** Adverbs may stand anywhere in a claim. "Still" and "is already" say that it needs no change. */
export function withAdverbs(parser: Parser<Claim[]>): Parser<Claim[]> {
  return anyOf((tokens) => {
    const isStill = ({ word }: Token, at: number): boolean =>
      word === 'still' || (word === 'already' && /^(?:is|are)$/.test(tokens[at - 1]?.word ?? ''));
    // In "Order Now" it is part of a label.
    const rest = tokens.filter((token, at) => !isStill(token, at) && !ADVERBS.has(token.text));
    const mayBeOld = !isOfChange(tokens);
    const stays = tokens.some(isStill) ? { stays: true } : {};
    const marked = (found: Claim[], more: object): Claim[] =>
      found.map((claim) => ({ ...claim, mayBeOld: mayBeOld && claim.kind !== 'screen', ...more }));
    return [
      ...parser(tokens).map((found) => marked(found, {})),
      ...(rest.length < tokens.length ? parser(rest).map((found) => marked(found, stays)) : []),
    ];
  });
}

export const claims = withAdverbs(stated);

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
  rule`${name} ${number}`((caption, value) => [valueOf(caption, value)]),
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
