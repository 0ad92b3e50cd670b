import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { memoryTree } from '@maestrosmith/flow';
import { writeAccessFor } from '@maestrosmith/project';
import { expect, it, onTestFinished } from 'vitest';
import { healPaths } from '../src/suite/heal-paths.ts';
import { button, shopApp } from './shop.ts';

const HEADER = 'appId: shop\n---\n';

it('a heal is forbidden what the settings of any of its flows forbid', () => {
  const root = mkdtempSync(path.join(tmpdir(), 'maestrosmith-access-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  mkdirSync(path.join(root, 'bank'));
  const files = {
    'maestrosmith.json': '{"neverTouch": ["Log out"]}',
    'config.yaml': 'flows: ["**"]',
    'bank/maestrosmith.json': '{"neverTouch": ["Pay"]}',
    'bank/pay.yaml': `${HEADER}- launchApp`,
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(path.join(root, name), text);
  expect(writeAccessFor([path.join(root, 'bank/pay.yaml')]).neverTouch).toEqual(['Pay']);
  expect(writeAccessFor([root]).neverTouch).toEqual(['Log out', 'Pay']);
});

it.each(['/look.yaml', '/'])('no other flow presses it either, in a heal of %s', async (healed) => {
  const tree = memoryTree({
    'look.yaml': `${HEADER}- runFlow: shared/open.yaml`,
    'pay.yaml': `${HEADER}- runFlow: shared/open.yaml\n- tapOn: Pay`,
    'shared/open.yaml': `${HEADER}- tapOn: { id: open_cart }`,
  });
  const { app, touches } = shopApp(() => [button('Cart', { id: 'openCart' }), button('Pay')]);
  const files = { tree, root: '/', realPath: (file: string) => file };
  const request = { files, paths: [healed], scope: { folders: ['/'], approvedFiles: [] }, neverTouch: ['Pay'] };
  const { changes } = await healPaths(request, { name: 'rules' }, app);
  expect(changes).toMatchObject([{ file: 'shared/open.yaml' }]);
  expect(touches.length).toBeGreaterThan(1);
  expect(touches).not.toContain('Pay');
});
