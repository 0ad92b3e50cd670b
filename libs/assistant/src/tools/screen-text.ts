import type { ListedElement } from '@maestrosmith/contracts';

const MAX_TEXT_CHARS = 500;

/** A check is of one line of a card, so an agent has to see where its lines end. */
export type LinedElement = ListedElement & { lines: string[] };

function quoted(text: string): string {
  return JSON.stringify(text.length > MAX_TEXT_CHARS ? `${text.slice(0, MAX_TEXT_CHARS).toWellFormed()}…` : text);
}

function lineOf({ number, role, lines, id, value, row, states, box, ...element }: LinedElement): string {
  const name = lines.length > 1 && role !== 'field' && role !== 'dropdown' ? lines.join('\n') : element.name;
  return [
    number,
    role,
    name !== undefined && quoted(name),
    id !== undefined && `id=${quoted(id)}`,
    value !== undefined && `value=${quoted(value)}`,
    row !== undefined && row !== element.name && `row=${quoted(row)}`,
    states?.length && `(${states.join(', ')})`,
    // Its place is all that tells one nameless control, or one cell of a table, from the next.
    `@${Math.round(box.x + box.width / 2)},${Math.round(box.y + box.height / 2)}`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function describeScreen(elements: LinedElement[]): string {
  return elements.map(lineOf).join('\n') || '(nothing is listed)';
}

/** The focus moves with any touch, and says nothing of its effect. */
export function differ(before: LinedElement[], after: LinedElement[]): boolean {
  const essence = (elements: LinedElement[]): string =>
    describeScreen(elements.map((each) => ({ ...each, states: each.states?.filter((state) => state !== 'focused') })));
  return essence(before) !== essence(after);
}
