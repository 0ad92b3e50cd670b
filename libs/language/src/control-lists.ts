import { captionKey, toWords } from './words.ts';

/** A project's own word on its controls, by label or id. It comes before `controlSafety`. */
export interface ControlLists {
  safeControls?: string[];
  neverTouch?: string[];
}

/** A sign such as "+" has no words, and stands for itself. */
const keyOf = (name: string): string => ` ${toWords(name).join(' ') || captionKey(name)} `;

/**
 * Which list has a control, given its labels and ids. Both err on the side of not pressing: "Pay" forbids "Pay $45"
 * too, while "Next" does not vouch for "Next and pay".
 */
export function listedAs(
  names: string[],
  { safeControls = [], neverTouch = [] }: ControlLists = {},
): { list: 'neverTouch' | 'safeControls'; entry: string } | undefined {
  if (safeControls.length + neverTouch.length === 0) return undefined;
  const keys = names.map(keyOf);
  const forbidden = neverTouch.find((entry) => keys.some((key) => key.includes(keyOf(entry))));
  if (forbidden !== undefined) return { list: 'neverTouch', entry: forbidden };
  const vouched = safeControls.find((entry) => keys.includes(keyOf(entry)));
  return vouched === undefined ? undefined : { list: 'safeControls', entry: vouched };
}
