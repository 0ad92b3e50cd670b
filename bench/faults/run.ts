// Breaks each part of a deployment in turn while mixed jobs pour in, and then checks that no promise was broken.
// Usage: npm run bench:faults -- [--jobs 1000] [--seed 1] [--log FILE]
import { writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { BANK_REGISTRY } from '@maestrosmith/testing/bank';
import { type Answer, Deployment } from '@maestrosmith/testing/deployment';
import { freePort } from '@maestrosmith/testing/processes';
import { fromThisMachine } from '@maestrosmith/testing/servers';
import { Redis } from 'ioredis';
import { printTable } from '../apps.ts';
import { audit } from './audit.ts';
import { type Order, ordersOf, PROJECT, seeded, startWorld } from './workload.ts';

const { values: flags } = parseArgs({
  options: {
    jobs: { type: 'string', default: '1000' },
    seed: { type: 'string', default: '1' },
    log: { type: 'string' },
  },
});
const [JOBS, DOWN_MS, PATIENCE_MS, STALLED_MS] = [Number(flags.jobs), 8000, 600_000, 180_000];

const servers = await fromThisMachine();
const restart = servers?.restart;
if (!servers || !restart) throw new Error('This needs redis-server and PostgreSQL on this machine.');
const dice = seeded(Number(flags.seed));
const world = await startWorld(seeded(Number(flags.seed) + 1), JOBS);
const settings = {
  PATH: process.env.PATH ?? '',
  ANTHROPIC_API_KEY: world.claude.apiKey,
  ANTHROPIC_BASE_URL: world.claude.url,
  MAESTROSMITH_PORT: `${await freePort()}`,
  MAESTROSMITH_ALLOWED_TARGETS: world.siteUrl,
  MAESTROSMITH_MODEL_TIMEOUT_SECONDS: '3',
  MAESTROSMITH_GITLAB_TIMEOUT_SECONDS: '2',
  MAESTROSMITH_WEBHOOK_URL: `${world.siteUrl}/webhook`,
  MAESTROSMITH_WEBHOOK_SECRET: 'a secret for this run alone',
};
const system = await Deployment.spawn('servers', settings, servers);
const accepted = new Map<string, string>();
const refusals: { status: number; ms: number }[] = [];

/** Repeats a request until it is accepted, as a careful caller does. */
async function send({ key, route, body }: Order): Promise<void> {
  for (const giveUpAt = Date.now() + PATIENCE_MS; Date.now() < giveUpAt; await sleep(500)) {
    const start = performance.now();
    const headers = { prefer: 'respond-async', 'idempotency-key': key };
    const answer: Answer | undefined = await system
      .call(`POST /api/maestro/${route}`, body, headers)
      .catch(() => undefined);
    if (answer?.status === 202) return void accepted.set(key, answer.body.data.jobId);
    if (answer) refusals.push({ status: answer.status, ms: performance.now() - start });
  }
  throw new Error(`${key} was never accepted.`);
}

async function prepare(route: string, body: object): Promise<object> {
  const answer = await system.call(`POST /api/maestro/${route}`, body);
  if (answer.status >= 300) throw new Error(`A script could not be stored beforehand: ${answer.text}`);
  return answer.body.data;
}

const decided = new Set<string>();

/** Approves the heals that have ended. One whose answer does not come is approved again the next time. */
async function approveHeals(): Promise<void> {
  for (const [key, id] of accepted) {
    if (!key.startsWith('heal-') || !world.notified.has(id) || decided.has(id)) continue;
    const job = (await system.call(`GET /api/jobs/${id}`).catch(() => undefined))?.body?.data;
    if (!job) continue;
    if (job.result?.review !== 'pending') decided.add(id);
    else await system.call(`POST /api/maestro/heals/${id}/approve`, { approval: job.result.approval }).catch(() => {});
  }
}

const waiting = new Set<Order>();

/** Does what a team would do once a job has ended. */
async function followUp(): Promise<void> {
  for (const order of waiting)
    if (world.notified.has(accepted.get(order.after ?? '') ?? '')) await send(order).then(() => waiting.delete(order));
  await approveHeals();
}

async function onRedis(command: 'save' | 'flushall'): Promise<void> {
  const redis = new Redis(system.env.REDIS_URL ?? '');
  await redis[command]().finally(() => redis.disconnect());
}

const cycle = (name: Parameters<Deployment['stopProgram']>[0], signal: NodeJS.Signals) => async (): Promise<void> => {
  await system.stopProgram(name, signal);
  await system.startProgram(name);
};
const FAULTS: Record<string, () => Promise<void>> = {
  'SIGKILL to the agent-worker': cycle('agent-worker', 'SIGKILL'),
  'SIGKILL to the registry-worker, and a snapshot of Redis': () =>
    onRedis('save').then(cycle('registry-worker', 'SIGKILL')),
  'Redis crashes, and comes back with that snapshot': () => restart('Redis', () => sleep(DOWN_MS)),
  'SIGKILL to the gateway': cycle('gateway', 'SIGKILL'),
  'PostgreSQL crashes': () => restart('PostgreSQL', () => sleep(DOWN_MS)),
  'SIGKILL to the device-runner': cycle('device-runner', 'SIGKILL'),
  'PostgreSQL crashes, and is back at once': () => restart('PostgreSQL', async () => {}),
  'SIGTERM to the agent-worker': cycle('agent-worker', 'SIGTERM'),
  'Redis is emptied': () => onRedis('flushall'),
};

async function sendAll(orders: Order[]): Promise<void> {
  const sender = async (): Promise<void> => {
    for (let order = orders.shift(); order; order = orders.shift()) {
      if (order.after === undefined) await send(order);
      else waiting.add(order);
    }
  };
  await Promise.all([sender(), sender(), sender(), sender()]);
}

try {
  await system.startProgram('device-runner');
  const config = { enabled: true, defaultAppId: BANK_REGISTRY.appId, gitlab: world.gitlab.config };
  await system.call('POST /api/maestro/config', { projectId: PROJECT, config });
  await system.call(`PUT /api/maestro/registry?projectId=${PROJECT}`, BANK_REGISTRY);
  const orders = await ordersOf(JOBS, dice, world.siteUrl, prepare);
  const half = Math.ceil(JOBS / Object.keys(FAULTS).length / 2);
  // Each fault meets jobs that are queued, jobs in hand, and jobs that are being sent.
  for (const [name, strike] of Object.entries(FAULTS)) {
    await sendAll(orders.splice(0, half));
    console.error(`${accepted.size} accepted: ${name}`);
    await Promise.all([strike(), sendAll(orders.splice(0, half)), followUp()]);
  }
  await sendAll(orders);
  const lastFaultAt = Date.now();
  const open = (): number => waiting.size + [...accepted.values()].filter((id) => !world.notified.has(id)).length;
  // A long queue may take its time, for as long as it gets shorter.
  for (let left = open(), movedAt = Date.now(), turn = 0; left > 0 && Date.now() < movedAt + STALLED_MS; turn++) {
    if (turn % 30 === 0) console.error(`${left} still open`);
    await sleep(1000).then(followUp);
    if (open() < left) movedAt = Date.now();
    left = open();
  }
  await approveHeals();

  const { jobs, breaches } = await audit(system.env.DATABASE_URL ?? '', accepted, world);
  breaches['Refusals other than 503'] = refusals.filter(({ status }) => status !== 503).length;
  const endings = new Map<string, number>();
  for (const { sort, status, code } of jobs)
    endings.set(`${sort}: ${code ?? status}`, (endings.get(`${sort}: ${code ?? status}`) ?? 0) + 1);
  printTable(['Ending', 'Jobs'], [...endings].toSorted());
  console.log();
  printTable(['Breach', 'Count'], Object.entries(breaches));
  const slowest = Math.round(Math.max(0, ...refusals.map(({ ms }) => ms)));
  console.log(`\n${jobs.filter(({ attempts }) => attempts > 1).length} jobs were started again.`);
  console.log(`${refusals.length} requests were refused, the slowest after ${slowest} ms.`);
  console.log(`The last job ended ${Math.round((Date.now() - lastFaultAt) / 1000)} s after the last fault.`);
  process.exitCode = Object.values(breaches).some((count) => count > 0) ? 1 : 0;
} finally {
  if (flags.log) writeFileSync(flags.log, system.log);
  await system.close();
  await Promise.all([world.close(), servers.stop()]);
}
