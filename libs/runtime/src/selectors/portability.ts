// What Maestro's own web driver makes of a screen.
import type { Screen, ScreenNode } from '@maestrosmith/contracts';
import type { Matcher } from './matcher.ts';
import { describeSelector, partsOf, type Selector, STATES } from './selector.ts';

/** It reads a password itself, where our captures have only dots. */
const PASSWORD_CHARACTER = 'x';

/** A node's one text under that driver. A field's is the first of its value, its placeholder and its label. */
export function textInMaestro(node: ScreenNode): string {
  const seen = (name: 'text' | 'hint' | 'label'): string =>
    (node.beyondMaestro?.includes(name) ? '' : node[name]) ?? '';
  const own = node.secure
    ? PASSWORD_CHARACTER.repeat(seen('text').length)
    : seen('text') && (node.written ?? node.text);
  return own || (node.role === 'field' ? seen('hint') || seen('label') : (node.written ?? ''));
}

function shownLabelOf({ label, hint, role }: ScreenNode): string {
  return label ?? (role === 'field' ? hint : undefined) ?? '';
}

/**
 * What a selector finds under that driver, which knows no role, state or label, and takes inner elements for nodes.
 * `showsLabels`: the flow has launched with the argument that turns Flutter's labels into text.
 */
export function findAsMaestro(
  screen: Screen,
  selector: Selector,
  matcher: Matcher,
  showsLabels: boolean,
): ScreenNode[] {
  const origins = new Map<ScreenNode, ScreenNode>();
  const indexes: number[] = [];
  for (const node of screen.nodes) {
    const { box, css, textInChild } = node;
    const [at, text] = [origins.size, textInMaestro(node)];
    const id = node.beyondMaestro?.includes('id') ? undefined : node.id;
    const label = showsLabels && screen.source === 'flutter-web' ? shownLabelOf(node) : '';
    indexes.push(at);
    origins.set({ parent: indexes[node.parent] ?? -1, box, id, css, text: (textInChild ? '' : text) + label }, node);
    if (textInChild) origins.set({ parent: at, box, text, css: node.role === 'field' ? css : undefined }, node);
  }
  const found = matcher.find({ ...screen, nodes: [...origins.keys()], source: 'maestro-web' }, selector);
  return [...new Set(found.flatMap((node) => origins.get(node) ?? []))];
}

function causeOfMiss({ source }: Screen, node: ScreenNode, selector: Selector, matcher: Matcher): string {
  const state = STATES.find((key) => partsOf(selector).some((part) => key in part));
  const { id, text } = selector;
  if (state) return `does not see "${state}". Use "css"`;
  if (id !== undefined && node.beyondMaestro?.includes('id')) return 'does not see this id';
  const isRead =
    text === undefined || matcher.textMatches({ ...node, ...onlyText(textInMaestro(node)) }, text).length > 0;
  const [attribute] = isRead ? [] : matcher.textMatches(node, text);
  if (attribute === 'label')
    return `does not see aria-label as text. ${source === 'flutter-web' ? 'Launch with the semantics argument, as generated flows do' : 'Use "css"'}`;
  if (attribute === 'text' && node.text?.includes('\n')) return 'deletes the first line break of a text';
  if (attribute) return 'does not see this text';
  return id !== undefined && text !== undefined
    ? 'has the id and the text on two nodes. Put the id under "childOf"'
    : 'does not see what it is placed by';
}

function onlyText(text: string): Partial<ScreenNode> {
  return { text, written: undefined, label: undefined, hint: undefined };
}

/** Says so when a match on the web relies on something that Maestro's own driver does not see. */
export function beyondMaestro(
  screen: Screen,
  node: ScreenNode,
  selector: Selector,
  matcher: Matcher,
  showsLabels: boolean,
): string | undefined {
  if (findAsMaestro(screen, selector, matcher, showsLabels).length > 0) return undefined;
  return `${describeSelector(selector)} matches here, and would not in Maestro, whose web driver ${causeOfMiss(screen, node, selector, matcher)}.`;
}
