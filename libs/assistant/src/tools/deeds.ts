// What a tool's arguments mean on a listed screen.
import type { ListedElement, PickedDeed } from '@maestrosmith/contracts';
import { wrongCall } from './call.ts';
import type { Arguments } from './table.ts';

export function elementAt(elements: ListedElement[], number: number): ListedElement {
  const element = elements[number - 1];
  if (element) return element;
  throw wrongCall(`The screen has no element ${number}: it lists ${elements.length}. inspect_screen gives them again.`);
}

/** Nothing where an id or a text finds no element, or several. */
export function pressed(args: Partial<Arguments<'press'>>, elements: ListedElement[]): ListedElement | undefined {
  const { element, id, text, index } = args;
  if ((element === undefined) === (id === undefined && text === undefined))
    throw wrongCall('Give the number of the "element", or else its "id" or its "text".');
  if (element !== undefined) return elementAt(elements, element);
  const found = elements.filter(
    (each) => (id ?? each.id) === each.id && (text ?? each.name)?.toLowerCase() === each.name?.toLowerCase(),
  );
  return index === undefined && found.length === 1 ? found[0] : undefined;
}

export function focusedIn(elements: ListedElement[]): ListedElement | undefined {
  return elements.find(({ states }) => states?.includes('focused'));
}

/** As a deed has it, with a variable as `${NAME}`. */
export function typed({ text, variable }: Partial<Arguments<'type_text'>>, variables: string[]): string {
  if (text !== undefined && variable === undefined) return text;
  if (text !== undefined || variable === undefined) throw wrongCall('Give either "text" or "variable".');
  if (variables.includes(variable)) return `\${${variable}}`;
  throw wrongCall(`There is no variable ${variable}. Pass it in "env" when the app is opened.`);
}

export function gestureOf({ scroll, swipe, key, element }: Partial<Arguments<'gesture'>>): PickedDeed {
  const [deed, other] = [
    scroll && { kind: 'scroll' as const, direction: scroll },
    swipe && { kind: 'swipe' as const, direction: swipe, element },
    key && (key === 'Back' ? { kind: 'back' as const } : { kind: 'pressKey' as const, key }),
  ].filter((each) => each !== undefined);
  if (deed && !other && (element === undefined || swipe)) return deed;
  throw wrongCall('Give one of "scroll", "swipe" and "key". Only "swipe" takes an "element".');
}

export function checkOf({ shows, absent, holds, state, element, row, stays }: Arguments<'check'>): PickedDeed {
  if ([shows, absent, holds, state].filter((given) => given !== undefined).length !== 1)
    throw wrongCall('Give one of "shows", "absent", "holds" and "state".');
  if (shows !== undefined) return { kind: 'shows', text: shows, element, row, stays };
  if (row !== undefined || (absent !== undefined && element !== undefined))
    throw wrongCall('Only "shows" takes a "row", and "absent" is of the whole screen. Leave that argument out.');
  if (absent !== undefined) return { kind: 'absent', text: absent, stays };
  if (element !== undefined && holds !== undefined) return { kind: 'holds', element, text: holds, stays };
  if (element !== undefined && state !== undefined) return { kind: 'state', element, state, stays };
  throw wrongCall('"holds" and "state" need the number of their "element".');
}
