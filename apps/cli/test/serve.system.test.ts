import { readFileSync, statSync } from 'node:fs';
import { ROOT } from '@maestrosmith/testing/deployment';
import { WatchedProcess } from '@maestrosmith/testing/processes';
import { scratchFolder } from '@maestrosmith/testing/scratch';
import { expect, it, onTestFinished } from 'vitest';
import { cli } from './cli.ts';

function serve(args: string[], env = {}) {
  const server = new WatchedProcess(process.execPath, ['bin/maestrosmith.js', 'serve', ...args], { cwd: ROOT, env });
  onTestFinished(async () => void (await server.stop('SIGKILL')));
  return server;
}

it('serves the example with a token of its own, locks its folder, and starts again after a kill', async () => {
  const folder = scratchFolder();
  const first = serve(['--example', '--port', '0', '--data-dir', folder]);
  const [, url] = await first.prints(/listening on (\S+)/);
  const token = readFileSync(`${folder}/token`, 'utf8').trim();
  expect(readFileSync(`${folder}/example/user_login.yaml`, 'utf8')).toContain('id: "LoginAttempt"');
  expect(statSync(`${folder}/token`).mode & 0o077).toBe(0);
  expect(first.output).not.toContain(token);

  const remote = ['generate', '--description', 'Tap Get OTP', '--server', url!, '--project', 'example', '--json'];
  expect((await cli(folder, remote, { MAESTROSMITH_TOKEN: token })).json.flows[0].yaml).toMatch(
    /com\.example\.bank[^]*LoginAttempt/,
  );
  expect((await cli(folder, remote, { MAESTROSMITH_TOKEN: 'wrong' })).json.error.code).toBe('UNAUTHORIZED');

  const second = serve(['--port', '0', '--data-dir', folder]);
  expect([await second.exited, second.output]).toEqual([2, expect.stringContaining('is in use by process')]);

  await first.stop('SIGKILL');
  expect(await serve(['--example', '--once', '--data-dir', folder]).exited).toBe(0);
  expect(readFileSync(`${folder}/token`, 'utf8').trim()).toBe(token);
});

it('stops at a wrong setting, which it names and does not quote', async () => {
  const server = serve(['--data-dir', scratchFolder()], { REDIS_URL: 'http://user:hunter2@cache' });
  expect([await server.exited, server.output]).toEqual([2, expect.stringContaining('REDIS_URL')]);
  expect(server.output).not.toContain('hunter2');
});
