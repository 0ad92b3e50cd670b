// An expectation whose element has moved among the parts of a form, and is still that form's same part.
import type { RecordedElement, RecordedScreen } from '@maestrosmith/contracts';
import type { PlainMap } from '@maestrosmith/flow';
import { gapBetween, isBelow, literalPattern, sharesRow } from '@maestrosmith/screen';
import { headOf, isSameBox, isSameElement, nameOf, sortOf, surroundingsOf } from '../compare/elements.ts';
import { type Pair, type Pairing, pairOf } from '../compare/pairing.ts';
import { isInput, type Moment, type Runs } from '../compare/runs.ts';
import { isCaption } from '../compare/wordings.ts';

/** The caption in its row, or the one just above it. */
function captionOf(screen: RecordedScreen, element: RecordedElement): RecordedElement | undefined {
  const [, first, above] = surroundingsOf(screen, element);
  const name = sortOf(element) === 'text' ? first : above;
  return screen.elements.find((other) => other !== element && headOf(other) === name && isCaption(screen, other));
}

/**
 * Whether something else than its place tells what an element is: its role, its caption, or that the flow has set it.
 * The order of anything else may be what is checked.
 */
export function isPartOfAForm(runs: Runs, moment: Moment, pairing: Pairing, { green, red }: Pair): boolean {
  const inItsPlace = ({ was }: Moment): boolean =>
    was?.target !== undefined && was.screen.title === pairing.green.title && isSameBox(was.target, green);
  const setting = runs.moments
    .slice(0, runs.moments.indexOf(moment))
    .findLast((each) => isInput(each.green) && inItsPlace(each));
  if (setting?.was?.target && !isSameElement(setting.was.target, green))
    return setting.now?.target !== undefined && isSameBox(setting.now.target, red);
  const caption = captionOf(pairing.green, green);
  if (caption) return pairOf(pairing, caption)?.red === captionOf(pairing.red, red);
  return green.role === 'field' || green.role === 'dropdown' || runs.memory.opensChoices(green);
}

/** A selector whose `above` and `below` name the nearest of the elements that were there before. */
export function withNewNeighbours(selector: PlainMap, { pairs, red: screen }: Pairing, { red }: Pair): PlainMap {
  const isOnly = (element: RecordedElement): boolean =>
    screen.elements.every((other) => other === element || nameOf(other) !== nameOf(element));
  const nearestFirst = pairs
    .filter(({ by }) => by === 'name')
    .map((pair) => pair.red)
    .filter((other) => /^\D*\p{L}{2}\D*$/u.test(nameOf(other)) && headOf(other) === nameOf(other))
    .filter((other) => isOnly(other) && !sharesRow(other.box, red.box))
    .toSorted((a, b) => gapBetween(a.box, red.box) - gapBetween(b.box, red.box));
  const sides = {
    above: nearestFirst.find((other) => isBelow(other.box, red.box)),
    below: nearestFirst.find((other) => isBelow(red.box, other.box)),
  };
  const { above: _above, below: _below, ...rest } = selector;
  const named = Object.entries(sides).flatMap(([side, other]) =>
    other ? [[side, { text: literalPattern(nameOf(other)) }]] : [],
  );
  return { ...rest, ...Object.fromEntries(named) };
}
