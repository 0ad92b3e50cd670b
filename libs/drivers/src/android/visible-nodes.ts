import type { Box, ScreenNode } from '@maestrosmith/contracts';

export interface Size {
  width: number;
  height: number;
}

/** An element as a platform reports it, with its whole box. */
export interface Branch {
  node: Omit<ScreenNode, 'parent' | 'shown'>;
  children: Branch[];
}

const LEAST_SHOWN = 0.1;

/** Reads `[left,top][right,bottom]`. */
export function readBounds(bounds = ''): Box {
  const edges = /^\[(-?[\d.]+),(-?[\d.]+)\]\[(-?[\d.]+),(-?[\d.]+)\]$/.exec(bounds)?.slice(1) ?? [];
  const [x = 0, y = 0, right = 0, bottom = 0] = edges.map((edge) => Number(edge) || 0);
  return { x, y, width: Math.max(0, right - x), height: Math.max(0, bottom - y) };
}

/** The smallest screen that holds these boxes, for when the platform does not say. */
export function extentOf(boxes: Box[]): Size {
  return {
    width: Math.max(0, ...boxes.map((box) => box.x + box.width)),
    height: Math.max(0, ...boxes.map((box) => box.y + box.height)),
  };
}

function clip(box: Box, size: Size): Box {
  const within = (value: number, limit: number): number => Math.min(Math.max(value, 0), limit);
  const [x, y] = [within(box.x, size.width), within(box.y, size.height)];
  return {
    x,
    y,
    width: within(box.x + box.width, size.width) - x,
    height: within(box.y + box.height, size.height) - y,
  };
}

function shareShown(whole: Box, part: Box, size: Size): number {
  if (part.width <= 0 || part.height <= 0) return 0;
  if (part.width === size.width && part.height === size.height) return 1;
  // Rounded, as fractional points would make a box that shows whole come out at 0.9999999.
  return Math.round((1e6 * part.width * part.height) / (whole.width * whole.height)) / 1e6;
}

/** Flattens a tree by Maestro's rule: a node goes when under 10% of it is on screen and none of its children stay. */
export function visibleNodes(roots: Branch[], size: Size): ScreenNode[] {
  const nodes: ScreenNode[] = [];
  const add = ({ node, children }: Branch, parent: number): void => {
    const box = clip(node.box, size);
    const shown = shareShown(node.box, box, size);
    const known = Object.entries(node).filter(([, value]) => (value ?? '') !== '');
    const index = nodes.push({ parent, ...Object.fromEntries(known), box, ...(shown < 1 && { shown }) }) - 1;
    for (const child of children) add(child, index);
    if (shown < LEAST_SHOWN && nodes.length === index + 1) nodes.pop();
  };
  for (const root of roots) add(root, -1);
  return nodes;
}
