// The parts of a screen that testers speak of.
import type { Screen, ScreenNode } from '@maestrosmith/contracts';
import { ancestorsOf } from '@maestrosmith/runtime';
import { type Element, elementsOf, isText, popupOf, takesInput } from './elements.ts';
import { areaOf, gapBetween, isBelow, sharesColumn, sharesRow } from './geometry.ts';

/** The share of the height that a bar at the top or the bottom may take. */
const BAR = 0.15;
const WIDE = 0.85;
const NEAR_FOLD = 0.75;

export function isInHeader({ height }: Screen, { node: { box } }: Element): boolean {
  return box.y + box.height <= BAR * height;
}

export function isInFooter({ height }: Screen, { node: { box } }: Element): boolean {
  return box.y >= (1 - BAR) * height;
}

/** A text under a field or a dropdown, which is where a form puts its errors. */
export function isNote({ owner }: Element): boolean {
  return (
    owner !== undefined && takesInput(owner) && owner.namedBy === (owner.lines.length > 0 ? owner.node : undefined)
  );
}

/** Flutter gives a snackbar no role. It is a wide text at the bottom. */
export function isToast(screen: Screen, element: Element): boolean {
  const { node } = element;
  if ([node, ...ancestorsOf(screen, node)].some(({ role }) => role === 'alert')) return true;
  return isText(element) && node.box.width >= WIDE * screen.width && isInFooter(screen, element);
}

/** Flutter leaves the page out of the tree while a modal is open, and puts one button over it that dismisses. */
function isBarrier(screen: Screen, { node, role, names }: Element): boolean {
  return role === 'button' && names.length > 0 && areaOf(node.box) >= WIDE * screen.width * screen.height;
}

/** The elements of the dialog, drawer or menu that is open. */
export function popupElements(screen: Screen): Element[] {
  const all = elementsOf(screen);
  const own = all.filter((element) => !isBarrier(screen, element));
  const popup = popupOf(screen);
  if (popup) return own.filter(({ node }) => ancestorsOf(screen, node).includes(popup));
  return own.length < all.length ? own : own.filter(({ node }) => node.role === 'menuitem');
}

/** What the screen calls itself: its headings, or else its first text. */
export function titlesOf(screen: Screen): Element[] {
  const texts = elementsOf(screen).filter(
    (element) => isText(element) && !element.owner && element.lines.length > 0 && !isToast(screen, element),
  );
  const headings = texts.filter(({ role }) => role === 'title');
  return headings.length > 0 ? headings : texts.toSorted((a, b) => a.node.box.y - b.node.box.y).slice(0, 1);
}

/** A dropdown may be a plain button, which only the caption above it names. One of several choices is none. */
export function buttonUnder(screen: Screen, { node: { box } }: Element): Element | undefined {
  // Flutter's own is a button with no text around a button with one.
  const shown = elementsOf(screen).filter(
    ({ role, lines, owner }) => !owner && (role !== 'button' || lines.length > 0),
  );
  const [next, after] = shown
    .filter(({ node }) => isBelow(node.box, box) && sharesColumn(node.box, box))
    .toSorted((a, b) => a.node.box.y - b.node.box.y);
  if (next?.role !== 'button' || next.lines.length !== 1) return undefined;
  const own = next.node.box;
  const isAlike = ({ role, node }: Element): boolean =>
    role === 'button' && node.box.width === own.width && node.box.height === own.height;
  const hasSibling =
    (after !== undefined && isAlike(after)) ||
    shown.some((other) => other !== next && !isText(other) && sharesRow(other.node.box, own));
  return gapBetween(own, box) < 1.5 * box.height && !hasSibling ? next : undefined;
}

/** What belongs with a node may lie out of view below it. */
export function isNearFold(screen: Screen, { box }: ScreenNode): boolean {
  return box.y + box.height > NEAR_FOLD * screen.height && box.y > screen.height / 2 && canScroll(screen, 'down');
}

export function canScroll({ nodes }: Screen, direction: 'up' | 'down'): boolean {
  return nodes.some(({ scrollable, scroll }) => scrollable && (scroll?.[direction] ?? true));
}
