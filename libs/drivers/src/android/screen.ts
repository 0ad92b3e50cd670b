import { randomUUID } from 'node:crypto';
import type { Screen } from '@maestrosmith/contracts';
import { DriverError } from '@maestrosmith/runtime';
import type { Adb } from './adb.ts';
import { appInDump, DUMP_SOURCE, readDump } from './dump.ts';
import { shellLine } from './shell.ts';
import type { Size } from './visible-nodes.ts';

const PNG_SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex');
/** Android's own spelling is "hierchary". */
const DUMPED = /UI hier\w+ dumped to/;
const MAX_FAILURES = 3;

/** Reads the screen with `uiautomator` and `screencap`. */
export class AndroidScreen {
  /** The package that was in front at the last capture. */
  app?: string;
  private readonly adb: Adb;
  private readonly upright: Size;
  private readonly warn: (text: string) => void;
  private readonly leftovers = new Set<string>();
  private size: Size;
  private failures = 0;
  private justLaunched = false;

  constructor(adb: Adb, upright: Size, warn: (text: string) => void) {
    this.adb = adb;
    this.size = this.upright = upright;
    this.warn = warn;
  }

  expectNewApp(): void {
    this.justLaunched = true;
  }

  async capture(): Promise<Screen> {
    // A dump that fails exits with 0 and leaves an earlier file in place, so no path is used twice.
    const file = `/data/local/tmp/maestrosmith-${randomUUID()}.xml`;
    const commands = [shellLine('uiautomator', 'dump', file), shellLine('cat', file), shellLine('rm', '-f', file)];
    this.leftovers.add(file);
    const { output } = await this.adb.shell(commands.join('; '));
    this.leftovers.delete(file);

    const screen = DUMPED.test(output) ? readDump(output, this.upright) : undefined;
    if (!screen) return this.failed(output.replace(/<\?xml[^]*/, ''));
    this.failures = 0;
    this.app = appInDump(output);
    this.size = { width: screen.width, height: screen.height };
    // Flutter builds its semantics only once something has asked for them.
    const early = this.justLaunched && !screen.nodes.some(({ text, label }) => text ?? label);
    this.justLaunched = false;
    return early ? { ...screen, partial: true } : screen;
  }

  async screenshot(): Promise<Uint8Array> {
    const bytes = await this.adb.bytes('screencap -p');
    // A device with several displays prints a warning first.
    const start = bytes.indexOf(PNG_SIGNATURE);
    if (start >= 0) return bytes.subarray(start);
    throw this.adb.refusal('take a screenshot', 'it gave no picture', 'A window with FLAG_SECURE cannot be captured.');
  }

  async close(): Promise<void> {
    if (this.leftovers.size > 0) await this.adb.cleanUp(shellLine('rm', '-f', ...this.leftovers));
    this.leftovers.clear();
  }

  private failed(said: string): Screen {
    const empty = { ...this.size, nodes: [], source: DUMP_SOURCE, partial: true };
    if (said.includes('could not get idle state')) {
      this.warn(
        'uiautomator could not read the screen, as it never came to rest. Stop its timer or animation in tests.',
      );
      return { ...empty, busy: true };
    }
    if (said.includes('null root node') || ++this.failures < MAX_FAILURES) return empty;
    const cause = said.split('\n').find((line) => line.trim() && !DUMPED.test(line) && !line.startsWith('cat:'));
    throw new DriverError(
      'device',
      `uiautomator could not read the screen of ${this.adb.serial}: ${cause?.trim().slice(0, 300) ?? 'its dump was cut off'}. Only one tool can at a time, so stop Maestro, Patrol or Appium on it.`,
    );
  }
}
