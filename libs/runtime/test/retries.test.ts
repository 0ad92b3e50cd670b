import { button, FakeDevice, label } from '@maestrosmith/testing/fake-device';
import { describe, expect, it } from 'vitest';
import { csvReport, DriverError, htmlReport, junitReport, recordOf } from '../src/index.ts';
import { elementsIn } from './xml.ts';

const START = '- launchApp: {clearState: true}\n';
const CHECK = '- assertVisible: Ready';

/** An app that is broken until its launch of this number. */
function readyAt(launch: number) {
  const device = new FakeDevice();
  const launches = () => device.received.filter((line) => line.startsWith('launch')).length;
  device.draw = () => [button('Next'), label(launches() >= launch ? 'Ready' : `Broken ${launches()}`)];
  return Object.assign(device, { launches });
}

describe('retries', () => {
  it('reports a pass after a failure as flaky everywhere, with the evidence and with no record', async () => {
    const flow = await readyAt(3).run(START + CHECK, { retries: 5 });
    expect(flow).toMatchObject({ status: 'passed', flaky: true, attempts: 3, report: { status: 'passed' } });
    const shots = flow.failedAttempts!.map(({ failure }) => failure!.screenshot!);
    expect(shots).toEqual(['flow/failure.png', 'flow-attempt-2/failure.png']);
    expect([...flow.files.keys()]).toEqual(expect.arrayContaining(shots));
    expect(flow.events('flow_finished').at(-1)).toMatchObject({ flaky: true });
    expect(recordOf(flow)).toBeUndefined();

    const named = elementsIn(junitReport(flow.report));
    expect(named('testsuite')).toMatchObject([{ tests: '1', failures: '0', flakes: '1' }]);
    expect([named('failure').length, named('flakyFailure').length]).toEqual([0, 2]);
    expect(csvReport(flow.report)).toMatch(/"flaky",.*Ready.*,3\r\n$/);
    expect(htmlReport(flow.report, (name) => flow.files.get(name))).toMatch(/1 flaky[^]*Broken 1[^]*Broken 2/);
  });

  it('gives up after the last one, and runs a flow that passes once', async () => {
    const failed = await readyAt(9).run(START + CHECK, { retries: 2 });
    expect(failed).toMatchObject({ status: 'failed', flaky: false, attempts: 3 });
    const named = elementsIn(junitReport(failed.report));
    expect(named('failure')).toMatchObject([{ text: expect.stringContaining('Ready') }]);
    expect(named('rerunFailure')).toHaveLength(2);
    expect(await readyAt(1).run(START + CHECK, { retries: 2 })).toMatchObject({ flaky: false, attempts: 1 });
  });

  it.each([
    ['clears its state in a sub-flow', `- runFlow: start.yaml\n${CHECK}`, 2],
    ['clears it with a command', `- clearState\n- launchApp\n${CHECK}`, 2],
    ['keeps its state', `- launchApp\n${CHECK}`, 1],
    ['clears it too late', `- launchApp\n${CHECK}\n- clearState`, 1],
    ['is invalid', `${START}- tapon: x`, 1],
  ])('on a phone, for a flow that %s', async (_what, body, attempts) => {
    const flow = await readyAt(2).run(body, { retries: 1 }, { 'start.yaml': `appId: app\n---\n${START}` });
    expect(flow).toMatchObject({ attempts, flaky: attempts > 1 });
  });

  it('runs an order again from its first flow, and calls only the one that failed flaky', async () => {
    const files = {
      'config.yaml': 'executionOrder: {continueOnFailure: false, flowsOrder: [flow, second, third]}',
      'second.yaml': `appId: app\n---\n${CHECK}`,
      'third.yaml': 'appId: app\n---\n- assertVisible: Next',
    };
    const { report } = await readyAt(2).run(START, { retries: 1 }, files);
    expect(report.flows).toMatchObject([
      { status: 'passed', attempts: 2, flaky: false },
      { status: 'passed', attempts: 2, flaky: true },
      { status: 'passed', attempts: 1, flaky: false },
    ]);
  });

  it('opens an app again that did not start', async () => {
    const device = readyAt(0);
    let launches = 0;
    device.driver.launch = async () => {
      if (++launches === 1) throw new DriverError('not-started', 'No answer.');
    };
    expect(await device.run(START + CHECK, { retries: 1 })).toMatchObject({ flaky: true });
  });
});
