import { startClaudeStandIn } from '@maestrosmith/testing/claude';
import { Deployment, lacks, STORES, type Stores } from '@maestrosmith/testing/deployment';
import { Redis } from 'ioredis';
import { describe, expect, it, type TestContext } from 'vitest';
import { batchesOn, casesOf, claudeSettings, holdAnswers, PLAN, until } from './batch-kit.ts';

const CASES = 30;
const WHOLE = {
  status: 'succeeded',
  progress: { total: CASES, succeeded: CASES, failed: 0 },
  stored: casesOf(CASES)
    .map(({ id }) => id)
    .toSorted(),
};

async function start(how: 'start' | 'spawn', stores: Stores, { onTestFinished }: TestContext, env = {}) {
  const claude = await startClaudeStandIn();
  const system = await Deployment[how](stores, { ...claudeSettings(claude), MAESTROSMITH_CONCURRENCY: '2', ...env });
  onTestFinished(async () => void (await Promise.all([system.close(), claude.close()])));
  const batches = batchesOn(() => system);
  await batches.upload('p');

  /** Starts a batch, and gives the function that lets it go on from its tenth case and tells its end. */
  async function stopMidway(places: number) {
    const answers = holdAnswers(claude, 10);
    const id = await batches.send('p', casesOf(CASES));
    await until(() => answers.held() === places);
    await until(async () => (await batches.jobOf(id)).progress.succeeded === 10);
    return async () => {
      answers.open();
      const { status, progress } = await batches.ended(id);
      const stored = (await batches.scripts('p')).data.map(({ testCaseId }: { testCaseId: string }) => testCaseId);
      return { status, progress, stored: stored.toSorted(), askedTwice: claude.requests.length - CASES };
    };
  }
  return { claude, system, batches, stopMidway };
}

describe('a batch', () => {
  for (const stores of STORES) {
    // Side by side, as each mostly waits for locks to run out.
    it.concurrent.skipIf(lacks(stores))(
      `outlives kill -9 of every process, on the ${stores} stores`,
      async (context) => {
        const { system, stopMidway } = await start('spawn', stores, context);
        const finish = await stopMidway(2);
        await system.stopAll('SIGKILL');
        await system.startAll();
        expect(await finish()).toEqual({ ...WHOLE, askedTwice: 2 });
      },
    );
  }

  it.concurrent.skipIf(lacks('servers'))(
    'is shared by two workers, and finished by the one that lives',
    async (context) => {
      const { system, stopMidway } = await start('spawn', 'servers', context);
      await system.startProgram('agent-worker 2');
      const finish = await stopMidway(4);
      await system.stopProgram('agent-worker', 'SIGKILL');
      expect(await finish()).toEqual({ ...WHOLE, askedTwice: 2 });
    },
  );

  it.skipIf(lacks('servers'))('outlives an emptied Redis', async (context) => {
    const { system, stopMidway } = await start('start', 'servers', context);
    const finish = await stopMidway(2);
    const redis = new Redis(system.env.REDIS_URL!);
    await redis.flushdb().finally(() => redis.disconnect());
    expect(await finish()).toEqual({ ...WHOLE, askedTwice: 0 });
  });

  for (const stores of STORES) {
    it.skipIf(lacks(stores))(`keeps to the rate limit across workers, on the ${stores} stores`, async (context) => {
      const { claude, system, batches } = await start('start', stores, context, {
        MAESTROSMITH_MODEL_REQUESTS_PER_MINUTE: '120',
      });
      if (stores === 'servers') await system.startProgram('agent-worker 2');
      const times: number[] = [];
      claude.replyAlways(() => (times.push(performance.now()), PLAN));
      const sentAt = performance.now();
      await batches.run('p', casesOf(12));
      expect(times.map((time, at) => time - sentAt >= at * 500)).toEqual(Array(12).fill(true));
    });

    it.skipIf(lacks(stores))(`picks up its Message Batch after a restart, on the ${stores} stores`, async (context) => {
      const { claude, system, batches } = await start('spawn', stores, context);
      claude.replyAlways(() => PLAN);
      claude.batches.held = true;
      const id = await batches.send('p', casesOf(3), { halfPrice: true });
      await until(() => claude.batches.all[0]?.polls);
      await system.stopAll('SIGKILL');
      claude.batches.held = false;
      await system.startAll();
      expect((await batches.ended(id)).result.generated).toBe(3);
      expect([claude.batches.all.length, claude.requests.length]).toEqual([1, 0]);
    });
  }
});
