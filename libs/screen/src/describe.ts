import { iconWords } from '@maestrosmith/language';
import { type Element, idOf } from './elements.ts';

const MAX_LISTED = 12;
const MAX_NAME_CHARS = 70;

export function quoteText(text: string): string {
  const line = text.trim().replace(/\s+/g, ' ');
  return `"${line.length > MAX_NAME_CHARS ? `${line.slice(0, MAX_NAME_CHARS).toWellFormed()}…` : line}"`;
}

export function describeElement(element: Element): string {
  const name = element.names[0] ?? idOf(element);
  if (name !== undefined) return quoteText(name);
  return element.icon ? `the ${iconWords(element.icon)} icon` : `a nameless ${element.role}`;
}

export function listElements(elements: Element[]): string {
  const names = [
    ...new Set(elements.filter((element) => element.names.length > 0 || element.icon).map(describeElement)),
  ];
  const more = names.length > MAX_LISTED ? ` and ${names.length - MAX_LISTED} more` : '';
  return names.length > 0 ? names.slice(0, MAX_LISTED).join(', ') + more : 'nothing with a name';
}
