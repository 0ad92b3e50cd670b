import { writeFileSync } from 'node:fs';
import { APP_ID, ONE_PIXEL_PNG, PHONE_SIZE, PhoneApp, TINY_MP4, type Widget } from '@maestrosmith/testing/phone-app';
import type { AgentError, Snapshot, SnapshotNode } from '../src/agent-device/client.ts';

/** A request as the client of agent-device 0.21.36 puts it on the wire. */
export interface Request {
  command: string;
  positionals: string[];
  flags: Record<string, unknown>;
  input?: Record<string, unknown>;
}
export type Response = { ok: true; data: object } | { ok: false; error: AgentError };

const TYPES = {
  ios: { text: 'StaticText', button: 'Button', field: 'TextField', toggle: 'Switch', list: 'ScrollView' },
  android: { text: 'View', button: 'Button', field: 'EditText', toggle: 'CheckBox', list: 'ScrollView' },
};

const SYSTEM_APPS = ['com.apple.springboard', 'com.apple.mobilesafari'];
/** The one file that holds a build of the app. Any other holds another app. */
export const BUILD = '/builds/fixture.ipa';

function refuse(code: string, message: string, details?: object): never {
  throw { code, message, details };
}

/** Stands in for the daemon, with one phone that has the app of `PhoneApp`. */
export class StandInDaemon {
  readonly app = new PhoneApp();
  readonly requests: Request[] = [];
  readonly platform: 'ios' | 'android';
  /** Fails a request in the daemon's place. */
  intercept?: (request: Request) => AgentError | undefined;
  hasSession = false;
  kind: 'simulator' | 'device' = 'simulator';
  /** Whether a drag on the app puts an iOS keyboard away, as in a list that is built to. */
  dismissesOnDrag = true;
  private sessionApp?: string;
  private video = '';

  constructor(platform: 'ios' | 'android') {
    this.platform = platform;
  }

  transport = async (request: Request): Promise<Response> => {
    this.requests.push(request);
    try {
      const error = this.intercept?.(request);
      return error ? { ok: false, error } : { ok: true, data: this.answer(request) ?? {} };
    } catch (error) {
      return { ok: false, error: error as AgentError };
    }
  };

  private answer({ command, positionals, flags, input }: Request): object | undefined {
    const { app, platform } = this;
    const [first = '', second = '', third = ''] = positionals;
    const at = { x: Number(first), y: Number(second) };
    if (command === 'devices') {
      const phone = { platform, target: 'mobile', kind: this.kind, id: 'PHONE-1', name: 'Test phone', booted: true };
      return {
        devices: [phone, { ...phone, id: 'OFF-1', booted: false }, { ...phone, platform: 'macos', id: 'host' }],
      };
    }
    if (command === 'open') {
      if (flags[platform === 'ios' ? 'udid' : 'serial'] !== 'PHONE-1') refuse('DEVICE_NOT_FOUND', 'No device');
      const isApp = [APP_ID, ...SYSTEM_APPS].includes(first);
      if (first && !isApp && !first.includes('://')) refuse('APP_NOT_INSTALLED', `No app "${first}"`);
      if (isApp) this.sessionApp = first;
      if (flags.relaunch) app.stop();
      app.running ||= first !== '' && !SYSTEM_APPS.includes(first);
      this.hasSession = true;
    }
    if (!this.hasSession) refuse('SESSION_NOT_FOUND', 'No active session');
    if (command === 'close') Object.assign(this, { hasSession: false, sessionApp: undefined });
    if (platform === 'ios') this.refuseAsOnIos({ command, positionals, flags });
    if (command === 'install')
      return { app: first, appPath: first, platform, bundleId: first === BUILD ? APP_ID : 'com.other' };
    if (command === 'reinstall' || first === 'clear-app-state') app.stop();
    if (command === 'reinstall') return { app: first, appPath: second, platform, bundleId: first };
    if (command === 'close' && first) app.stop();
    if (command === 'snapshot') return this.snapshot();
    if (command === 'press') for (let left = Number(flags.count ?? 1); left > 0; left--) app.touch(at);
    if (command === 'longpress') app.touch(at, Number(third));
    if (command === 'gesture') {
      const { origin, delta, durationMs } = input as { origin: typeof at; delta: typeof at; durationMs: number };
      app.drag(origin, { x: origin.x + delta.x, y: origin.y + delta.y }, durationMs);
      if (platform === 'ios' && this.dismissesOnDrag) app.keyboard = false;
    }
    if (command === 'type' && (first === '' || /^\s*@[a-z]*\d/i.test(first))) refuse('INVALID_ARGS', 'Not text');
    if (command === 'type') app.type(first);
    if (command === 'fill') app.touch(at);
    if (command === 'fill' && app.focused) app.name = third;
    if (command === 'back') app.back();
    // An iPhone's keyboard has no key that hides it, and Android's usual one ignores Escape.
    if (command === 'keyboard' && first === 'dismiss' && app.keyboard)
      refuse('UNSUPPORTED_OPERATION', 'No dismiss key');
    if (command === 'keyboard' && first === 'status') return { visible: app.keyboard };
    if (command === 'screenshot') writeFileSync(first, ONE_PIXEL_PNG);
    if (command === 'record' && first === 'start') this.video = second;
    if (command === 'record' && first === 'stop') writeFileSync(this.video, TINY_MP4);
    return command === 'screenshot' ? { path: first } : command === 'record' ? { outPath: this.video } : undefined;
  }

  private refuseAsOnIos({ command, positionals: [first], flags }: Request): void {
    if (command === 'settings' && this.kind === 'device') refuse('UNSUPPORTED_OPERATION', 'Only on simulators');
    if (command === 'snapshot' && this.sessionApp === undefined)
      refuse('SESSION_NOT_FOUND', 'iOS snapshot requires an active app session');
    if (command === 'snapshot' && this.sessionApp === APP_ID && !this.app.running)
      refuse('COMMAND_FAILED', 'The app is not running', { runnerErrorCode: 'APP_NOT_RUNNING' });
    if (command === 'record' && first === 'start' && flags.recordingScope !== 'device' && this.sessionApp !== APP_ID)
      refuse('INVALID_ARGS', 'App-scoped recording requires an active app session');
  }

  private snapshot(): Snapshot {
    const nodes: SnapshotNode[] = [{ index: 0, type: 'Application', rect: { x: 0, y: 0, ...PHONE_SIZE } }];
    const add = (
      { kind, id, label, value, checked, focused, box, children = [] }: Widget,
      parentIndex: number,
    ): void => {
      const index = nodes.length;
      const own =
        this.platform === 'ios'
          ? { type: TYPES.ios[kind], label, value: checked === undefined ? value : String(Number(checked)) }
          : { type: `android.widget.${TYPES.android[kind]}`, label: value || label, value, checked, focused };
      nodes.push({ index, parentIndex, identifier: id, rect: box, enabled: true, ...own });
      for (const child of children) add(child, index);
    };
    const isHome = this.platform === 'ios' && this.sessionApp !== APP_ID;
    for (const widget of (isHome ? new PhoneApp() : this.app).widgets()) add(widget, 0);
    return { nodes, viewport: PHONE_SIZE };
  }
}
