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
/** With no registry, which would not know the site's ids. */
const LIVE_PROJECT = 'faults-live';
/** Of all jobs, and in all. More would make the run a measure of the browser. */
const ON_BROWSER = { share: 0.12, most: 300 };
const appId = BANK_REGISTRY.appId;
const PAGE = `<button onclick="fetch('/paid' + location.search, {method: 'POST'}).then(() => out.textContent = 'Paid')">Pay now</button><p id=out></p>
  <button onclick="out.textContent = 'Settings are open'">Open settings</button><p id=totalLabel>20</p>`;
const FLOW = `appId: ${appId}\n---\n- launchApp\n- tapOn: Pay now\n- assertVisible: Paid\n`;

const DRIFTED = `appId: ${appId}\n---\n- launchApp\n- extendedWaitUntil: { visible: { id: total_label }, timeout: 200 }\n`;
export const MARKS = { edit: 'takeScreenshot', heal: 'totalLabel' };

/** A redraft asks for a draft of a case that another job verifies or edits, and must not undo that. */
export type Sort = 'generate' | 'verify' | 'redraft' | 'edit' | 'heal' | 'sync' | 'run' | 'batch';

/** Stores a script before the faults begin, and gives the answer's data. */
export type Prepare = (route: string, body: object) => Promise<{ id?: string; scriptId?: string; yaml?: string }>;

export interface Order {
  /** Its sort and its number. */
  key: string;
  /** The key of the job whose end it waits for. */
  after?: string;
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

export async function ordersOf(count: number, dice: () => number, siteUrl: string, prepare: Prepare): Promise<Order[]> {
  const orders: Order[] = [];
  const toRedraft: object[] = [];
  const add = (sort: Sort, route: string, body: object, after?: string): void =>
    void orders.push({ key: `${sort}-${orders.length}`, after, route, body: { projectId: PROJECT, ...body } });
  const generation = (id: string, engine: string, { projectId = PROJECT, steps = LOGIN_CASE.steps } = {}): object => ({
    inputMethod: 'test_case',
    testCase: { ...(projectId === PROJECT && LOGIN_CASE), id, title: id, steps },
    options: { appId, projectId, engine },
  });

  /** In turn and not by the dice, so that a short run has each of them too. */
  async function addOnBrowser(turn: number, number: number): Promise<void> {
    const target = { url: `${siteUrl}/?run-${number}` };
    const projectId = LIVE_PROJECT;
    if (turn % 4 === 0) {
      const steps = [{ order: 1, action: 'Tap "Open settings"', expected: '"Settings are open" is shown' }];
      const request = generation(`verified${number}`, 'rules', { projectId, steps });
      add('verify', 'generate', { ...request, target });
      add('redraft', 'generate', request, `verify-${number}`);
    } else if (turn % 4 === 2) {
      const { id: scriptId } = await prepare('flows', { projectId, name: `drifted${number}.yaml`, code: DRIFTED });
      add('heal', 'heals', { projectId, scriptId, target, engine: 'rules' });
    } else add('run', 'runs', { yaml: FLOW, target });
  }

  async function addOnText(roll: number, number: number): Promise<void> {
    const id = `job${number}`;
    const again = roll < 0.05 ? toRedraft.pop() : undefined;
    if (again) add('redraft', 'generate', again);
    else if (roll < 0.42) add('generate', 'generate', generation(id, 'rules'));
    else if (roll < 0.72) add('generate', 'generate', generation(id, 'claude'));
    else if (roll < 0.82) {
      const request = generation(`edited${number}`, 'rules');
      const { scriptId, yaml: existingYaml } = await prepare('generate', request);
      toRedraft.push(request);
      add('edit', 'edit', { scriptId, existingYaml, instruction: 'Add a screenshot at the end', engine: 'rules' });
    } else if (roll < 0.97) add('sync', 'sync', {});
    else {
      const cases = [1, 2, 3, 4, 5].map((part) => ({ ...LOGIN_CASE, id: `${id}-${part}`, title: `${id}-${part}` }));
      add('batch', 'batches', { appId, cases });
    }
  }

  const every = Math.ceil(1 / Math.min(ON_BROWSER.share, ON_BROWSER.most / count));
  for (let turn = 0, number = 0; number < count; number = orders.length)
    await (number >= turn * every ? addOnBrowser(turn++, number) : addOnText(dice(), number));
  return orders;
}
