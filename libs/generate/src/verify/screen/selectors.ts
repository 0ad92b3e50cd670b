import type { Screen, ScreenNode } from '@maestrosmith/contracts';
import type { PlainMap } from '@maestrosmith/flow';
import { escapeRegex } from '@maestrosmith/registry';
import { captionOf, MASK, Matcher, type Selector } from '@maestrosmith/runtime';
import { type Element, elementsOf, gapBetween, idOf, surrounds } from './elements.ts';

const SIDES = ['below', 'above', 'leftOf', 'rightOf'] as const;
const MAX_ANCHORS = 12;
const MAX_TEXT_CHARS = 160;

// Every pattern here is escaped text, so none needs a time limit.
const matcher = new Matcher((work) => work());

export function matchesOf(screen: Screen, selector: PlainMap): ScreenNode[] {
  return matcher.find(screen, selector as Selector);
}

/** A pattern for a text of the screen. A secret's place in it matches anything. */
export function patternOf(text: string): string {
  return text.split(MASK).map(escapeRegex).join('.*').replaceAll('\n', '\\s');
}

/** The text of a node as its attribute has it, spaces and all. */
export function rawTextOf(node: ScreenNode): string | undefined {
  const caption = captionOf({ ...node, text: node.role === 'field' ? undefined : node.text });
  return [node.text, node.label, node.hint].find((text) => text !== undefined && text.trim() === caption);
}

/** Patterns for a node's name, the shortest first: the lines after the first often hold counts and dates. */
function namePatterns(node: ScreenNode): string[] {
  const text = rawTextOf(node) ?? '';
  if (text.replaceAll(MASK, '').trim() === '') return [];
  const [first = ''] = text.split('\n');
  const whole =
    text.length > MAX_TEXT_CHARS && !text.includes(MASK)
      ? `${patternOf(text.slice(0, MAX_TEXT_CHARS).toWellFormed())}.*`
      : patternOf(text);
  return first !== text && first.replaceAll(MASK, '').trim() !== '' ? [`${patternOf(first)}\\n.*`, whole] : [whole];
}

function byId(element: Element): PlainMap | undefined {
  const id = idOf(element);
  return id === undefined || id.includes(MASK) ? undefined : { id: escapeRegex(id) };
}

function isOnly(screen: Screen, selector: PlainMap, node: ScreenNode): boolean {
  const found = matchesOf(screen, selector);
  return found.length === 1 && found[0] === node;
}

/** The selectors that name an element with no help from its neighbours, each with the node that it means. */
function plainSelectors(element: Element): [PlainMap, ScreenNode][] {
  const { idNode, namedBy, node } = element;
  const id = byId(element);
  const isPart = namedBy && gapBetween(namedBy.box, node.box) === 0 && (namedBy === node || !isBeside(namedBy, node));
  const texts = isPart ? namePatterns(namedBy).map((text): [PlainMap, ScreenNode] => [{ text }, namedBy]) : [];
  if (!id || !idNode) return texts;
  const both = texts
    .filter(([, bearer]) => bearer === idNode)
    .map(([text]): [PlainMap, ScreenNode] => [{ ...id, ...text }, idNode]);
  return [[id, idNode], ...both, ...texts];
}

/** A caption that touches its checkbox is still no part of it: a tap on it does nothing. */
function isBeside({ box }: ScreenNode, { box: own }: ScreenNode): boolean {
  return box.x >= own.x + own.width || own.x >= box.x + box.width || own.y >= box.y + box.height;
}

export function plainSelectorFor(screen: Screen, element: Element): PlainMap | undefined {
  return plainSelectors(element).find(([selector, node]) => isOnly(screen, selector, node))?.[0];
}

/** Adds the nearest neighbours to a selector until it matches only this node, and as a last resort an index. */
export function narrowed(screen: Screen, base: PlainMap, node: ScreenNode, caption?: ScreenNode): PlainMap | undefined {
  if (!matchesOf(screen, base).includes(node)) return undefined;
  if (isOnly(screen, base, node)) return base;
  const distance = (other: Element): number => (other.node === caption ? -1 : gapBetween(other.node.box, node.box));
  const anchors = elementsOf(screen)
    .filter((other) => !surrounds(other.node.box, node.box) && /\p{L}/u.test(other.names[0] ?? ''))
    .toSorted((a, b) => distance(a) - distance(b))
    .slice(0, MAX_ANCHORS)
    .flatMap((other) => plainSelectorFor(screen, other) ?? []);
  let selector = base;
  let left = matchesOf(screen, base);
  for (;;) {
    const [best] = SIDES.filter((side) => !(side in selector))
      .flatMap((side) => anchors.map((anchor) => ({ ...selector, [side]: anchor })))
      .map((each) => ({ each, found: matchesOf(screen, each) }))
      .filter(({ found }) => found.includes(node) && found.length < left.length)
      .toSorted((a, b) => a.found.length - b.found.length);
    if (!best) break;
    [selector, left] = [best.each, best.found];
    if (left.length === 1) return selector;
  }
  return { ...selector, index: left.toSorted((a, b) => a.box.y - b.box.y || a.box.x - b.box.x).indexOf(node) };
}

/** A selector that matches this element and no other, by its id where it has one. */
export function selectorFor(screen: Screen, element: Element): PlainMap | undefined {
  const [plain] = plainSelectors(element);
  if (!plain) return selectorWith(screen, element, {});
  return plainSelectorFor(screen, element) ?? narrowed(screen, ...plain);
}

/** The same, for the node that holds the element's state or value, with those in it. */
export function selectorWith(screen: Screen, element: Element, facts: PlainMap): PlainMap | undefined {
  const { node, namedBy } = element;
  const plain = plainSelectors(element).filter(([selector]) => !('text' in selector && 'text' in facts));
  // A key of its own keeps a selector from matching every wrapper too.
  const shape: PlainMap =
    node.role === 'toggle' || node.enabled === undefined
      ? { width: node.box.width, height: node.box.height, tolerance: 2 }
      : { enabled: node.enabled };
  const own = Object.keys(facts).length > 0 ? facts : shape;
  const bases = plain.map(([selector, bearer]) => {
    if (bearer === node) return { ...selector, ...facts };
    return screen.nodes.indexOf(bearer) < screen.nodes.indexOf(node)
      ? { ...own, childOf: selector }
      : { ...own, containsDescendants: [selector] };
  });
  const unique = bases.find((base) => isOnly(screen, base, node));
  if (unique) return unique;
  const caption = elementsOf(screen).find((other) => other.node === namedBy && namedBy !== node);
  const anchor = caption && plainSelectorFor(screen, caption);
  if (!caption || !anchor) return narrowed(screen, bases[0] ?? own, node);
  const { x, y, height } = caption.node.box;
  const side = y + height <= node.box.y ? 'below' : x > node.box.x ? 'leftOf' : 'rightOf';
  if (bases[0] || node.role !== 'toggle')
    return narrowed(screen, bases[0] ?? { ...own, [side]: anchor }, node, caption.node);
  // Found without its state, or another checkbox in that state would do as well.
  const placed = narrowed(screen, { ...shape, [side]: anchor }, node, caption.node);
  return placed && 'index' in placed
    ? narrowed(screen, { ...own, [side]: anchor }, node, caption.node)
    : placed && { ...placed, ...facts };
}
