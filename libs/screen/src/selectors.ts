// Code writes every selector, and tries it with the runner's own matcher.
import type { Screen, ScreenNode } from '@maestrosmith/contracts';
import type { PlainMap } from '@maestrosmith/flow';
import { escapeRegex } from '@maestrosmith/registry';
import { ancestorsOf, MASK, Matcher, type Selector, SIDES } from '@maestrosmith/runtime';
import { dayOf, type Element, elementsOf, idOf, isBadge, takesInput, textsOf } from './elements.ts';
import { gapBetween, sharesRow } from './geometry.ts';
import { linesPattern, literalPattern } from './patterns.ts';
import { isNote, isToast, titlesOf } from './regions.ts';
import { cardOf } from './rows.ts';

/** Maestro compares only top edges and left edges, so one neighbour seldom says where an element is. */
const IS_ON_SIDE = {
  below: (node: ScreenNode, anchor: ScreenNode) => node.box.y > anchor.box.y,
  above: (node: ScreenNode, anchor: ScreenNode) => node.box.y < anchor.box.y,
  rightOf: (node: ScreenNode, anchor: ScreenNode) => node.box.x > anchor.box.x,
  leftOf: (node: ScreenNode, anchor: ScreenNode) => node.box.x < anchor.box.x,
};
export type Side = keyof typeof IS_ON_SIDE;
const MAX_ANCHORS = 24;

// With no time limit, so a pattern that is not our own has to be surely quick before it comes here.
export const matcher = new Matcher((work) => work());

export function matchesOf(screen: Screen, selector: PlainMap): ScreenNode[] {
  return matcher.find(screen, selector as Selector);
}

function findsOnly(screen: Screen, selector: PlainMap, node: ScreenNode): boolean {
  const found = matchesOf(screen, selector);
  return found.length === 1 && found[0] === node;
}

export interface Handle {
  selector: PlainMap;
  /** The node that it means, which may be the element's wrapper or its text. */
  node: ScreenNode;
}

/** By id, then by text. The lines after the first often hold counts and dates, so they are left out if they can be. */
function ownHandles(element: Element): Handle[] {
  const { idNode, namedBy } = element;
  const id = idOf(element);
  const [text = ''] = namedBy ? textsOf(namedBy) : [];
  const [first = '', ...others] = text.split('\n');
  const isWrappedLabel = element.role === 'button' && others.length === 1 && !/\d/.test(text);
  const rest = takesInput(element) ? '(\\n.*)?' : '\\n.*';
  const hasShortForm = others.length > 0 && first.trim() !== '' && !isWrappedLabel;
  const patterns = hasShortForm ? [literalPattern(first) + rest] : [];
  if (element.role !== 'text' && isBadge(first) && /\p{L}/u.test(others[0] ?? ''))
    patterns.unshift(`\\d+\\+?\\n${literalPattern(others[0] ?? '')}${others.length > 1 ? '\\n.*' : ''}`);
  // Cards may all begin alike. A line with no number outlasts a date or a price.
  const steady = hasShortForm && !takesInput(element) ? others.findIndex((line) => /^\D*\p{L}{2}\D*$/u.test(line)) : -1;
  if (steady >= 0)
    patterns.push(linesPattern([first, ...others], new Map([[steady + 1, literalPattern(others[steady] ?? '')]])));
  patterns.push(literalPattern(text));
  const isChoice = element.caption !== undefined;
  const hasText = namedBy && !isChoice && text.replaceAll(MASK, '').trim() !== '';
  const byText = hasText ? patterns.map((pattern) => ({ selector: { text: pattern }, node: namedBy })) : [];
  if (!idNode || id === undefined || id.includes(MASK)) return byText;
  return [{ selector: { id: escapeRegex(id) }, node: idNode }, ...byText];
}

const knownHandles = new WeakMap<Element, Handle | undefined>();

/** A selector that finds only this element, with no help from its neighbours. */
export function plainHandle(screen: Screen, element: Element): Handle | undefined {
  if (!knownHandles.has(element))
    knownHandles.set(
      element,
      ownHandles(element).find(({ selector, node }) => findsOnly(screen, selector, node)),
    );
  return knownHandles.get(element);
}

/** Those of a screen's titles that can be found so. */
export function titleHandles(screen: Screen): Handle[] {
  return titlesOf(screen).flatMap((title) => plainHandle(screen, title) ?? []);
}

/** For a day of a date picker that is called by its number alone. The picker opens at the month in which a flow is run. */
export function dayInAnyMonth(screen: Screen, { node, lines }: Element): PlainMap | undefined {
  const day = dayOf(lines[0] ?? '');
  const selector = { text: `${day}, .*` };
  return day && findsOnly(screen, selector, node) ? selector : undefined;
}

/** A keypad has hardly another name that its display cannot show too. */
const isSignKey = ({ role, names: [name = ''] }: Element): boolean => role === 'button' && /^[/*×÷=%]$/.test(name);

/** The neighbours that can say where a node is, the nearest first. One that comes and goes, or has no words, cannot. */
export function anchorsFor(screen: Screen, node: ScreenNode): Handle[] {
  const isSteady = (element: Element): boolean =>
    element.node !== node &&
    !isNote(element) &&
    !isToast(screen, element) &&
    (/\p{L}{2}/u.test(element.names[0] ?? '') || isSignKey(element));
  // A number in a text is likely to change.
  const distance = ({ node: { box }, names }: Element): number =>
    gapBetween(box, node.box) + (/\d/.test(names.at(-1) ?? '') ? screen.height : 0);
  const anchors: Handle[] = [];
  for (const element of elementsOf(screen)
    .filter(isSteady)
    .toSorted((a, b) => distance(a) - distance(b))) {
    const handle = plainHandle(screen, element);
    if (handle && handle.node !== node && anchors.push(handle) === MAX_ANCHORS) break;
  }
  return anchors;
}

/** The side of a neighbour on which a person would say that the node is. */
export function sideOf(node: ScreenNode, anchor: ScreenNode): Side | undefined {
  const sides = sharesRow(node.box, anchor.box) ? SIDES.toReversed() : SIDES;
  return sides.find((side) => IS_ON_SIDE[side](node, anchor));
}

export interface Fence {
  relations: PlainMap;
  /** The rivals that no neighbour keeps out. */
  left: ScreenNode[];
}

/** Relations to neighbours that hold for a node and for none of its rivals. `named` is the one that the step names. */
export function fence(screen: Screen, node: ScreenNode, rivals: ScreenNode[], named?: Handle): Fence {
  const relations: PlainMap = {};
  let left = rivals.filter((rival) => rival !== node);
  const take = (side: Side, anchor: Handle): void => {
    relations[side] = anchor.selector;
    left = left.filter((rival) => IS_ON_SIDE[side](rival, anchor.node));
  };
  const namedSide = named && sideOf(node, named.node);
  if (named && namedSide) take(namedSide, named);
  const anchors = left.length > 0 ? anchorsFor(screen, node) : [];
  while (left.length > 0) {
    const options = SIDES.filter((side) => !(side in relations)).flatMap((side) =>
      anchors
        .filter((anchor) => IS_ON_SIDE[side](node, anchor.node))
        .map((anchor) => ({ side, anchor, stay: left.filter((rival) => IS_ON_SIDE[side](rival, anchor.node)).length })),
    );
    const [best] = options.filter(({ stay }) => stay < left.length).toSorted((a, b) => a.stay - b.stay);
    if (!best) break;
    take(best.side, best.anchor);
  }
  return { relations, left };
}

/** As a last resort, the place of a node among all that a selector finds. */
export function indexed(screen: Screen, selector: PlainMap, node: ScreenNode): PlainMap | undefined {
  const found = matchesOf(screen, selector).toSorted((a, b) => a.box.y - b.box.y || a.box.x - b.box.x);
  if (!found.includes(node)) return undefined;
  return found.length === 1 ? selector : { ...selector, index: found.indexOf(node) };
}

/** Adds neighbours to a selector until it finds only its node. */
function narrowed(screen: Screen, { selector, node }: Handle, named?: Handle): PlainMap | undefined {
  return indexed(screen, { ...selector, ...fence(screen, node, matchesOf(screen, selector), named).relations }, node);
}

/** All that can be said of a control with no name. A field grows when an error shows under it. */
function sizeHandle({ node, role }: Element): Handle {
  const { width, height } = node.box;
  return { selector: { ...(role === 'field' ? { width } : { width, height }), tolerance: 2 }, node };
}

/** A selector that finds this element and no other. `near` is a neighbour that the step names. */
export function selectorFor(screen: Screen, element: Element, near?: Element): PlainMap | undefined {
  const { node, caption } = element;
  const neighbour = caption ?? near;
  const named = neighbour && plainHandle(screen, neighbour);
  const plain = plainHandle(screen, element);
  if (plain && (!near || !named)) return plain.selector;
  const own = plain ?? ownHandles(element)[0];

  // This holds wherever the card moves to, and whatever cards come beside it.
  const card = cardOf(screen, element);
  const childOf = card && (neighbour ?? card) === card ? plainHandle(screen, card)?.selector : undefined;
  const inCard = own ?? sizeHandle(element);
  const within = childOf && indexed(screen, { ...inCard.selector, childOf }, inCard.node);
  if (within && (!own || within.index === undefined)) return within;
  // While the pointer rests on a button, its tooltip has the same text, and is what that text finds.
  const sized = own && { selector: { ...own.selector, ...sizeHandle(element).selector }, node };
  if (own && sized) return narrowed(screen, own, named) ?? narrowed(screen, sized, named);

  const next = named && { below: named.selector, index: 0 };
  const [first] = next ? matchesOf(screen, next) : [];
  const isWrapper = first && ancestorsOf(screen, node).includes(first) && first.box.height === node.box.height;
  if (caption && (first === node || isWrapper)) return next;
  return narrowed(screen, sizeHandle(element), named);
}

/** What has to be added to a state or a value, so that no other node than this element's own can meet it. */
export function pinFor(screen: Screen, element: Element): PlainMap | undefined {
  const { node, caption } = element;
  const plain = plainHandle(screen, element);
  if (plain?.selector.id !== undefined) return plain.node === node ? plain.selector : { childOf: plain.selector };
  const rivals = elementsOf(screen).flatMap((other) => (other.owner === element ? [] : other.node));
  const { relations, left } = fence(screen, node, rivals, caption && plainHandle(screen, caption));
  if (left.length === 0 && (caption || !plain)) return relations;
  const selector = selectorFor(screen, element);
  const [root] = selector ? matchesOf(screen, selector) : [];
  return root && [node, ...ancestorsOf(screen, node)].includes(root) ? { childOf: selector } : undefined;
}
