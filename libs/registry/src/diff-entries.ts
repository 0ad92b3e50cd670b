import type { Widget } from './format.ts';

const INTERPOLATION = /\$\{[^{}]*\}|\$[A-Za-z_]\w*/g;

/** One occurrence of an identifier. */
export interface Entry {
  widget: Widget;
  /** Equal for widgets that the same selectors find. */
  id: string;
  /** The identifier, with `$` for each interpolated value: the name of a variable never reaches the screen. */
  template: string;
  interpolated: boolean;
}

export function groupBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

function compare(a = '', b = ''): number {
  return a < b ? -1 : Number(a > b);
}

function inSourceOrder(a: Widget, b: Widget): number {
  return (
    compare(a.file, b.file) ||
    (a.line ?? 0) - (b.line ?? 0) ||
    compare(a.eventName, b.eventName) ||
    compare(JSON.stringify(a), JSON.stringify(b))
  );
}

/** Both registries in source order, with identifiers made comparable between them. */
export function entriesOf(older: Widget[], newer: Widget[]): [Entry[], Entry[]] {
  const [before, after] = [[...older].sort(inSourceOrder), [...newer].sort(inSourceOrder)];
  // The short form spells an interpolated identifier without its pattern, so it borrows the other side's.
  const patterns = new Map<string, string>();
  for (const { eventName, pattern } of [...before, ...after]) if (pattern) patterns.set(eventName, pattern);

  function toEntry(widget: Widget): Entry {
    const template = widget.eventName.replace(INTERPOLATION, '$');
    const pattern = widget.pattern || patterns.get(widget.eventName);
    const interpolated = pattern !== undefined || template !== widget.eventName;
    const id = pattern ? `pattern ${pattern}` : `${interpolated ? 'template' : 'literal'} ${template}`;
    return { widget, id, template, interpolated };
  }
  return [before.map(toEntry), after.map(toEntry)];
}
