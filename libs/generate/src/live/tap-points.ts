// Where a control takes a tap, if that is not its middle.
import type { Screen, ScreenNode } from '@maestrosmith/contracts';
import { type Element, elementsOf, isText, surrounds } from '@maestrosmith/screen';

/** In percent of a row's width: where its checkbox or its dropdown stands, in a plain row and in a padded one. */
const PLACES = { toggle: [8, 15, 92, 85], chooser: [85] };
/** From a card's top to the middle of the field that heads it. */
const FIELD_DEPTH = 44;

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

/** A field's node can swallow the whole card that it heads, with a slider in its middle. */
export function pointOfField(screen: Screen, field: Element): string | undefined {
  if (field.role !== 'field') return undefined;
  const { box } = field.node;
  const middle = { x: box.x + box.width / 2, y: box.y + box.height / 2, width: 0, height: 0 };
  const inner = elementsOf(screen).filter(
    (other) => other !== field && !isText(other) && surrounds(box, other.node.box),
  );
  if (!inner.some(({ node }) => surrounds(node.box, middle))) return undefined;
  const free = Math.min(...inner.map(({ node }) => node.box.y)) - box.y;
  return `50%,${Math.round((100 * Math.min(free / 2, FIELD_DEPTH)) / box.height)}%`;
}
