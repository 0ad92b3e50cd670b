// Whether an element that has changed is still what it was.
import type { FlowRecord, RecordedElement, RecordedScreen } from '@maestrosmith/contracts';
import {
  compareNames,
  effectOf,
  isSameIcon,
  isSameName,
  judgeRewording,
  nameWords,
  type Rewording,
  verbsOf,
} from '@maestrosmith/language';
import { sameMeaning } from '../meaning.ts';
import { headOf, nameOf, shapeOf, sortOf, surroundingsOf } from './elements.ts';
import { isInPlace, type Pair, type Pairing } from './pairing.ts';

/** A placeholder that invites typing, and names nothing. */
const PROMPT = /(?:\.\.\.|…|\?)$/;

export function worstOf(verdicts: Rewording[]): Rewording {
  return (['other', 'unknown'] as const).find((verdict) => verdicts.includes(verdict)) ?? 'same';
}

/** What the flow typed. Where the app shows it, it is data. */
export function typedIn({ commands }: FlowRecord): string[] {
  return commands.flatMap(({ command, description }) =>
    command === 'inputText' ? (/"(.+)"/s.exec(description)?.[1] ?? []) : [],
  );
}

function topicOf({ elements, title = '' }: RecordedScreen): Set<string> {
  return new Set([title, ...elements.filter(({ role }) => role === 'title').map(headOf)].flatMap(nameWords));
}

/** A kindred word is weak evidence, as a screen may have had it all along, out of view. */
function hasKeptItsPlace(pairing: Pairing, pair: Pair): boolean {
  const was = surroundingsOf(pairing.green, pair.green);
  const now = surroundingsOf(pairing.red, pair.red);
  const isOnlyChange = [...pairing.gone, ...pairing.added].every((other) => sortOf(other) !== sortOf(pair.green));
  return isInPlace(pairing, pair) || was.some((name, at) => name !== undefined && name === now[at]) || isOnlyChange;
}

function isOnlyField({ elements }: RecordedScreen, element: RecordedElement): boolean {
  return elements.every((other) => (other.role === 'field') === (other === element));
}

/** Judges the changes between the two screens of one pairing. */
export class Renames {
  readonly pairing: Pairing;
  private readonly typed: string[];

  constructor(pairing: Pairing, typed: string[]) {
    this.pairing = pairing;
    this.typed = typed;
  }

  /** `was` and `now` are as much of its names as a command relies on. */
  ofName(pair: Pair, was: string, now: string): Rewording {
    const { pairing } = this;
    const { green, red } = pair;
    if (was === now) return 'same';
    if (was === '' || now === '') return pair.by === 'meaning' ? 'same' : 'unknown';
    if (this.typed.some((text) => /\p{L}{2}/u.test(text) && was.includes(text) && !now.includes(text))) return 'other';
    const isLabel =
      green.role !== 'text' && (green.role === 'tab' || headOf(green) === was || this.isHeadOnly(pair, was, now));
    const isCaption = green.role === 'text' && this.namesInput(green);
    const context = { sort: isLabel || isCaption ? 'label' : 'message', topic: topicOf(pairing.green) } as const;
    const verdict = judgeRewording(was, now, context);
    const isNewPrompt = isOnlyField(pairing.green, green) && isOnlyField(pairing.red, red) && PROMPT.test(was);
    if (verdict === 'unknown' && isNewPrompt && PROMPT.test(now)) return 'same';
    const isSure = pair.by === 'name' || isSameName(compareNames(was, now).relation) || hasKeptItsPlace(pairing, pair);
    return verdict === 'same' && !isSure ? 'unknown' : verdict;
  }

  /** For a command that finds it by something else than its text: all that a person would go by. */
  ofLooks(pair: Pair): Rewording {
    const { green, red } = pair;
    if (green.icon !== undefined && red.icon !== undefined && nameOf(green) + nameOf(red) === '')
      return isSameIcon(green.icon, red.icon) ? 'same' : 'other';
    if (nameOf(green) + nameOf(red) !== '') return this.ofName(pair, shapeOf(headOf(green)), shapeOf(headOf(red)));
    if (pair.by === 'name') return 'same';
    // Nothing but its place is known, which a newcomer may have taken.
    const { gone, added } = this.pairing;
    const hasRival = [...gone, ...added].some((other) => other.role === green.role && nameOf(other) === '');
    return hasRival || (pair.by === 'default' && green.role !== 'field') ? 'unknown' : 'same';
  }

  /** Nobody sees an id, so a new one may say anything but the contrary. */
  ofId({ green, red }: Pair): Rewording {
    if (green.id === undefined || red.id === undefined || sameMeaning(green.id, red.id)) return 'same';
    const oldVerbs = [green.id, headOf(green)].flatMap(verbsOf);
    const removesNow = verbsOf(red.id).some((verb) => effectOf(verb) === 'removes' && !oldVerbs.includes(verb));
    const isContrary = judgeRewording(green.id, red.id, { sort: 'message' }) === 'other';
    if (removesNow || (isContrary && compareNames(green.id, red.id).relation === 'conflicting')) return 'other';
    return isContrary && nameOf(green) === '' ? 'unknown' : 'same';
  }

  ofState({ green, red }: Pair): Rewording {
    return String(green.states) === String(red.states) ? 'same' : 'other';
  }

  private isHeadOnly({ green, red }: Pair, was: string, now: string): boolean {
    return was.slice(headOf(green).length) === now.slice(headOf(red).length);
  }

  private namesInput(caption: RecordedElement): boolean {
    return this.pairing.green.elements.some((other) => sortOf(other) !== 'text' && nameOf(other) === nameOf(caption));
  }
}
