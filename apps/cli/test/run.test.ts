import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { findChromium } from '@maestrosmith/drivers';
import { servePages } from '@maestrosmith/testing/pages';
import { scratchFolder } from '@maestrosmith/testing/scratch';
import { describe, expect, it } from 'vitest';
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
});

it.each([
  [['@/gone.yaml'], 'it does not exist'],
  [['@/a.yaml', '-e', 'hunter2'], '-e number 1 has no "="'],
  [['@/a.yaml', '--url', 'localhost'], 'must look like http'],
  [['@/a.yaml'], 'The flow is for a phone'],
  [['@/a.yaml', '--url', 'http://127.0.0.1:1/'], 'No browser was found'],
])('refuses to run %j', async (args, message) => {
  const { status, err } = await cli(scratchFolder({ 'a.yaml': flow('') }), ['run', ...args], { PATH: '' });
  expect([status, err]).toEqual([2, expect.stringContaining(message)]);
});
