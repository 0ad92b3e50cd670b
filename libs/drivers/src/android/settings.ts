import type { Orientation, Switch } from '@maestrosmith/runtime';
import type { Adb } from './adb.ts';
import { shellLine } from './shell.ts';

const ROTATIONS: Record<Orientation, number> = { PORTRAIT: 0, LANDSCAPE_LEFT: 1, UPSIDE_DOWN: 2, LANDSCAPE_RIGHT: 3 };
const BY_HAND = 'Set it by hand, or use a newer Android version.';
const PROVIDERS = 'cmd location providers';
const ANDROID_12 = 31;

export async function setOrientation(adb: Adb, orientation: Orientation): Promise<void> {
  const line = `settings put system accelerometer_rotation 0; settings put system user_rotation ${ROTATIONS[orientation]}`;
  await adb.must('turn the screen', line, BY_HAND);
}

/** `set` reads the state back, as a device may ignore the command without a word. */
function switchOf(adb: Adb, name: string, read: string, on: RegExp, write: (on: boolean) => string): Switch {
  const isOn = async (): Promise<boolean> => on.test(await adb.must(`read ${name}`, read, BY_HAND));
  return {
    isOn,
    async set(wanted) {
      await adb.must(`set ${name}`, write(wanted), BY_HAND);
      if ((await isOn()) !== wanted) throw adb.refusal(`set ${name}`, 'the device ignored the command', BY_HAND);
    },
  };
}

export function airplaneMode(adb: Adb): Switch {
  const write = (on: boolean): string => `cmd connectivity airplane-mode ${on ? 'enable' : 'disable'}`;
  return switchOf(adb, 'airplane mode', 'settings get global airplane_mode_on', /^1/, write);
}

export function darkMode(adb: Adb): Switch {
  return switchOf(adb, 'dark mode', 'cmd uimode night', /: yes/, (on) => `cmd uimode night ${on ? 'yes' : 'no'}`);
}

export interface Locator {
  moveTo(latitude: number, longitude: number): Promise<void>;
  close(): Promise<void>;
}

/** An emulator has a console for this. A phone lets the shell stand in for its GPS from Android 12. */
export function locatorOf(adb: Adb, apiLevel: number): Locator | undefined {
  if (adb.serial.startsWith('emulator-'))
    return {
      async moveTo(latitude, longitude) {
        const { stdout, stderr } = await adb.run(['emu', 'geo', 'fix', longitude.toFixed(7), latitude.toFixed(7)]);
        const said = `${stdout.toString()}${stderr}`.trim();
        if (!/^OK\b/m.test(said)) throw adb.refusal('set the location', said || 'no answer', 'Restart the emulator.');
      },
      close: async () => {},
    };
  if (apiLevel < ANDROID_12) return undefined;
  let mocking = false;
  return {
    async moveTo(latitude, longitude) {
      const setUp = [
        'appops set com.android.shell android:mock_location allow',
        `${PROVIDERS} add-test-provider gps`,
        `${PROVIDERS} set-test-provider-enabled gps true`,
      ];
      const move = `${PROVIDERS} set-test-provider-location gps --location ${shellLine(`${latitude},${longitude}`)}`;
      const line = [...(mocking ? [] : setUp), move].join('; ');
      mocking = true;
      await adb.must('set the location', line, 'Use an emulator.');
    },
    async close() {
      if (!mocking) return;
      mocking = false;
      await adb.cleanUp(
        `${PROVIDERS} remove-test-provider gps; appops set com.android.shell android:mock_location default`,
      );
    },
  };
}
