import { FakeDevice } from '@maestrosmith/testing/fake-device';
import { APP_ID, TINY_MP4 } from '@maestrosmith/testing/phone-app';
import { describe, expect, it, onTestFinished } from 'vitest';
import { agentDevices } from '../src/agent-device/devices.ts';
import { openAgentDeviceDriver } from '../src/agent-device/driver.ts';
import { loadAgentDevice } from '../src/agent-device/load.ts';
import { readSnapshot } from '../src/agent-device/snapshot.ts';
import { BUILD, StandInDaemon } from './agent-daemon.ts';
import { packageOver } from './agent-package.ts';
import { driverContract } from './contract.ts';

const SETUP = { env: {}, allowed: 'any' as const };
const LAUNCH = { appId: APP_ID, stopFirst: true, arguments: {} };
const FIELD = { x: 200, y: 150 };
const never = new AbortController().signal;

async function opened(platform: 'ios' | 'android' = 'ios', kind: StandInDaemon['kind'] = 'simulator', env = {}) {
  const daemon = Object.assign(new StandInDaemon(platform), { kind });
  const driver = await openAgentDeviceDriver({ ...SETUP, env }, 'PHONE-1', never, packageOver(daemon));
  onTestFinished(() => driver.close());
  const sent = () => daemon.requests.slice(2).map(({ command, positionals }) => [command, ...positionals].join(' '));
  return { daemon, driver, sent };
}

describe.each(['ios', 'android'] as const)('the driver contract on %s', (platform) => {
  const start = async () => {
    const daemon = new StandInDaemon(platform);
    return {
      appId: APP_ID,
      open: (signal: AbortSignal) => openAgentDeviceDriver(SETUP, 'PHONE-1', signal, packageOver(daemon)),
      taps: () => daemon.app.taps,
      kill: () => void (daemon.intercept = () => ({ code: 'DEVICE_NOT_FOUND', message: 'Gone' })),
    };
  };
  driverContract(start, { back: platform === 'android' });
});

it('says what to do when the package is absent or Node is too old, and lists no devices', async () => {
  await expect(loadAgentDevice('22.11.0')).rejects.toThrow('Node 22.12 or later');
  await expect(loadAgentDevice('22.12.0', 'agent-device-absent')).rejects.toThrow('npm install agent-device@0.21.36');
  await expect(loadAgentDevice('24.0.0', 'node:os')).rejects.toThrow('not the version');
  expect(await agentDevices(SETUP, () => loadAgentDevice('20.19.0'))).toEqual([]);
});

it('lists the phones that are running, and names them when another is asked for', async () => {
  const load = packageOver(new StandInDaemon('ios'));
  expect(await agentDevices(SETUP, load)).toEqual([{ id: 'PHONE-1', platform: 'ios', name: 'Test phone' }]);
  await expect(openAgentDeviceDriver(SETUP, 'host', never, load)).rejects.toThrow(
    'Choose one of: PHONE-1 (Test phone).',
  );
});

it('goes on after stopping the app, which ends the session, and releases the device on close', async () => {
  const { daemon, driver } = await opened();
  await driver.launch(LAUNCH);
  await driver.stopApp?.(APP_ID);
  expect((await driver.capture({})).nodes.at(-1)?.label).toBe('Launcher');
  await driver.close();
  expect(daemon.hasSession).toBe(false);
});

it("runs an iOS flow that launches nothing on its app, and looks at the home screen once the app's state is cleared", async () => {
  const { driver } = await opened();
  const device = Object.assign(new FakeDevice(false), { driver });
  const flow = `appId: ${APP_ID}\n---\n- assertVisible: Add\n- clearState\n- assertVisible: Launcher`;
  expect((await device.run(flow)).failure).toBeUndefined();
});

it('looks at the app that a link opens on iOS, and gives a partial screen while it is not running', async () => {
  const { daemon, driver } = await opened();
  await driver.capture({});
  await driver.openLink?.('fixture://a', { appId: APP_ID, autoVerify: false, browser: false });
  expect((await driver.capture({})).nodes).toContainEqual(expect.objectContaining({ label: 'Add' }));
  daemon.app.stop();
  expect(await driver.capture({})).toMatchObject({ nodes: [], partial: true });
});

it("clears an iPhone app's state by installing its build anew, and never removes an app that it cannot put back", async () => {
  const { driver, sent } = await opened('ios', 'device', { MAESTROSMITH_IOS_APP: BUILD });
  await driver.clearState?.(APP_ID);
  await driver.clearState?.(APP_ID);
  await expect(driver.clearState?.('com.bank')).rejects.toThrow(`is a build of ${APP_ID}`);
  expect(sent()).toEqual([`install ${BUILD}`, ...Array(2).fill(`reinstall ${APP_ID} ${BUILD}`)]);
  const without = await opened('ios', 'device');
  await expect(without.driver.clearState?.(APP_ID)).rejects.toThrow('Set MAESTROSMITH_IOS_APP');
});

it.each(['ios', 'android'] as const)('hides the usual keyboard on %s, and touches nothing else', async (platform) => {
  const { daemon, driver } = await opened(platform);
  await driver.launch(LAUNCH);
  await driver.tap(FIELD);
  await driver.hideKeyboard();
  await driver.hideKeyboard();
  expect(daemon.app).toMatchObject({ keyboard: false, running: true, page: 'home', taps: 0 });
});

it('fails where an iOS app keeps its keyboard up', async () => {
  const { daemon, driver } = await opened();
  daemon.dismissesOnDrag = false;
  await driver.launch(LAUNCH);
  await driver.tap(FIELD);
  await expect(driver.hideKeyboard()).rejects.toThrow('pressKey: Enter');
});

it("does not take Android's texts, lists and frames for controls, though they can have focus", () => {
  const rect = { x: 0, y: 0, width: 40, height: 80 };
  const nodes = [
    { type: 'android.widget.FrameLayout' },
    { type: 'android.view.View', label: 'Total', parentIndex: 0 },
    { type: 'android.widget.ScrollView', parentIndex: 0 },
    { type: 'android.widget.Button', label: 'Pay', parentIndex: 0 },
    { type: 'android.view.View', parentIndex: 0 },
  ].map((node, index) => ({ ...node, index, rect, hittable: true }));
  const tappable = readSnapshot({ nodes }, 'android').nodes.map((node) => node.tappable === true);
  expect(tappable).toEqual([false, false, false, true, true]);
});

it.each([
  ['COMMAND_FAILED', 'no', 'not-sent'],
  ['COMMAND_FAILED', undefined, 'device'],
  ['A_NEW_CODE', 'unknown', 'device'],
  ['UNSUPPORTED_OPERATION', 'no', 'refused'],
])('takes %s with dispatched=%s as %s', async (code, dispatched, fault) => {
  const { daemon, driver } = await opened();
  daemon.intercept = () => ({ code, message: 'It broke', details: { dispatched } });
  await expect(driver.tap({ x: 1, y: 1 })).rejects.toMatchObject({
    fault,
    message: expect.stringContaining('Test phone: It broke'),
  });
});

it('gives a partial screen for a capture that is unreadable for now', async () => {
  const { daemon, driver } = await opened('android');
  const details = { androidSnapshotHelperFailureReason: 'system-window-only' };
  daemon.intercept = () => ({ code: 'COMMAND_FAILED', message: 'Unreadable', details });
  expect(await driver.capture({})).toMatchObject({ nodes: [], partial: true });
});

it('passes launch arguments as each platform takes them, and refuses a missing app', async () => {
  const expected = { ios: ['-user', 'a b', 'demo', 'true'], android: ['--es', 'user', 'a b', '--ez', 'demo', 'true'] };
  for (const platform of ['ios', 'android'] as const) {
    const { daemon, driver } = await opened(platform);
    await driver.launch({ ...LAUNCH, arguments: { user: 'a b', demo: true } });
    expect(daemon.requests.at(-1)?.flags.launchArgs).toEqual(expected[platform]);
    await expect(driver.launch({ ...LAUNCH, appId: 'com.other' })).rejects.toMatchObject({ fault: 'refused' });
  }
});

it("turns Maestro's device commands into its own", async () => {
  const { driver, sent } = await opened();
  await driver.setPermissions?.(APP_ID, { location: 'always', medialibrary: 'unset', all: 'deny' });
  await driver.clearState?.(APP_ID);
  await driver.clearKeychain?.();
  await driver.setLocation?.(1.5, -2);
  await driver.darkMode?.set(true);
  await driver.airplaneMode?.set(true);
  await driver.setOrientation?.('UPSIDE_DOWN');
  await driver.openLink?.('fixture://a', { appId: APP_ID, autoVerify: false, browser: false });
  for (const key of ['Enter', 'Home', 'Volume Up']) await driver.pressKey(key);
  await driver.swipe({ x: 1.4, y: 1 }, { x: 9, y: 9 }, 1);
  expect(sent()).toEqual([
    'settings permission deny all',
    'settings permission grant location-always',
    'settings permission reset media-library',
    `settings clear-app-state ${APP_ID}`,
    'settings reset-keychain clear',
    'settings location set 1.5 -2',
    'settings appearance dark',
    'orientation portrait-upside-down',
    `open ${APP_ID} fixture://a`,
    'keyboard enter',
    'home',
    'open com.apple.springboard',
    'gesture',
  ]);
  expect(await (await driver.startRecording!())()).toEqual(TINY_MP4);
});

it('refuses what it cannot do, but launches on a phone that takes no permissions', async () => {
  const { daemon, driver } = await opened();
  await expect(driver.darkMode?.isOn()).rejects.toThrow('cannot read dark mode');
  await expect(driver.erase(1)).rejects.toThrow('no field has focus');
  await expect(driver.setPermissions?.(APP_ID, { homekit: 'allow' })).rejects.toThrow('"homekit"');
  daemon.intercept = () => ({ code: 'UNSUPPORTED_OPERATION', message: 'Simulators only' });
  await driver.setPermissions?.(APP_ID, { all: 'allow' });
  await expect(driver.setPermissions?.(APP_ID, { camera: 'allow' })).rejects.toThrow('Simulators only');
});

it('reads placeholders, passwords, keyboards and cut-off trees', () => {
  const rect = { x: 0, y: 0, width: 40, height: 80 };
  const nodes = [
    { index: 0, type: 'SecureTextField', value: 'PIN', placeholder: 'PIN', rect },
    { index: 1, type: 'Keyboard', rect },
    { index: 2, parentIndex: 1, type: 'Key', label: 'q', rect },
    { index: 3, label: 'hidden', visibleToUser: false, rect },
  ];
  const screen = readSnapshot({ nodes, truncated: true }, 'ios');
  expect(screen).toMatchObject({ width: 40, height: 80, partial: true });
  expect(screen.nodes).toEqual([
    { parent: -1, role: 'field', hint: 'PIN', secure: true, box: rect },
    { parent: -1, system: true, box: rect },
    { parent: 1, label: 'q', system: true, box: rect },
  ]);
});
