import { isActionWord, isTurningWord, toWords } from '@maestrosmith/language';
import { deviceActions, switching } from './device.ts';
import { anyOf, keywords, type Parser, rule } from './grammar.ts';
import type { Action, Place, Target } from './plan.ts';
import {
  area,
  control,
  count,
  DIALOG_NOUNS,
  MENU_NOUNS,
  name,
  ordinal,
  place,
  plainNoun,
  SCREEN_NOUNS,
  target,
} from './targets.ts';
import { phraseOf, textOf, tokenize } from './tokens.ts';
import { credentials, leftEmpty, typing, valueAsField } from './typing.ts';

const TAP = '(tap~|click~|press~|hit~|touch~|push~) [on|in]';
const CHOOSE = 'select~|choose~|pick~';
const GO = '(open~|go to|goes to|navigate~ to|switch~ to|visit~|proceed~ to|return~ to|go back to|ask~ to see|view~)';
const APPEARS = '(appears|is shown|is displayed|is visible|is present|shows up)';
const LOOK = 'check~|look~ at|observe~|inspect~|review~|read~|examine~|verify~';
const MAX_TIMES = 50;
const A_FEW = 3;
/** "The 3rd" may be an item of a list. "The 15th" is a day. */
const MAX_POSITION = 5;

const direction = keywords({ 'up|upwards': 'up', 'down|downwards': 'down', left: 'left', right: 'right' });
const gesture = keywords({
  'double tap~|double-tap~|double click~|double-click~': 'double',
  'long press~|long-press~|long tap~|press~ and hold~|tap~ and hold~|hold~': 'long',
});
const times = anyOf<number>(
  keywords({ once: 1, twice: 2, thrice: 3 }),
  rule`${count} times`((total) => total),
);

/** "The history (clock) icon" and "the theme picker (palette icon)" each name one control twice. */
const withSecondName: Parser<Target> = (tokens) => {
  const [, before, inner = '', after = ''] = /^([^()]+)\(([^()]+)\)([^()]*)$/.exec(textOf(tokens)) ?? [];
  const isIcon = inner.endsWith('icon') || after.startsWith(' icon') || !/[\p{L}\d]{2}/u.test(inner);
  return before && isIcon ? [before + after, inner + after].flatMap((words) => target(tokenize(words))) : [];
};
const dayOfMonth = rule`the ${ordinal} [of the month|of the current month]`((day): Target | undefined =>
  day > MAX_POSITION ? { name: String(day), kind: 'button' } : undefined,
);
const tapped = anyOf<Target>(target, withSecondName, dayOfMonth);

/** "Select a country" does not say which, and is not done once the dropdown is open. */
const definite: Parser<Target> = (tokens) =>
  /^an?$/.test(tokens[0]?.text ?? '') && !tokens.some(({ quoted }) => quoted) && tokens.length > 1
    ? []
    : tapped(tokens);

const destination = anyOf<Target>(
  rule`${name} (${SCREEN_NOUNS}|list)`((named) => named),
  tapped,
);

const tapping = anyOf<Action>(
  rule`${TAP} ${tapped}`((found) => ({ kind: 'tap', target: found })),
  rule`${TAP} ${target} ${times}`((found, total) =>
    total > 0 && total <= MAX_TIMES ? { kind: 'tap', target: found, times: total } : undefined,
  ),
  rule`${gesture} [on] ${target}`((how, found) => ({ kind: 'tap', target: found, gesture: how })),
  rule`(enter~|use~) ${target}`((found) => (found.kind === 'button' ? { kind: 'tap', target: found } : undefined)),
  rule`(${CHOOSE}) ${target} (from|in|for|under) ${control}`((option, from) => ({ kind: 'choose', option, from })),
  rule`(${CHOOSE}) ${valueAsField(target, control)}`(([option, from]) => ({ kind: 'choose', option, from })),
  rule`filter~ [the list] by ${target}`((found) => ({ kind: 'tap', target: found })),
  rule`${keywords({ 'sort~': 'Sort', 'filter~': 'Filter' })} [the list] by ${name}`((from, option) => ({
    kind: 'choose',
    option,
    from: { name: from },
    unsure: true,
  })),
  rule`(${CHOOSE}) ${target} (:|=) ${name}`((from, option) => ({ kind: 'choose', option, from })),
  rule`(set~|change~) ${target} to ${name}`((from, option) => ({ kind: 'choose', option, from, unsure: true })),
  rule`(${CHOOSE}) ${control}`((from) =>
    from.name && !from.quoted && !from.ordinal ? { kind: 'choose', from } : undefined,
  ),
  rule`(${CHOOSE}|expand~|toggle~) ${definite}`((found) => ({ kind: 'tap', target: found })),
  rule`${switching} ${target}`((on, found) => ({ kind: 'toggle', target: found, on })),
  rule`(turn~|switch~|toggle~|set~) ${target} [to] ${keywords({ on: true, off: false })}`((found, on) => ({
    kind: 'toggle',
    target: found,
    on,
  })),
  rule`check~ ${target}`((found) =>
    found.kind || !(found.noun ?? found.aside)
      ? { kind: 'toggle', target: { kind: 'toggle', ...found }, on: true }
      : undefined,
  ),
  rule`(close~|dismiss~) the (${DIALOG_NOUNS})`(() => ({
    kind: 'tap',
    target: { name: 'Close', place: { relation: 'area', area: 'dialog' } },
    goal: true,
  })),
  rule`(close~|dismiss~|cancel~) the (${DIALOG_NOUNS})`(() => ({ kind: 'tap', target: { answer: 'dismisses' } })),
  rule`confirm~ [it|the dialog|in the dialog|the action|the deletion|the removal]`(() => ({
    kind: 'tap',
    target: { answer: 'confirms' },
  })),
);

const stepped = anyOf<Target | null>(
  rule`[the|its] [quantity|count|amount|number|value|counter]`(() => null),
  rule`[the] (quantity|count|amount|number) (of|for) ${name}`((item) => item),
  rule`${name} quantity`((item) => (/^\p{Lu}/u.test(item.name) ? item : undefined)),
);
const stepWay = keywords<1 | -1>({ 'increase~|increment~|raise~': 1, 'decrease~|decrement~|reduce~|lower~': -1 });
const stepping = anyOf<Action>(
  rule`${stepWay} ${stepped}`((sign, item) => ({ kind: 'step', sign, item: item ?? undefined })),
  rule`${stepWay} ${stepped} ${keywords({ by: 'by', to: 'until' })} ${count}`((sign, item, link, number) =>
    number <= MAX_TIMES ? { kind: 'step', sign, item: item ?? undefined, [link]: number } : undefined,
  ),
);

const moving = anyOf<Action>(
  rule`${GO} the (details|detail page|details page|details screen) (of|for) ${target}`((found) => ({
    kind: 'tap',
    target: found,
  })),
  rule`(go back|return~|navigate~ back) to the list`(() => ({ kind: 'back' })),
  rule`swipe~ ${target} from (left|right) to ${direction}`((found, way) => ({
    kind: 'swipe',
    direction: way,
    target: found,
  })),
  rule`wait~ (for|until) [the] ${plainNoun} [screen] (to finish|to end|to complete|finishes|ends|completes)`(() => ({
    kind: 'settle',
  })),
  rule`${GO} ${destination}`((found) => ({ kind: 'goTo', target: found })),
  rule`(open~|launch~|start~) ${name}`((app) => ({ kind: 'launch', name: app.name })),
  rule`scroll~ [the list|the page|the screen]`(() => ({ kind: 'scroll', direction: 'down' })),
  rule`scroll~ [the list|the page|the screen] ${direction} [the list|the page|the screen]`((way) => ({
    kind: 'scroll',
    direction: way,
  })),
  rule`scroll~ [back] [up|down] to the ${keywords({ top: 'up', 'bottom|end': 'down' })} [of the list|of the page|of the screen|of the form]`(
    (way) => ({ kind: 'scroll', direction: way, toEnd: true }),
  ),
  rule`scroll~ (to|until) ${target} [is visible|appears|is shown]`((to) => ({ kind: 'scroll', direction: 'down', to })),
  rule`scroll~ [back] ${direction} (to|until) ${target} [is visible|appears|is shown]`((way, to) => ({
    kind: 'scroll',
    direction: way,
    to,
  })),
  rule`swipe~ [to the] ${direction}`((way) => ({ kind: 'swipe', direction: way })),
  rule`swipe~ ${direction} on ${target}`((way, found) => ({ kind: 'swipe', direction: way, target: found })),
  rule`swipe~ ${target} [to the] ${direction}`((found, way) => ({ kind: 'swipe', direction: way, target: found })),
  rule`wait~ [for] [about] ${count} (second~|sec~|s)`((seconds) => ({ kind: 'pause', seconds })),
  rule`wait~ [for] (a few|some|several|a couple of) seconds`(() => ({ kind: 'pause', seconds: A_FEW })),
  rule`wait~ [a moment|for the animation|for the animation to end|for the page to load|for the screen to load|for the app to load]`(
    () => ({ kind: 'settle' }),
  ),
  rule`(${LOOK}) ${area}`((where) => ({ kind: 'lookAt', target: { place: where } })),
  rule`(${LOOK}) ${target}`((found) => (found.typed ? undefined : { kind: 'lookAt', target: found })),
  rule`(do not|don't|never) ${TAP} ${target}`((found) => ({ kind: 'doNotTap', target: found })),
  rule`leave~ ${target} (as it is|unchanged|untouched|alone)`((found) => ({ kind: 'doNotTap', target: found })),
  rule`(do the same|repeat~|repeat~ this) (for|with) ${target}`((found) => ({ kind: 'sameFor', target: found })),
);

const inCollection = rule`${target} (from|to) [the] (list|cart|basket)`((item) => item);

/** "Save the recipe", "Sign out": the step is worded as the control is. "Delete Milk" is the Delete of that item. */
export const goal: Parser<Action[]> = (tokens) => {
  const [verb = ''] = toWords(phraseOf(tokens.slice(0, 2)));
  if (tokens[0]?.quoted || !isActionWord(verb)) return [];
  const found = [...target(tokens), ...rule`${target} (it|of the app|to the app|the form)`((named) => named)(tokens)];
  const ofItem = [...target(tokens.slice(1)), ...inCollection(tokens.slice(1))].flatMap((anchor): Target[] =>
    anchor.name === undefined && !anchor.typed
      ? []
      : [{ name: tokens[0]?.base, place: { relation: 'within', anchor } }],
  );
  return [...found, ...ofItem].flatMap((each) => (each.typed ? [] : [[{ kind: 'tap', target: each, goal: true }]]));
};

const plain = anyOf<Action[]>(
  deviceActions,
  typing,
  rule`mark~ ${target} [as] (done|complete|completed)`((found) => [{ kind: 'toggle', target: found, on: true }]),
  rule`${GO} ${destination} (from|via|through|using|in) [the] (${MENU_NOUNS})`((found) => [
    { kind: 'goTo', target: { kind: 'menu' } },
    { kind: 'goTo', target: found },
  ]),
  rule`(check~|look~ at|observe~|view~|review~|read~) the (screen|page|form|layout|result~|app)`(() => [
    { kind: 'lookAt', target: { place: { relation: 'area', area: 'screen' } } },
  ]),
  rule`${anyOf(tapping, stepping, moving)}`((action) => [action]),
  rule`${keywords({ 'log~ in|login|sign~ in': 'Log in', 'sign~ up|register~': 'Sign up' })} (with|using) ${credentials}`(
    (label, entries) => [...entries, { kind: 'tap', target: { name: label, kind: 'button' }, goal: true }],
  ),
);

const targetOf = (action: Action | undefined): Target | undefined =>
  action && 'target' in action ? action.target : undefined;

/** "To open the form" says why, and asks for nothing more. */
const purpose: Parser<true> = (tokens) => {
  const isPlain = tokens.every(
    ({ text, quoted }) =>
      !quoted &&
      /^\p{L}+$/u.test(text) &&
      text !== 'and' &&
      text !== 'then' &&
      !isTurningWord(text.replace(/^(?:new|back)$/, '')),
  );
  return isPlain && /^\p{Ll}/u.test(tokens[0]?.text ?? '') && isActionWord(tokens[0]?.word ?? '') ? [true] : [];
};

/** What one tap does, where the step goes on to say which: "Open Settings with the gear icon". */
const errand: Parser<true> = (tokens) =>
  /^(?:open|go|continue|proceed|confirm|close|dismiss|return)$/.test(tokens[0]?.word ?? '') &&
  tokens.every(({ word }) => !['and', ',', 'then', 'twice', 'not'].includes(word))
    ? [true]
    : [];

function inPlace(action: Action, where: Place): Action | undefined {
  const placed = (found?: Target): Target | undefined =>
    found && !found.place ? { ...found, place: where } : undefined;
  const key = action.kind === 'type' ? 'field' : action.kind === 'choose' ? 'from' : 'target';
  const found = placed((action as Partial<Record<typeof key, Target>>)[key]);
  return found && { ...action, [key]: found };
}

/** The actions that one clause can mean. */
export const actions = anyOf<Action[]>(
  plain,
  rule`(go|goes|navigate~) back ${times}`((total) =>
    total <= MAX_TIMES ? Array.from({ length: total }, (): Action => ({ kind: 'back' })) : undefined,
  ),
  rule`${plain} (again|once more)`((done) => done),
  rule`${tapping} to ${purpose}`((done) => (done.kind === 'tap' ? [done] : undefined)),
  rule`${anyOf(plain, goal)} ${leftEmpty}`((done, empty) => [empty, ...done]),
  rule`${place} [,] ${plain}`((where, [first, ...rest]) => {
    const placed = first && inPlace(first, where);
    return placed && [placed, ...rest];
  }),
  rule`${errand} (with|using|via|by tapping|by pressing) ${tapped}`((_why, found) =>
    found.quoted || found.kind === 'icon' || found.kind === 'button' ? [{ kind: 'tap', target: found }] : undefined,
  ),
  rule`${tapping} instead of ${target}`((done, other) => [done, { kind: 'doNotTap', target: other }]),
  rule`(confirm~|submit~|continue~|proceed~) by ${tapping}`((done) => [done]),
  rule`if ${target} ${APPEARS} [,] [then] ${plain}`((shown, done) => [{ kind: 'if', shown, actions: done }]),
  rule`${plain} if (it appears|it is shown|it is displayed|it is visible|present|shown|visible)`((done) => {
    const shown = targetOf(done[0]);
    return shown && [{ kind: 'if', shown, actions: done }];
  }),
);
