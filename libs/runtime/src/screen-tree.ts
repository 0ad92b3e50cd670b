import type { NearMatch, Screen, ScreenNode } from '@maestrosmith/contracts';
import { isWithin } from './geometry.ts';

const CONTROL_ROLES = new Set(['button', 'submit', 'link', 'tab', 'menuitem', 'field', 'toggle', 'slider']);
const LOADING = /^(?:loading|please wait|processing)\b.{0,30}$/is;
const LOADING_ID = /spinner|loader|loading_?(?:indicator|overlay)?$|progress_?(?:bar|indicator)/i;

export function ancestorsOf({ nodes }: Screen, node: ScreenNode): ScreenNode[] {
  const ancestors: ScreenNode[] = [];
  for (let parent = nodes[node.parent]; parent; parent = nodes[parent.parent]) ancestors.push(parent);
  return ancestors;
}

const places = new WeakMap<ScreenNode[], Map<ScreenNode, number>>();

/** Reading a screen asks this of most of its nodes. */
function indexOf(nodes: ScreenNode[], node: ScreenNode): number {
  const known = places.get(nodes) ?? new Map(nodes.map((each, at) => [each, at]));
  places.set(nodes, known);
  const at = known.get(node) ?? -1;
  return nodes[at] === node ? at : nodes.indexOf(node);
}

/** Nodes come in tree order, so a subtree is one stretch of them. */
export function subtreeOf({ nodes }: Screen, node: ScreenNode): ScreenNode[] {
  const start = indexOf(nodes, node);
  let end = start + 1;
  while ((nodes[end]?.parent ?? -1) >= start) end++;
  return nodes.slice(start, end);
}

export function isControl({ role }: ScreenNode): boolean {
  return role !== undefined && CONTROL_ROLES.has(role);
}

/** What a touch on a node works: the node, the control around it, or the only control inside it. */
export function controlOf(screen: Screen, node: ScreenNode): ScreenNode {
  const around = [node, ...ancestorsOf(screen, node)].find(isControl);
  // A field can swallow the whole section around it, whose texts are then no part of it.
  if (around && (around === node || around.role !== 'field')) return around;
  const [inside, other] = subtreeOf(screen, node).filter(isControl);
  return inside && !other ? inside : node;
}

/**
 * `Semantics(container: true, identifier:)` puts the id on a parent, and leaves state and text on the child. This is that
 * child: the only control inside, or else the only text. The id of a whole page wraps nothing.
 */
export function wrappedBy(screen: Screen, node: ScreenNode): ScreenNode | undefined {
  if (isControl(node) || node.box.width * node.box.height > (screen.width * screen.height) / 2) return undefined;
  const inside = subtreeOf(screen, node).slice(1);
  const controls = inside.filter(isControl);
  const [only, other] = controls.length > 0 ? controls : inside.filter(captionOf);
  return other ? undefined : only;
}

/** Whether a node is in or on the layer that covers another. */
export function liesOver(node: ScreenNode, { coverBox }: ScreenNode): boolean {
  return coverBox !== undefined && node.coveredBy === undefined && isWithin(node.box, coverBox);
}

/** What a person would call it. */
export function captionOf({ text, label, hint, role }: ScreenNode): string | undefined {
  return (role === 'field' ? [label, hint, text] : [text, label, hint]).find((value) => value?.trim())?.trim();
}

export function isLoadingIndicator(node: ScreenNode): boolean {
  if (node.role === 'progress') return true;
  return !isControl(node) && (LOADING.test(captionOf(node) ?? '') || LOADING_ID.test(node.id ?? ''));
}

export function nameOfNode(node: ScreenNode): string {
  const caption = captionOf(node)?.replace(/\s+/g, ' ');
  // Not cut short: half of a secret would escape its mask.
  if (caption && caption.length <= 80) return JSON.stringify(caption);
  return node.id ? `id ${JSON.stringify(node.id)}` : `the ${node.role ?? 'element'} at ${node.box.x},${node.box.y}`;
}

export function toNearMatch(node: ScreenNode, reason: string): NearMatch {
  return { id: node.id, text: captionOf(node), role: node.role, box: node.box, reason };
}

/** The texts of the largest part of the tree that holds a node and none of its rivals, or else of the node's own row. */
export function textsBeside(screen: Screen, node: ScreenNode, rivals: ScreenNode[]): string {
  const isAlone = (part: ScreenNode[]): boolean => !rivals.some((rival) => rival !== node && part.includes(rival));
  const textsOf = (part: ScreenNode[]): string[] => part.flatMap((each) => (each !== node && captionOf(each)) || []);
  const parts = ancestorsOf(screen, node).map((ancestor) => subtreeOf(screen, ancestor));
  const own = textsOf(parts.findLast(isAlone) ?? []);
  const middle = node.box.y + node.box.height / 2;
  const row = screen.nodes.filter(
    (each) => !rivals.includes(each) && Math.abs(each.box.y + each.box.height / 2 - middle) < node.box.height / 2,
  );
  return (own.length > 0 ? own : textsOf(row))
    .filter((text) => text.length <= 80)
    .slice(0, 6)
    .join(' | ');
}
