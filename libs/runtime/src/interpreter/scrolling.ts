import type { Box, Point, Screen, ScreenNode } from '@maestrosmith/contracts';
import { areaOf, centreOf, contains, type Direction, STEP } from '../geometry.ts';
import { ancestorsOf } from '../screen-tree.ts';
import { shareOf, wholeOf } from './points.ts';

export function canScroll({ scroll }: ScreenNode, towards: Direction): boolean {
  return scroll?.[towards.toLowerCase() as Lowercase<Direction>] === true;
}

/** The scrollable to move: the innermost one under the centre that can, as in Maestro, and then the largest other. */
export function scrollableFor(screen: Screen, towards: Direction): ScreenNode | undefined {
  const centre = centreOf(wholeOf(screen));
  const able = screen.nodes.filter((node) => canScroll(node, towards) && node.coveredBy === undefined);
  return able.findLast(({ box }) => contains(box, centre)) ?? able.sort((a, b) => areaOf(b.box) - areaOf(a.box))[0];
}

/** A point in a scrollable at which no other one inside it would take the wheel. */
export function gripOn(screen: Screen, list: ScreenNode, towards: Direction): Point {
  const inner = screen.nodes.filter((node) => canScroll(node, towards) && ancestorsOf(screen, node).includes(list));
  const places = [0.5, 0.1, 0.9].flatMap((down) => [0.5, 0.1, 0.9].map((across) => shareOf(list.box, across, down)));
  return list.touchAt ?? places.find((point) => !inner.some(({ box }) => contains(box, point))) ?? centreOf(list.box);
}

export function lengthAlong({ width, height }: Box, direction: Direction): number {
  return STEP[direction].y === 0 ? width : height;
}

/** How far a box's leading edge is from that of the box around it. */
export function roomAhead(box: Box, around: Box, towards: Direction): number {
  if (towards === 'DOWN') return around.y + around.height - box.y - box.height;
  if (towards === 'RIGHT') return around.x + around.width - box.x - box.width;
  return towards === 'UP' ? box.y - around.y : box.x - around.x;
}

/** A finger's way from a point to the 10% or 90% line. */
export function swipeEnd(screen: Screen, from: Point, finger: Direction): Point {
  const { x, y } = STEP[finger];
  const edge = shareOf(wholeOf(screen), 0.5 + 0.4 * x, 0.5 + 0.4 * y);
  return x === 0 ? { x: from.x, y: edge.y } : { x: edge.x, y: from.y };
}
