import { COMMAND_TABLE } from '@maestrosmith/flow';
import { button, FakeDevice, label, type Widget } from '@maestrosmith/testing/fake-device';
import { describe, expect, it } from 'vitest';
import { DriverError } from '../src/index.ts';
import { COMMAND_RULES } from '../src/interpreter/command-rules.ts';

function showing(...widgets: Widget[]) {
  const device = new FakeDevice();
  device.draw = () => widgets;
  return device;
}
const typed = (device: FakeDevice) =>
  device.received.filter((line) => line.startsWith('type ')).map((line) => line.slice(5));

it('has a rule for every command that Maestro accepts', () => {
  expect([...COMMAND_TABLE.keys()].filter((name) => !COMMAND_RULES.has(name))).toEqual(['action', 'openBrowser']);
});

describe('matching', () => {
  it.each([
    ['sign in', 'Sign In', true],
    ['Sign', 'Sign In', false],
    ['Price (USD)', 'Price (USD)', true],
    ['price (usd)', 'Price (USD)', false],
    ['Price (USD)', 'Price USD', true],
    ['$5.00', '$5.00', true],
    ['.*$5.00', 'Total $5.00', false],
    ['A(b', 'a(B', true],
    ['Home Tab 1 of 3', 'Home\nTab 1 of 3', true],
  ])('%j on %j is %s', async (pattern, text, matches) => {
    expect((await showing(label(text)).run(`- assertVisible: ${JSON.stringify(pattern)}`)).status).toBe(
      matches ? 'passed' : 'failed',
    );
  });

  const row = (name: string, y: number): Widget => ({
    id: `com.app:id/row_${name}`,
    y,
    children: [
      label(name, { y, width: 100 }),
      button('Remove', { id: `remove_${name}`, x: 300, y, width: 40, enabled: name !== 'tea' }),
    ],
  });
  it.each([
    ['{text: Remove, index: -1}', 'remove_jam'],
    ['{text: Remove, below: tea}', 'remove_jam'],
    ['{text: Remove, above: tea}', 'remove_oil'],
    ['{text: Remove, childOf: {id: row_jam}}', 'remove_jam'],
    ['{containsChild: oil}', 'row_oil'],
    ['{containsDescendants: [jam, Remove]}', 'row_jam'],
    ['{traits: square, enabled: false}', 'remove_tea'],
    ['{width: 42, tolerance: 2, rightOf: tea, index: 0}', 'remove_oil'],
  ])('%s selects %s', async (selector, id) => {
    const { failure } = await showing(row('jam', 200), row('tea', 100), row('oil', 0)).run(
      `- extendedWaitUntil: {notVisible: ${selector}, timeout: 0}`,
    );
    expect(failure?.nearest[0]?.id).toContain(id);
  });

  it('lists the nearest matches, and keeps the tree and a picture', async () => {
    const { failure, files } = await showing(button('Sign in now'), button('Help', { id: 'sign_inn' })).run(
      '- tapOn: Sign in',
    );
    expect(failure).toMatchObject({
      kind: 'not_found',
      at: { line: 3 },
      nearest: [{ id: 'sign_inn' }, { text: 'Sign in now' }],
    });
    expect([...files.keys()]).toEqual(['flow/failure.json', 'flow/failure.png']);
  });
});

describe('variables', () => {
  it("follow Maestro's precedence, and end with their scope", async () => {
    const device = showing();
    const flow = `appId: app\nenv: {A: header, B: "\${A}"}\n---
- runFlow: {file: sub.yaml, env: {A: caller, C: caller}}
- inputText: \${A} \${B} \${C} \${MAESTRO_FILENAME} \\\${A}`;
    await device.run(
      flow,
      { env: { A: 'cli', C: 'cli' } },
      { 'sub.yaml': 'appId: app\nenv: {A: own}\n---\n- inputText: ${A} ${C}' },
    );
    expect(typed(device)).toEqual(['own caller', 'header cli cli flow ${A}']);
  });

  it('keep secrets out of events, reports, trees and pictures', async () => {
    const device = showing(label('Wrong password: Hunter"2+'), { id: 'pin', role: 'field', secure: true });
    const flow =
      '- tapOn: {id: pin}\n- inputText: "9911"\n- inputText: ${DB_PASSWORD}\n- assertVisible: ${DB_PASSWORD} ${USER}';
    const { report, files, error } = await device.run(flow, { env: { DB_PASSWORD: 'Hunter"2+', USER: 'asha' } });
    expect(typed(device)).toEqual(['9911', 'Hunter"2+']);
    expect(JSON.stringify(report) + new TextDecoder().decode(files.get('flow/failure.json'))).not.toMatch(
      /hunter|"9911/i,
    );
    expect([error, files.get('flow/failure.png')]).toEqual([expect.stringContaining('••• asha'), new Uint8Array([0])]);
  });
});

describe('control flow', () => {
  it('runs the hooks around a failure, and reports the first fault', async () => {
    const device = showing();
    const header =
      'appId: app\nonFlowStart: [inputText: start]\nonFlowComplete: [inputText: end, assertVisible: Later]\n---\n';
    const { error, warnings } = await device.run(`${header}- assertTrue: "false"\n- inputText: body`);
    expect([typed(device), error, warnings]).toEqual([
      ['start', 'end'],
      expect.stringContaining('"false"'),
      [expect.stringContaining('Later')],
    ]);
  });

  it('takes idle time off each wait', async () => {
    const skipped = '- runFlow: {when: {visible: Nope}, commands: [back]}\n';
    const { steps, durationMs } = await showing(label('Hi')).run(skipped + skipped);
    expect(steps.map(({ status }) => status)).toEqual(['skipped', 'skipped']);
    expect(durationMs).toSatisfy((ms) => ms >= 7000 && ms < 7500);
  });

  it('repeats by count and by condition, and caps retries', async () => {
    const device = new FakeDevice();
    device.draw = () => [button(`Left ${3 - device.touches.length}`)];
    await device.run(`- repeat: {while: {notVisible: Left 0}, commands: [tapOn: Left .*]}
- repeat: {times: 2, commands: [inputText: twice]}
- repeat: {while: {platform: iOS}, commands: [inputText: never]}
- retry: {maxRetries: 9, commands: [inputText: try, assertTrue: 0]}`);
    expect([device.touches.length, typed(device)]).toEqual([3, ['twice', 'twice', 'try', 'try', 'try', 'try']]);
  });

  it('forgives an optional step its test failure, and nothing else', async () => {
    const { steps, status } = await showing(label('Hi')).run(
      '- tapOn: {text: Nope, optional: true}\n- assertWithAI: "Fine"\n- assertTrue: {condition: "${a.b}", optional: true}',
    );
    expect([status, steps.map((step) => step.status)]).toEqual(['failed', ['warned', 'warned', 'failed']]);
    expect(steps[0]?.durationMs).toBeLessThan(7500);
  });

  it('names what the driver cannot do before anything runs', async () => {
    const device = showing();
    const flow = '- launchApp\n- runFlow: sub.yaml\n- runFlow: {when: {platform: iOS}, commands: [clearKeychain]}';
    const { error } = await device.run(
      flow,
      {},
      { 'sub.yaml': 'appId: app\n---\n- toggleAirplaneMode\n- pressKey: Home' },
    );
    expect(error).toContain('cannot do toggleAirplaneMode (sub.yaml:3), pressKey "Home" (sub.yaml:4).');
    expect(device.received).toEqual([]);
  });

  it('runs a workspace in its order, and a broken flow or device fails alone', async () => {
    const device = showing();
    device.driver.back = () => Promise.reject(new DriverError('device', 'The device is gone.'));
    const flow = (command: string) => `appId: app\n---\n- ${command}`;
    const { report } = await device.run(
      flow('inputText: last'),
      {},
      {
        'config.yaml': 'executionOrder: {continueOnFailure: false, flowsOrder: [z, y]}',
        'z.yaml': flow('back'),
        'y.yaml': flow('inputText: never'),
        'bad.yaml': flow('tapon: x'),
      },
    );
    expect(report.flows.map(({ file, status, failure }) => `${file} ${failure?.kind ?? status}`)).toEqual([
      'z.yaml device',
      'y.yaml skipped',
      'bad.yaml invalid_flow',
      'flow.yaml passed',
    ]);
  });
});

it("sends gestures and app commands with Maestro's values", async () => {
  const device = showing(label('Card', { y: 100 }));
  await device.run(`- launchApp: {clearState: true, arguments: {fast: true, n: 2, s: "2"}}
- swipe: {direction: LEFT, from: Card}
- swipe: {start: "10%,50%", end: "100%,50%", duration: 90}
- action: scroll
- tapOn: {point: "50%,14%"}
- copyTextFrom: C.*
- pasteText
- eraseText
- inputRandomNumber: {length: 0}`);
  expect(device.touches).toEqual(['Card']);
  expect(device.received).toEqual([
    'clearState app',
    'launch {"appId":"app","stopFirst":true,"arguments":{"fast":true,"n":2,"s":"2"}}',
    'swipe {"x":200,"y":120} {"x":40,"y":120} 400',
    'swipe {"x":40,"y":400} {"x":399,"y":400} 90',
    'swipe {"x":200,"y":400} {"x":200,"y":80} 400',
    'type Card',
    'erase 50',
    'type number8',
  ]);
});

it('scrolls until an element shows, and stops at the end of a list', async () => {
  const outcomes = [];
  for (const wanted of ['Page 3', 'Page 9']) {
    const device = new FakeDevice();
    device.draw = () => [
      { scrollable: true, height: 800, children: [label(`Page ${Math.min(4, device.received.length)}`, { y: 300 })] },
    ];
    outcomes.push([(await device.run(`- scrollUntilVisible: {element: ${wanted}}`)).error, device.received.length < 8]);
  }
  expect(outcomes).toEqual([
    [undefined, true],
    [expect.stringContaining('to the end'), true],
  ]);
});
