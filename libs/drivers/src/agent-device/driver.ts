import type { Point, Screen } from '@maestrosmith/contracts';
import { KEY_NAMES } from '@maestrosmith/flow';
import {
  type Driver,
  DriverError,
  type DriverLogLine,
  type Launch,
  type Orientation,
  type Switch,
} from '@maestrosmith/runtime';
import { intentExtras } from '../android/launch-arguments.ts';
import type { RunnerSetup } from '../run-request.ts';
import { AppState } from './app-state.ts';
import type { AgentPackage, HardwareButton, Rotation, SettingChange } from './client.ts';
import { connect } from './devices.ts';
import { hideKeyboard } from './keyboard.ts';
import { loadAgentDevice } from './load.ts';
import { Media } from './media.ts';
import { setPermissions } from './permissions.ts';
import { Session } from './session.ts';
import { readSnapshot, SNAPSHOT_SOURCE } from './snapshot.ts';
import { eraseText, typeText } from './typing.ts';

const ROTATIONS: Record<Orientation, Rotation> = {
  PORTRAIT: 'portrait',
  LANDSCAPE_LEFT: 'landscape-left',
  LANDSCAPE_RIGHT: 'landscape-right',
  UPSIDE_DOWN: 'portrait-upside-down',
};
const ANDROID_BUTTONS = new Map<string, HardwareButton>([
  ['Volume Up', 'volume-up'],
  ['Volume Down', 'volume-down'],
  ['Power', 'power'],
  ['Lock', 'sleep'],
]);
const ANDROID_KEYS = new Set(['Enter', 'Backspace', 'Back', 'Home', ...ANDROID_BUTTONS.keys()]);
/** Maestro ignores most keys on iOS. It does act on Lock, which agent-device lacks there. */
const IOS_KEYS = new Set(KEY_NAMES.filter((key) => key !== 'Lock'));
/** The limits of agent-device for a gesture. */
const [LEAST_MS, MOST_MS] = [16, 10_000];
const MAX_NOTES = 200;
const SAFARI = 'com.apple.mobilesafari';

function whole({ x, y }: Point): Point {
  return { x: Math.round(x), y: Math.round(y) };
}

/** As Maestro passes them: `UserDefaults` reads a name that has a dash, and a boolean's name is left as it is. */
function iosArguments(values: Launch['arguments']): string[] {
  return Object.entries(values).flatMap(([name, value]) => [
    typeof value === 'boolean' || name.startsWith('-') ? name : `-${name}`,
    String(value),
  ]);
}

function driverOf({ env }: RunnerSetup, agent: AgentPackage, session: Session, signal: AbortSignal): Driver {
  const { platform, id, name } = session.phone;
  const ios = platform === 'ios';
  const keys = ios ? IOS_KEYS : ANDROID_KEYS;
  const media = new Media(session);
  const state = new AppState(session, env.MAESTROSMITH_IOS_APP?.trim());
  const notes: DriverLogLine[] = [];
  let last: Screen = { width: 0, height: 0, nodes: [], source: SNAPSHOT_SOURCE };
  let tapped: Point | undefined;

  const nothing = async (): Promise<void> => signal.throwIfAborted();
  const warn = (text: string): void => {
    if (notes.push({ time: Date.now(), source: 'driver', level: 'warning', text }) > MAX_NOTES) notes.shift();
  };
  const change = async (setting: SettingChange): Promise<void> => {
    await session.call((client, base) => client.settings.update({ ...base, ...setting }));
  };
  const unreadable = (what: string, set: Switch['set']): Switch => ({
    set,
    async isOn() {
      signal.throwIfAborted();
      throw new DriverError('refused', `agent-device cannot read ${what} on ${name}. Set it to enabled or disabled.`);
    },
  });
  const capture = (): Promise<Screen> =>
    session.onScreen(async (client, base) => {
      try {
        // Without `raw` it merges and drops nodes for a model to read.
        last = readSnapshot(await client.capture.snapshot({ ...base, forceFull: true, raw: true }), platform);
        return last;
      } catch (error) {
        const isAway = agent.normalizeAgentDeviceError(error).details?.runnerErrorCode === 'APP_NOT_RUNNING';
        if (isAway || agent.isUnreadableCaptureContentError(error)) return { ...last, nodes: [], partial: true };
        throw error;
      }
    });
  const erase = async (count: number): Promise<void> => eraseText(session, await capture(), count, tapped);
  const back = ios ? nothing : () => session.send((client, base) => client.command.back({ ...base, mode: 'system' }));

  return {
    platform,
    device: id,
    signalsChanges: false,
    keys,

    capture,
    screenshot: () => media.screenshot(),
    logs: () => nothing().then(() => [...notes]),

    async tap(at, { holdMs } = {}) {
      await session.send(({ interactions }, base) =>
        holdMs
          ? interactions.longPress({ ...base, ...whole(at), durationMs: Math.round(holdMs) })
          : interactions.press({ ...base, ...whole(at) }),
      );
      tapped = at;
    },
    async multiTap(at, count, interval) {
      const intervalMs = Math.min(Math.round(interval), MOST_MS);
      await session.send((client, base) => client.interactions.press({ ...base, ...whole(at), count, intervalMs }));
      tapped = at;
    },
    swipe(from, to, duration) {
      // Its own swipe is a fling with no duration.
      const [start, end] = [whole(from), whole(to)];
      const durationMs = Math.min(Math.max(Math.round(duration), LEAST_MS), MOST_MS);
      const pan = { ...start, dx: end.x - start.x, dy: end.y - start.y, durationMs };
      return session.send((client, base) => client.interactions.pan({ ...base, ...pan }));
    },
    type: (text) => typeText(session, text),
    erase,
    async pressKey(key) {
      if (!keys.has(key))
        throw new DriverError('refused', `agent-device cannot press "${key}" on ${name}. Run with the Maestro CLI.`);
      if (key === 'Backspace') return erase(1);
      if (key === 'Back') return back();
      if (key === 'Home') return session.send((client, base) => client.command.home(base)).then(() => session.leave());
      if (key === 'Enter') return session.send((client, base) => client.command.keyboard({ ...base, action: 'enter' }));
      const button = ios ? undefined : ANDROID_BUTTONS.get(key);
      return button ? session.send((client, base) => client.command.hardwareButton({ ...base, button })) : nothing();
    },
    back,
    hideKeyboard: () => hideKeyboard(session, capture),

    ...(ios && { expectApp: (appId: string) => session.expect(appId) }),
    async launch({ appId, stopFirst, arguments: values }) {
      const words = ios ? iosArguments(values) : intentExtras(values, false);
      await session.openApp({ app: appId, relaunch: stopFirst, ...(words.length > 0 && { launchArgs: words }) });
    },
    stopApp: (appId) => session.closeApp(appId),
    ...(ios && { killApp: (appId: string) => session.closeApp(appId) }),
    clearState: (app) => state.clear(app),
    clearKeychain: ios ? () => change({ setting: 'reset-keychain', state: 'clear' }) : nothing,
    setPermissions: (appId, permissions) => setPermissions(session, appId, permissions, warn),
    async openLink(link, { appId, autoVerify, browser }) {
      // On iOS the session has to be given the app that will show the link.
      const shownBy = /^https?:/i.test(link) ? SAFARI : appId;
      if (ios && !session.hasApp && shownBy) return session.openApp({ app: shownBy, url: link });
      const target = appId && autoVerify && !browser && !ios ? { app: appId, url: link } : { app: link };
      await session.call((client, base) => client.apps.open({ ...base, ...target }));
    },
    setLocation: (latitude, longitude) => change({ setting: 'location', state: 'set', latitude, longitude }),
    async setOrientation(orientation) {
      await session.call((client, base) =>
        client.command.orientation({ ...base, orientation: ROTATIONS[orientation] }),
      );
    },
    startRecording: () => media.startRecording(),
    airplaneMode: ios
      ? { isOn: () => nothing().then(() => false), set: nothing }
      : unreadable('airplane mode', (on) => change({ setting: 'airplane', state: on ? 'on' : 'off' })),
    darkMode: unreadable('dark mode', (on) => change({ setting: 'appearance', state: on ? 'dark' : 'light' })),

    async close() {
      await session.close();
      await media.close();
    },
  };
}

/** Drives an iOS or Android device through the optional `agent-device` package. */
export async function openAgentDeviceDriver(
  setup: RunnerSetup,
  deviceId: string,
  signal: AbortSignal,
  load = loadAgentDevice,
): Promise<Driver> {
  const agent = await load();
  const { client, phones } = await connect(agent, signal);
  const phone = phones.find(({ id }) => id === deviceId);
  if (!phone) {
    const running = phones.filter(({ booted }) => booted !== false).map(({ id, name }) => `${id} (${name})`);
    const advice =
      running.length > 0 ? `Choose one of: ${running.join(', ')}.` : 'Start a simulator, or plug in a phone.';
    throw new DriverError('device', `agent-device knows no device "${deviceId}". ${advice}`);
  }
  const session = new Session(agent, client, phone, signal);
  try {
    await session.open();
  } catch (error) {
    await session.close();
    throw error;
  }
  return driverOf(setup, agent, session, signal);
}
