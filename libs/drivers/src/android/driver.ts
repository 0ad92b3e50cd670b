import { type Driver, DriverError } from '@maestrosmith/runtime';
import type { RunnerSetup } from '../run-request.ts';
import type { Adb } from './adb.ts';
import { clearState, launchApp, openLink, stopApp } from './apps.ts';
import { apkAssets } from './assets.ts';
import { connectAdb } from './devices.ts';
import { AndroidInput, KEY_CODES, whyNotTypeable } from './input.ts';
import { Logcat } from './logcat.ts';
import { addMedia, Recording } from './media.ts';
import { setPermissions } from './permissions.ts';
import { AndroidScreen } from './screen.ts';
import { airplaneMode, darkMode, locatorOf, setOrientation } from './settings.ts';
import type { Size } from './visible-nodes.ts';

/** The first with `cmd`, exit codes from the shell, and `logcat --pid`. */
const ANDROID_7 = 24;
/** The device's clock is read in whole seconds, so a smaller difference may be none. */
const LEAST_CLOCK_OFFSET_MS = 2000;

async function readFacts(adb: Adb): Promise<{ apiLevel: number; upright: Size; clockOffsetMs: number }> {
  const { output } = await adb.shell('getprop ro.build.version.sdk; date +%s; wm size');
  const [apiLevel = 0, seconds = 0] = (output.match(/^\d+$/gm) ?? []).map(Number);
  // An override, if there is one, comes last.
  const [, width, height] = [...output.matchAll(/size: (\d+)x(\d+)/g)].at(-1) ?? [];
  if (width === undefined)
    throw new DriverError('device', `${adb.serial} did not tell its screen's size. Wait for it to finish booting.`);
  if (apiLevel < ANDROID_7)
    throw new DriverError('device', `${adb.serial} has API level ${apiLevel}. Use a device with Android 7 or later.`);
  const offset = Date.now() - seconds * 1000;
  const clockOffsetMs = Math.abs(offset) < LEAST_CLOCK_OFFSET_MS ? 0 : offset;
  return { apiLevel, upright: { width: Number(width), height: Number(height) }, clockOffsetMs };
}

/** Drives an Android device with nothing but `adb`, and installs nothing on it. */
export async function openAdbDriver(setup: RunnerSetup, serial: string, signal: AbortSignal): Promise<Driver> {
  const adb = await connectAdb(setup, serial, signal);
  const { apiLevel, upright, clockOffsetMs } = await readFacts(adb);
  const logcat = new Logcat(adb, clockOffsetMs);
  const warn = (text: string): void => logcat.note(text);
  const screen = new AndroidScreen(adb, upright, warn);
  const input = new AndroidInput(adb);
  const locator = locatorOf(adb, apiLevel);
  const recordings: Recording[] = [];

  return {
    platform: 'android',
    device: serial,
    signalsChanges: false,
    keys: new Set(KEY_CODES.keys()),

    async capture() {
      const captured = await screen.capture();
      await logcat.checkForCrash();
      return captured;
    },
    screenshot: () => screen.screenshot(),
    assets: async () => (screen.app === undefined ? undefined : apkAssets(adb, screen.app)),
    async logs() {
      signal.throwIfAborted();
      return logcat.lines();
    },

    tap: (at, touch) => input.tap(at, touch?.holdMs),
    multiTap: (at, count, intervalMs) => input.multiTap(at, count, intervalMs),
    swipe: (from, to, durationMs) => input.swipe(from, to, durationMs),
    type: (text) => input.type(text),
    whyNotTypeable,
    erase: (count) => input.erase(count),
    pressKey: (key) => input.pressKey(key),
    back: () => input.pressKey('Back'),
    hideKeyboard: () => input.hideKeyboard(),

    async launch(launch) {
      await logcat.follow(launch.appId, () => launchApp(adb, apiLevel, launch));
      screen.expectNewApp();
      await logcat.checkForCrash();
    },
    stopApp: (appId) => stopApp(adb, appId, 'force-stop'),
    killApp: (appId) => stopApp(adb, appId, 'kill'),
    clearState: (appId) => clearState(adb, appId),
    clearKeychain: async () => signal.throwIfAborted(),
    setPermissions: (appId, permissions) => setPermissions(adb, appId, permissions, warn),
    openLink: (link, options) => openLink(adb, link, options),
    ...(locator && { setLocation: locator.moveTo }),
    setOrientation: (orientation) => setOrientation(adb, orientation),
    addMedia: (files) => addMedia(adb, files),
    async startRecording() {
      const recording = new Recording(adb, apiLevel);
      recordings.push(recording);
      await recording.started();
      return () => recording.finish();
    },
    airplaneMode: airplaneMode(adb),
    darkMode: darkMode(adb),

    async close() {
      await Promise.all([screen.close(), locator?.close(), ...recordings.map((recording) => recording.discard())]);
    },
  };
}
