// What can be done with an element, or asserted of it.
import type { PickedDeed, WorkbenchElement } from '@maestrosmith/contracts';

const MAX_LINES = 8;

export interface Offer {
  label: string;
  deed: PickedDeed;
}

export function nameOf({ role, name, row }: WorkbenchElement): string {
  const called = name === undefined || name === row ? role : `${role} “${name}”`;
  return row === undefined ? called : `${called} of “${row}”`;
}

export function isPlainText({ role }: WorkbenchElement): boolean {
  return role === 'text' || role === 'title';
}

export function gesturesOn({ number: element }: WorkbenchElement): Offer[] {
  return [
    { label: 'Tap', deed: { kind: 'tap', element } },
    { label: 'Double-tap', deed: { kind: 'tap', element, gesture: 'double' } },
    { label: 'Long-press', deed: { kind: 'tap', element, gesture: 'long' } },
    { label: 'Swipe left', deed: { kind: 'swipe', element, direction: 'left' } },
    { label: 'Swipe right', deed: { kind: 'swipe', element, direction: 'right' } },
  ];
}

/** A value means little without what it is the value of, so its row is offered first. */
function textChecks({ number: element, lines, head }: WorkbenchElement): Offer[] {
  return [...new Set(lines)].slice(0, MAX_LINES).flatMap((text): Offer[] => {
    const alone: Offer = { label: `“${text}” shows`, deed: { kind: 'shows', text, element } };
    if (!head || head.text === text) return [alone];
    return [
      { label: `“${text}” shows with “${head.text}”`, deed: { kind: 'shows', text, element, row: head.number } },
      alone,
    ];
  });
}

/** Only what is so now: a check that fails could not be proved. */
export function checksOf(picked: WorkbenchElement): Offer[] {
  const { number: element, role, value, states = [] } = picked;
  const state = (is: Extract<PickedDeed, { kind: 'state' }>['state']): Offer => ({
    label: `It is ${is}`,
    deed: { kind: 'state', element, state: is },
  });
  const ofField: Offer =
    value === undefined
      ? state('empty')
      : { label: `It holds “${value}”`, deed: { kind: 'holds', element, text: value } };
  return [
    ...(role === 'field' ? [ofField] : []),
    ...states.flatMap((is) => (is === 'focused' ? [] : state(is))),
    ...textChecks(picked),
    ...(role === 'button' && !states.includes('disabled') ? [state('enabled')] : []),
  ];
}
