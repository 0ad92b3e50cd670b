// Turns what Claude wrote into the typed plan, and refuses what the case does not bear out.
import { baseForm, isNegation, tellsOfFailure, toWords, wordSet } from '@maestrosmith/language';
import type { Catalog } from '@maestrosmith/registry';
import {
  AREAS,
  type Claim,
  DIRECTIONS,
  findQuotations,
  isEnglish,
  type Move,
  type Place,
  readPassages,
  SIDES,
  STATES,
  type Target,
} from '@maestrosmith/steps';
import type { WrittenMove } from './schema.ts';

export interface MoveContext {
  /** All the words of the case. */
  caseText: string;
  /** Those of the step. */
  stepText: string;
  catalog?: Catalog;
  /** The app is in view, and may have ids that the registry lacks. */
  isLive: boolean;
  /** The model has seen the screen contradict the step's claims. */
  disputed?: boolean;
}

/** The answer is wrong in a way that Claude can be told of. */
export class Flaw extends Error {}

const ASKS_FOR_ENTER = /\S ["“]?(?:enter|return)\b|submit|search|send|keyboard/i;

const STAYING = wordSet('still remain stay keep kept unchange untouch same nothing already continue persist intact');

function oneOf<Word extends string>(words: readonly Word[], given: string): Word {
  const word = words.find((each) => each === given.toLowerCase());
  if (word === undefined) throw new Flaw(`"${given}" is none of ${words.join(', ')}.`);
  return word;
}

/** "50" is no part of "5000". */
function hasWhole(text: string, part: string): boolean {
  const isWordChar = (char = ''): boolean => /[\p{Script=Latin}\p{N}]/u.test(char);
  const pieces = text.split(part);
  return pieces.slice(1).some((after, at) => !isWordChar(after[0]) && !isWordChar(pieces[at]?.at(-1)));
}

/** Whether the words that a move gives as its reason are the step's own. */
function isCited({ because }: WrittenMove, { stepText }: MoveContext): boolean {
  return because.trim() !== '' && hasWhole(stepText.toLowerCase(), because.trim().toLowerCase());
}

/** That frees a claim from having to be new, so any word of the sentence will not do. */
function saysItStays(move: WrittenMove, context: MoveContext): boolean {
  const words = toWords(move.because).map(baseForm);
  return (
    isCited(move, context) &&
    (!isEnglish(context.stepText) || words.some((word) => STAYING.has(word) || isNegation(word)))
  );
}

/** Text from the screen, or from the model's fancy, is typed only where the step leaves the value open. */
function mayType(move: WrittenMove, context: MoveContext): boolean {
  const isOpen = context.isLive && isCited(move, context) && findQuotations(move.because).length === 0;
  return move.text !== '' && (hasWhole(context.caseText, move.text) || isOpen);
}

function isQuotedIn(stepText: string, text: string): boolean {
  return findQuotations(stepText).some(({ inner }) => inner.toLowerCase() === text.toLowerCase());
}

function placeOf({ place, anchor }: WrittenMove, { isLive }: MoveContext): Place | undefined {
  const area = AREAS.find((each) => each === place);
  if (area) return { relation: 'area', area };
  if (place === 'anywhere') return undefined;
  if (anchor.trim() === '') throw new Flaw(`The place "${place}" needs an "anchor".`);
  const number = isLive ? Number(/^#(\d+)$/.exec(anchor)?.[1]) : 0;
  const target = number ? { element: number - 1 } : { name: anchor, quoted: !isLive };
  return { relation: oneOf(SIDES, place), anchor: { ...target, inferred: true } };
}

/** Only the case's own quotation can be contradicted, or be safely absent. With no app, Claude vouches for a label. */
function targetOf(move: WrittenMove, context: MoveContext): Target | undefined {
  const { name, id, element, kind, ordinal } = move;
  const { catalog, isLive, stepText } = context;
  const isListed =
    catalog && (catalog.withId(id).length > 0 || catalog.registry.widgets.some(({ pattern }) => pattern === id));
  if (id !== '' && !isLive && !isListed) {
    const near = catalog?.closestId(id);
    throw new Flaw(`The id "${id}" is not in <widgets>.${near ? ` Did you mean "${near}"?` : ''}`);
  }
  if (!Number.isInteger(ordinal) || ordinal < -1) throw new Flaw('"ordinal" counts from 1, or is -1 for the last.');
  const isAbsence = move.do === 'absent' || move.do === 'gone';
  const isNumbered = isLive && element > 0 && !isAbsence && !(move.do === 'value' && name !== '');
  if (name.trim() === '' && id === '' && !isNumbered && kind === 'any') return undefined;
  return {
    name: name.trim() === '' ? undefined : name,
    quoted: name !== '' && (isQuotedIn(stepText, name) || (!isLive && !isAbsence && move.do !== 'value')),
    id: id === '' || isNumbered ? undefined : id,
    element: isNumbered ? element - 1 : undefined,
    kind: kind === 'any' ? undefined : kind,
    noun: kind === 'toggle' ? kind : undefined,
    ordinal: ordinal || undefined,
    place: placeOf(move, context),
    inferred: true,
    askedBy: isCited(move, context) ? move.because.trim() : undefined,
  };
}

function deviceMoves(written: WrittenMove, context: MoveContext): Move[] {
  const { text } = written;
  const [passage, other] = readPassages(text, 'action');
  const needsNoElement = (move: Move): boolean =>
    !['target', 'field', 'from', 'to', 'claim', 'value', 'shown', 'keys'].some((key) => key in move);
  const reading = passage?.readings.find(({ moves, rest }) => !rest && moves.length > 0 && moves.every(needsNoElement));
  if (!reading || other) throw new Flaw(`"${text}" is no order for the device.`);
  const pressesEnter = reading.moves.some((move) => move.kind === 'pressKey' && move.key === 'Enter');
  if (pressesEnter && !ASKS_FOR_ENTER.test(context.stepText) && !isCited(written, context))
    throw new Flaw('Enter may send a form, and the step does not ask for that.');
  return reading.moves;
}

function claimOf(move: WrittenMove, context: MoveContext): Claim {
  const { text, name } = move;
  const found = targetOf(move, context);
  if (move.do === 'entered') return { kind: 'entered' };
  if (move.do === 'error' || move.do === 'noError') return { kind: move.do, field: found };
  if (move.do === 'dialogOpen' || move.do === 'dialogClosed') return { kind: 'dialog', open: move.do === 'dialogOpen' };
  if (!found) throw new Flaw(`"${move.do}" needs a "name" or an "id".`);
  if (move.do === 'screen')
    return name === '' ? { kind: 'shows', target: found } : { kind: 'screen', name, quoted: found.quoted };
  if (move.do === 'only') return { kind: 'only', targets: [found] };
  if (move.do === 'value') {
    const cell = context.isLive && name !== '' && move.element > 0 ? move.element - 1 : undefined;
    return {
      kind: 'value',
      target: found,
      value: text,
      quoted: isQuotedIn(context.stepText, text) || !context.isLive,
      cell,
    };
  }
  if (move.do === 'state') return { kind: 'state', target: found, state: oneOf(STATES, text) };
  if (move.do !== 'shows') return { kind: 'absent', target: found, gone: move.do === 'gone' };
  const isUnasked =
    tellsOfFailure(name) && !context.stepText.toLowerCase().includes(name.toLowerCase()) && !isCited(move, context);
  if (isUnasked && !context.disputed)
    throw new Flaw(`"${name}" tells of a failure. Cite the words of the step that expect one.`);
  if (text !== '' && !/^[1-9]\d{0,2}$/.test(text))
    throw new Flaw('For "shows", the text goes in "name". "text" is a count.');
  return { kind: 'shows', target: found, times: text === '' ? undefined : Number(text) };
}

export function toMoves(move: WrittenMove, context: MoveContext): Move[] {
  const { text } = move;
  const element = (): Target => {
    const target = targetOf(move, context);
    if (!target) throw new Flaw(`"${move.do}" needs a "name", an "id" or an "element".`);
    return target;
  };
  switch (move.do) {
    case 'launch':
      return [{ kind: 'launch' }];
    case 'tap':
    case 'doubleTap':
    case 'longPress':
      return [
        {
          kind: 'tap',
          target: element(),
          gesture: ({ tap: undefined, doubleTap: 'double', longPress: 'long' } as const)[move.do],
        },
      ];
    case 'type': {
      const [, variable] = /^\$\{([A-Z][A-Z0-9_]*)\}$/.exec(text) ?? [];
      if (variable === undefined && !mayType(move, context))
        throw new Flaw(
          'The case does not give that text. Type a value that it gives or a variable, or cite the words that leave it open.',
        );
      const value = variable === undefined ? { literal: text } : { described: variable.replaceAll('_', ' ') };
      return [{ kind: 'type', field: targetOf(move, context), value }];
    }
    case 'clear':
      return [{ kind: 'clear', field: element() }];
    case 'turnOn':
    case 'turnOff':
      return [{ kind: 'toggle', target: element(), on: move.do === 'turnOn' }];
    case 'scroll':
      return [{ kind: 'scroll', direction: oneOf(DIRECTIONS, text), to: targetOf(move, context) }];
    case 'swipe':
      return [{ kind: 'swipe', direction: oneOf(DIRECTIONS, text), target: targetOf(move, context) }];
    case 'device':
      return deviceMoves(move, context);
    default: {
      const { change } = move;
      if (change === 'stays' && !saysItStays(move, context))
        throw new Flaw(`The step does not say with "${move.because}" that it stays.`);
      const { disputed } = context;
      const claim = { ...claimOf(move, context), stays: change === 'stays', mayBeOld: change === 'any', disputed };
      return [{ kind: 'check', claim }];
    }
  }
}

/** The model names the items of a list one by one, and together they are one claim. */
export function withListsJoined(moves: Move[]): Move[] {
  const joined: Move[] = [];
  for (const move of moves) {
    const last = joined.at(-1);
    if (move.kind === 'check' && move.claim.kind === 'only' && last?.kind === 'check' && last.claim.kind === 'only')
      last.claim.targets.push(...move.claim.targets);
    else joined.push(move);
  }
  return joined;
}
