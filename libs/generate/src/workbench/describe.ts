import type { Deed, Pointed } from '@maestrosmith/contracts';
import { quoteText } from '@maestrosmith/screen';

const TAPS = { single: 'Tap', double: 'Double-tap', long: 'Long-press' };

export function describePointed({ role, name, row }: Pointed): string {
  const called = name === undefined || name === row ? `the ${role}` : quoteText(name);
  return row === undefined ? called : `${called} of ${quoteText(row)}`;
}

export function describeDeed(deed: Deed): string {
  const still = 'stays' in deed && deed.stays ? 'still ' : '';
  switch (deed.kind) {
    case 'tap':
      return `${TAPS[deed.gesture ?? 'single']} ${describePointed(deed.element)}`;
    case 'type':
      return `${deed.text === '' ? 'Clear' : `Type ${quoteText(deed.text)} into`} ${describePointed(deed.element)}`;
    case 'swipe':
      return `Swipe ${deed.element ? `${describePointed(deed.element)} ` : ''}${deed.direction}`;
    case 'scroll':
      return `Scroll ${deed.direction}`;
    case 'pressKey':
      return `Press ${deed.key}`;
    case 'back':
      return 'Go back';
    case 'shows':
      return `${quoteText(deed.text)} ${still}shows${deed.row ? ` with ${describePointed(deed.row)}` : ''}`;
    case 'absent':
      return `${quoteText(deed.text)} ${still}does not show`;
    case 'holds':
      return `${describePointed(deed.element)} ${still}holds ${quoteText(deed.text)}`.replace(/^t/, 'T');
    case 'state':
      return `${describePointed(deed.element)} is ${still}${deed.state}`.replace(/^t/, 'T');
  }
}
