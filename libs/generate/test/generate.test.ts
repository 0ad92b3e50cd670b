import { Catalog, toRegistry } from '@maestrosmith/registry';
import { expect, it } from 'vitest';
import { flowOf } from './sketch.ts';

it('warns when it uses an event name that does not reach Semantics', async () => {
  const widgets = ['Pay', 'Help'].map((eventName) => ({ eventName, reachesSemantics: eventName === 'Pay' }));
  const { warnings } = await flowOf(['Tap Pay', 'Tap Help'], new Catalog(toRegistry({ appId: 'a', widgets }, 'test')));
  expect(warnings.filter((warning) => warning.includes('Semantics'))).toEqual([expect.stringContaining('"Help"')]);
});
