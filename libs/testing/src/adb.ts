import { readFileSync } from 'node:fs';
import { AndroidDevice } from './android-device.ts';
import { parseShellLine } from './device-shell.ts';
import { type ProgramCall, standInProgram } from './stand-in-program.ts';

const REFUSALS: Record<string, string | undefined> = {
  offline: 'adb: device offline\n',
  unauthorized: "adb: device unauthorized.\nThis adb server's $ADB_VENDOR_KEYS is not set\n",
};

/** An `adb` with one device, which has the app of `phone-app.ts`. Give `env` to whatever should find it. */
export class StandInAdb {
  readonly device = new AndroidDevice();
  readonly serial: string;
  readonly env = { MAESTROSMITH_ADB: '' };
  /** The arguments of each call. */
  readonly calls: string[][] = [];
  state: 'device' | 'offline' | 'unauthorized' | 'unplugged' = 'device';

  private constructor(serial: string) {
    this.serial = serial;
  }

  /** It lasts until the test ends. */
  static async start(serial = 'emulator-5554'): Promise<StandInAdb> {
    const adb = new StandInAdb(serial);
    adb.env.MAESTROSMITH_ADB = await standInProgram('adb', (call) => adb.answer(call));
    return adb;
  }

  private async answer({ args, input, pid, print, complain }: ProgramCall): Promise<number> {
    this.calls.push(args);
    if (args[0] === 'devices') {
      const line = `${this.serial.padEnd(22)} ${this.state} product:sdk model:Pixel_8 device:emu transport_id:1\n`;
      complain('* daemon not running; starting now at tcp:5037\n* daemon started successfully\n');
      print(`List of devices attached\n${this.state === 'unplugged' ? '' : line}\n`);
      return 0;
    }
    const [flag, serial, command, ...rest] = args;
    if (flag !== '-s') throw new Error('every call must name its device');
    if (serial !== this.serial || this.state !== 'device') {
      complain(REFUSALS[this.state] ?? `adb: device '${serial}' not found\n`);
      return 1;
    }
    if (command === 'push') this.device.files.set(rest[1] ?? '', readFileSync(rest[0] ?? ''));
    if (command === 'emu') print('OK\r\n');
    if (command !== 'shell' && command !== 'exec-out') return 0;

    let status = 0;
    // With no command, the device's shell reads its standard input.
    for (const words of parseShellLine(rest.join(' ') || input, pid)) {
      if (words[0] === 'exit') break;
      const { out = '', err = '', code = 0 } = await this.device.run(words, pid);
      print(out);
      (command === 'shell' ? complain : print)(err);
      status = code;
    }
    return command === 'shell' ? status : 0;
  }
}
