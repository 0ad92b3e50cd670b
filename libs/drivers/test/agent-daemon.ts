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

function refuse(code: string, message: string): never {
  throw { code, message };
}

/** Stands in for the daemon, with one phone that has the app of `PhoneApp`. */
export class StandInDaemon {
  readonly app = new PhoneApp();
  readonly requests: Request[] = [];
  readonly platform: 'ios' | 'android';
  /** Fails a request in the daemon's place. */
  intercept?: (request: Request) => AgentError | undefined;
  hasSession = false;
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
      const phone = { platform, target: 'mobile', kind: 'simulator', id: 'PHONE-1', name: 'Test phone', booted: true };
      return {
        devices: [phone, { ...phone, id: 'OFF-1', booted: false }, { ...phone, platform: 'macos', id: 'host' }],
      };
    }
    if (command === 'open') {
      if (flags[platform === 'ios' ? 'udid' : 'serial'] !== 'PHONE-1') refuse('DEVICE_NOT_FOUND', 'No device');
      if (first && first !== APP_ID && !first.includes('://')) refuse('APP_NOT_INSTALLED', `No app "${first}"`);
      if (flags.relaunch) app.stop();
      app.running ||= first !== '';
      this.hasSession = true;
    }
    if (!this.hasSession) refuse('SESSION_NOT_FOUND', 'No active session');
    if (command === 'close') this.hasSession = false;
    if (command === 'close' && first) app.stop();
    if (command === 'snapshot') return this.snapshot();
    if (command === 'press') for (let left = Number(flags.count ?? 1); left > 0; left--) app.touch(at);
    if (command === 'longpress') app.touch(at, Number(third));
    if (command === 'gesture') {
      const { origin, delta, durationMs } = input as { origin: typeof at; delta: typeof at; durationMs: number };
      app.drag(origin, { x: origin.x + delta.x, y: origin.y + delta.y }, durationMs);
    }
    if (command === 'type' && (first === '' || /^\s*@[a-z]*\d/i.test(first))) refuse('INVALID_ARGS', 'Not text');
    if (command === 'type') app.type(first);
    if (command === 'fill') app.touch(at);
    if (command === 'fill' && app.focused) app.name = third;
    if (command === 'back') app.back();
    if (command === 'keyboard' && first === 'dismiss') app.keyboard = false;
    if (command === 'screenshot') writeFileSync(first, ONE_PIXEL_PNG);
    if (command === 'record' && first === 'start') this.video = second;
    if (command === 'record' && first === 'stop') writeFileSync(this.video, TINY_MP4);
    return command === 'screenshot' ? { path: first } : command === 'record' ? { outPath: this.video } : undefined;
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
    for (const widget of this.app.widgets()) add(widget, 0);
    return { nodes, viewport: PHONE_SIZE };
  }
}
