import type { KeySpec, Meaning, Shape, StringSpec, ValueSpec } from './types.ts';

export const BOOL = { type: 'bool' } as const;
export const INT = { type: 'int' } as const;
export const SELECTOR = { type: 'selector' } as const;
export const COMMANDS = { type: 'commands' } as const;
export const STRING: StringSpec = { type: 'string' };
export const EXPANDED: StringSpec = { type: 'string', expands: true };

export function expanded(means: Meaning): StringSpec {
  return { ...EXPANDED, means };
}

export function required(spec: ValueSpec): KeySpec {
  return { ...spec, required: true };
}

export function object(keys: Shape['keys']): ValueSpec {
  return { type: 'object', shape: { keys } };
}

export const ENV = { type: 'map', of: expanded('variable'), full: true, notNull: true } satisfies KeySpec;
export const COMMON_KEYS = { label: EXPANDED, optional: { ...BOOL, default: false } } satisfies Shape['keys'];

function retyped(means?: Meaning): StringSpec {
  return { type: 'string', reading: 'retyped', expands: true, means };
}

/** Keys that narrow down which element is meant. */
export const MATCHING_KEYS = {
  text: retyped('textPattern'),
  id: retyped('idPattern'),
  css: retyped(),
  index: retyped('decimal'),
  enabled: BOOL,
  checked: BOOL,
  focused: BOOL,
  selected: BOOL,
  width: INT,
  height: INT,
  tolerance: INT,
  traits: { type: 'string', reading: 'retyped', means: 'traits' },
  below: SELECTOR,
  above: SELECTOR,
  leftOf: SELECTOR,
  rightOf: SELECTOR,
  childOf: SELECTOR,
  containsChild: SELECTOR,
  containsDescendants: { type: 'list', of: SELECTOR },
} satisfies Shape['keys'];

/** Keys that every selector accepts and only taps use. */
export const TAP_KEYS = {
  point: retyped('point'),
  repeat: { ...INT, default: 1 },
  delay: { ...INT, default: 100 },
  retryTapIfNoChange: { ...BOOL, default: false },
  waitUntilVisible: { ...BOOL, default: false },
  waitToSettleTimeoutMs: INT,
} satisfies Shape['keys'];

export const SELECTOR_SHAPE: Shape = {
  keys: {
    ...MATCHING_KEYS,
    ...TAP_KEYS,
    start: { ...STRING, ignored: true },
    end: { ...STRING, ignored: true },
    label: retyped(),
    optional: COMMON_KEYS.optional,
  },
};

export const CONDITION = object({
  platform: { type: 'enum', values: ['Android', 'iOS', 'Web'], match: 'anyCase' },
  true: expanded('condition'),
  visible: SELECTOR,
  notVisible: SELECTOR,
  ...COMMON_KEYS,
});

export const TRAITS = ['text', 'long-text', 'square'];

export const KEY_NAMES = [
  ...'Enter,Backspace,Back,Home,Lock,Volume Up,Volume Down,Escape,Power,Tab'.split(','),
  ...['Up', 'Down', 'Left', 'Right', 'Center'].map((key) => `Remote Dpad ${key}`),
  ...['Play Pause', 'Stop', 'Next', 'Previous', 'Rewind', 'Fast Forward'].map((key) => `Remote Media ${key}`),
  ...['System Navigation Up', 'System Navigation Down', 'Button A', 'Button B', 'Menu'].map((key) => `Remote ${key}`),
  ...['', ' HDMI 1', ' HDMI 2', ' HDMI 3'].map((key) => `TV Input${key}`),
];
