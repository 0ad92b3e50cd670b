import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { findChromium } from '@maestrosmith/drivers';
import { servePages } from '@maestrosmith/testing/pages';
import { scratchFolder } from '@maestrosmith/testing/scratch';
import { describe, expect, it, onTestFinished } from 'vitest';
import { sharedTimes } from '../src/runs/past-times.ts';
import { cli } from './cli.ts';

const env = { PATH: process.env.PATH ?? '', MAESTRO_WHO: 'shell' };
const flow = (body: string, header = '') => `appId: com.example\n${header}---\n- launchApp\n${body}\n`;

describe.skipIf(!findChromium(env))('run', () => {
  it('runs a workspace side by side, and reports a failure without its secret', async () => {
    const { url } = await servePages('<input id=f><p>Hello shell</p>');
    const folder = scratchFolder({
      'good.yaml': flow(
        '- assertVisible: Hello ${MAESTRO_WHO}\n- runScript: parts/sum.js\n- assertTrue: ${output.sum == 3}',
      ),
      'bad.yaml': flow(
        '- tapOn: {id: f}\n- inputText: ${CODE}\n- extendedWaitUntil: {visible: Hello shel, timeout: 1}',
      ),
      'slow.yaml': flow('- assertVisible: Never', 'tags: [slow]\n'),
      'parts/sum.js': 'output.sum = 1 + 2',
    });
    const flags = ['--url', url, '-e', 'CODE=zx=81', '--secret', 'CODE', '--exclude-tags', 'slow', '--parallel', '2'];
    const { status, json, out, err } = await cli(
      folder,
      ['run', '@', ...flags, '--out', '@/out', '--junit', '@/junit.xml', '--json'],
      env,
    );
    expect([status, json.status]).toEqual([1, 'failed']);
    expect(json.flows).toMatchObject([
      { status: 'failed', error: expect.stringContaining('Hello shel') },
      { status: 'passed' },
    ]);
    expect(err).toMatch(/✓ assertTrue/);
    const written = ['junit.xml', 'out/report.html', 'out/bad/failure.json'].map((name) =>
      readFileSync(`${folder}/${name}`, 'utf8'),
    );
    expect([out, err, ...written].join()).not.toContain('zx=81');
    expect([written[0], existsSync(`${folder}/out/bad/failure.png`)]).toEqual([
      expect.stringContaining('failures="1"'),
      true,
    ]);
  });

  it('keeps the record of a pass, warns of a damaged one, and gives it to a run that fails', async () => {
    const folder = scratchFolder({
      'tea.yaml': flow('- assertVisible: Shop\n- extendedWaitUntil: {visible: Tea, timeout: 1}'),
    });
    const runOn = async (page: string) =>
      (await cli(folder, ['run', '@', '--url', (await servePages(page)).url, '--out', '@/out', '--json'], env)).json
        .flows[0];
    const file = `${folder}/.maestrosmith-green/tea.yaml.web.json`;
    expect(await runOn('<h1>Shop</h1><p>Tea')).not.toHaveProperty('trace');
    const first = readFileSync(file, 'utf8');
    writeFileSync(file, '<<<<<<< HEAD');
    expect((await runOn('<h1>Shop</h1><p>Tea')).warnings).toEqual([
      expect.stringMatching(/is ignored.*tea\.yaml\.web\.json/),
    ]);
    expect((await runOn('<h1>Shop</h1><p>Coffee')).lastGreen).toEqual(JSON.parse(first));
    expect(readFileSync(file, 'utf8')).toBe(first);
  });

  it('merges shards with the picture of a flaky flow, and runs again only what failed', async () => {
    const folder = scratchFolder({
      'a.yaml': flow('- extendedWaitUntil: {visible: Ready, timeout: 1}'),
      'b.yaml': flow('- tapon: x'),
      '.maestrosmith-green/times.json': '{"a.yaml": 1000, "b.yaml": 5000}',
    });
    let visits = 0;
    const server = createServer(({ url }, response) =>
      response.end(url === '/' && ++visits > 1 ? '<p>Ready' : '<p>Down'),
    );
    server.prependListener('request', (_request, response) => response.setHeader('content-type', 'text/html'));
    onTestFinished(() => void server.close());
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const run = ['run', '@', '--url', `http://127.0.0.1:${(server.address() as AddressInfo).port}/`, '--json'];
    const call = (...args: string[]) => cli(folder, args, env);
    expect((await call(...run, '--last-failed')).status).toBe(2);

    const shards = [];
    for (const index of [1, 2, 3])
      shards.push(await call(...run, '--retries', '1', '--shard', `${index}/3`, '--out', `@/shards/${index}`));
    expect(shards).toMatchObject([
      { status: 1, json: { flows: [{ name: 'b', attempts: 1 }] } },
      { status: 0, json: { flows: [{ name: 'a', attempts: 2, flaky: true }] } },
      { status: 0, json: { flows: [] } },
    ]);
    const merged = await call('merge', '@/shards', '--out', '@/shards/all');
    expect(merged).toMatchObject({
      status: 1,
      out: expect.stringMatching(/2 flows in .*: 1 failed, 1 flaky\.\nReport/),
    });
    const picture = readFileSync(`${folder}/shards/2/a/failure.png`, 'base64');
    expect(readFileSync(`${folder}/shards/all/report.html`, 'utf8')).toContain(picture);
    const partial = await call('merge', '@/shards/2', '@/shards/3', '--out', '@/partial', '--json');
    expect([partial.status, partial.json.faults[0]]).toEqual([1, expect.stringContaining('shard 1 of 3')]);
    expect((await call(...run, '--last-failed', '--out', '@/again')).json.flows).toMatchObject([{ name: 'b' }]);
  });
});

it('splits by the committed times in a git checkout, whatever this machine has run since', () => {
  const times = '.maestrosmith-green/times.json';
  const folder = scratchFolder({ [times]: '{"a.yaml": 7}' });
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@b', ...args], { cwd: folder });
  for (const args of [
    ['init', '-q'],
    ['add', '-f', '.'],
    ['commit', '-qm', 'Times'],
  ])
    git(...args);
  writeFileSync(`${folder}/${times}`, '{"a.yaml": 9000, "b.yaml": 1}');
  expect(['a', 'b'].map((name) => sharedTimes()(`${folder}/${name}.yaml`))).toEqual([7, undefined]);
});

it.each([
  [['@/a.yaml', '--shard', '3/2'], 'Write it as 2/4'],
  [['@/a.yaml', '--retries', '-1'], 'a number from 0 to 10'],
  [[], 'Name the flows'],
  [['@/gone.yaml'], 'it does not exist'],
  [['@/a.yaml', '-e', 'hunter2'], '-e number 1 has no "="'],
  [['@/a.yaml', '--url', 'localhost'], 'must look like http'],
  [['@/a.yaml'], 'The flow is for a phone'],
  [['@/a.yaml', '--url', 'http://127.0.0.1:1/'], 'No browser was found'],
])('refuses to run %j', async (args, message) => {
  const { status, err } = await cli(scratchFolder({ 'a.yaml': flow('') }), ['run', ...args], { PATH: '' });
  expect([status, err]).toEqual([2, expect.stringContaining(message)]);
});
