// The controls that may be pressed with nobody asking, as all that they do is lead somewhere.
import type { ControlSettings, Screen } from '@maestrosmith/contracts';
import {
  asksForInput,
  contentWords,
  controlSafety,
  type ControlSafety,
  iconWords,
  isCommittingWord,
  isDestructiveWord,
  listedAs,
  namesIcon,
  sameWord,
  screenWords,
  toWords,
} from '@maestrosmith/language';
import type { Catalog } from '@maestrosmith/registry';
import { safetyOf } from '@maestrosmith/runtime';
import {
  allNamesOf,
  cardOf,
  type Element,
  elementsOf,
  idOf,
  isInFooter,
  isInHeader,
  isText,
  popupElements,
  popupOf,
  rowOf,
  sharesRow,
} from '@maestrosmith/screen';

/**
 * Why a control is taken to lead somewhere.
 * - `back`: it returns to wherever the user came from.
 * - `bar`: a tab, or an item of a navigation bar. It leads to one place from every screen that has it.
 * - `drawer`: an item of the side menu.
 * - `safe`: its words say so, or the project does, or it is known to do no more than open a screen.
 * - `named`: it has the words of the destination, and no verb that the destination lacks.
 * - `card`: it shows a record and gives no order. That is the weakest ground, as a tap may also select the record.
 * - `scroll`: no control, but a list that has more of them below.
 */
export type Ground = 'back' | 'bar' | 'drawer' | 'safe' | 'named' | 'card' | 'scroll';

export interface Door {
  element: Element;
  ground: Ground;
}

export interface DoorContext {
  catalog?: Catalog;
  controls?: ControlSettings;
  /** Whether the app map or the Dart source has it as a way to another screen. */
  isKnownWay?: (screen: Screen, element: Element) => boolean;
  /** The screen that the case asks for. */
  destination?: string;
  /** The case has typed something, which a button may send. */
  hasTyped?: boolean;
}

const MIN_BAR_ITEMS = 3;
/** Shares of the screen's width. */
const MIN_BAR_SPAN = 0.5;
const MIN_CARD_WIDTH = 0.4;
const MAX_DRAWER_WIDTH = 0.9;
/** Material's list tile of one line. */
const MIN_CARD_HEIGHT = 56;

const isPressable = ({ role, node }: Element): boolean =>
  (role === 'button' || role === 'tab') && node.enabled !== false && node.role !== 'submit' && !node.checked;

/** What a control is called, less the lines that only describe it. */
export function labelOf({ role, lines, names, icon }: Element): string {
  const isWrapped =
    role === 'button' && lines.length === 2 && !/\d/.test(lines.join('')) && lines.every((line) => !line.includes(' '));
  return ((lines.length > 1 && !isWrapped ? names[1] : names[0]) ?? iconWords(icon ?? '')).trim();
}

const safetyOfName = (name: string): ControlSafety => controlSafety({ kinds: [], names: [name] });

/** "Order history" orders nothing. A line that only describes the control counts by its first word. */
function destroys(element: Element): boolean {
  const names = [labelOf(element), iconWords(element.icon ?? ''), idOf(element) ?? ''];
  return (
    names.some((name) => toWords(name).some(isDestructiveWord) && safetyOfName(name) !== 'safe') ||
    element.lines.slice(1).some((line) => isDestructiveWord(toWords(line)[0] ?? ''))
  );
}

function listOf(element: Element, { controls }: DoorContext): keyof ControlSettings | undefined {
  return listedAs([...allNamesOf(element), idOf(element) ?? []].flat(), controls)?.list;
}

/** Whether anything speaks against pressing it. */
export function mayCommit(element: Element, context: DoorContext): boolean {
  return (
    !isPressable(element) ||
    listOf(element, context) === 'neverTouch' ||
    destroys(element) ||
    verbsIn(element).length > 0
  );
}

export function verbsIn(element: Element): string[] {
  return toWords(labelOf(element) || (idOf(element) ?? '')).filter(isCommittingWord);
}

/** The items of a side menu: rows of one width, in a layer that stands against the left or the right edge. */
export function drawerItems(screen: Screen): Element[] {
  const isAtEdge = ({ node: { box } }: Element): boolean =>
    box.width <= MAX_DRAWER_WIDTH * screen.width &&
    box.width > 3 * box.height &&
    Math.min(box.x, screen.width - box.x - box.width) <= box.height / 3;
  const items = popupElements(screen).filter(
    (element) => isPressable(element) && element.node.role !== 'menuitem' && isAtEdge(element),
  );
  const alike = (item: Element): Element[] => items.filter(({ node }) => node.box.width === item.node.box.width);
  return items.filter((item) => alike(item).length > 1);
}

/** A row of like buttons across the bottom may be a keypad or a toolbar. One that has a place among them navigates. The glyph of a profile is not called so. */
function barItems(screen: Screen): Element[] {
  const low = elementsOf(screen).filter((element) => isPressable(element) && isInFooter(screen, element));
  const isPlace = (element: Element): boolean =>
    (safetyOfName(labelOf(element)) === 'safe' && !isBack(element)) ||
    namesIcon('profile', element.icon ?? '') === 'exact';
  const place = low.findLast(isPlace);
  const items = low.filter(
    ({ node: { box } }) => place && sharesRow(box, place.node.box) && Math.abs(box.height - place.node.box.height) < 2,
  );
  const edges = items.flatMap(({ node: { box } }) => [box.x, box.x + box.width]);
  const spansScreen = Math.max(...edges) - Math.min(...edges) >= MIN_BAR_SPAN * screen.width;
  return items.length >= MIN_BAR_ITEMS && spansScreen ? items : [];
}

/** Flutter adds a tab's position to its label. */
export function isTab({ role, lines }: Element): boolean {
  return role === 'tab' || /^tab \d+ of \d+$/i.test(lines.at(-1) ?? '');
}

/** Whether it leads to one place from every screen that has it, as the items of a bar and the side menu's button do. */
export function isNavigation(screen: Screen, element: Element): boolean {
  const isBarItem = isInFooter(screen, element) && (isTab(element) || barItems(screen).includes(element));
  return isBarItem || (isInHeader(screen, element) && /\bnavigation\b/i.test(labelOf(element)));
}

export function isBack(element: Element): boolean {
  return allNamesOf(element).some((name) => toWords(name).includes('back') && safetyOfName(name) === 'safe');
}

export function isCard(screen: Screen, element: Element): boolean {
  const { box } = element.node;
  return element.names.length > 1 && box.width >= MIN_CARD_WIDTH * screen.width && box.height >= MIN_CARD_HEIGHT;
}

/** The share of a destination's words that a text has. */
export function likeness(destination: string, text: string): number {
  const wanted = screenWords(destination);
  const words = contentWords(text);
  return wanted.filter((word) => words.some((other) => sameWord(word, other))).length / Math.max(1, wanted.length);
}

/** "Add to cart" has a verb that "the cart" lacks. A verb in a row works on that row, and one in a form sends it. */
function namesDestination(screen: Screen, element: Element, { destination, hasTyped }: DoorContext): boolean {
  if (destination === undefined) return false;
  const { icon, names } = element;
  const wanted = screenWords(destination);
  const isWanted = (word: string): boolean => wanted.some((other) => sameWord(word, other));
  const verbs = verbsIn(element);
  const fields = elementsOf(screen).filter(({ role }) => role === 'field');
  const hasObject = fields.length > (hasTyped ? 0 : 1) || cardOf(screen, element) !== undefined;
  if (verbs.length > 0 && (hasObject || !verbs.every(isWanted))) return false;
  if (icon !== undefined && names.length === 0 && namesIcon(destination, icon) === 'exact') return true;
  // An unknown word may be a verb, as in "Empty cart".
  const label = labelOf(element).replace(/\d+/g, '');
  const words = label === '' ? screenWords(idOf(element) ?? '') : contentWords(label);
  const isAlone = elementsOf(screen).every((other) => other === element || labelOf(other) !== labelOf(element));
  return words.length > 0 && words.every(isWanted) && (isAlone || verbs.length === 0);
}

/** A dialog asks a question, and a route answers none. */
export function isDialog(screen: Screen): boolean {
  const popup = popupElements(screen);
  const isMenu = popupOf(screen)?.label === 'Popup menu' || popup.some(({ node }) => node.role === 'menuitem');
  return popup.length > 0 && drawerItems(screen).length === 0 && !isMenu;
}

export function doorsOf(screen: Screen, context: DoorContext): Door[] {
  const popup = popupElements(screen);
  const isAsking = isDialog(screen);
  const drawer = drawerItems(screen);
  const bar = barItems(screen);
  const groundOf = (element: Element): Ground | undefined => {
    const list = listOf(element, context);
    if (list === 'neverTouch') return undefined;
    if (isTab(element) && !isAsking) return 'bar';
    if (list === 'safeControls') return 'safe';
    if (isAsking || destroys(element)) return undefined;
    if (isBack(element)) return 'back';
    const verbs = verbsIn(element);
    // In a bar, "Favorite" is a place. In a side menu "Add a meal" has yet to ask which, and "Sync" starts at once.
    if (bar.includes(element)) return 'bar';
    if (drawer.includes(element) && verbs.every(asksForInput)) return 'drawer';
    const safety = safetyOf(screen, element.node, context.catalog);
    const isSafeIcon = safety === 'unknown' && element.names.length === 0 && safetyOfName(labelOf(element)) === 'safe';
    if (safety === 'safe' || isSafeIcon) return 'safe';
    if (namesDestination(screen, element, context)) return 'named';
    if (verbs.length === 0 && isCard(screen, element)) return 'card';
    return (verbs.length === 0 || !context.hasTyped) && context.isKnownWay?.(screen, element) ? 'safe' : undefined;
  };
  return (popup.length > 0 ? popup : elementsOf(screen)).filter(isPressable).flatMap((element) => {
    const ground = groundOf(element);
    return ground ? { element, ground } : [];
  });
}

export function scrollOf(screen: Screen): Door | undefined {
  const node = screen.nodes.findLast(({ scrollable, scroll }) => scrollable && (scroll?.down ?? true));
  return node && !isDialog(screen)
    ? { element: { node, role: 'button', lines: [], names: [] }, ground: 'scroll' }
    : undefined;
}

/** The row that tells a control from others of its name. */
export function rowNameOf(screen: Screen, element: Element): string | undefined {
  const isRepeated = elementsOf(screen).some(
    (other) => other !== element && !isText(other) && labelOf(other) === labelOf(element),
  );
  return isRepeated ? rowOf(screen, element)?.lines[0]?.trim() : undefined;
}
