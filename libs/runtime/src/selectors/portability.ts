import type { ScreenNode } from '@maestrosmith/contracts';
import type { Matcher } from './matcher.ts';
import { describeSelector, partsOf, type Selector, STATES } from './selector.ts';

/** Says so when a match on the web relies on something that Maestro's own driver does not see. */
export function beyondMaestro(node: ScreenNode, selector: Selector, matcher: Matcher): string | undefined {
  const unseen = node.beyondMaestro ?? [];
  const state = STATES.find((key) => partsOf(selector).some((part) => key in part));
  let cause = state && `"${state}"`;
  if (selector.id !== undefined && unseen.includes('id')) cause = 'this id';
  if (selector.text !== undefined && unseen.length > 0) {
    const attributes = matcher.textMatches(node, selector.text);
    if (attributes.every((attribute) => unseen.includes(attribute)))
      cause = attributes[0] === 'label' ? 'aria-label as text' : 'this text';
  }
  return (
    cause &&
    `${describeSelector(selector)} matches here, and would not in Maestro, whose web driver does not see ${cause}.`
  );
}
