// What a step means, whichever engine read it. Each word of the step is in one of these fields, or is filler.

export const KINDS = [
  'button',
  'icon',
  'field',
  'toggle',
  'dropdown',
  'tab',
  'row',
  'message',
  'title',
  'menu',
  'readout',
] as const;
/** The sort of element that a step names. A `menu` is the button of the side menu, and a `readout` a calculator's. */
export type Kind = (typeof KINDS)[number];

/** `before` and `after` are in reading order, be that down or across. */
export const SIDES = ['below', 'above', 'left', 'right', 'beside', 'within', 'before', 'after'] as const;
export const AREAS = ['dialog', 'menu', 'list', 'header', 'footer', 'screen'] as const;

export type Place =
  /** `next`: no other item is between the two. `implied`: the anchor is only what the step looks at. */
  | { relation: (typeof SIDES)[number]; anchor: Target; next?: boolean; implied?: boolean }
  | { relation: 'area'; area: (typeof AREAS)[number]; name?: string }
  | { relation: 'corner'; vertical?: 'top' | 'bottom'; horizontal?: 'left' | 'right' };

/** An element or a text, as a step speaks of it. */
export interface Target {
  /** Words that have to be on the screen or in the registry. */
  name?: string;
  /** The step gives them as the exact text. */
  quoted?: boolean;
  kind?: Kind;
  /** The word that gave `kind`. It may be part of the label too, as in "Block card". */
  noun?: string;
  /** A word before the name that says what sort of thing it is, and is none of the kinds: the hint "Search". */
  aside?: string;
  /** From 1, or -1 for the last. */
  ordinal?: number;
  /** Each element of the kind, and how many the step says there are. */
  every?: { count?: number };
  place?: Place;
  /** "It": what the case touched or named last. */
  pronoun?: boolean;
  /** What the case has typed: "the entered values", or with `noun`, "both tasks". */
  typed?: boolean;
  /** The button of the open dialog that does this, whatever it is called. */
  answer?: 'confirms' | 'dismisses';
  /** A model's choice of a widget of the registry. */
  id?: string;
  /** A model's choice among the numbered elements that it was shown. */
  element?: number;
  /** A model chose it, so the step's own words may not ask for it. */
  inferred?: boolean;
  /** The words of the step that, as the model reads them, ask for it. */
  askedBy?: string;
}

export type Value =
  /** `doubtful`: nothing but its place in the sentence says that this is a value and no part of the field's name. */
  | { literal: string; doubtful?: boolean }
  /** To come from test data, random input or a variable. */
  | { described: string };

export const DIRECTIONS = ['up', 'down', 'left', 'right'] as const;
export type Direction = (typeof DIRECTIONS)[number];

export type DeviceAction =
  | { kind: 'back' | 'tapOutside' | 'hideKeyboard' | 'stopApp' | 'resumeApp' | 'clearState' | 'settle' }
  | { kind: 'pause'; seconds: number }
  | { kind: 'pressKey'; key: string }
  | { kind: 'openLink'; link: string }
  | { kind: 'screenshot'; name: string }
  | { kind: 'location'; latitude: string; longitude: string }
  | { kind: 'orientation'; landscape: boolean }
  | { kind: 'airplaneMode'; on: boolean }
  | { kind: 'permission'; name: string; allow: boolean };

export type Action =
  | DeviceAction
  /** `name` is what the step calls the app, where it does not say "app". */
  | { kind: 'launch'; name?: string }
  /** `goal`: the step says what to achieve, and a control has to say the same. */
  | { kind: 'tap'; target: Target; gesture?: 'double' | 'long'; times?: number; goal?: boolean }
  /** Presses the plus or the minus beside a number `until` it has that value, or else `by` times. */
  | { kind: 'step'; sign: 1 | -1; item?: Target; by?: number; until?: number }
  | { kind: 'signIn'; user: string; password: string }
  | { kind: 'goTo'; target: Target }
  | { kind: 'type'; field?: Target; value: Value; replace?: boolean }
  | { kind: 'clear'; field: Target }
  /** Types each named item of the test data. `form` is what the step calls the form. */
  | { kind: 'fillForm'; form?: string }
  /** Presses whatever adds a `noun`, in the item or section `under` if it has one, unless the form is open already. */
  | { kind: 'openForm'; noun: string; under?: Target }
  /** Presses whatever saves the open form. `lists`: what was typed into it first then has to be listed. */
  | { kind: 'sendForm'; noun: string; lists?: boolean }
  /** `isGuess`: the step does not speak of keys, so it means them only where the screen has no field. */
  | { kind: 'keypad'; keys: string; isGuess?: boolean }
  /** With no option, the test data gives it. `unsure`: the same words may be about a field. */
  | { kind: 'choose'; option?: Target; from: Target; unsure?: boolean }
  | { kind: 'toggle'; target: Target; on: boolean }
  | { kind: 'scroll'; direction: Direction; to?: Target; toEnd?: boolean }
  | { kind: 'swipe'; direction: Direction; target?: Target }
  /** Says what the step's claims are about: "Check the Savings account". */
  | { kind: 'lookAt'; target: Target }
  /** With no field, every field that the step does not fill. */
  | { kind: 'leaveEmpty'; field?: Target }
  | { kind: 'doNotTap'; target: Target }
  /** The step before, with this in the place of what it tapped. */
  | { kind: 'sameFor'; target: Target }
  | { kind: 'if'; shown: Target; actions: Action[] };

export const STATES = ['enabled', 'disabled', 'checked', 'unchecked', 'selected', 'focused', 'empty'] as const;
export type State = (typeof STATES)[number];

export type Claim = (
  | { kind: 'shows'; target: Target; times?: number }
  /** `gone`: it showed before. `removed`: from the screen that it was on, so leaving that screen will not do. */
  | { kind: 'absent'; target: Target; gone: boolean; removed?: boolean }
  /** A text says just what the sentence does: "The meal is saved", "Meal saved!". */
  | { kind: 'says'; sentence: string }
  /** One text has all these words. */
  | { kind: 'mentions'; words: string }
  /** `was`: the value before the step, and `trend` the way it went. `cell`: a model's choice among the numbered elements of the target's row. */
  | { kind: 'value'; target: Target; value: string; quoted?: boolean; was?: string; trend?: 1 | -1; cell?: number }
  /** The value is so much more than before the step. */
  | { kind: 'grew'; target: Target; by: number }
  /** The list that has these has no other item. */
  | { kind: 'only'; targets: Target[] }
  /** The screen's one list has so many of that sort. */
  | { kind: 'count'; noun: string; count: number }
  /** A text says that there is nothing to list, or no such `noun`. */
  | { kind: 'nothing'; noun?: string }
  /** A text has the date that the case has picked, or that of the day on which the flow runs. */
  | { kind: 'date'; today?: boolean }
  /** A message says that the last tap did its work. */
  | { kind: 'success' }
  | { kind: 'state'; target: Target; state: State }
  | { kind: 'screen'; name: string; quoted?: boolean; sort?: 'list' | 'form' }
  /** The field holds what was just typed into it, with `masked` as dots. */
  | { kind: 'entered'; name?: string; masked?: boolean }
  | { kind: 'error' | 'noError'; field?: Target }
  /** A menu and a drawer count as one. */
  | { kind: 'dialog'; open: boolean; isCalendar?: boolean }
  /** The app shows its first screen, which `name` is the tester's word for. */
  | { kind: 'started'; name?: string }
  /** The screen is the one before the step, or with `back` the one before that. `name` is the tester's word for it, and `unopened` another's. */
  | { kind: 'sameScreen'; back?: boolean; name?: string; unopened?: string }
) & {
  /** It held before the step too, so it needs no change. */
  stays?: boolean;
  /** It is worded as a state and not as a change, so it is enough that another claim of the step is new. */
  mayBeOld?: boolean;
  /** It rests on the tester's own word for a place. No screen is contradicted by that, and no old text proved. */
  guessed?: boolean;
  /** A model that has seen the screen says that it contradicts this. */
  disputed?: boolean;
  /** The step waits for it. */
  waitMs?: number;
};

export type Move = Action | { kind: 'check'; claim: Claim };

/** One way to read the start of a passage. */
export interface Reading {
  /** The words that it accounts for. */
  text: string;
  moves: Move[];
  /** What follows, to be read on the screen that these moves lead to. */
  rest?: Passage;
}

/** A sentence, or what is left of one. With no readings it is not understood. */
export interface Passage {
  text: string;
  /** The likeliest first. The screen chooses among them. */
  readings: Reading[];
  /** Why there is none, where the engine can say. */
  reason?: string;
}

/** One item of a case's test data. A lone value has no name. */
export interface Datum {
  name?: string;
  value: string;
}

export interface StepPlan {
  action: Passage[];
  expected: Passage[];
  /** The engine wants to see the screen again after these moves. */
  unfinished?: boolean;
  /** It wants to see what lies out of view. That is no action of the flow. */
  peek?: 'up' | 'down';
  /** Why the app contradicts the expected result, where the engine has seen that. */
  contradiction?: string;
}
