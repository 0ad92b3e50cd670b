import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { RunEvent } from '@maestrosmith/contracts';
import { memoryTree, parseFlow } from '@maestrosmith/flow';
import { MASK } from '@maestrosmith/runtime';
import { type MaestroRun, standInMaestro } from '@maestrosmith/testing/maestro';
import { ONE_PIXEL_PNG } from '@maestrosmith/testing/phone-app';
import { expect, it, onTestFinished } from 'vitest';
import { Runner, type RunnerSetup, type RunRequest } from '../src/index.ts';
import { openMaestroExecutor } from '../src/maestro-cli/executor.ts';

const HEADER = 'appId: com.example.bank\n---\n';
const never = new AbortController().signal;
const both = (description: string, end = 'COMPLETED') => [`${description} RUNNING`, `${description} ${end}`];

interface Extras extends Partial<RunRequest> {
  setup?: Partial<RunnerSetup>;
  signal?: AbortSignal;
  emit?(event: RunEvent): void;
}

async function run(
  files: string | Record<string, string | Uint8Array>,
  script: (maestro: MaestroRun) => Promise<number> | number,
  { setup, signal = never, emit = () => {}, ...request }: Extras = {},
) {
  const env = { ...setup?.env, MAESTROSMITH_MAESTRO_CLI: await standInMaestro(script) };
  const runner = new Runner({ allowed: 'any', ...setup, env });
  onTestFinished(() => runner.close());
  const tree = memoryTree(typeof files === 'string' ? { 'flows/flow.yaml': HEADER + files } : files);
  const saved = new Map<string, Uint8Array>();
  const report = await runner.run(
    { tree, paths: ['/flows/flow.yaml'], root: '/', executor: 'maestro', ...request },
    { signal, emit, saveArtifact: async (name, bytes) => void saved.set(name, bytes) },
  );
  const flow = report.flows[0]!;
  const steps = flow.steps.map(
    ({ depth, command, file, line, status }) => `${depth} ${command} ${path.basename(file)}:${line} ${status}`,
  );
  return { report, flow, steps, saved };
}

it('streams steps while Maestro runs, each with its command and line', async () => {
  const started: string[] = [];
  const files = {
    'flows/flow.yaml': `${HEADER}- launchApp\n- repeat:\n    times: 2\n    commands:\n      - runFlow: sub.yaml\n- tapOn: { text: Skip, optional: true }`,
    'flows/sub.yaml': `${HEADER}- back`,
  };
  const { flow, steps } = await run(
    files,
    async (maestro) => {
      maestro.steps(
        ...both('Define variables'),
        ...both('Apply configuration'),
        'Launch app "com.example.bank" RUNNING',
      );
      await expect.poll(() => started, { timeout: 20_000 }).toEqual(['launchApp']);
      const round = [
        'Run sub.yaml RUNNING',
        ...both('Apply configuration'),
        ...both('Press back'),
        'Run sub.yaml COMPLETED',
      ];
      maestro.steps(
        'Launch app "com.example.bank" COMPLETED',
        'Repeat 2 times RUNNING',
        ...round,
        'Press back PENDING',
        ...round,
      );
      maestro.log('Orchestra', 'JsConsole: two\nlines');
      maestro.steps('Repeat 2 times COMPLETED', 'Tap on (Optional) "Skip" RUNNING');
      maestro.log('Orchestra', '[Command execution] CommandWarned: Element not found: Skip');
      maestro.steps('Tap on (Optional) "Skip" WARNED');
      return maestro.report();
    },
    { emit: (event) => void (event.type === 'step_started' && started.push(event.command)) },
  );
  const round = ['1 runFlow flow.yaml:7 passed', '2 back sub.yaml:3 passed'];
  expect(flow).toMatchObject({ status: 'passed', warnings: ['Element not found: Skip'] });
  expect(steps).toEqual([
    '0 launchApp flow.yaml:3 passed',
    '0 repeat flow.yaml:4 passed',
    ...round,
    ...round,
    '0 tapOn flow.yaml:8 warned',
  ]);
});

it('takes a failure from the report, with the screenshot and tree of the attempt that ended the flow', async () => {
  const message = 'Assertion is false: "A & <B>" is visible';
  const source = `appId: a.b\nonFlowComplete:\n  - back\n---\n- retry:\n    commands:\n      - assertVisible: A & <B>\n      - back\n- back`;
  const { flow, steps, saved } = await run({ 'flows/flow.yaml': source }, (maestro) => {
    const attempt = both('Assert that "A & <B>" is visible', 'FAILED');
    maestro.steps('Retry 1 times RUNNING', ...attempt, ...attempt);
    maestro.log('Orchestra', `[Command execution] CommandFailed: ${message}`);
    maestro.steps('Retry 1 times FAILED', ...both('Press back'));
    const failed = (name: string, depth?: number) => {
      const artifacts = [
        { type: 'SCREENSHOT', path: `screenshots/${name}.png` },
        { type: 'SCREEN_HIERARCHY', path: `screen-hierarchy/${name}.json` },
      ];
      maestro.keep(`screenshots/${name}.png`, Buffer.from(name));
      const children = [{ attributes: { accessibilityText: name, bounds: '[0,0][400,800]' }, clickable: true }];
      maestro.keep(`screen-hierarchy/${name}.json`, { children });
      return { metadata: { status: 'FAILED', depth, artifacts } };
    };
    maestro.keep('commands.json', [
      failed('retry', 0),
      failed('first', 1),
      failed('last', 1),
      { metadata: { status: 'COMPLETED', depth: 0 } },
    ]);
    maestro.keep('takeScreenshot/shots/home.png', ONE_PIXEL_PNG);
    return maestro.report(message);
  });
  expect(flow.failure).toMatchObject({
    kind: 'not_found',
    message,
    at: { step: 3, line: 7 },
    screen: { width: 400, height: 800 },
  });
  expect(flow.failure?.screen?.nodes.at(-1)).toMatchObject({ label: 'last', tappable: true });
  expect(String(saved.get(flow.failure!.screenshot!))).toBe('last');
  expect([...saved.keys()].some((name) => name.endsWith('/shots/home.png'))).toBe(true);
  expect(flow.steps[2]?.error).toBe(message);
  expect(steps.slice(1)).toEqual([
    '1 assertVisible flow.yaml:7 failed',
    '1 assertVisible flow.yaml:7 failed',
    '0 back flow.yaml:3 passed',
  ]);
});

it('fails the step of a script error, which gets no closing line, before the closing hook', async () => {
  const source = `appId: a.b\nonFlowComplete:\n  - back\n---\n- evalScript: \${a.b.c}\n- scroll`;
  const { flow, steps } = await run({ 'flows/flow.yaml': source }, (maestro) => {
    maestro.steps('Run ${a.b.c} RUNNING', ...both('Press back'));
    return maestro.report('org.graalvm.polyglot.PolyglotException: TypeError: no b\n\tat <js>.:program(Unnamed:1)\n');
  });
  expect(flow.failure).toMatchObject({ kind: 'script', message: expect.stringMatching(/no b$/), at: { line: 5 } });
  expect(steps).toEqual(['0 evalScript flow.yaml:5 failed', '0 back flow.yaml:3 passed']);
});

it('lays out all that a flow refers to, keeps references inside the copy, and removes it', async () => {
  const files = {
    'flows/flow.yaml': `${HEADER}- runFlow: ../../../../shared/login.yaml\n- addMedia:\n  - /media/a.png\n- assertScreenshot: base/home\n- assertScreenshot: "dark/\${NAME}"`,
    'shared/login.yaml': `${HEADER}- runScript: ./otp.js`,
    'shared/otp.js': 'output.otp = 1',
    'media/a.png': ONE_PIXEL_PNG,
    'flows/base/home.png': ONE_PIXEL_PNG,
    'flows/dark/x.png': ONE_PIXEL_PNG,
    'flows/unused.txt': '',
  };
  let [root, source, present] = ['', '', ['']];
  await run(files, (maestro) => {
    root = path.join(maestro.flowFile, '../..');
    source = readFileSync(maestro.flowFile, 'utf8');
    present = Object.keys(files).filter((name) => existsSync(path.join(root, name)));
    return maestro.report();
  });
  expect(present).toEqual(Object.keys(files).slice(0, -1));
  expect(source).toContain('- runFlow: "../shared/login.yaml"\n- addMedia:\n  - "../media/a.png"\n');
  expect(existsSync(root)).toBe(false);
});

it('makes a web flow of it for a URL, and else names the device', async () => {
  const url = 'http://127.0.0.1:1/?a="b"#c';
  const seen: { args: string[]; source: string }[] = [];
  const script = (maestro: MaestroRun) => {
    seen.push({ args: maestro.args, source: readFileSync(maestro.flowFile, 'utf8') });
    return maestro.report();
  };
  await run('- launchApp: com.example.bank\n- stopApp: com.other', script, {
    url,
    viewport: { width: 390, height: 844 },
  });
  await run('- launchApp', script, { device: 'emulator-5554' });
  const { header, commands } = parseFlow(seen[0]!.source);
  expect([header?.text('url'), header?.has('appId'), ...commands.map(({ args }) => args.text('appId'))]).toEqual([
    url,
    false,
    url,
    'com.other',
  ]);
  expect(seen[0]?.args).toEqual(expect.arrayContaining(['--headless', '--screen-size=390x987']));
  expect(seen[1]?.args).toContain('--device=emulator-5554');
});

it('keeps values off the command line, and secret ones out of the report', async () => {
  const env = { PASSWORD: 'p"w\\d #1\n=é', USER: 'ann' };
  let seen: MaestroRun | undefined;
  const { report, flow } = await run(
    { 'flows/flow.yaml': 'appId: a.b\nenv:\n  API_TOKEN: tok-12345\n  PIN: ${1000 + 234}\n---\n- back' },
    (maestro) => {
      seen = maestro;
      maestro.log('Orchestra', 'JsConsole: tok-12345');
      maestro.keep('commands.json', [
        { metadata: { evaluatedCommand: { defineVariablesCommand: { env: { PIN: '1234' } } } } },
      ]);
      return maestro.report(`Element not found: ${env.PASSWORD} 1234`);
    },
    { env, setup: { allowed: { origins: [], loopback: true }, env: { MAESTRO_OWN: 'x', MAESTRO_OPTS: '-Xmx1g' } } },
  );
  expect(seen?.options('--env')).toEqual([`PASSWORD=${env.PASSWORD}`, 'USER=ann']);
  expect(seen?.call.args.join(' ')).not.toMatch(/PASSWORD|USER=/);
  expect([seen?.call.env.MAESTRO_OWN, seen?.call.env.MAESTRO_OPTS]).toEqual([undefined, '-Xmx1g']);
  expect(flow.error).toBe(`Element not found: ${MASK} ${MASK}`);
  expect(JSON.stringify(report)).not.toContain('tok-12345');
});

it.each([
  [1, 'Parsing Failed at FLOW:3:1', 'invalid_flow', 'at flows/flow.yaml:3:1'],
  [1, 'Device X was requested, but it is not connected.', 'device', 'not connected'],
  [2, "Unknown option: '--screen-size'", 'device', 'Update it'],
  [0, '', 'device', 'no verdict'],
])('tells exit code %s with no report from a failed flow: %s', async (code, said, kind, text) => {
  const { flow } = await run(
    '- back',
    (maestro) => (maestro.call.complain(said.replace('FLOW', maestro.flowFile)), code),
  );
  expect(flow.failure).toMatchObject({ kind, message: expect.stringContaining(text) });
});

it.each([
  ['USER', 1],
  ['PASSWORD', 0],
])('keeps a video only of a flow with no secret: with %s, %s', async (name, count) => {
  const script = (maestro: MaestroRun): number => {
    maestro.keep('commands.json', []);
    maestro.keep('startRecording/clip.mp4', ONE_PIXEL_PNG);
    return maestro.report();
  };
  const { saved } = await run('- startRecording: clip', script, { env: { [name]: 'hunter22' } });
  expect([...saved.keys()].filter((file) => file.endsWith('.mp4'))).toHaveLength(count);
});

it('kills Maestro on cancel', async () => {
  const control = new AbortController();
  let ended: Promise<void> | undefined;
  const script = async (maestro: MaestroRun) => {
    maestro.steps('Press back RUNNING');
    await (ended = maestro.call.ended);
    return 0;
  };
  const { flow } = await run('- back', script, {
    signal: control.signal,
    emit: ({ type }) => void (type === 'step_started' && control.abort()),
  });
  expect(flow.status).toBe('cancelled');
  await expect(ended).resolves.toBeUndefined();
});

it('is found on PATH, but in a service only where the operator named it', async () => {
  const env = { PATH: path.dirname(await standInMaestro(() => 0)) };
  await expect(openMaestroExecutor({ env, allowed: 'any' }, {}, never)).resolves.toBeDefined();
  await expect(openMaestroExecutor({ env, allowed: { origins: [], loopback: true } }, {}, never)).rejects.toThrow(
    'operator',
  );
  await expect(openMaestroExecutor({ env: {}, allowed: 'any' }, {}, never)).rejects.toThrow('not on PATH');
});

it('reports a marker as unproven, as the built-in runner does', async () => {
  const { flow } = await run('- assertTrue: { condition: "${false}", label: Scan it }', (maestro) => {
    maestro.steps(...both('Scan it', 'FAILED'));
    return maestro.report('Assertion is false: false is true');
  });
  const message = 'unproven: this step was never automated: Scan it';
  expect(flow).toMatchObject({ failure: { kind: 'unproven', message, at: { line: 3 } }, steps: [{ error: message }] });
});
