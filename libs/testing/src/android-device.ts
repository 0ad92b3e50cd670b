import { APP_ID, ONE_PIXEL_PNG, PHONE_SIZE, PhoneApp, TINY_MP4 } from './phone-app.ts';
import { dumpWidgets } from './uiautomator.ts';

export interface Answer {
  out?: string | Uint8Array;
  err?: string;
  code?: number;
}

const APP_PID = '4242';
const INTERNET = 'android.permission.INTERNET';

function after(words: string[], flag: string): string | undefined {
  return words.includes(flag) ? words[words.indexOf(flag) + 1] : undefined;
}

/** The commands of an Android device, with the habits that its documentation and source describe. */
export class AndroidDevice {
  readonly app = new PhoneApp();
  readonly files = new Map<string, Uint8Array>();
  readonly settings = new Map<string, string>();
  /** The runtime permissions that the app asks for, and whether it has them. */
  readonly permissions = new Map([
    ['android.permission.CAMERA', false],
    ['android.permission.ACCESS_FINE_LOCATION', false],
    ['android.permission.POST_NOTIFICATIONS', false],
  ]);
  /** Each command that the shell ran, as its words. */
  readonly commands: string[][] = [];
  /** Answers in the device's place, for a command that it gives an answer to. */
  intercept?: (words: string[]) => Answer | undefined;
  /** Shown in the place of the app. */
  dump?: string;
  apiLevel = 34;
  size = PHONE_SIZE;
  private readonly log: { buffer: string; seconds: number; pid: string; line: string }[] = [];
  private readonly recorders = new Map<string, (interrupted: boolean) => void>();

  write(priority: string, tag: string, text: string, buffer = 'main', pid = APP_PID): void {
    const seconds = Math.max(Date.now(), Math.round((this.log.at(-1)?.seconds ?? 0) * 1000) + 1) / 1000;
    const line = `         ${seconds.toFixed(3)}  ${pid}  ${pid} ${priority} ${tag.padEnd(8)}: ${text}\n`;
    this.log.push({ buffer, seconds, pid, line });
  }

  crash(cause: string, appId = APP_ID): void {
    const pid = appId === APP_ID ? APP_PID : '999';
    for (const text of ['FATAL EXCEPTION: main', `Process: ${appId}, PID: ${pid}`, cause])
      this.write('E', 'AndroidRuntime', text, 'crash', pid);
    if (appId === APP_ID) this.app.stop();
  }

  async run(words: string[], pid: number): Promise<Answer> {
    this.commands.push(words);
    const [name, ...args] = words[0] === 'exec' ? words.slice(1) : words;
    const [first = '', last = ''] = [args[0], args.at(-1)];
    const intercepted = this.intercept?.(words);
    if (intercepted) return intercepted;
    switch (name) {
      case 'getprop':
        return { out: `${this.apiLevel}\n` };
      case 'date':
        return { out: `${Math.floor(Date.now() / 1000)}\n` };
      case 'wm':
        return { out: `Physical size: 1440x3120\nOverride size: ${this.size.width}x${this.size.height}\n` };
      case 'echo':
        return { out: `${args.join(' ')}\n` };
      case 'sleep':
      case 'wait':
      case 'appops':
        return {};
      case 'uiautomator': {
        const rotation = Number(this.settings.get('user_rotation') ?? 0);
        this.files.set(last, Buffer.from(this.dump ?? dumpWidgets(this.app.widgets(), rotation)));
        return { out: `UI hierchary dumped to: ${last}\n` };
      }
      case 'cat':
        return this.files.has(last)
          ? { out: this.files.get(last) }
          : { err: `cat: ${last}: No such file or directory\n`, code: 1 };
      case 'rm':
        args.forEach((file) => this.files.delete(file));
        return {};
      case 'test':
        return { code: this.files.has(last) ? 0 : 1 };
      case 'screencap':
        return { out: ONE_PIXEL_PNG };
      case 'screenrecord':
        this.files.set(last, Buffer.alloc(0));
        if (await new Promise((resolve) => this.recorders.set(String(pid), resolve))) this.files.set(last, TINY_MP4);
        return {};
      case 'kill':
        this.recorders.get(last)?.(first === '-INT');
        return {};
      case 'pidof':
        return this.app.running && last === APP_ID ? { out: `${APP_PID}\n` } : { code: 1 };
      case 'settings':
        if (first === 'put') this.settings.set(args[2] ?? '', last);
        return first === 'put' ? {} : { out: `${this.settings.get(last) ?? 0}\n` };
      case 'logcat':
        return this.logcat(args);
      case 'dumpsys':
        return {
          out: first === 'package' ? this.packageDump(last) : `  mShowForced=false mInputShown=${this.app.keyboard}\n`,
        };
      case 'input':
        return this.input(args);
      case 'am':
        return this.am(args);
      case 'pm':
        return this.pm(args);
      case 'cmd':
        return this.cmd(args);
      default:
        return { err: `/system/bin/sh: ${name}: inaccessible or not found\n`, code: 127 };
    }
  }

  private input([kind, ...args]: string[]): Answer {
    const [x = 0, y = 0, toX = 0, toY = 0, durationMs = 300] = args.map(Number);
    if (kind === 'tap') this.app.touch({ x, y });
    else if (kind === 'swipe') this.app.drag({ x, y }, { x: toX, y: toY }, durationMs);
    else if (kind === 'text') {
      const [text = ''] = args;
      if (/[^ -~]/.test(text)) return { err: 'java.lang.NullPointerException: Attempt to get length of null array\n' };
      this.app.type(text.replaceAll('%s', ' '));
    } else
      for (const code of args) {
        if (code === '4') this.app.back();
        if (code === '66') this.app.type('\n');
        if (code === '67') this.app.backspace();
      }
    return {};
  }

  private am(args: string[]): Answer {
    if (args[0] === 'force-stop' && args[1] === APP_ID) this.app.stop();
    if (args[0] !== 'start') return {};
    const link = after(args, '-d');
    const opens = link === undefined ? after(args, '-n') === `${APP_ID}/.MainActivity` : link.startsWith('fixture://');
    if (!opens || (after(args, '-p') ?? APP_ID) !== APP_ID)
      return { out: 'Starting: Intent { }\n', err: 'Error: Activity not started, unable to resolve Intent { }\n' };
    this.app.running = true;
    if (link !== undefined) this.app.page = 'details';
    return { out: 'Starting: Intent { }\nStatus: ok\nComplete\n' };
  }

  private pm([action, appId, permission = '']: string[]): Answer {
    if (appId !== APP_ID) return { err: action === 'clear' ? 'Failed\n' : '', code: 1 };
    if (action === 'path') return { out: 'package:/data/app/base.apk\n' };
    if (action === 'clear') {
      this.app.stop();
      for (const name of this.permissions.keys()) this.permissions.set(name, false);
      return { out: 'Success\n' };
    }
    if (!this.permissions.has(permission))
      return {
        err: `java.lang.SecurityException: Permission ${permission} is not a changeable permission type\n`,
        code: 255,
      };
    this.permissions.set(permission, action === 'grant');
    return {};
  }

  private cmd([service, ...args]: string[]): Answer {
    if (service === 'package')
      return { out: args.at(-1) === APP_ID ? `priority=0\n${APP_ID}/.MainActivity\n` : 'No activity found\n' };
    if (service === 'connectivity') this.settings.set('airplane_mode_on', args[1] === 'enable' ? '1' : '0');
    if (service !== 'uimode') return {};
    if (args[1]) this.settings.set('night', args[1]);
    return { out: `Night mode: ${this.settings.get('night') ?? 'no'}\n` };
  }

  private logcat(args: string[]): Answer {
    const entries = this.log.filter(
      ({ buffer, seconds, pid }) =>
        buffer === (after(args, '-b') ?? buffer) &&
        pid === (after(args, '--pid') ?? pid) &&
        seconds >= Number(after(args, '-T') ?? 0),
    );
    return { out: `--------- beginning of main\n${entries.map(({ line }) => line).join('')}` };
  }

  private packageDump(appId: string): string {
    if (appId !== APP_ID) return `Unable to find package: ${appId}\n`;
    return [
      `  Package [${APP_ID}] (1a2b3c):`,
      '    requested permissions:',
      ...[INTERNET, 'android.permission.READ_LOGS', ...this.permissions.keys()].map((name) => `      ${name}`),
      '    install permissions:',
      `      ${INTERNET}: granted=true`,
      '    User 0: installed=true',
      '      runtime permissions:',
      ...[...this.permissions].map(([name, granted]) => `        ${name}: granted=${granted}, flags=[ USER_SET]`),
      '',
    ].join('\n');
  }
}
