import type { Box, Screen, ScreenNode } from '@maestrosmith/contracts';
import { ancestorsOf, captionOf, isControl, subtreeOf } from '@maestrosmith/runtime';

/** A control or a text as a person sees it. The tree often spreads one over several nodes. */
export interface Element {
  node: ScreenNode;
  /** Whether it can be worked. */
  control: boolean;
  /** What it is called, the best name first. A field's value is not among them. */
  names: string[];
  /** The node that bears its first name: itself, a wrapper, a child, or the caption beside it. */
  namedBy?: ScreenNode;
  /** Itself or its wrapper, whichever has an id. */
  idNode?: ScreenNode;
}

const SLIVER = 5;
const NAMED_IN_REASONS = 12;
const NAME_CHARS = 70;

/** A closed panel may stay in the tree, a few pixels wide. */
function shows(node: ScreenNode): boolean {
  const least = (captionOf(node)?.length ?? 2) > 1 ? SLIVER : 0;
  return !node.system && node.shown !== 0 && node.box.width > least && node.box.height > least;
}

function ownNames({ text, label, hint, role }: ScreenNode): string[] {
  return (role === 'field' ? [label, hint] : [text, label, hint]).flatMap((name) => name?.trim() || []);
}

export function sharesRow(a: Box, b: Box): boolean {
  return Math.abs(a.y + a.height / 2 - b.y - b.height / 2) < Math.min(a.height, b.height) / 2 + 1;
}

export function surrounds(outer: Box, { x, y, width, height }: Box): boolean {
  return outer.x <= x && outer.y <= y && outer.x + outer.width >= x + width && outer.y + outer.height >= y + height;
}

export function gapBetween(a: Box, b: Box): number {
  const across = Math.max(0, a.x - b.x - b.width, b.x - a.x - a.width);
  return Math.hypot(across, Math.max(0, a.y - b.y - b.height, b.y - a.y - a.height));
}

/** The nearest text in a node's row, or else the one just above it. */
export function captionBeside(
  { box }: ScreenNode,
  texts: ScreenNode[],
  side: 'either' | 'left',
): ScreenNode | undefined {
  const worded = texts.filter((text) => !surrounds(text.box, box) && /\p{L}/u.test(captionOf(text) ?? ''));
  const near = worded.toSorted((a, b) => gapBetween(a.box, box) - gapBetween(b.box, box));
  const inRow = near.find((text) => sharesRow(text.box, box) && (side === 'either' || text.box.x < box.x));
  if (inRow || side === 'either') return inRow;
  return near.find((text) => text.box.y < box.y && gapBetween(text.box, box) < text.box.height);
}

/** The ancestors that are no more than a skin around one control. */
function wrappersOf(screen: Screen, node: ScreenNode): ScreenNode[] {
  const area = ({ box }: ScreenNode): number => box.width * box.height;
  return ancestorsOf(screen, node).filter(
    (each) =>
      !isControl(each) && area(each) <= 1.5 * area(node) && subtreeOf(screen, each).filter(isControl).length <= 1,
  );
}

function read(screen: Screen): Element[] {
  const hasDialog = screen.nodes.some(({ role }) => role === 'dialog');
  const nodes = screen.nodes.filter((node) => shows(node) && !(hasDialog && node.coveredBy !== undefined));
  const worked = nodes.filter((node) => isControl(node) || (node.tappable && !subtreeOf(screen, node).some(isControl)));
  const parts = new Map(
    worked.map((node) => {
      const takesTexts = node.role !== 'field' && ownNames(node).length === 0;
      const inside = takesTexts ? subtreeOf(screen, node).filter((each) => !worked.includes(each)) : [];
      return [node, { inside, wrappers: wrappersOf(screen, node) }];
    }),
  );
  const taken = new Set([...parts].flatMap(([node, { inside, wrappers }]) => [node, ...inside, ...wrappers]));
  const texts = nodes.filter((node) => !taken.has(node) && (ownNames(node).length > 0 || node.id !== undefined));
  return nodes.flatMap((node): Element[] => {
    const own = parts.get(node);
    if (!own && !texts.includes(node)) return [];
    const bearers = [node, ...(own?.inside ?? []), ...(own?.wrappers ?? [])].filter(
      (each) => ownNames(each).length > 0,
    );
    if (bearers.length === 0 && (node.role === 'toggle' || node.role === 'field')) {
      const caption = captionBeside(node, texts, node.role === 'toggle' ? 'either' : 'left');
      if (caption) bearers.push(caption);
    }
    const idNode = [node, ...(own?.wrappers ?? [])].find(({ id }) => id);
    return [{ node, control: own !== undefined, names: bearers.flatMap(ownNames), namedBy: bearers[0], idNode }];
  });
}

const known = new WeakMap<Screen, Element[]>();

export function elementsOf(screen: Screen): Element[] {
  const elements = known.get(screen) ?? read(screen);
  known.set(screen, elements);
  return elements;
}

/** Only on the web is every dialog marked as one. */
export function lacksDialog({ url, nodes }: Screen): boolean {
  return url !== undefined && !nodes.some(({ role }) => role === 'dialog');
}

export function idOf({ idNode }: Element): string | undefined {
  return idNode?.id?.slice(idNode.id.lastIndexOf('/') + 1);
}

export function valueOf({ node }: Element): string {
  return node.role === 'field' ? (node.text ?? '') : '';
}

/** What tells an element from one on another capture, wherever it has moved. */
export function identityOf(element: Element): string {
  return JSON.stringify([element.node.role, element.idNode?.id, element.names]);
}

/** Whether two captures show the same things in the same places and states. */
export function looksSame(a: Screen, b: Screen): boolean {
  const describe = (element: Element): unknown[] => {
    const { box, checked, selected, expanded, enabled } = element.node;
    return [identityOf(element), valueOf(element), box, checked, selected, expanded, enabled];
  };
  return JSON.stringify(elementsOf(a).map(describe)) === JSON.stringify(elementsOf(b).map(describe));
}

export function nameOf(element: Element): string {
  const line = element.names[0]?.split('\n')[0] ?? idOf(element);
  if (line === undefined) return `a nameless ${element.node.role ?? 'element'}`;
  return `"${line.length > NAME_CHARS ? `${line.slice(0, NAME_CHARS)}…` : line}"`;
}

export function listOf(elements: Element[]): string {
  const names = [...new Set(elements.filter(({ names: [name = ''] }) => /[\p{L}\d]/u.test(name)).map(nameOf))];
  const more = names.length > NAMED_IN_REASONS ? ` and ${names.length - NAMED_IN_REASONS} more` : '';
  return names.length > 0 ? names.slice(0, NAMED_IN_REASONS).join(', ') + more : 'nothing with a name';
}
