import type { RunEvent } from '@maestrosmith/contracts';
import { findChromium, type RunRequest } from '@maestrosmith/drivers';
import { diskTree, packRun } from '@maestrosmith/project';
import { Cable } from '@maestrosmith/testing/cable';
import { Deployment, TOKEN } from '@maestrosmith/testing/deployment';
import { scratchFolder } from '@maestrosmith/testing/scratch';
import { Shop } from '@maestrosmith/testing/shop';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { GatewayClient } from '../src/gateway/gateway-client.ts';

const chromium = findChromium(process.env);
const HEAD = 'url: ${APP}\n---\n';
const GATED = `${HEAD}- launchApp\n- extendedWaitUntil: { visible: Gate open, timeout: 100000 }\n- takeScreenshot: a b#1`;

it('sends the flows of a folder with what they refer to, and nothing else', () => {
  const picture = Uint8Array.of(0x89, 0x50, 0xff);
  const folder = scratchFolder({
    'app/suite/config.yaml': 'flows: ["*"]',
    'app/suite/a.yaml': `${HEAD}- runFlow: ../../shared/sub.yaml\n- assertScreenshot: home`,
    'app/suite/home.png': picture,
    'app/suite/.env': 'KEY=private',
    'shared/sub.yaml': `${HEAD}- runScript: sub.js`,
    'shared/sub.js': '1',
    'shared/unused.js': '2',
  });
  expect(packRun({ tree: diskTree(), paths: [`${folder}/app/suite`], root: `${folder}/app` })).toEqual({
    paths: ['app/suite'],
    root: 'app',
    forWeb: true,
    folders: [],
    files: {
      'app/suite/config.yaml': 'flows: ["*"]',
      'app/suite/a.yaml': expect.any(String),
      'app/suite/home.png': { base64: 'iVD/' },
      'shared/sub.yaml': expect.any(String),
      'shared/sub.js': '1',
    },
  });
});

describe.skipIf(!chromium)('a run through a gateway', () => {
  let system: Deployment;
  let shop: Shop;

  beforeAll(async () => {
    shop = await Shop.open();
    system = await Deployment.start('embedded', { PATH: '/usr/bin:/bin', MAESTROSMITH_CHROMIUM: chromium! });
  });
  afterAll(async () => {
    await system?.close();
    shop.close();
  });

  async function startGatedRun(gatewayUrl: string) {
    const customer = shop.customer('gate');
    const root = scratchFolder({ 'gated.yaml': GATED });
    const request: RunRequest = { tree: diskTree(), paths: [`${root}/gated.yaml`], root, env: { APP: customer.url } };
    const [events, files, controller] = [[] as RunEvent[], new Map<string, Uint8Array>(), new AbortController()];
    const report = new GatewayClient(gatewayUrl, TOKEN, 'shop').run(request, {
      signal: controller.signal,
      emit: (event) => events.push(event),
      saveArtifact: async (name, bytes) => void files.set(name, bytes),
    });
    const waiting = expect.objectContaining({ command: 'extendedWaitUntil' });
    await expect.poll(() => events, { timeout: 60_000 }).toContainEqual(waiting);
    return { customer, events, files, controller, report };
  }

  it('passes on each event once though the connection drops, and brings back the files', async () => {
    const cable = await Cable.to(system.url);
    onTestFinished(() => cable.pull());
    const { customer, events, files, report } = await startGatedRun(cable.url);
    cable.pull();
    customer.openGate();
    await cable.plug();
    expect(await report).toMatchObject({ status: 'passed', events, flows: [{ file: 'gated.yaml' }] });
    expect([...files].map(([name, bytes]) => [name, bytes[1]])).toEqual([[expect.stringMatching(/\.png$/), 0x50]]);
  });

  it('cancels the job when it is stopped, and still gives the report', async () => {
    const { events, controller, report } = await startGatedRun(system.url);
    controller.abort();
    expect((await report).flows).toMatchObject([{ status: 'cancelled' }]);
    expect(events.at(-1)).toMatchObject({ type: 'flow_finished', status: 'cancelled' });
    expect((await system.call('GET /api/jobs?limit=1')).body.data[0].status).toBe('cancelled');
  });
});
