import { StandInAdb } from '@maestrosmith/testing/adb';
import { Deployment, lacks, STORES } from '@maestrosmith/testing/deployment';
import { APP_ID } from '@maestrosmith/testing/phone-app';
import { PATIENTLY, runsOn } from '@maestrosmith/testing/runs';
import { expect, it, onTestFinished } from 'vitest';

const NO_BROWSER = { MAESTROSMITH_CHROMIUM: `${import.meta.dirname}/no-browser` };
const TAP_ONCE = `appId: ${APP_ID}\n---\n- launchApp\n- tapOn: Add\n- assertVisible: "Taps: 1"\n`;
/** Stands still until the test has changed the app. */
const WAIT_FOR_TEST = `appId: ${APP_ID}\n---\n- launchApp\n- extendedWaitUntil: { visible: Held, timeout: 100000 }\n`;
const on = ({ serial }: StandInAdb, yaml: string) => ({ yaml, target: { device: serial } });

async function deploy(starting: Promise<Deployment>) {
  const system = await starting;
  onTestFinished(() => system.close());
  return { system, ...runsOn(() => system) };
}

it.skipIf(lacks('servers'))(
  'sends a run to a runner with its phone, and one at a time to a phone that two see',
  async () => {
    const [shared, own] = [await StandInAdb.start('127.0.0.1:5555'), await StandInAdb.start('R58M')];
    // As processes, since a runner is known by its process id.
    const { system, submit, reaches, run, ended, devices } = await deploy(Deployment.spawn('servers', NO_BROWSER));
    await Promise.all([shared, shared, own].map(({ env }, at) => system.startProgram(`device-runner ${at}`, env)));

    const [first, second] = [await submit(on(shared, WAIT_FOR_TEST)), await submit(on(shared, TAP_ONCE))];
    await reaches(first, 'extendedWaitUntil');
    expect((await run(on(own, TAP_ONCE))).status).toBe('succeeded');
    expect([own.device.app.taps, shared.device.app.taps]).toEqual([1, 0]);
    expect(await devices()).toMatchObject([
      { id: shared.serial, name: 'Pixel 8', runners: { length: 2 }, slots: 1, running: 1, queued: 1 },
      { id: own.serial, runners: { length: 1 }, running: 0 },
    ]);
    shared.device.app.held = true;
    expect([(await ended(first)).status, (await ended(second)).status]).toEqual(['succeeded', 'succeeded']);
  },
);

for (const stores of STORES) {
  it.skipIf(lacks(stores))(
    `notices a phone coming and going, which fails one run only, on the ${stores} stores`,
    async () => {
      const phone = await StandInAdb.start();
      phone.state = 'unplugged';
      const { system, post, submit, reaches, ended, devices } = await deploy(
        Deployment.start(stores, { ...NO_BROWSER, ...phone.env }),
      );
      if (stores === 'servers') await system.startProgram('device-runner');
      expect((await system.call('GET /readyz')).body.deviceRunner).toBe(true);
      expect((await post(on(phone, TAP_ONCE))).body.error.code).toBe('NO_WORKER');

      const first = await submit(on(phone, WAIT_FOR_TEST), { prefer: 'respond-async' });
      phone.state = 'device';
      await reaches(first, 'extendedWaitUntil');
      const second = await submit(on(phone, TAP_ONCE));
      phone.state = 'unplugged';
      expect((await ended(first)).result.flows[0].failure.kind).toBe('device');
      await expect.poll(devices, PATIENTLY).toEqual([]);
      phone.state = 'device';
      expect((await ended(second)).status).toBe('succeeded');
    },
  );
}
