import { findChromium } from '@maestrosmith/drivers';
import { Deployment, lacks, TOKEN } from '@maestrosmith/testing/deployment';
import { freePort } from '@maestrosmith/testing/processes';
import { scratchFolder } from '@maestrosmith/testing/scratch';
import { standInProgram } from '@maestrosmith/testing/stand-in-program';
import { describe, expect, inject, it, onTestFinished } from 'vitest';
import { doctor } from '../src/commands/doctor.ts';
import type { Finding } from '../src/doctor/finding.ts';

async function examine(env: Record<string, string | undefined>, server?: string) {
  const outcome = await doctor({ server, dataDir: scratchFolder() }, { env, out() {}, err() {} });
  const { checks } = outcome.json as { checks: Finding[] };
  return { ...outcome, of: Object.fromEntries(checks.map((check) => [check.name, check])) };
}

describe('doctor', () => {
  it('passes a bare machine, and says how to get each part that it lacks', async () => {
    const { ok, of, text } = await examine({ PATH: '' });
    expect(ok).toBe(true);
    expect(of.adb).toMatchObject({ status: 'absent', fix: expect.stringMatching(/adb|platform/i) });
    expect(text).toContain('dart pub global activate patrol_cli');
  });

  it.skipIf(!findChromium(process.env))('starts the browser, and says that it has no sandbox', async () => {
    const { of } = await examine({ PATH: process.env.PATH, MAESTROSMITH_CHROMIUM_SANDBOX: 'false' });
    expect(of.Browser).toMatchObject({ status: 'ok', detail: expect.stringContaining('without its sandbox') });
  });

  it('fails on what a setting names and does not work, and shows no password', async () => {
    const port = await freePort();
    const { ok, of, text } = await examine({
      MAESTROSMITH_CHROMIUM: process.execPath,
      PATROL_CLI: '/nowhere/patrol',
      FLUTTER_PROJECT: scratchFolder(),
      MAESTROSMITH_TOKN: 'x',
      DATABASE_URL: `postgresql://me:hunter2@127.0.0.1:${port}/db`,
      REDIS_URL: `redis://:hunter2@127.0.0.1:${port}`,
    });
    expect(ok).toBe(false);
    for (const name of ['Browser', 'Patrol', 'Flutter project', 'PostgreSQL', 'Redis'])
      expect(of[name]?.status, name).toBe('broken');
    expect(of.Settings?.fix).toBe('Did you mean MAESTROSMITH_TOKEN?');
    expect(text).not.toContain('hunter2');
  });

  it.each([
    ['A notice\n2.10.0\n', 'ok', '2.10.0'],
    ['2.9.0\n', 'ok', '2.9.0'],
    ['2.8.0\n', 'broken', 'too old'],
    ['Java is missing\n', 'broken', 'does not give its version'],
  ])('judges a Maestro that prints %j as %s', async (printed, status, detail) => {
    const maestro = await standInProgram('maestro', async ({ print }) => {
      print(printed);
      return 0;
    });
    const { of } = await examine({ PATH: '', MAESTROSMITH_MAESTRO_CLI: maestro });
    expect(of['Maestro CLI']).toMatchObject({ status, detail: expect.stringContaining(detail) });
  });

  it('names a wrong setting', async () => {
    expect((await examine({ MAESTROSMITH_PORT: 'many' })).of.Settings?.detail).toContain('MAESTROSMITH_PORT');
  });

  it.skipIf(lacks('servers'))('checks real stores, and a gateway with its token and workers', async () => {
    const { redisUrl, databaseUrl } = inject('servers')!;
    const { of } = await examine({ REDIS_URL: redisUrl, DATABASE_URL: databaseUrl });
    expect([of.Redis?.status, of.PostgreSQL?.status]).toEqual(['ok', 'ok']);

    const deployment = await Deployment.start('servers');
    onTestFinished(() => deployment.close());
    expect((await examine({ MAESTROSMITH_TOKEN: TOKEN }, deployment.url)).ok).toBe(true);
    await deployment.stopProgram('agent-worker');
    const after = await examine({ MAESTROSMITH_TOKEN: 'wrong' }, deployment.url);
    expect([after.of.Token?.detail, after.of['agent-worker']?.status]).toEqual(['refused', 'broken']);
  });
});
