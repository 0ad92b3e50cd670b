// The jobs of the fault run, and the outside world that they meet.
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { BANK_REGISTRY, LOGIN_CASE } from '@maestrosmith/testing/bank';
import { type ClaudeStandIn, move, planAnswer, startClaudeStandIn } from '@maestrosmith/testing/claude';
import { answer, type GitLabStandIn, startGitLabStandIn } from '@maestrosmith/testing/gitlab';

export const PROJECT = 'faults';
const appId = BANK_REGISTRY.appId;
const PAGE = `<button onclick="fetch('/paid' + location.search, {method: 'POST'}).then(() => out.textContent = 'Paid')">Pay now</button><p id=out></p>`;
const FLOW = `appId: ${appId}\n---\n- launchApp\n- tapOn: Pay now\n- assertVisible: Paid\n`;

export interface Order {
  key: string;
  route: string;
  body: object;
}

export interface World {
  claude: ClaudeStandIn;
  gitlab: GitLabStandIn;
  /** The app, which also takes the webhooks. */
  siteUrl: string;
  /** How often each run has paid. */
  payments: Map<string, number>;
  notified: Set<string>;
  close(): Promise<unknown>;
}

export function seeded(seed: number): () => number {
  let state = seed;
  return () => (state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32;
}

/** The model and GitLab hang, throttle or answer garbage about one time in five. */
export async function startWorld(random: () => number, syncs: number): Promise<World> {
  const pick = <Item>(bad: Item[], good: Item): Item => bad[Math.floor(random() * bad.length * 5)] ?? good;
  const claude = await startClaudeStandIn();
  const plan = planAnswer(
    LOGIN_CASE.steps.map(() => ({ actions: [move('tap', { id: 'Login' })], unchecked: 'It is out of sight.' })),
  );
  claude.replyAlways(async () => {
    await sleep(200);
    const garbage = [{ text: '{"steps": [' }, { body: '<html>Bad gateway', contentType: 'text/html' }];
    return pick([{ hang: true }, { status: 429 }, { status: 529 }, ...garbage], plan as never);
  });
  const gitlab = await startGitLabStandIn(BANK_REGISTRY);
  const badAnswers = [() => {}, answer(429, 'Slow down', { 'retry-after': '1' }), answer(200, '\0\u0001 not JSON')];
  gitlab.reply(...Array.from({ length: 3 * syncs }, () => pick(badAnswers, answer(200, BANK_REGISTRY))));

  const [payments, notified] = [new Map<string, number>(), new Set<string>()];
  async function note(request: IncomingMessage): Promise<void> {
    const [path, key = ''] = (request.url ?? '').split('?');
    if (path === '/paid') payments.set(key, (payments.get(key) ?? 0) + 1);
    if (path === '/webhook') notified.add(JSON.parse(await text(request)).data.id);
  }
  const site = createServer((request, response) => {
    note(request).then(
      () => response.setHeader('content-type', 'text/html').end(PAGE),
      () => response.destroy(),
    );
  });
  await once(site.listen(0, '127.0.0.1'), 'listening');
  const siteUrl = `http://127.0.0.1:${(site.address() as AddressInfo).port}`;
  const close = (): Promise<unknown> =>
    Promise.all([claude.close(), gitlab.close(), site.close().closeAllConnections()]);
  return { claude, gitlab, siteUrl, payments, notified, close };
}

export function orderOf(number: number, dice: number, siteUrl: string): Order {
  const key = `job${number}`;
  const order = (route: string, body: object): Order => ({ key, route, body: { projectId: PROJECT, ...body } });
  const generate = (engine: string): Order =>
    order('generate', {
      inputMethod: 'test_case',
      testCase: { ...LOGIN_CASE, id: key, title: key },
      options: { appId, projectId: PROJECT, engine },
    });
  if (dice < 0.35) return generate('rules');
  if (dice < 0.65) return generate('claude');
  if (dice < 0.75)
    return order('edit', { existingYaml: FLOW, instruction: 'Add a screenshot at the end', engine: 'rules' });
  if (dice < 0.88) return order('sync', {});
  if (dice < 0.97) return order('runs', { yaml: FLOW, target: { url: `${siteUrl}/?${key}` } });
  return order('batches', {
    appId,
    cases: [1, 2, 3, 4, 5].map((part) => ({ ...LOGIN_CASE, id: `${key}-${part}`, title: `${key}-${part}` })),
  });
}
