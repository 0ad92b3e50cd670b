import { findChromium } from '@maestrosmith/drivers';
import { type ChangingSite, type Page, settingsPage } from '@maestrosmith/testing/changing-site';
import type { Deployment } from '@maestrosmith/testing/deployment';
import { PATIENTLY, runsOn } from '@maestrosmith/testing/runs';
import { expect } from 'vitest';

const ASYNC = { prefer: 'respond-async' };

export const generation = (projectId: string, description: string) => ({
  inputMethod: 'description',
  description,
  options: { appId: 'com.example.shop', projectId },
});

/** One browser and one job at a time, so that a job that waited for a second place would never end. */
export const onePlaceEach = (site: ChangingSite) => ({
  PATH: '/usr/bin:/bin',
  MAESTROSMITH_CHROMIUM: findChromium(process.env)!,
  MAESTROSMITH_ADB: `${import.meta.dirname}/no-adb`,
  MAESTROSMITH_ALLOWED_TARGETS: site.origin,
  MAESTROSMITH_BROWSERS: '1',
  MAESTROSMITH_CONCURRENCY: '1',
});

export function liveWorkOn(system: () => Deployment, site: () => ChangingSite) {
  const { run } = runsOn(system);
  const post = (route: string, body?: object, headers?: Record<string, string>) =>
    system().call(`POST /api/maestro/${route}`, body, headers);
  const get = async (route: string) => (await system().call(`GET /api/${route}`)).body.data;
  const partsOf = (id: string) => get(`jobs?parentId=${id}`);

  async function submit(route: string, body: object): Promise<string> {
    const answer = await post(route, body, ASYNC);
    expect(answer.status, answer.text).toBe(202);
    return answer.body.data.jobId;
  }

  /** A verification whose session holds the only browser. */
  async function holdingSession(): Promise<{ id: string; page: Page }> {
    const page = site().add(settingsPage(), true);
    const request = { ...generation('held', 'Open the app and tap "Open settings"'), target: { url: page.url } };
    const id = await submit('generate', request);
    await expect.poll(() => page.visits, PATIENTLY).toBe(1);
    expect(await partsOf(id)).toMatchObject([{ kind: 'session', status: 'running', device: 'web' }]);
    return { id, page };
  }

  async function expectBrowserFree() {
    const yaml = 'appId: a.b\n---\n- launchApp\n';
    expect((await run({ yaml, target: { url: site().add().url } })).status).toBe('succeeded');
  }

  return { post, get, partsOf, submit, holdingSession, expectBrowserFree };
}
