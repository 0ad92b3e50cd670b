// Sends batches through the built services on Redis and PostgreSQL, to a stand-in model with a fixed delay.
import { execFile } from 'node:child_process';
import { loadavg } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs, promisify } from 'node:util';
import type { Job, TestCase } from '@maestrosmith/contracts';
import { move, planAnswer, startClaudeStandIn } from '@maestrosmith/testing/claude';
import { Deployment } from '@maestrosmith/testing/deployment';
import { startServers } from '@maestrosmith/testing/servers';
import { printTable } from './apps.ts';

const { values: flags } = parseArgs({
  options: {
    delay: { type: 'string', default: '1000' },
    concurrency: { type: 'string', default: '10' },
    cases: { type: 'string', default: '1000' },
    steps: { type: 'string', default: '5' },
    /** Leaves out the batch of ten times the size. */
    short: { type: 'boolean', default: false },
  },
});
const [DELAY_MS, CONCURRENCY, CASES] = [Number(flags.delay), Number(flags.concurrency), Number(flags.cases)];
const [SCREENS, CHANGED] = [100, 10];
/** A case taps each button of one screen. */
const BUTTONS = [0, 1, 2, 3, 4].slice(0, Number(flags.steps));
const appId = 'com.example.bank';

const idOf = (screen: number, button: number): string => `screen${screen}_button${button}`;
const widgets = Array.from({ length: SCREENS }, (_, screen) =>
  BUTTONS.map((button) => ({
    eventName: idOf(screen, button),
    kind: 'button',
    label: `Option ${screen}${'ABCDE'[button]}`,
    screen: `Screen${screen}`,
    file: `screen${screen}.dart`,
  })),
).flat();

function casesOf(length: number): TestCase[] {
  return Array.from({ length }, (_, at) => ({
    id: `TC-${at}`,
    title: `Journey ${at}`,
    steps: BUTTONS.map((button) => ({
      order: button + 1,
      action: `Tap Option ${at % SCREENS}${'ABCDE'[button]}`,
      expected: '"Saved" is shown',
    })),
  }));
}

const servers = await startServers();
if (!servers) throw new Error('This needs Redis and PostgreSQL. Start Docker, or install both.');
const claude = await startClaudeStandIn();
let calls = 0;
claude.replyAlways(async ({ messages }) => {
  calls++;
  claude.requests.length = 0;
  await sleep(DELAY_MS);
  const screen = Number(/Journey (\d+)/.exec(JSON.stringify(messages))?.[1]) % SCREENS;
  const claims = [move('shows', { name: 'Saved' })];
  return planAnswer(BUTTONS.map((button) => ({ actions: [move('tap', { id: idOf(screen, button) })], claims })));
});
const env = { ANTHROPIC_API_KEY: claude.apiKey, ANTHROPIC_BASE_URL: claude.url };
const system = await Deployment.spawn('servers', { ...env, MAESTROSMITH_CONCURRENCY: `${CONCURRENCY}` }, servers).catch(
  async (error: unknown) => {
    await servers.stop();
    throw error;
  },
);

async function largestWorkerMegabytes(): Promise<number> {
  const pids = [system.pidOf('agent-worker'), system.pidOf('agent-worker 2')].filter(Boolean).join(',');
  const { stdout } = await promisify(execFile)('ps', ['-o', 'rss=', '-p', pids]);
  return Math.max(...stdout.trim().split(/\s+/).map(Number)) / 1024;
}

const rows: (string | number)[][] = [];

/** From the request to the last event, in seconds. */
async function measure(label: string, projectId: string, cases: TestCase[], workers: number): Promise<number> {
  await system.call(`PUT /api/maestro/registry?projectId=${projectId}`, { appId, widgets });
  let megabytes = 0;
  const watch = setInterval(async () => (megabytes = Math.max(await largestWorkerMegabytes(), megabytes)), 1000);
  const [start, callsBefore] = [performance.now(), calls];
  const { jobId } = (await system.call('POST /api/maestro/batches', { projectId, appId, cases })).body.data;
  await system.call(`GET /api/jobs/${jobId}/events`);
  const seconds = (performance.now() - start) / 1000;
  clearInterval(watch);
  const job: Job<'batch'> = (await system.call(`GET /api/jobs/${jobId}`)).body.data;
  if (job.progress.succeeded !== cases.length) throw new Error(`${label} fell short: ${JSON.stringify(job)}`);
  const made = calls - callsBefore;
  const ideal = (made * DELAY_MS) / 1000 / (CONCURRENCY * workers);
  const toIdeal = made < cases.length ? '' : `${(seconds / ideal).toFixed(2)}x`;
  rows.push([label, cases.length, made, seconds.toFixed(1), toIdeal, Math.round(megabytes), loadavg()[0]!.toFixed(1)]);
  console.error(rows.at(-1)?.join('  '));
  return seconds;
}

try {
  const cases = casesOf(CASES);
  const one = await measure('One worker', 'one', cases, 1);
  for (const { steps } of cases.slice(0, CHANGED)) steps[0]!.action += ' now';
  await measure(`Again, with ${CHANGED} changed`, 'one', cases, 1);
  await system.startProgram('agent-worker 2');
  const two = await measure('Two workers', 'two', cases, 2);
  await system.stopProgram('agent-worker 2');
  const many = flags.short ? undefined : await measure('Ten times the cases', 'many', casesOf(10 * CASES), 1);
  console.log(`A delay of ${DELAY_MS} ms, and ${CONCURRENCY} requests at a time for each worker.\n`);
  printTable(['Batch', 'Cases', 'Model calls', 'Seconds', 'To the ideal', 'Largest worker, MB', 'Load'], rows);
  console.log(`\nTwo workers to one: ${(two / one).toFixed(2)}x`);
  if (many) console.log(`Ten times the cases: ${(many / one).toFixed(1)}x`);
} finally {
  await system.close();
  await Promise.all([claude.close(), servers.stop()]);
}
