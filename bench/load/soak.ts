import { execFileSync } from 'node:child_process';
import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { BANK_REGISTRY } from '@maestrosmith/testing/bank';
import type { Deployment } from '@maestrosmith/testing/deployment';
import { startGitLabStandIn } from '@maestrosmith/testing/gitlab';
import { request } from 'undici';
import { printTable } from '../apps.ts';
import { median } from '../timing.ts';
import { call, generateBody, headers, PROJECT } from './requests.ts';

const SERVICES = ['gateway', 'registry-worker', 'agent-worker', 'device-runner'] as const;
const STREAMS = 500;
const PARTS = 5;

/** Streams of jobs that wait for a phone which nobody has. Gives how many are still open. */
async function openStreams(url: string, signal: AbortSignal): Promise<() => number> {
  let open = 0;
  for (let count = 0; count < STREAMS; count++) {
    const order = { projectId: PROJECT, yaml: 'appId: a.b\n---\n- launchApp', target: { device: 'absent' } };
    const id = await call(`${url}/api/maestro/runs`, order, { prefer: 'respond-async' });
    const { body } = await request(`${url}/api/jobs/${id}/events`, { headers, signal });
    open++;
    body
      .on('error', () => {})
      .on('close', () => open--)
      .resume();
  }
  return () => open;
}

/** Keeps every service at work with the streams open, and gives the memory of each over time. */
export async function soak(system: Deployment, minutes: number): Promise<void> {
  const { url } = system;
  const gitlab = await startGitLabStandIn(BANK_REGISTRY);
  const config = { enabled: true, defaultAppId: BANK_REGISTRY.appId, gitlab: gitlab.config };
  await call(`${url}/api/maestro/config`, { projectId: PROJECT, config });
  await system.startProgram('device-runner', { MAESTROSMITH_ALLOWED_TARGETS: gitlab.url });
  const over = new AbortController();
  setMaxListeners(0, over.signal);
  const stillOpen = await openStreams(url, over.signal);

  let jobs = 0;
  const follow = (id: string): Promise<string> => call(`${url}/api/jobs/${id}/events`);
  const run = {
    projectId: PROJECT,
    yaml: 'appId: a.b\n---\n- launchApp\n- takeScreenshot: page',
    target: { url: gitlab.url },
  };
  const chores: [number, () => Promise<unknown>][] = [
    [50, () => call(`${url}/api/maestro/generate`, generateBody(jobs % 1000)).then(follow)],
    [500, () => call(`${url}/api/maestro/sync`, { projectId: PROJECT })],
    [3000, () => call(`${url}/api/maestro/runs`, run).then(follow)],
  ];
  const endAt = Date.now() + minutes * 60_000;
  const samples: number[][] = [];
  const megabytes = (pid: number | undefined): number =>
    Number(execFileSync('ps', ['-o', 'rss=', '-p', `${pid}`])) / 1024;
  const watch = setInterval(() => samples.push(SERVICES.map((name) => megabytes(system.pidOf(name)))), 2000);
  try {
    await Promise.all(
      chores.map(async ([everyMs, chore]) => {
        for (; Date.now() < endAt; jobs++) await Promise.all([chore(), sleep(everyMs)]);
      }),
    );
    console.log(`\n${jobs} jobs in ${minutes} minutes. ${stillOpen()} of ${STREAMS} streams stayed open.\n`);
  } finally {
    clearInterval(watch);
    over.abort();
    await gitlab.close();
  }
  const parts = Array.from({ length: PARTS }, (_, at) =>
    samples.slice((at * samples.length) / PARTS, ((at + 1) * samples.length) / PARTS),
  );
  printTable(
    ['Median MB', ...parts.map((_, at) => `To minute ${((at + 1) * minutes) / PARTS}`), 'Peak'],
    SERVICES.map((name, at) => {
      const of = (some: number[][]): number[] => some.map((sample) => Math.round(sample[at]!));
      return [name, ...parts.map((part) => median(of(part))), Math.max(...of(samples))];
    }),
  );
}
