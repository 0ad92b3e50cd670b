import { mkdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { KEY_NAMES } from '@maestrosmith/flow';
import { StandInAdb } from '@maestrosmith/testing/adb';
import { APP_ID, ONE_PIXEL_PNG, TINY_MP4 } from '@maestrosmith/testing/phone-app';
import { scratchFolder } from '@maestrosmith/testing/scratch';
import { standInProgram } from '@maestrosmith/testing/stand-in-program';
import { printDump } from '@maestrosmith/testing/uiautomator';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { adbDevices } from '../src/android/devices.ts';
import { openAdbDriver } from '../src/android/driver.ts';
import { shellLine } from '../src/android/shell.ts';
import { type Environment, runProgram } from '../src/programs.ts';
import { driverContract } from './contract.ts';

const LAUNCH = { appId: APP_ID, stopFirst: true, arguments: {} };
const FIELD = { x: 200, y: 150 };
const setupOf = (env: Environment) => ({ env, allowed: 'any' as const });
const never = new AbortController().signal;
const fault = (kind: string, text: string) => ({ fault: kind, message: expect.stringContaining(text) });

async function opened({ serial = 'emulator-5554', apiLevel = 34, signal = never } = {}) {
  const adb = await StandInAdb.start(serial);
  adb.device.apiLevel = apiLevel;
  const driver = await openAdbDriver(setupOf(adb.env), serial, signal);
  onTestFinished(() => driver.close());
  const ran = (...start: string[]) =>
    adb.device.commands.filter((words) => start.every((word, at) => words[at] === word));
  return { adb, device: adb.device, driver, ran };
}

describe('the driver contract', () => {
  driverContract(async () => {
    const adb = await StandInAdb.start();
    return {
      appId: APP_ID,
      open: (signal) => openAdbDriver(setupOf(adb.env), adb.serial, signal),
      taps: () => adb.device.app.taps,
      kill: () => void (adb.state = 'unplugged'),
    };
  });
});

describe('finding devices', () => {
  it('finds adb by its setting, on PATH and in the SDK, and lists none without it', async () => {
    const { env } = await StandInAdb.start();
    const sdk = scratchFolder();
    mkdirSync(path.join(sdk, 'platform-tools'));
    symlinkSync(env.MAESTROSMITH_ADB, path.join(sdk, 'platform-tools/adb'));
    for (const way of [
      env,
      { PATH: path.dirname(env.MAESTROSMITH_ADB) },
      { ANDROID_HOME: sdk },
      { ANDROID_SDK_ROOT: sdk },
    ])
      expect(await adbDevices(setupOf(way))).toEqual([{ id: 'emulator-5554', platform: 'android', name: 'Pixel 8' }]);
    expect(await adbDevices(setupOf({}))).toEqual([]);
    await expect(openAdbDriver(setupOf({}), 'a', never)).rejects.toThrow('Install Android');
    await expect(openAdbDriver(setupOf({ MAESTROSMITH_ADB: sdk }), 'a', never)).rejects.toThrow('not a program');
  });

  it('lists only ready devices, and says what is wrong with each other one', async () => {
    const lines = [
      '* daemon started successfully',
      'List of devices attached',
      'adb-R5C (2)._adb-tls-connect._tcp device product:a model:SM_A546E device:a54x transport_id:4',
      'R58M   unauthorized usb:1-2 transport_id:2',
      'emulator-5556\toffline',
      'ZY22   no permissions (missing udev rules? user is in the plugdev group); see [help] usb:1-3',
    ];
    const program = await standInProgram('adb', async ({ print }) => (print(lines.join('\r\n')), 0));
    const setup = setupOf({ MAESTROSMITH_ADB: program });
    expect(await adbDevices(setup)).toMatchObject([{ id: 'adb-R5C (2)._adb-tls-connect._tcp', name: 'SM A546E' }]);
    const advice = { R58M: 'Allow USB debugging', 'emulator-5556': 'reconnect', ZY22: 'udev', other: 'Choose one of' };
    for (const [serial, text] of Object.entries(advice))
      await expect(openAdbDriver(setup, serial, never)).rejects.toMatchObject(fault('device', text));
  });

  it('refuses a device older than Android 7', async () => {
    await expect(opened({ apiLevel: 23 })).rejects.toThrow('Android 7 or later');
  });
});

describe('input', () => {
  it('quotes any words so that a real shell gives them back', async () => {
    const words = fc.sample(
      fc.string({ unit: 'grapheme-ascii' }).filter((word) => !word.includes('\0')),
      { seed: 5, numRuns: 500 },
    );
    const line = shellLine('printf', '%s\\0', ...words);
    const { stdout } = await runProgram('/bin/sh', ['-c', line], { env: { PATH: '' }, cwd: scratchFolder() });
    expect(stdout.toString().split('\0').slice(0, -1)).toEqual(words);
  });

  it('types percent signs, line breaks and long text', async () => {
    const { driver, device } = await opened();
    await driver.launch(LAUNCH);
    await driver.tap(FIELD);
    const text = `%s%%s % s -d\n${'long text '.repeat(12)}%`;
    await driver.type(text);
    expect(device.app.name).toBe(text);
  });

  it("keeps typed text, launch arguments and links off adb's command line", async () => {
    const { adb, driver, device } = await opened();
    await driver.launch({ ...LAUNCH, arguments: { token: 'hunter22' } });
    await driver.tap(FIELD);
    await driver.type('hunter22');
    expect(device.app.name).toBe('hunter22');
    await driver.openLink?.('fixture://a?token=hunter22', { autoVerify: false, browser: false });
    expect(adb.calls.filter((args) => args.join(' ').includes('hunter22'))).toEqual([]);
  });

  it('refuses other than ASCII before it types any of it', async () => {
    const { driver, ran } = await opened();
    expect(driver.whyNotTypeable?.('plain')).toBeUndefined();
    await expect(driver.type('ab\nनमस्ते')).rejects.toMatchObject(fault('refused', 'character 4'));
    expect(ran('input')).toEqual([]);
  });

  it('has every key of Maestro', async () => {
    expect([...(await opened()).driver.keys].sort()).toEqual(KEY_NAMES.toSorted());
  });

  it('hides a keyboard that is up', async () => {
    const { driver, device } = await opened();
    await driver.launch(LAUNCH);
    await driver.tap(FIELD);
    await driver.hideKeyboard();
    expect(device.app).toMatchObject({ keyboard: false, running: true });
  });

  it('calls an input not sent only when none of it can have landed', async () => {
    const { adb, driver, device } = await opened();
    device.intercept = () => void (adb.state = 'offline');
    await expect(driver.type('a%sb')).rejects.toMatchObject(fault('device', 'device offline'));
    await expect(driver.tap(FIELD)).rejects.toMatchObject(fault('not-sent', 'device offline'));
    adb.state = 'device';
    device.intercept = () => ({ code: 255 });
    await expect(driver.tap(FIELD)).rejects.toMatchObject(fault('device', 'the connection broke'));
  });

  it('sees an error that exits with 0', async () => {
    const { driver, device } = await opened();
    device.intercept = () => ({ err: 'java.lang.SecurityException: Injecting requires INJECT_EVENTS permission\n' });
    await expect(driver.tap(FIELD)).rejects.toThrow('Security settings');
  });
});

describe('captures', () => {
  it.each([
    ['ERROR: could not get idle state.', true],
    ['ERROR: null root node returned by UiTestAutomationBridge.', undefined],
  ])('gives an empty partial screen, and never an earlier one, after "%s"', async (message, busy) => {
    const { driver, device } = await opened();
    device.intercept = ([name]) => (name === 'rm' ? {} : undefined);
    await driver.capture({});
    device.intercept = ([name]) => (name === 'uiautomator' ? { err: `${message}\n` } : undefined);
    for (let round = 0; round < 4; round++) {
      const screen = await driver.capture({});
      expect([screen.nodes, screen.partial, screen.busy]).toEqual([[], true, busy]);
    }
  });

  it('names the other tool when dumps keep being killed', async () => {
    const { driver, device } = await opened();
    device.intercept = ([name]) => (name === 'uiautomator' ? { err: 'Killed\n', code: 137 } : undefined);
    await driver.capture({});
    await driver.capture({});
    await expect(driver.capture({})).rejects.toThrow(/Killed.*stop Maestro, Patrol or Appium/);
  });

  it("distrusts Flutter's first dump when it has no text", async () => {
    const { driver, device } = await opened();
    await driver.launch(LAUNCH);
    device.dump = printDump([{ attributes: { bounds: '[0,0][400,800]' }, children: [] }]);
    expect([(await driver.capture({})).partial, (await driver.capture({})).partial]).toEqual([true, undefined]);
    expect([...device.files.keys()]).toEqual([]);
  });

  it('finds a screenshot after a warning, and refuses an empty one', async () => {
    const { driver, device } = await opened();
    device.intercept = () => ({ out: Buffer.concat([Buffer.from('[Warning] Multiple displays\n'), ONE_PIXEL_PNG]) });
    expect(await driver.screenshot()).toEqual(ONE_PIXEL_PNG);
    device.intercept = () => ({});
    await expect(driver.screenshot()).rejects.toMatchObject(fault('refused', 'FLAG_SECURE'));
  });
});

describe('apps', () => {
  it('passes launch arguments with their types', async () => {
    const { driver, ran } = await opened();
    await driver.launch({
      ...LAUNCH,
      stopFirst: false,
      arguments: { 'a b': "it's $x", on: true, n: -3, big: 2 ** 40, f: 1.5 },
    });
    expect(ran('am')).toHaveLength(1);
    expect(ran('am')[0]?.slice(9).join('|')).toBe(
      "--es|a b|it's $x|--ez|on|true|--ei|n|-3|--el|big|1099511627776|--ed|f|1.5",
    );
  });

  it('refuses an app that is missing, misnamed or does not start', async () => {
    const { driver, device } = await opened();
    await expect(driver.launch({ ...LAUNCH, appId: 'com.other' })).rejects.toMatchObject(
      fault('refused', 'not installed'),
    );
    await expect(driver.launch({ ...LAUNCH, appId: 'a; b' })).rejects.toMatchObject(fault('refused', 'package name'));
    device.intercept = (words) =>
      words[1] === 'start' ? { out: 'Error type 3\nError: Activity class does not exist.\n' } : undefined;
    await expect(driver.launch(LAUNCH)).rejects.toMatchObject(fault('refused', 'Activity class does not exist'));
  });

  it('clears state, and says when the device forbids it', async () => {
    const { driver, device } = await opened();
    await driver.launch(LAUNCH);
    await driver.clearState?.(APP_ID);
    expect(device.app.running).toBe(false);
    await driver.clearState?.('com.other');
    device.intercept = (words) => (words[1] === 'clear' ? { out: 'Failed\n' } : undefined);
    await expect(driver.clearState?.(APP_ID)).rejects.toMatchObject(fault('refused', 'Failed'));
  });

  it('reports a crash once, and not an old one or that of another app', async () => {
    const { driver, device } = await opened();
    device.crash('java.lang.Error: old');
    await driver.launch(LAUNCH);
    device.crash('java.lang.Error: theirs', `${APP_ID}.other`);
    await driver.capture({});
    device.write('I', 'flutter', 'paying: now');
    device.crash('java.lang.IllegalStateException: boom');
    await expect(driver.capture({})).rejects.toMatchObject(fault('app-crashed', 'IllegalStateException: boom'));
    expect((await driver.capture({})).nodes.at(-1)?.label).toBe('Launcher');
    const logs = await driver.logs();
    expect(logs.slice(-4, -2)).toMatchObject([
      { source: 'app', level: 'info', text: 'flutter: paying: now' },
      { level: 'error', text: 'AndroidRuntime: FATAL EXCEPTION: main' },
    ]);
    expect(JSON.stringify(logs)).not.toContain('theirs');
  });

  it('reports a native crash', async () => {
    const { driver, device } = await opened();
    await driver.launch(LAUNCH);
    device.write('F', 'DEBUG', `pid: 4242, tid: 4300, name: 1.ui  >>> ${APP_ID} <<<`, 'crash', '77');
    device.write('F', 'DEBUG', 'signal 11 (SIGSEGV), code 1', 'crash', '77');
    await expect(driver.capture({})).rejects.toMatchObject(fault('app-crashed', 'SIGSEGV'));
  });

  it('sets permissions, with a named one over "all"', async () => {
    const { driver, device } = await opened();
    await driver.setPermissions?.(APP_ID, { camera: 'deny', all: 'allow' });
    expect([...device.permissions.values()]).toEqual([false, true, true]);
    await driver.setPermissions?.(APP_ID, { location: 'unset', 'android.permission.CAMERA': 'allow' });
    expect([...device.permissions.values()]).toEqual([true, false, true]);
    expect(await driver.logs()).toEqual([]);
  });

  it('fails for a named permission that the device refuses, and only warns for "all"', async () => {
    const { driver, device } = await opened();
    device.intercept = ([name]) =>
      name === 'pm' ? { err: 'java.lang.SecurityException: no GRANT_RUNTIME\n', code: 255 } : undefined;
    await driver.setPermissions?.(APP_ID, { all: 'allow' });
    expect((await driver.logs())[0]).toMatchObject({ source: 'driver', level: 'warning' });
    await expect(driver.setPermissions?.(APP_ID, { camera: 'allow' })).rejects.toMatchObject(
      fault('refused', 'CAMERA'),
    );
  });

  it('opens a link whole, and refuses one that no app takes', async () => {
    const { driver, ran } = await opened();
    const link = 'fixture://pay?a=1&b="$x"#top';
    await driver.openLink?.(link, { appId: APP_ID, autoVerify: true, browser: false });
    expect(ran('am').map((words) => words.slice(4))).toEqual([['-d', link, '-p', APP_ID]]);
    await expect(driver.openLink?.('other://x', { autoVerify: false, browser: true })).rejects.toThrow('intent filter');
  });
});

describe('the device', () => {
  it('turns the screen, and switches airplane and dark mode', async () => {
    const { driver, device } = await opened();
    await driver.setOrientation?.('LANDSCAPE_RIGHT');
    expect(await driver.capture({})).toMatchObject({ width: 800, height: 400 });
    for (const mode of [driver.airplaneMode!, driver.darkMode!]) {
      expect(await mode.isOn()).toBe(false);
      await mode.set(true);
      expect(await mode.isOn()).toBe(true);
    }
    device.intercept = (words) => (words[1] === 'connectivity' ? {} : undefined);
    await expect(driver.airplaneMode?.set(false)).rejects.toThrow('ignored');
  });

  it('sets the location of an emulator and of a new phone, whose GPS it gives back', async () => {
    const emulator = await opened();
    await emulator.driver.setLocation?.(12.5, -77.25);
    expect(emulator.adb.calls.at(-1)?.slice(2)).toEqual(['emu', 'geo', 'fix', '-77.2500000', '12.5000000']);
    const phone = await opened({ serial: 'R58M' });
    await phone.driver.setLocation?.(12.5, -77.25);
    expect(phone.ran('cmd').at(-1)?.at(-1)).toBe('12.5,-77.25');
    await phone.driver.close();
    expect(phone.ran('cmd').at(-1)).toContain('remove-test-provider');
    expect((await opened({ serial: 'R58M', apiLevel: 30 })).driver.setLocation).toBeUndefined();
  });

  it('adds media to the gallery', async () => {
    const { driver, device, ran } = await opened();
    await driver.addMedia?.([{ name: "pics/Ann's #1.png", bytes: ONE_PIXEL_PNG }]);
    expect(device.files.get("/sdcard/Pictures/Ann's #1.png")).toEqual(ONE_PIXEL_PNG);
    expect(ran('am', 'broadcast')[0]?.at(-1)).toBe("file:///sdcard/Pictures/Ann's%20%231.png");
    await expect(driver.addMedia?.([{ name: 'a.pdf', bytes: ONE_PIXEL_PNG }])).rejects.toThrow('png, jpg');
  });

  it('records, and leaves no recorder or file behind after an abort', async () => {
    const control = new AbortController();
    const { driver, device, ran } = await opened({ signal: control.signal });
    expect(await (await driver.startRecording!())()).toEqual(TINY_MP4);
    await driver.startRecording?.();
    control.abort();
    await driver.close();
    expect(ran('kill')).toHaveLength(2);
    expect([...device.files.keys()]).toEqual([]);
  });

  it('says why a device cannot record', async () => {
    const { driver, device } = await opened();
    device.intercept = (words) =>
      words[1] === 'screenrecord' ? { err: 'Encoder failed (err=-38)\n', code: 218 } : undefined;
    await expect(driver.startRecording?.()).rejects.toMatchObject(fault('refused', 'Encoder failed'));
  });
});
