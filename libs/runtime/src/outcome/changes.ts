import type { Screen, ScreenNode } from '@maestrosmith/contracts';
import { digest } from '../digest.ts';
import { sameBox } from '../geometry.ts';
import { isLoadingIndicator } from '../screen-tree.ts';

/** `digits` and `clock` are content changes in which only numbers, or only a time, differ. */
export type ChangeKind = 'presence' | 'content' | 'digits' | 'clock' | 'moved' | 'activity';

export interface Change {
  /** The element's place, or the name of an activity. */
  subject: string;
  kind: ChangeKind;
}

const TIME = /\d{1,2}:\d\d(?:[:.]\d+)*/g;
const places = new WeakMap<Screen, Map<string, ScreenNode>>();

/** Flutter wraps a whole page in one more of these when so much as a tooltip shows over it. */
function isBareLayer({ source, width, height }: Screen, { box, id, text, label, role, scroll }: ScreenNode): boolean {
  const fills = box.width === width && box.height === height;
  return fills && source === 'flutter-web' && !(id || text || label || role || scroll);
}

/** The app's nodes by their place in the tree, which survives a change of text and a rebuild of the same elements. */
export function byPlace(screen: Screen): Map<string, ScreenNode> {
  const known = places.get(screen);
  if (known) return known;
  const [nodes, counts, digests] = [new Map<string, ScreenNode>(), new Map<string, number>(), [] as string[]];
  for (const node of screen.nodes) {
    if (isBareLayer(screen, node)) {
      digests.push(digests[node.parent] ?? '');
      continue;
    }
    const kin = `${digests[node.parent] ?? ''}/${node.system ? 'system' : (node.role ?? '')}#${node.id ?? ''}`;
    const ordinal = counts.get(kin) ?? 0;
    counts.set(kin, ordinal + 1);
    // It keeps the places of deep trees short.
    digests.push(digest(kin + ordinal));
    if (!node.system) nodes.set(`${kin}:${ordinal}`, node);
  }
  places.set(screen, nodes);
  return nodes;
}

export function placesOf(screen: Screen, nodes: ScreenNode[]): string[] {
  const wanted = new Set(nodes);
  return [...byPlace(screen)].flatMap(([place, node]) => (wanted.has(node) ? place : []));
}

export function canCompare(a: Screen, b: Screen): boolean {
  return !a.partial && !b.partial && a.source === b.source && a.nodes.length > 0 && b.nodes.length > 0;
}

function contentChange(a: ScreenNode, b: ScreenNode): ChangeKind | undefined {
  // Only a field's gain of focus counts: a browser moves focus to a button even when the app drops its tap.
  const focused = b.role === 'field' && b.focused === true && a.focused !== true;
  if (focused || (['enabled', 'selected', 'checked', 'expanded'] as const).some((state) => a[state] !== b[state]))
    return 'content';
  if (a.text === b.text && a.label === b.label && a.hint === b.hint) return undefined;
  const sameBut = (part: RegExp): boolean =>
    (['text', 'label', 'hint'] as const).every((key) => a[key]?.replace(part, '0') === b[key]?.replace(part, '0'));
  if (b.role === 'field') return 'content';
  return sameBut(TIME) ? 'clock' : sameBut(/\d+/g) ? 'digits' : 'content';
}

/** What differs between two captures. A loading indicator counts when it comes or goes, and not while it turns. */
export function changesBetween(before: Screen, after: Screen): Change[] {
  const [old, now] = [byPlace(before), byPlace(after)];
  const changes: Change[] = [];
  for (const subject of old.keys()) if (!now.has(subject)) changes.push({ subject, kind: 'presence' });
  for (const [subject, node] of now) {
    const was = old.get(subject);
    if (!was) {
      changes.push({ subject, kind: 'presence' });
      continue;
    }
    const moved = !sameBox(was.box, node.box) || was.scroll?.x !== node.scroll?.x || was.scroll?.y !== node.scroll?.y;
    // New text has a new size, which is no second change.
    const kind = contentChange(was, node) ?? (moved ? 'moved' : undefined);
    if (kind && !(isLoadingIndicator(was) && isLoadingIndicator(node))) changes.push({ subject, kind });
  }
  for (const [subject, count] of Object.entries(after.activity ?? {}))
    if (count !== before.activity?.[subject]) changes.push({ subject, kind: 'activity' });
  return changes;
}
