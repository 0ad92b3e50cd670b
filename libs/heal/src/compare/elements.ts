// Elements as a record has them.
import type { RecordedElement, RecordedScreen } from '@maestrosmith/contracts';
import { iconWords } from '@maestrosmith/language';
import { areaOf, isBadge, quoteText, sharesColumn, sharesRow, surrounds } from '@maestrosmith/screen';

export type Sort = 'input' | 'control' | 'text';

/** A button may become a tab and stay the same control. A heading never becomes the button that leads to it. */
export function sortOf({ role }: RecordedElement): Sort {
  if (role === 'field') return 'input';
  return role === 'text' || role === 'title' ? 'text' : 'control';
}

export function nameOf({ names }: RecordedElement): string {
  return names[0] ?? '';
}

/** The first line of a card, with the badge before it, and the whole name of anything else. */
export function headOf({ names: [whole = '', first, second] }: RecordedElement): string {
  const heads = [isBadge(first) ? `${first} ${second}` : undefined, first];
  return heads.find((head) => head !== undefined && whole.startsWith(`${head} `)) ?? whole;
}

/** Equal for two texts that differ only in their numbers, as a clock's do. */
export function shapeOf(text: string): string {
  return text.replace(/-?\d[\d.,:]*/g, '0');
}

/** Flutter ends a tab's label with its place in the bar, which is no part of what the app calls it. */
export function readTab(text: string): { name: string; tabs: number } | undefined {
  const [, name, tabs] = /^(.*\p{L}.*) Tab \d+ of (\d+)$/u.exec(text) ?? [];
  return name === undefined ? undefined : { name, tabs: Number(tabs) };
}

export function describe(element: RecordedElement): string {
  const { role, id, icon } = element;
  if (nameOf(element)) return `the ${role} ${quoteText(nameOf(element))}`;
  if (icon) return `the ${iconWords(icon)} icon`;
  return id ? `the ${role} with the id "${id}"` : `a nameless ${role}`;
}

/** The share of the height below which a text is taken for a snackbar. */
const TOAST_FROM = 0.9;

export function isToast({ height }: RecordedScreen, element: RecordedElement): boolean {
  return sortOf(element) === 'text' && element.box.y + element.box.height >= height * TOAST_FROM;
}

export function isSameElement(a: RecordedElement, b: RecordedElement): boolean {
  return sortOf(a) === sortOf(b) && a.id === b.id && nameOf(a) === nameOf(b);
}

export function isSameBox({ box: a }: RecordedElement, { box: b }: RecordedElement): boolean {
  return a.x === b.x && a.y === b.y && a.width === b.width && a.height === b.height;
}

/** Whether two elements are laid out as items of one list are. */
export function arePeers(a: RecordedElement, b: RecordedElement): boolean {
  const isInLine = a.box.x === b.box.x || a.box.y === b.box.y;
  return a.role === b.role && a.box.height === b.box.height && isInLine;
}

/** What tells a control from others of its name: its card, the first text of its row, and the text above it. */
export function surroundingsOf({ elements, height }: RecordedScreen, element: RecordedElement): (string | undefined)[] {
  const { box } = element;
  const others = elements.filter((other) => nameOf(other) !== '' && nameOf(other) !== nameOf(element));
  const around = others.filter((other) => surrounds(other.box, box));
  const apart = others.filter((other) => !around.includes(other));
  const [card] = around
    .filter((other) => other.box.height < height / 2)
    .toSorted((a, b) => areaOf(a.box) - areaOf(b.box));
  const [first] = apart.filter((other) => sharesRow(other.box, box)).toSorted((a, b) => a.box.x - b.box.x);
  const [above] = apart
    .filter((other) => other.box.y < box.y && !sharesRow(other.box, box) && sharesColumn(other.box, box))
    .toSorted((a, b) => b.box.y - a.box.y);
  return [card, first, above].map((each) => each && headOf(each));
}
