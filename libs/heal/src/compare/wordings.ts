// Whether a text names something, and may be reworded, or states something.
import type { RecordedElement, RecordedScreen } from '@maestrosmith/contracts';
import { isCommonWord, kindOfMessage, type RewordingContext, toWords, verbsOf } from '@maestrosmith/language';
import { gapBetween, sharesColumn, sharesRow } from '@maestrosmith/screen';
import { arePeers, headOf, nameOf, sortOf } from './elements.ts';
import type { Memory } from './memory.ts';

export type Wording = RewordingContext['sort'];

/** More words on several lines are a card's. */
const MAX_WORDS_OF_A_LABEL = 4;
/** A text of fewer words, with nothing to show that it is a heading, may be a value. */
const FEWEST_WORDS_OF_A_SLOGAN = 3;
/** The share of the height that a page's top bar ends in. */
const BAR_SHARE = 0.15;
const STATEMENT = /\b(?:is|are|was|has|have|you)\b|[!.]$/i;

/** A text that names what stands beside it or under it. In a list of prices, only a word that any app has is no product. */
export function isCaption({ elements }: RecordedScreen, element: RecordedElement): boolean {
  const { box } = element;
  const name = nameOf(element);
  const words = toWords(name);
  if (element.role !== 'text' || /\d/.test(name) || words.length > MAX_WORDS_OF_A_LABEL) return false;
  const inRow = elements.filter((other) => other !== element && sharesRow(other.box, box));
  const namesANumber =
    inRow.every((other) => other.box.x > box.x) &&
    inRow.some((other) => other.role === 'text' && /\d/.test(nameOf(other))) &&
    words.every(isCommonWord);
  const namesAControl = elements.some(
    (other) =>
      other.box.y > box.y &&
      sharesColumn(other.box, box) &&
      gapBetween(other.box, box) < 1.5 * box.height &&
      sortOf(other) !== 'text' &&
      nameOf(other).includes(name),
  );
  return name.endsWith(':') || namesANumber || namesAControl;
}

function ofText(screen: RecordedScreen, element: RecordedElement, memory: Memory): Wording {
  const head = headOf(element);
  if (memory.repeatsAChoice(head)) return 'value';
  if (isCaption(screen, element)) return 'field';
  if (['failure', 'empty', 'success'].includes(kindOfMessage(head)) || STATEMENT.test(head)) return 'message';
  const { role, box } = element;
  const isOnTop = head === screen.title && (screen.popup === true || box.y + box.height <= BAR_SHARE * screen.height);
  if (role === 'title' || (isOnTop && head.split(' ').length <= MAX_WORDS_OF_A_LABEL)) return 'heading';
  const isListed = screen.elements.some((other) => other !== element && arePeers(other, element));
  const isSlogan = head.split(' ').length >= FEWEST_WORDS_OF_A_SLOGAN && memory.isThereFromTheStart(element);
  const headsACard = head !== nameOf(element) && nameOf(element).includes(':');
  const isPlain = kindOfMessage(head) === 'plain' && !/\d/.test(head);
  return isPlain && (isSlogan || headsACard) && !(isListed && !isOnTop && head !== screen.title)
    ? 'heading'
    : 'message';
}

/** `isHeadOnly`: nothing but its first line has changed. */
export function wordingOf(
  screen: RecordedScreen,
  shown: RecordedElement,
  isHeadOnly: boolean,
  memory: Memory,
): Wording {
  const name = nameOf(shown);
  // A caption is its control's name.
  const named = screen.elements.find((other) => sortOf(other) !== 'text' && nameOf(other) === name);
  const element = shown.role === 'text' ? (named ?? shown) : shown;
  if (element.role === 'field') return 'field';
  if (!isHeadOnly) {
    const isOneLabel = element.role === 'button' && name.split(' ').length <= MAX_WORDS_OF_A_LABEL;
    if (isOneLabel && verbsOf(name).length > 0) return 'label';
    return sortOf(element) === 'text' && !/[\d:]/.test(name) ? 'message' : 'value';
  }
  if (sortOf(element) === 'text') return ofText(screen, element, memory);
  return memory.isChoice(screen, element) ? 'value' : 'label';
}
