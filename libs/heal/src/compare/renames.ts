// Whether an element that has changed is still what it was.
import type { RecordedElement, RecordedScreen } from '@maestrosmith/contracts';
import {
  areKindred,
  compareNames,
  effectOf,
  iconWords,
  isSameIcon,
  isSameName,
  judgeRewording,
  nameWords,
  noveltyOf,
  type Rewording,
  toWords,
  verbsOf,
} from '@maestrosmith/language';
import { sharesRow } from '@maestrosmith/screen';
import { meaningOf, sameMeaning, showsRawKey } from '../meaning.ts';
import {
  arePeers,
  headOf,
  isSameElement,
  isToast,
  nameOf,
  readTab,
  shapeOf,
  sortOf,
  surroundingsOf,
} from './elements.ts';
import type { Memory } from './memory.ts';
import { hasKeptItsNeighbours, isInPlace, type Pair, type Pairing } from './pairing.ts';
import { type Wording, wordingOf } from './wordings.ts';

/** `other`: it surely is another thing, or has another value. */
export type Sameness = Exclude<Rewording, 'unopposed'>;

/** More words after a caption are a sentence. */
const CAPTIONED_VALUE = /:\s*(\S+(?: \S+){0,2})$/;

export function worstOf(verdicts: Sameness[]): Sameness {
  return (['other', 'unknown'] as const).find((verdict) => verdicts.includes(verdict)) ?? 'same';
}

/** A heading cannot vouch for its own words. */
function topicOf({ elements, title = '' }: RecordedScreen, own: RecordedElement): string[] {
  const titles = [title, ...elements.filter(({ role }) => role === 'title').map(headOf)];
  return titles.filter((each) => sortOf(own) !== 'text' || each !== headOf(own)).flatMap(nameWords);
}

/** Only the first lines, where the others are as they were. */
function changedLines({ green, red }: Pair, was: string, now: string): [string, string] {
  const [head, newHead] = [headOf(green), headOf(red)];
  const isHeadOnly =
    was.startsWith(head) && now.startsWith(newHead) && was.slice(head.length) === now.slice(newHead.length);
  const isOneLabel = green.role === 'button' && verbsOf(head).length > 0 && !head.includes(' ');
  return isHeadOnly && head !== '' && !isOneLabel ? [head, newHead] : [was, now];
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

/** All that tells an element in other words from a newcomer: it stands where it stood, and its like are all still there. */
function isAloneInItsPlace(pairing: Pairing, pair: Pair): boolean {
  const { green } = pair;
  // A new tip takes no text's place.
  const strays = sortOf(green) === 'text' ? pairing.gone : [...pairing.gone, ...pairing.added];
  const isRival = (other: RecordedElement): boolean =>
    sortOf(other) === sortOf(green) && (nameOf(other) !== '' || nameOf(green) === '');
  return pair.by === 'name' || (isInPlace(pairing, pair) && !strays.some(isRival));
}

/** The old and the new name of a control that a fix has followed, and the run has pressed. */
export type Pressed = [was: string, now: string];

/** Judges the changes between the two screens of one pairing. */
export class Renames {
  readonly pairing: Pairing;
  private readonly memory: Memory;
  private readonly pressed: Pressed[];

  constructor(pairing: Pairing, memory: Memory, pressed: Pressed[]) {
    this.pressed = pressed;
    this.pairing = pairing;
    this.memory = memory;
  }

  /** `was` and `now` are as much of its names as a command relies on. */
  ofName(pair: Pair, was: string, now: string): Sameness {
    const { pairing, memory } = this;
    const { green, red } = pair;
    if (was === now) return 'same';
    if (was === '' || now === '') return this.ofIconAndText(pair);
    const [tab, newTab] = [was, now].map(readTab);
    if (tab && newTab) {
      const hasLostTabs = newTab.tabs < tab.tabs;
      return worstOf([this.ofName(pair, tab.name, newTab.name), hasLostTabs ? 'unknown' : 'same']);
    }
    if (this.isData(pair, was, now) || showsRawKey(was, now)) return 'other';
    if (this.repeatsItsScreensName(pair, was, now)) return 'same';
    const { opens, words } = memory.outcomeOf(green);
    const context = {
      sort: this.wordingOf(pair, was, now),
      topic: new Set([...topicOf(pairing.green, green), ...words]),
      isWay: opens !== undefined,
      areRivals: (word: string, other: string) => memory.areRivals(word, other),
    };
    const lines = changedLines(pair, was, now);
    const verdict = judgeRewording(...lines, context);
    const isButton = context.sort === 'label' && sortOf(green) === 'control';
    const isRespelt = isSameName(compareNames(was, now).relation);
    if (verdict !== 'other' && isButton && !isRespelt && this.isAnothersName(pair)) return 'unknown';
    // A way to a screen may be called after that screen.
    const namesItsEnd = opens && context.sort === 'label' && isSameName(compareNames(opens, headOf(red)).relation);
    if (verdict === 'unknown' && namesItsEnd && this.isTheVeryControl(pair)) return 'same';
    if (verdict === 'other' || verdict === 'unknown') return verdict;
    if (isRespelt) return 'same';
    // Another id and another label together are another control.
    if (green.id !== undefined && red.id !== undefined && !sameMeaning(green.id, red.id)) return 'unknown';
    if (context.sort === 'heading' && !this.namesItsScreen(pair, lines, verdict)) return 'unknown';
    const { lost, gained, keepsVerb } = noveltyOf(...lines, context.sort);
    // Every switch and every field has the same effect, so only its name tells it from another.
    const isOneOfMany =
      context.sort === 'field' && pairing.green.elements.filter(({ role }) => role === 'field').length !== 1;
    const namesOtherThing = lost.length > 0 && gained.some((word) => !context.topic.has(word));
    if (namesOtherThing && (green.role === 'toggle' || isOneOfMany)) return 'unknown';
    const mayDoAnything = !keepsVerb && (verdict === 'unopposed' || gained.length > 0);
    if (isButton && mayDoAnything && !this.isTheVeryControl(pair)) return 'unknown';
    const isSure =
      verdict === 'same'
        ? pair.by === 'name' || hasKeptItsPlace(pairing, pair)
        : isAloneInItsPlace(pairing, pair) && (context.sort !== 'heading' || this.hasKeptItsContents(pair));
    return isSure ? 'same' : 'unknown';
  }

  /** Whether the changed part of an element's name is a name, or states something. */
  wordingOf(pair: Pair, was = nameOf(pair.green), now = nameOf(pair.red)): Wording {
    const isHeadOnly = headOf(pair.green).length >= changedLines(pair, was, now)[0].length;
    return wordingOf(this.pairing.green, pair.green, isHeadOnly || nameOf(pair.green) === '', this.memory);
  }

  /** A screen has been renamed along with the way to it, and a text on it differs in that name alone. */
  private repeatsItsScreensName(pair: Pair, was: string, now: string): boolean {
    const { green, red, pairs } = this.pairing;
    const heading = pairs.find((each) => each.green.role === 'title');
    if (!heading || pair.green.role !== 'text' || green.route !== red.route) return false;
    const [name, newName] = [headOf(heading.green), headOf(heading.red)];
    return (
      this.pressed.some(([old, next]) => old === name && next === newName) &&
      was.split(name).join(newName) === now &&
      isInPlace(this.pairing, pair) &&
      this.ofLooks(heading) === 'same'
    );
  }

  private isAnothersName({ green, red }: Pair): boolean {
    return headOf(red) !== '' && this.memory.isTaken(headOf(red), [green], (other) => sortOf(other) === 'control');
  }

  /** A name that vouches for nothing is pressed only on a screen that is otherwise as it was, or under its old id. */
  private isTheVeryControl(pair: Pair): boolean {
    const { pairing } = this;
    const { green, red } = pair;
    const isAsItWas = (other: Pair): boolean => {
      const [was, now] = [other.green, other.red].map((each) => shapeOf(nameOf(each))) as [string, string];
      const isTwin = nameOf(other.green) === nameOf(green) && nameOf(other.red) === nameOf(red);
      if (was === now || isTwin) return true;
      const verdict = judgeRewording(...changedLines(other, was, now), { sort: this.wordingOf(other) });
      // Two controls in unknown words may have changed places.
      return verdict === 'same' || (verdict === 'unopposed' && sortOf(other.green) !== 'control');
    };
    if (green.role !== red.role) return false;
    if (green.id !== undefined && green.id === red.id) return true;
    return (
      isInPlace(pairing, pair) &&
      hasKeptItsNeighbours(pairing, pair) &&
      pairing.added.length === 0 &&
      // A snackbar goes while the step waits.
      pairing.gone.every((other) => isToast(pairing.green, other)) &&
      pairing.pairs.every(isAsItWas)
    );
  }

  /** No effect vouches for a heading, so each new word has to be one that its screen, or the way to it, had. */
  private namesItsScreen({ green, red }: Pair, lines: [string, string], verdict: Rewording): boolean {
    const { memory } = this;
    const screen = this.pairing.green;
    const ways = memory.waysTo(screen);
    const contents = screen.elements.filter((each) => sortOf(each) !== 'control' && memory.isOnlyOn(screen, each));
    const known = [green, ...ways, ...contents].map(nameOf).flatMap(nameWords);
    const names = [headOf(red), ...nameWords(headOf(red)).filter((word) => !known.includes(word))];
    if (names.some((name) => memory.isTaken(name, [green, ...ways], ({ role }) => role !== 'text'))) return false;
    const { lost, gained } = noveltyOf(...lines, 'heading');
    const saysNothing = verdict === 'unopposed' && lost.length > 0 && gained.length === 0;
    return !saysNothing && gained.every((word) => known.some((each) => areKindred(each, word)));
  }

  /** A heading in all other words is another screen's, unless something that only this screen has is still under it. */
  private hasKeptItsContents(heading: Pair): boolean {
    const { green, red, pairs } = this.pairing;
    const isKept = (pair: Pair): boolean =>
      pair !== heading && nameOf(pair.green) !== '' && isSameElement(pair.green, pair.red);
    return green.route === red.route && pairs.some((pair) => isKept(pair) && this.memory.isOnlyOn(green, pair.green));
  }

  /** An icon is judged by what it is called. */
  private ofIconAndText(pair: Pair): Sameness {
    if (pair.by === 'meaning') return 'same';
    const [was, now] = [pair.green, pair.red].map((each) => headOf(each) || (each.icon && pictureOf(each.icon)));
    if (!now || sortOf(pair.green) !== 'control') return 'unknown';
    // An icon that could not be read may have been any harmless one, and says nothing against the others.
    return was ? this.ofName(pair, was, now) : this.ofName(pair, 'OK', now) === 'same' ? 'same' : 'unknown';
  }

  /** For a command that finds it by something else than its text: all that a person would go by. */
  ofLooks(pair: Pair): Sameness {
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

  /** For the row that tells a control from others of its name. What a row is called is data. */
  ofRow(pair: Pair): Sameness {
    const [was, now] = [headOf(pair.green), headOf(pair.red)];
    return judgeRewording(was, now, { sort: 'value' }) === 'same' ? this.ofName(pair, was, now) : 'unknown';
  }

  /** Nobody sees an id, so a new one may say anything but the contrary. */
  ofId({ green, red }: Pair): Sameness {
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
  ofCheckedText(pair: Pair, now: string): Sameness {
    const { green } = pair;
    const was = nameOf(green);
    if (this.repeatsItsScreensName(pair, was, now)) return 'same';
    // The order of the tabs may be what is checked.
    const [place, newPlace] = [was, now].map((text) => text.slice(readTab(text)?.name.length ?? text.length));
    if (place !== newPlace) return 'unknown';
    const isBesideCaption = this.pairing.green.elements.some(
      ({ role, box }) =>
        role === 'text' && green.role === 'text' && box.x + box.width <= green.box.x && sharesRow(box, green.box),
    );
    const [value, newValue] = [was, now].map((text) => CAPTIONED_VALUE.exec(isBesideCaption ? `: ${text}` : text)?.[1]);
    const isOtherValue = value && newValue && !isSameName(compareNames(value, newValue).relation);
    // No effect vouches for a control that is never pressed, and its name may be a state.
    const isUnpressed = sortOf(green) === 'control' && !this.memory.wasPressed(green);
    const { lost, gained } = noveltyOf(was, now, 'label');
    if (isUnpressed && lost.length > 0 && gained.length > 0) return 'unknown';
    const mayBeState = isUnpressed && verbsOf(now).length === 0;
    const topic = new Set(topicOf(this.pairing.green, green));
    const isOtherState = mayBeState && judgeRewording(was, now, { sort: 'value', topic }) !== 'same';
    // A card's "Previous balance" is another line than its "Balance", and may well have the same amount.
    const isInALaterLine = headOf(green) !== was && now.startsWith(headOf(green));
    if (isInALaterLine && lost.length === 0 && gained.some((word) => !topic.has(word))) return 'unknown';
    return isOtherValue || isOtherState || (/\d/.test(now) && !/\d/.test(was)) ? 'unknown' : 'same';
  }

  /** An id that is checked may end in a state, as `heart_filled` does. One that is all new states nothing. */
  ofCheckedId({ green, red }: Pair): Sameness {
    const { id: was = '' } = green;
    const { id: now = '' } = red;
    const [end = '', newEnd = ''] = [was, now].map((id) => meaningOf(id).at(-1));
    if (end === newEnd || !toWords(now).includes(toWords(was)[0] ?? '')) return 'same';
    const topic = new Set([...topicOf(this.pairing.green, green), ...nameWords(nameOf(green))]);
    const verdict = judgeRewording(toWords(was).join(' '), toWords(now).join(' '), { sort: 'value', topic });
    // `home_root` says no more than `home`, where `tile_dimmed` does.
    const onlyGrew = meaningOf(now).includes(end) && !/(?:ed|ing)$/i.test(now);
    return verdict === 'same' || verdict === 'other' ? verdict : onlyGrew ? 'same' : 'unknown';
  }

  ofState({ green, red }: Pair): Sameness {
    return String(green.states) === String(red.states) ? 'same' : 'other';
  }

  /** What the flow typed or chose, and the states that an element goes through, are no wording. */
  private isData({ green, red }: Pair, was: string, now: string): boolean {
    const { memory, pairing } = this;
    if (memory.isTypedInto(was, now) || memory.isOtherChoice(was, now)) return true;
    if (headOf(green) === headOf(red)) return false;
    const isNeighbour = (other: RecordedElement): boolean => other.role === red.role && headOf(other) === headOf(red);
    return (
      (headOf(red) !== '' && pairing.green.elements.some(isNeighbour)) ||
      memory.isOtherState(pairing.green, green, nameOf(red))
    );
  }
}
