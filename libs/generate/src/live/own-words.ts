// What a tester's own word for something can mean, where no text of the screen has it.
import type { Screen } from '@maestrosmith/contracts';
import { contentWords, effectOf, isDestructiveWord, toWords, wordSet } from '@maestrosmith/language';
import {
  allNamesOf,
  type Element,
  elementsOf,
  hasWords,
  inReadingOrder,
  isInFooter,
  isInHeader,
  isOneCard,
  isText,
  itemOf,
  peersOf,
  popupElements,
  rowOf,
  sameElementOn,
  takesInput,
} from '@maestrosmith/screen';
import { isPlainWord, type Place, type Target } from '@maestrosmith/steps';
import { FIT } from '../ground/names.ts';
import { type Use } from '../scene.ts';
import type { Stage } from './targets.ts';

export const HOME = wordSet('home homepage main start landing initial');

/** A screen that offers to add a recipe has the recipe list, whatever its title. */
export function adderOf(screen: Screen, noun: string): Element | undefined {
  const wanted = toWords(noun).join(' ');
  return elementsOf(screen).find((element) => {
    const [verb = '', ...rest] = toWords(element.names[0] ?? '');
    const object = rest.filter((word) => !['a', 'an', 'new'].includes(word)).join(' ');
    return !isText(element) && (effectOf(verb) === 'adds' || verb === 'new') && object === wanted;
  });
}

/**
 * With one field on the screen, any words of its label name it: "the task field" for "Add a new task". So do any words at
 * all, where it has only a prompt or a choice, and no label that they could conflict with.
 */
export function soleInput({ name, kind, quoted }: Target, use: Use, all: Element[]): Element | undefined {
  const sort = kind ?? (use === 'open' ? 'dropdown' : use === 'type' ? 'field' : undefined);
  const [input, other] = all.filter(({ role }) => role === sort);
  if (!input || other || !takesInput(input) || name === undefined) return undefined;
  const label = input.names.join(' ');
  const isUnlabelled =
    input.role === 'field'
      ? /^$|(?:\?|\.\.\.|…)$/.test(label) && !toWords(label).includes('search')
      : !input.caption && input.lines.length < 2;
  // The one field of a task takes its name.
  const own = toWords(name).filter(
    (word, at, words) => at === 0 || at < words.length - 1 || !['name', 'title', 'text'].includes(word),
  );
  // "The date picker" is no dropdown where another text speaks of a date.
  const elsewhere = toWords(
    all.flatMap((other) => (other === input || input.role === 'field' ? [] : other.lines)).join(' '),
  );
  const isOwnWording =
    (kind !== undefined || use === 'open') &&
    !quoted &&
    name.split(' ').every(isPlainWord) &&
    use !== 'look' &&
    !toWords(name).some((word) => word === 'date' && elsewhere.includes(word));
  return (isUnlabelled && isOwnWording) || (own.length > 0 && own.every((word) => toWords(label).includes(word)))
    ? input
    : undefined;
}

/** The one field that had the name before its text replaced its hint, or that stands under a sentence with those words. */
export function fieldKnownAs({ name, quoted }: Target, { screen, state }: Stage): Element | undefined {
  const said = contentWords(name ?? '');
  const hasWordsOfName = (text: string): boolean =>
    said.length > 0 && said.every((word) => toWords(text).includes(word));
  const filled = state.entries.flatMap(({ field: { label, element } }) =>
    element && hasWordsOfName(label) ? (sameElementOn(screen, element) ?? []) : [],
  );
  const all = inReadingOrder(elementsOf(screen).filter(({ owner }) => !owner));
  const prompted = all.filter(
    ({ role }, at) =>
      !quoted && role === 'field' && all[at - 1]?.role === 'text' && hasWordsOfName(all[at - 1]?.lines.at(-1) ?? ''),
  );
  const [field, other] = new Set(filled.length > 0 ? filled : prompted);
  return other ? undefined : field;
}

/**
 * "On the dashboard" is the tester's word for a place that no text names. It only says which control is meant, so the
 * screen bears it out where just one has the name, in no row of its own, and commits nothing for good.
 */
export function wherever(
  place: Place,
  named: Element[],
  fit: (element: Element) => number,
  screen: Screen,
): { element: Element; fit: number } | undefined {
  const anchor: Target =
    'anchor' in place ? place.anchor : place.relation === 'area' && place.area === 'screen' ? { name: place.name } : {};
  const isOwnWording =
    !anchor.quoted && !anchor.ordinal && place.relation !== 'beside' && anchor.name?.split(' ').every(isPlainWord);
  const [element, other] = named.filter((each) => fit(each) < FIT.partOfId);
  if (!isOwnWording || !element || other || popupElements(screen).length > 0) return undefined;
  const isOfItem = rowOf(screen, element) !== undefined;
  return isOfItem || toWords(allNamesOf(element)[0] ?? '').some(isDestructiveWord)
    ? undefined
    : { element, fit: FIT.guess };
}

/** "The first item" is one of the screen's list, and no button of its bars. With several lists there is none. */
export function itemHeadsOf(screen: Screen): Element[] {
  const worded = inReadingOrder(elementsOf(screen)).filter(
    (element) =>
      !element.owner &&
      !takesInput(element) &&
      (hasWords(element) || (!isText(element) && isOneCard(element))) &&
      !isInHeader(screen, element) &&
      !isInFooter(screen, element),
  );
  const lists = worded
    .map((element) => peersOf(screen, element))
    .filter((list) => list.some(({ node }) => node.box.y !== list[0]?.node.box.y));
  // A heading over the list stands in line with its items, and has none of their parts.
  const hasParts = (head: Element): boolean => itemOf(screen, head).length > 1;
  const [peers = []] = lists;
  const first = peers.some(hasParts) ? peers.filter(hasParts) : peers;
  const inside = first.flatMap((head) => itemOf(screen, head));
  const cards = lists
    .flat()
    .filter((element) => !inside.includes(element) && (element.lines.length > 1 || !isText(element)));
  return cards.length > 0 && cards.length >= first.length ? [] : first;
}
