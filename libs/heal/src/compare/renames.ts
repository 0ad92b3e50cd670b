// Whether an element that has changed is still what it was.
import type { RecordedElement, RecordedScreen } from '@maestrosmith/contracts';
import {
  compareNames,
  effectOf,
  iconWords,
  isSameIcon,
  isSameName,
  judgeRewording,
  nameWords,
  type Rewording,
  type RewordingContext,
  toWords,
  verbsOf,
} from '@maestrosmith/language';
import { sharesRow } from '@maestrosmith/screen';
import { meaningOf, sameMeaning, showsRawKey } from '../meaning.ts';
import { arePeers, headOf, nameOf, shapeOf, sortOf, surroundingsOf } from './elements.ts';
import type { Memory } from './memory.ts';
import { isInPlace, type Pair, type Pairing } from './pairing.ts';

/** More words on several lines are a card's. */
const MAX_WORDS_OF_A_LABEL = 4;

/** More words after a caption are a sentence. */
const CAPTIONED_VALUE = /:\s*(\S+(?: \S+){0,2})$/;

export function worstOf(verdicts: Rewording[]): Rewording {
  return (['other', 'unknown'] as const).find((verdict) => verdicts.includes(verdict)) ?? 'same';
}

/** A heading cannot vouch for its own words. */
function topicOf({ elements, title = '' }: RecordedScreen, own: RecordedElement): string[] {
  const titles = [title, ...elements.filter(({ role }) => role === 'title').map(headOf)];
  return titles.filter((each) => sortOf(own) !== 'text' || each !== headOf(own)).flatMap(nameWords);
}

/** A ring around a glyph says nothing. */
function pictureOf(icon: string): string {
  return iconWords(icon).replace(/ circle$/, '');
}

function isOnlyChange({ gone, added }: Pairing, { green }: Pair): boolean {
  return [...gone, ...added].every((other) => sortOf(other) !== sortOf(green));
}

/** A kindred word is weak evidence, as a screen may have had it all along, out of view. */
function hasKeptItsPlace(pairing: Pairing, pair: Pair): boolean {
  const was = surroundingsOf(pairing.green, pair.green);
  const now = surroundingsOf(pairing.red, pair.red);
  // One thing that has left a list, and another that has joined it elsewhere, are two things.
  const isListed =
    verbsOf(headOf(pair.green)).length === 0 &&
    pairing.green.elements.filter((other) => arePeers(other, pair.green)).length > 2;
  return (
    isInPlace(pairing, pair) ||
    was.some((name, at) => name !== undefined && name === now[at]) ||
    (isOnlyChange(pairing, pair) && !isListed)
  );
}

/** Judges the changes between the two screens of one pairing. */
export class Renames {
  readonly pairing: Pairing;
  private readonly memory: Memory;

  constructor(pairing: Pairing, memory: Memory) {
    this.pairing = pairing;
    this.memory = memory;
  }

  /** `was` and `now` are as much of its names as a command relies on. */
  ofName(pair: Pair, was: string, now: string): Rewording {
    const { pairing } = this;
    const { green, red } = pair;
    if (was === now) return 'same';
    if (was === '' || now === '') return pair.by === 'meaning' ? 'same' : 'unknown';
    if (this.isData(pair, was, now) || showsRawKey(was, now)) return 'other';
    const effect = this.memory.effectOf(green);
    const context = {
      sort: this.sortOf(pair, was, now),
      topic: new Set([...topicOf(pairing.green, green), ...effect.words]),
      isWay: effect.opens !== undefined,
      outcome: isInPlace(pairing, pair) && isOnlyChange(pairing, pair) ? new Set(effect.outcome) : undefined,
    };
    const verdict = judgeRewording(was, now, context);
    // A way to a screen may be called after that screen.
    const namesItsEnd = effect.opens !== undefined && judgeRewording(effect.opens, headOf(red), context) === 'same';
    if (verdict === 'unknown' && namesItsEnd && isInPlace(pairing, pair)) return 'same';
    // Another id and another label together are another control.
    const hasOtherId = green.id !== undefined && red.id !== undefined && !sameMeaning(green.id, red.id);
    const isSure =
      isSameName(compareNames(was, now).relation) ||
      (!hasOtherId && (pair.by === 'name' || hasKeptItsPlace(pairing, pair)));
    return verdict === 'same' && !isSure ? 'unknown' : verdict;
  }

  /** For a command that finds it by something else than its text: all that a person would go by. */
  ofLooks(pair: Pair): Rewording {
    const { green, red } = pair;
    if (green.icon !== undefined && red.icon !== undefined && nameOf(green) + nameOf(red) === '')
      return isSameIcon(green.icon, red.icon) ? 'same' : this.ofName(pair, pictureOf(green.icon), pictureOf(red.icon));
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
    // `address_line1` is the address, where `item_4` is not `item_3`.
    const newId = /\d/.test(green.id) ? red.id : red.id.replace(/\d+/g, '');
    const isContrary = judgeRewording(green.id, newId, { sort: 'message' }) === 'other';
    if (removesNow || (isContrary && compareNames(green.id, red.id).relation === 'conflicting')) return 'other';
    return isContrary && nameOf(green) === '' ? 'unknown' : 'same';
  }

  /** A text that is checked may state a value, which no kindred word stands for: a count, or what follows a caption. */
  ofCheckedText({ green }: Pair, now: string): Rewording {
    const was = nameOf(green);
    const isBesideCaption = this.pairing.green.elements.some(
      ({ role, box }) =>
        role === 'text' && green.role === 'text' && box.x + box.width <= green.box.x && sharesRow(box, green.box),
    );
    const [value, newValue] = [was, now].map((text) => CAPTIONED_VALUE.exec(isBesideCaption ? `: ${text}` : text)?.[1]);
    const isOtherValue = value && newValue && !isSameName(compareNames(value, newValue).relation);
    return isOtherValue || (/\d/.test(now) && !/\d/.test(was)) ? 'unknown' : 'same';
  }

  /** An id that is checked may end in a state, as `heart_filled` does. One that is all new states nothing. */
  ofCheckedId({ green, red }: Pair): Rewording {
    const { id: was = '' } = green;
    const { id: now = '' } = red;
    const [end = '', newEnd = ''] = [was, now].map((id) => meaningOf(id).at(-1));
    if (end === newEnd || !toWords(now).includes(toWords(was)[0] ?? '')) return 'same';
    const topic = new Set([...topicOf(this.pairing.green, green), ...nameWords(nameOf(green))]);
    const verdict = judgeRewording(toWords(was).join(' '), toWords(now).join(' '), { sort: 'label', topic });
    // `home_root` says no more than `home`, where `tile_dimmed` does.
    const onlyGrew = meaningOf(now).includes(end) && !/(?:ed|ing)$/i.test(now);
    return verdict === 'unknown' && onlyGrew ? 'same' : verdict;
  }

  ofState({ green, red }: Pair): Rewording {
    return String(green.states) === String(red.states) ? 'same' : 'other';
  }

  /** What the flow typed or chose, and the states that an element goes through, are no wording. */
  private isData({ green, red }: Pair, was: string, now: string): boolean {
    const { memory, pairing } = this;
    if (memory.isTypedInto(was, now) || memory.isOtherChoice(was, now)) return true;
    return headOf(green) !== headOf(red) && memory.isOtherState(pairing.green, green, nameOf(red));
  }

  private sortOf({ green, red }: Pair, was: string, now: string): RewordingContext['sort'] {
    const named = this.pairing.green.elements.find(
      (other) => sortOf(other) !== 'text' && nameOf(other) === nameOf(green),
    );
    // A caption is its control's name.
    const { role } = green.role === 'text' ? (named ?? green) : green;
    if (role === 'field' || role === 'text') return role === 'field' ? 'field' : 'message';
    const isHeadOnly = was.slice(headOf(green).length) === now.slice(headOf(red).length);
    return isHeadOnly || was.split(' ').length <= MAX_WORDS_OF_A_LABEL || headOf(green) === nameOf(green)
      ? 'label'
      : 'message';
  }
}
