// Reads a thing, and the positions that tie it to others.
import { state, trend } from '../claim-words.ts';
import type { Place } from '../plan.ts';
import { anyArea, corner, count, isPlainWord, kindNoun, side } from '../targets.ts';
import { phraseOf, tokenize } from '../tokens.ts';
import type { Cursor } from './cursor.ts';
import type { Mark } from './marks.ts';
import {
  adjacent,
  determiner,
  goesOnWith,
  instead,
  listEnd,
  naming,
  nearness,
  rank,
  sortNoun,
  standIn,
  todaysDate,
} from './noun-words.ts';
import { adverb, auxiliary, takeAdverbs, takeState, verb } from './predicates.ts';
import { hasName, isAmount, isMereText, it, type Label, noThing, type Position, type Thing } from './things.ts';

const labelOf = ({ text, literal }: Mark): Label => ({
  name: text,
  quoted: literal === 'quoted',
  isKnown: literal === 'known',
});

const isOwnWord = ({ word }: Mark): boolean =>
  word !== '' && word.split('-').every((part, at, all) => isPlainWord(part) || (all.length > 1 && at < all.length - 1));

/** "List" and "display" are nouns too, and are that where another verb follows. */
function startsPredicate(cursor: Cursor): boolean {
  if (cursor.sees(auxiliary) || cursor.sees(adverb) || cursor.sees(trend)) return true;
  if (!cursor.sees(verb) && !cursor.sees(state)) return false;
  if (
    cursor.sees(sortNoun) &&
    (cursor.sees(auxiliary, 1) || (cursor.peek()?.word === 'warning' && cursor.sees(verb, 1)))
  )
    return false;
  const { word = '', base = '' } = cursor.peek() ?? {};
  const mayBeNoun = word === base && isPlainWord(word) && !/^(?:shown|seen|gone|visible|present|appear)$/.test(word);
  if (word === 'list' || (mayBeNoun && cursor.peek(1) === undefined && word === 'display')) return false;
  return !(isPlainWord(word) && (cursor.sees(auxiliary, 1) || (mayBeNoun && cursor.sees(sortNoun, 1))));
}

function readModifiers(cursor: Cursor, thing: Thing): void {
  for (;;) {
    const more = cursor.take(determiner);
    const position = more || cursor.sees(anyArea) || cursor.sees(kindNoun) ? undefined : cursor.take(rank);
    // "All the" and "none of the" keep their first word.
    const article =
      thing.article === 'no' || thing.article === 'all' ? thing.article : (more?.article ?? thing.article);
    if (more) Object.assign(thing, more, { article, positions: [...(more.positions ?? thing.positions)] });
    else if (position) thing.ordinal = position;
    else if (!readCount(cursor, thing) && !readStateBefore(cursor, thing)) return;
  }
}

/** "Six brands", "8 colors". Where the app has that text, it is a label. */
function readCount(cursor: Cursor, thing: Thing): boolean {
  const { literal, text = '' } = cursor.peek() ?? {};
  const nouns = [cursor.peek(1), cursor.peek(2)].filter((mark) => mark && isOwnWord(mark));
  const isCounting = /^\d{1,2}$/.test(text) && literal !== 'quoted' && nouns.some((mark) => mark?.word.endsWith('s'));
  const [total] = isCounting || literal === undefined ? count(tokenize(text)) : [];
  if (total === undefined) return false;
  cursor.at++;
  thing.count = total;
  return true;
}

function readStateBefore(cursor: Cursor, thing: Thing): boolean {
  // "The selected date" is the one that the case has picked.
  if (cursor.peek(1)?.word === 'date' && cursor.takeWord('selected', 'preselected')) return true;
  const isAdjective =
    /ed$|^empty$|^blank$/.test(cursor.peek()?.word ?? '') &&
    !cursor.sees(kindNoun) &&
    !/^(?:,|and)$/.test(cursor.peek(1)?.word ?? ',');
  const how = isAdjective && !thing.state ? cursor.take(state) : undefined;
  thing.state ??= how;
  return how !== undefined;
}

/** Its words up to the first that relates it to something else. */
function readHead(cursor: Cursor, thing: Thing, isSubject: boolean): boolean {
  const start = cursor.at;
  const named: Mark[] = [];
  let nounMarks: Mark[] = [];
  for (let mark = cursor.peek(); mark; mark = cursor.peek()) {
    const from = cursor.at;
    if (
      from > start &&
      !mark.literal &&
      (isSubject || !isOwnWord(mark)) &&
      !cursor.sees(sortNoun) &&
      startsPredicate(cursor)
    )
      break;
    if (
      from > start &&
      (cursor.sees(adverb) ||
        (thing.kind === 'toggle' && cursor.sees(state)) ||
        cursor.sees(nearness) ||
        cursor.sees(instead))
    )
      break;
    if (from > start && isSubject && cursor.sees(sortNoun) && startsPredicate(cursor)) break;
    const sort = cursor.take(sortNoun);
    if (sort) {
      // In "the card details page" the earlier noun is part of the name.
      if (nounMarks.length > 0 && !thing.label) thing.lead.push(phraseOf(nounMarks).toLowerCase());
      if (nounMarks.length > 0) named.push(...nounMarks);
      nounMarks = cursor.since(from);
      Object.assign(thing, { kind: undefined, area: undefined }, sort, { noun: phraseOf(nounMarks).toLowerCase() });
      continue;
    }
    if (thing.label && cursor.takeWord('one')) break;
    // "Back" and "next" turn a claim, but before a noun they name a control.
    const namesWay =
      /^(?:back|next|previous|forward)$/.test(mark.word) &&
      cursor.sees(sortNoun, 1) &&
      !cursor.sees(anyArea, 1) &&
      !/^(?:item|row|entry|card|line)/.test(cursor.peek(1)?.word ?? '');
    if (!mark.literal && !namesWay && (!isOwnWord(mark) || cursor.sees(goesOnWith))) break;
    if (mark.literal && thing.value) break;
    if (!mark.literal && nounMarks.length > 0 && (!thing.label || named.at(-1)?.literal)) {
      // "The list price" is a price.
      (thing.label ? thing.trail : thing.lead).push(phraseOf(nounMarks).toLowerCase());
      named.push(...nounMarks);
      nounMarks = [];
      Object.assign(thing, { kind: undefined, area: undefined, noun: undefined });
    }
    // In "the 5% tax rate" the caption says what sort of thing it is.
    const isSort = thing.label && mark.literal === 'known' && /^[\p{Ll} ]+ \p{Ll}+$/u.test(mark.text) && thing.article;
    if (isSort) thing.trail.push(...mark.text.split(' '));
    else if (mark.literal) thing[thing.label ? 'value' : 'label'] = labelOf(mark);
    else (thing.label ? thing.trail : thing.lead).push(mark.word);
    named.push(mark);
    cursor.at++;
  }
  // "The value 5" is 5.
  if (thing.label && /^values?$/.test(thing.lead.join()) && named[0]?.base === 'value') {
    thing.lead = [];
    named.shift();
  }
  if (named.length > 0 && named.every(({ quoted }) => !quoted)) thing.whole = phraseOf(named);
  const last = cursor.peek(-1);
  thing.isPlural = cursor.at > start && last !== undefined && last.word.endsWith('s') && last.base !== last.word;
  return cursor.at > start;
}

/** In "the no tasks yet message", any words may describe it. */
function readDescribedMessage(cursor: Cursor, thing: Thing): boolean {
  const size = [2, 3, 4, 5].find((each) => cursor.peek(each + 1)?.word === 'message');
  const words =
    size === undefined ? [] : cursor.marks.slice(cursor.at + 1, cursor.at + 1 + size).map(({ word }) => word);
  if (cursor.peek()?.word !== 'the' || words[0] !== 'no' || words.includes('')) return false;
  Object.assign(thing, { article: 'the', kind: 'message', noun: 'message', lead: words });
  cursor.at += words.length + 2;
  return true;
}

/** "(top right)". */
function bareCorner(cursor: Cursor): (Place & { relation: 'corner' }) | undefined {
  return cursor.take((tokens) => corner([...tokenize('at the'), ...tokens]));
}

function readPosition(cursor: Cursor, isSubject = false): Position | undefined {
  return cursor.attempt((): Position | undefined => {
    if (cursor.sees(instead)) return undefined;
    const end = cursor.take(listEnd);
    const list = end && readThing(cursor, isSubject);
    if (end)
      return list && !list.label && list.positions.length === 0 && list.lead.length <= 1
        ? { relation: 'end', ordinal: end }
        : undefined;
    // "Up in the header".
    if (/^(?:in|at|on)$/.test(cursor.peek(1)?.word ?? '')) cursor.takeWord('up', 'down', 'over');
    const place =
      cursor.take(corner) ?? (cursor.peek(-1)?.word === '(' ? cursor.attempt(() => bareCorner(cursor)) : undefined);
    if (place) {
      cursor.attempt(() => cursor.takeWord('of') && readThing(cursor, isSubject));
      return { relation: 'corner', place };
    }
    const next = cursor.sees(side) ? undefined : cursor.take(adjacent);
    const relation = cursor.take(nearness);
    const thing = relation && readThing(cursor, isSubject);
    return relation && thing && { relation, thing, next };
  });
}

/** "Between A and B" is two positions. */
export function readPositions(cursor: Cursor, isSubject = false): Position[] {
  const between = cursor.attempt(() => {
    const first = cursor.takeWord('between') && readThing(cursor, isSubject);
    const second = first && cursor.takeWord('and') && readThing(cursor, isSubject);
    return first && second ? [first, second] : undefined;
  });
  const found = between?.map((thing, at): Position => ({ relation: at === 0 ? 'after' : 'before', thing }));
  const one = found ?? [readPosition(cursor, isSubject) ?? []].flat();
  return one.length > 0 ? [...one, ...readPositions(cursor, isSubject)] : [];
}

function readBrackets(cursor: Cursor, thing: Thing): true | undefined {
  if (!cursor.takeWord('(')) return undefined;
  const positions = readPositions(cursor);
  const asides: Thing[] = [];
  while (positions.length === 0 && (asides.length === 0 || cursor.takeWord(',', 'and'))) {
    const aside = readThing(cursor);
    if (!aside) return undefined;
    asides.push(aside);
  }
  if (!cursor.takeWord(')')) return undefined;
  thing.positions.push(...positions);
  thing.asides.push(...asides);
  if (!thing.noun && cursor.peek()?.word.endsWith('s')) cursor.take(sortNoun);
  return true;
}

/** "A balance of $10" and "the list of accounts" are one thing each, and "Tea for $4" has its price. */
function absorb(thing: Thing, word: string, other: Thing): boolean {
  if (
    isAmount(other.label) &&
    !isAmount(thing.label) &&
    !(thing.kind === 'row' && !hasName(thing)) &&
    word !== 'in' &&
    word !== 'on'
  ) {
    if (thing.label || thing.kind || thing.area || thing.stands) thing.contents.push(other);
    else Object.assign(thing, { label: other.label, trail: other.trail, whole: undefined, positions: other.positions });
    return true;
  }
  const isItsValue =
    !thing.label &&
    /^(?:value|text|contents?)$/.test(thing.whole ?? thing.noun ?? '') &&
    /^(?:in|of)$/.test(word) &&
    hasName(other) &&
    !thing.state;
  // "The field for Age".
  const isItsControl =
    word === 'for' &&
    !hasName(thing) &&
    other.label &&
    thing.kind &&
    ((thing.isPlural && thing.kind !== 'message') || /field|dropdown|tab/.test(thing.kind));
  if (isItsValue || isItsControl) {
    const { kind, noun, article } = thing;
    Object.assign(
      thing,
      noThing(),
      { kind: undefined, noun: undefined, whole: undefined },
      other,
      isItsControl && { kind, noun, article },
    );
    return true;
  }
  const isOfSort = (thing.area === 'list' || thing.area === 'screen') && !hasName(thing) && /^(?:of|for)$/.test(word);
  if (!isOfSort || other.area) return false;
  const { label, lead, trail, whole, isNew, positions } = other;
  Object.assign(thing, { label, lead, trail, whole, isNew: thing.isNew ?? isNew, positions });
  return true;
}

function readTail(cursor: Cursor, thing: Thing, isSubject: boolean): true | undefined {
  const { word = '' } = cursor.peek() ?? {};
  const isNaming = !thing.label && (cursor.sees(naming) || (word === ':' && thing.kind === 'message'));
  if (isNaming) {
    cursor.take(naming);
    cursor.takeWord(':');
    const mark = cursor.peek();
    if (!mark?.literal) return undefined;
    cursor.at++;
    // Only the first word of "Buy milk" has a capital.
    const start = cursor.at - 1;
    for (
      let next = cursor.peek();
      mark.literal === 'name' && next && isOwnWord(next) && !startsPredicate(cursor);
      next = cursor.peek()
    )
      cursor.at++;
    Object.assign(thing, { label: { ...labelOf(mark), name: phraseOf(cursor.since(start)) }, whole: undefined });
    return true;
  }
  const after = cursor.peek(1);
  const isPair = (word === ':' || word === '=') && after?.literal && hasName(thing) && !thing.value && !thing.count;
  if (isPair && !thing.isPlural && !thing.area) {
    thing.whole = thing.whole && !after.quoted ? `${thing.whole}${word} ${after.text}` : undefined;
    thing[thing.label ? 'value' : 'label'] = labelOf(after);
    cursor.at += 2;
    return true;
  }
  // "The balance as $5", "$5 as the balance".
  if (word === 'as' && !isSubject && !thing.value && !thing.kind && !thing.area && !thing.stands && !thing.ordinal) {
    cursor.at++;
    const other = readThing(cursor);
    const [caption, given] = isAmount(thing.label) ? [other, thing] : [thing, other];
    if (
      !other ||
      !caption ||
      !given?.label ||
      !hasName(caption) ||
      other.ordinal ||
      other.state ||
      (given.lead.length > 0 && caption.label)
    )
      return undefined;
    const pair = caption.label
      ? { label: caption.label, value: given.label }
      : { label: given.label, lead: caption.lead };
    Object.assign(thing, pair, {
      whole: undefined,
      trail: given.trail,
      positions: [...thing.positions, ...other.positions],
    });
    return true;
  }
  if (word === '(') return readBrackets(cursor, thing);
  if (cursor.takeWord('with', 'containing', 'showing')) {
    const content = readThing(cursor, isSubject);
    if (content?.kind === 'toggle') content.state ??= takeState(cursor);
    // "A snackbar with the message 'Saved'".
    if (content && thing.kind === 'message' && !thing.label && isMereText(content))
      Object.assign(thing, { label: content.label, whole: undefined });
    else if (content) thing.contents.push(content);
    return content && true;
  }
  const positions = cursor.peek()?.word === 'between' ? readPositions(cursor, isSubject) : [];
  const position = positions.length > 0 ? undefined : readPosition(cursor, isSubject);
  if (position && !('thing' in position && absorb(thing, word, position.thing))) positions.push(position);
  thing.positions.push(...positions);
  return positions.length > 0 || position ? true : undefined;
}

/** `isSubject`: a verb may follow it. */
export function readThing(cursor: Cursor, isSubject = false): Thing | undefined {
  return cursor.attempt(() => {
    const thing = noThing();
    const start = cursor.at;
    thing.stands = cursor.attempt(() => {
      const stands = cursor.take(standIn);
      const next = cursor.peek();
      const goesOn = next && (next.literal || cursor.sees(sortNoun) || isOwnWord(next)) && !startsPredicate(cursor);
      const isPointer = /^(?:this|that)$/.test(cursor.peek(-1)?.word ?? '');
      return stands !== 'it' && goesOn && (isSubject || isPointer) ? undefined : stands;
    });
    if (cursor.peek()?.word === 'the' && cursor.peek(1)?.word === 'same' && !cursor.peek(2)) {
      cursor.at += 2;
      return it();
    }
    if (cursor.take(todaysDate)) return { ...thing, lead: ['date'], isToday: true };
    if (cursor.takeWord('nothing')) Object.assign(thing, { article: 'no', kind: 'row', noun: 'item' });
    else if (!thing.stands && !readDescribedMessage(cursor, thing)) {
      readModifiers(cursor, thing);
      const isAlone = thing.ordinal !== undefined || (thing.count !== undefined && cursor.at > start);
      if (isAlone && cursor.takeWord('one')) return thing;
      if (isAlone && startsPredicate(cursor)) return thing;
      if (!readHead(cursor, thing, isSubject) && !isAlone) return undefined;
    }
    // "Both A and B" counts the two together.
    if (thing.label && thing.article === 'all' && thing.count === 2 && !thing.isPlural)
      Object.assign(thing, { article: undefined, count: undefined });
    if (cursor.peek()?.word === "'s" && !cursor.sees(verb, 1) && !thing.stands) {
      cursor.at++;
      const own = readThing(cursor, isSubject);
      return own && { ...own, article: 'the', positions: [{ relation: 'within', thing }, ...own.positions] };
    }
    while (cursor.attempt(() => readTail(cursor, thing, isSubject)));
    if (!isSubject) takeAdverbs(cursor);
    return thing;
  });
}
