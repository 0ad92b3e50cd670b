import { accessTo, caseWith } from '@maestrosmith/testing/fake-app';
import { FakeDevice, label } from '@maestrosmith/testing/fake-device';
import { catalogOf } from '@maestrosmith/testing/registries';
import { describe, expect, it } from 'vitest';
import { generateFlow, rulesPlanner } from '../src/index.ts';
import { flowOf, sketch } from './sketch.ts';

const WIDTH = 300;
const CHARACTER_WIDTH = 10;

/** One field, whose caret goes where it is tapped. */
function noteApp(first: string, alignment: 'left' | 'right') {
  const device = new FakeDevice();
  const start = () => ({ text: first, caret: 0, focused: false });
  let state = start();
  Object.assign(device.driver, {
    launch: async () => void (state = start()),
    async tap({ x }: { x: number }) {
      const { length } = state.text;
      const textStart = alignment === 'left' ? 0 : WIDTH - 20 - length * CHARACTER_WIDTH;
      const caret = Math.min(length, Math.max(0, Math.round((x - textStart) / CHARACTER_WIDTH)));
      state = { ...state, caret, focused: true };
    },
    async type(typed: string) {
      const { text, caret } = state;
      state = { ...state, text: text.slice(0, caret) + typed + text.slice(caret), caret: caret + typed.length };
    },
    async erase(count: number) {
      const caret = Math.max(0, state.caret - count);
      state = { ...state, text: state.text.slice(0, caret) + state.text.slice(state.caret), caret };
    },
  });
  device.draw = () => [
    label('Notes', { role: 'heading', y: 0 }),
    { role: 'field', id: 'note', label: 'Note', text: state.text, focused: state.focused, x: 0, y: 60, width: WIDTH },
  ];
  return { access: accessTo(device), text: () => state.text };
}

describe('a verified flow replaces', () => {
  it.each([
    ['a short text', '0', 'left'],
    ['a text many times as long as its field', 'Water the ferns. '.repeat(8), 'left'],
    ['a text that is set to the right', '1250', 'right'],
  ] as const)('%s', async (_what, first, alignment) => {
    const app = noteApp(first, alignment);
    const source = caseWith('Enter 160 in the Note field');
    const { flow } = await generateFlow({ source, appId: 'notes' }, rulesPlanner(), { app: app.access });
    expect({ unresolved: flow.unresolved, text: app.text() }).toEqual({ unresolved: [], text: '160' });
  });
});

describe('a draft erases', () => {
  const field = (eventName: string, prefilled?: boolean) => ({ eventName, file: 'a.dart', kind: 'field', prefilled });
  const catalog = catalogOf([field('weight', true), field('note')]);

  it.each([
    ['Enter 160 in Weight', 'tap #weight; eraseText; repeat times=4 commands=[tap #weight; eraseText]; type 160'],
    ['Enter 160 in Note', 'tap #note; type 160'],
    ['Enter 160 in "Height"', "tap 'Height'; eraseText; type 160"],
    [
      'Enter "Water all the ferns" in Note | Enter "Done" in Note',
      'tap #note; type Water all the ferns; eraseText; repeat times=1 commands=[tap #note; eraseText]; type Done',
    ],
  ])('as much as the field may hold: %s', async (steps, commands) => {
    expect(sketch(await flowOf(steps, catalog))).toBe(commands);
  });
});
