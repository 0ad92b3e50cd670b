import type { Screen, ScreenNode } from '@maestrosmith/contracts';
import { expect, it } from 'vitest';
import { nodesWithSecrets, withMaskedBoxes } from '../src/screen-secrets.ts';
import { MASK, Secrets } from '../src/secrets.ts';

const secrets = new Secrets();
secrets.learn({ OTP: '123456' });
const screenOf = (nodes: Partial<ScreenNode>[]): Screen => ({
  width: 400,
  height: 800,
  source: 'fake',
  nodes: nodes.map((node) => ({ parent: -1, box: { x: 0, y: 0, width: 40, height: 40 }, ...node })),
});
const digits = (role: ScreenNode['role']) => screenOf([...'123456'].map((text) => ({ role, text })));

it('masks a code that is spread over boxes, and not the keys of a keypad', () => {
  const texts = (screen: Screen) => withMaskedBoxes(screen, secrets).nodes.map(({ text }) => text);
  expect([texts(digits('field')), texts(digits('button'))]).toEqual([Array(6).fill(MASK), [...'123456']]);
});

it('keeps a hint and a field that cannot be read out of a picture, once there is a secret', () => {
  const screen = screenOf([{ hint: 'Code 123456' }, { role: 'field', textUnknown: true }, { text: 'Sign in' }]);
  expect([nodesWithSecrets(screen, secrets), nodesWithSecrets(screen, new Secrets())]).toEqual([
    screen.nodes.slice(0, 2),
    [],
  ]);
});
