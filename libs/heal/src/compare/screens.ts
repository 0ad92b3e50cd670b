// Whether two screens are one, and what differs between them.
import type { RecordedElement, RecordedScreen, ScreenDifference } from '@maestrosmith/contracts';
import { isSameIcon, judgeRewording, kindOfMessage, nameWords, type Rewording } from '@maestrosmith/language';
import { quoteText } from '@maestrosmith/screen';
import { describe, headOf, isSameElement, nameOf, shapeOf } from './elements.ts';
import { type Pair, type Pairing, pairOf, pairScreens } from './pairing.ts';

const MAX_DIFFERENCES = 60;
/** Fewer new elements are a result on the old screen, and no screen of their own. */
const FEWEST_OF_A_SCREEN = 3;
/** Of a screen's elements, more than this share must be left. */
const KEPT_SHARE = 0.5;
/** The same where its heading is not. */
const KEPT_SHARE_UNDER_OTHER_HEADING = 0.75;

function isNamed(element: RecordedElement): boolean {
  return nameOf(element) !== '' || element.id !== undefined;
}

/** What was not on the screen before. A navigation bar is on the wrong screen too. */
function ownElementsOf(screen: RecordedScreen, before: RecordedScreen | undefined): RecordedElement[] {
  const named = screen.elements.filter(isNamed);
  const own = named.filter((element) => !before?.elements.some((other) => isSameElement(element, other)));
  return own.length >= FEWEST_OF_A_SCREEN ? own : named;
}

function isMessage(element: RecordedElement): boolean {
  return element.role === 'text' && kindOfMessage(nameOf(element)) !== 'plain';
}

function judgeWords({ green, red }: Pair): Rewording {
  return judgeRewording(nameOf(green), nameOf(red), { sort: isMessage(green) ? 'message' : 'heading' });
}

/** Another text in the same place says that the layout is the same, and no more. */
function weightOf(pair: Pair | undefined): number {
  if (!pair || pair.by === 'default') return 0;
  if (pair.by !== 'place') return 1;
  const bringsTheSameNews = isMessage(pair.green) && judgeWords(pair) === 'same';
  return shapeOf(nameOf(pair.green)) === shapeOf(nameOf(pair.red)) || bringsTheSameNews ? 1 : 0.5;
}

export function compareHeadings(pairing: Pairing): Rewording {
  const heading = pairing.green.elements.find(({ role }) => role === 'title');
  if (!heading) return 'same';
  const now = pairOf(pairing, heading)?.red;
  return now ? judgeRewording(shapeOf(headOf(heading)), shapeOf(headOf(now)), { sort: 'heading' }) : 'unknown';
}

/** Whether each element is in its place, and says nothing against what it said. */
function isOnlyReworded({ green, red, pairs, gone, added }: Pairing): boolean {
  const isUnopposed = (pair: Pair): boolean =>
    ['same', 'unopposed'].includes(judgeRewording(headOf(pair.green), headOf(pair.red), { sort: 'heading' }));
  return (
    green.route === red.route &&
    gone.length + added.length === 0 &&
    pairs.every((pair) => pair.by === 'name' || (pair.by !== 'default' && isUnopposed(pair)))
  );
}

/** Too little is left to know a screen by. But all of it has its like, one text some of its words, and none is contradicted. */
export function mayBeReworded({ green, red, pairs, gone, added }: Pairing): boolean {
  const keepsWords = (pair: Pair): boolean => {
    const [was = [], now = []] = [pair.green, pair.red].map((each) => nameWords(nameOf(each)));
    return (
      pair.green.role === 'text' &&
      was.filter((word) => now.includes(word)).length >= Math.max(1, KEPT_SHARE * was.length)
    );
  };
  const isLaidOutAlike = green.route === red.route && green.popup === red.popup && gone.length + added.length === 0;
  return isLaidOutAlike && pairs.some(keepsWords) && pairs.every((pair) => judgeWords(pair) !== 'other');
}

/** `before`: the green run's screen before this one. `views`: what scrolling the red one showed. */
export function isSameScreen(pairing: Pairing, before?: RecordedScreen, views: RecordedScreen[] = []): boolean {
  const { green, red } = pairing;
  const heading = compareHeadings(pairing);
  if (green.popup !== red.popup || heading === 'other') return false;
  const own = ownElementsOf(green, before).filter(({ role }) => heading === 'same' || role !== 'title');
  const isInView = (element: RecordedElement): boolean =>
    views.some(({ elements }) => elements.some((other) => isSameElement(element, other)));
  const kept = own.reduce((sum, element) => sum + (isInView(element) ? 1 : weightOf(pairOf(pairing, element))), 0);
  if (heading === 'unopposed' && kept > KEPT_SHARE * own.length && isOnlyReworded(pairing)) return true;
  if (heading !== 'same') return kept >= FEWEST_OF_A_SCREEN && kept > KEPT_SHARE_UNDER_OTHER_HEADING * own.length;
  // Of one or two elements, a share says little.
  return own.length < FEWEST_OF_A_SCREEN ? kept >= KEPT_SHARE * own.length : kept > KEPT_SHARE * own.length;
}

/** How an element differs from what it was, apart from its place. */
export function changesIn({ green, red }: Pair): string[] {
  const statesOf = ({ states = [] }: RecordedElement): string => states.join(' and ');
  const isOtherIcon = green.icon !== undefined && red.icon !== undefined && !isSameIcon(green.icon, red.icon);
  // A field on the web tells its value only while it has the focus.
  const isOtherValue = green.value !== undefined && red.value !== undefined && green.value !== red.value;
  return [
    (nameOf(green) !== nameOf(red) || isOtherIcon) && `is now ${describe(red).replace(`the ${green.role} "`, '"')}`,
    green.id !== red.id && (red.id === undefined ? 'has no id now' : `has the id "${red.id}" now`),
    isOtherValue && `holds ${quoteText(red.value ?? '')}, and not ${quoteText(green.value ?? '')}`,
    statesOf(green) !== statesOf(red) && (red.states ? `is ${statesOf(red)} now` : `is no longer ${statesOf(green)}`),
  ].filter((change) => change !== false);
}

export function sentence(text: string): string {
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
}

export function describeChange(pair: Pair): string {
  return sentence(`${describe(pair.green)} ${changesIn(pair).join(', and ') || 'has moved'}`);
}

/** Those of `first` come first. On another screen, nothing has become what stands in its place. */
export function differencesIn(pairing: Pairing, isOneScreen: boolean, first?: RecordedElement): ScreenDifference[] {
  const { green, red } = pairing;
  const broken = pairing.pairs.filter(({ by }) => !isOneScreen && by !== 'name' && by !== 'meaning');
  const changed = pairing.pairs
    .filter((pair) => !broken.includes(pair) && changesIn(pair).length > 0)
    .map((pair): ScreenDifference => ({
      kind: 'changed',
      green: green.elements.indexOf(pair.green),
      red: red.elements.indexOf(pair.red),
      text: describeChange(pair),
    }));
  const listed = (kind: 'gone' | 'new', side: 'green' | 'red', elements: RecordedElement[]): ScreenDifference[] =>
    pairing[side].elements.flatMap((element, at) =>
      elements.includes(element) || broken.some((pair) => pair[side] === element)
        ? { kind, [side]: at, text: sentence(`${describe(element)} is ${kind}`) }
        : [],
    );
  const isFirst = (difference: ScreenDifference): number =>
    Number(first !== undefined && green.elements[difference.green ?? -1] === first);
  return [...changed, ...listed('new', 'red', pairing.added), ...listed('gone', 'green', pairing.gone)]
    .toSorted((a, b) => isFirst(b) - isFirst(a))
    .slice(0, MAX_DIFFERENCES);
}

/** Whether nothing but places and the time of day differs. */
export function isUnchanged(before: RecordedScreen, after: RecordedScreen): boolean {
  const { pairs, gone, added } = pairScreens(before, after);
  const withoutClock = (element: RecordedElement): RecordedElement =>
    /\d:\d\d/.test(nameOf(element)) ? { ...element, names: element.names.map(shapeOf) } : element;
  const differs = ({ green, red, by }: Pair): boolean =>
    changesIn({ green: withoutClock(green), red: withoutClock(red), by }).length > 0;
  return gone.length + added.length === 0 && !pairs.some(differs);
}
