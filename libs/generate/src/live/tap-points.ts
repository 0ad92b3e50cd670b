// Where a control takes a tap, if that is not its middle.
import type { Screen, ScreenNode } from '@maestrosmith/contracts';
import { type Element, surrounds } from '@maestrosmith/screen';

/** In percent of a row's width: where its checkbox or its dropdown stands, in a plain row and in a padded one. */
const PLACES = { toggle: [8, 15, 92, 85], chooser: [85] };

/** Whether a tap at so many percent of a control's width meets no other control. */
export function isFreeAt({ nodes }: Screen, { box }: ScreenNode, percent: number): boolean {
  const point = { x: box.x + (box.width * percent) / 100, y: box.y + box.height / 2, width: 0, height: 0 };
  return !nodes.some((other) => other.tappable && surrounds(other.box, point) && !surrounds(other.box, box));
}

/** Flutter merges a checkbox or a dropdown with the text of its row, though only the widget itself may take the tap. */
export function otherPointsOf(screen: Screen, { node, role }: Element, isChooser: boolean): string[] {
  const places = role === 'toggle' ? PLACES.toggle : isChooser || role === 'dropdown' ? PLACES.chooser : [];
  const isRow = node.box.width > screen.width / 2;
  return isRow ? places.filter((percent) => isFreeAt(screen, node, percent)).map((percent) => `${percent}%,50%`) : [];
}
