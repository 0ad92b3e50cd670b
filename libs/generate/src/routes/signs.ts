import type { Screen } from '@maestrosmith/contracts';
import type { PlainMap } from '@maestrosmith/flow';
import { type Element, elementsOf, matchesOf, plainHandle, titlesOf } from '@maestrosmith/screen';
import { labelOf } from './doors.ts';

/** Finds something that a screen has, and the one before it had not. A text with a number in it is likely to change. */
export function signOf(
  screen: Screen,
  before?: Screen,
  candidates: Element[] = [...titlesOf(screen), ...elementsOf(screen)],
): PlainMap | undefined {
  return candidates
    .filter((element) => !/\d/.test(labelOf(element)))
    .map((element) => plainHandle(screen, element)?.selector)
    .find((selector) => selector && !(before && matchesOf(before, selector).length > 0));
}
