import { once } from 'node:events';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { scratchFolder } from '@maestrosmith/testing/scratch';
import { expect, it } from 'vitest';
import { cli } from './cli.ts';
import { serve } from './serve.ts';

it('serves the example with a token of its own, locks its folder, and starts again after a kill', async () => {
  const folder = scratchFolder();
  const noBrowser = { MAESTROSMITH_CHROMIUM: `${folder}/no-browser` };
  const first = serve(['--example', '--port', '0', '--data-dir', folder], noBrowser);
  const [, url] = await first.prints(/listening on (\S+)/);
  const token = readFileSync(`${folder}/token`, 'utf8').trim();
  expect(readFileSync(`${folder}/example/user_login.yaml`, 'utf8')).toContain('id: "LoginAttempt"');
  expect(statSync(`${folder}/token`).mode & 0o077).toBe(0);
  expect(first.output).not.toContain(token);
  expect(first.output).toContain('No browser was found');

  const remote = ['generate', '--description', 'Tap Get OTP', '--server', url!, '--project', 'example', '--json'];
  expect((await cli(folder, remote, { MAESTROSMITH_TOKEN: token })).json.flows[0].yaml).toMatch(
    /com\.example\.bank[^]*LoginAttempt/,
  );
  expect((await cli(folder, remote, { MAESTROSMITH_TOKEN: 'wrong' })).json.error.code).toBe('UNAUTHORIZED');

  const second = serve(['--port', '0', '--data-dir', folder]);
  expect([await second.exited, second.output]).toEqual([2, expect.stringContaining('is in use by process')]);

  const api = (route: string, body?: object) =>
    fetch(`${url}/api/maestro/${route}`, {
      method: body ? 'POST' : 'GET',
      headers: { authorization: `Bearer ${token}` },
      body: JSON.stringify(body),
    });
  const { data } = (await (await api('flows?projectId=example&query=user_login')).json()) as { data: { id: string }[] };
  const [inGateway, onDisk] = ['appId: a\n---\n- back\n', 'appId: a\n---\n- scroll\n'];
  expect((await api(`flows/${data[0]!.id}/versions`, { code: inGateway })).status).toBe(201);
  writeFileSync(`${folder}/example/send_money.yaml`, onDisk);

  await first.stop('SIGKILL');
  expect(await serve(['--example', '--once', '--data-dir', folder], noBrowser).exited).toBe(0);
  expect(readFileSync(`${folder}/token`, 'utf8').trim()).toBe(token);
  const textOf = (name: string) => readFileSync(`${folder}/example/${name}.yaml`, 'utf8');
  expect([textOf('user_login'), textOf('send_money')]).toEqual([inGateway, onDisk]);
});

it('shuts down cleanly though a client holds a connection that it never used', async () => {
  const server = serve(['--port', '0', '--data-dir', scratchFolder()]);
  const [, port] = await server.prints(/listening on \S+:(\d+)/);
  const unused = connect(Number(port), '127.0.0.1').on('error', () => {});
  await once(unused, 'connect');
  await fetch(`http://127.0.0.1:${port}/healthz`);
  expect(await server.stop()).toBe(0);
});
