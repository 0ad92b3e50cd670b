import type { Point } from '@maestrosmith/contracts';
import { DriverError } from '@maestrosmith/runtime';
import { type Adb, complaintIn } from './adb.ts';
import { shellLine } from './shell.ts';

const [BACK, ENTER, DELETE] = [4, 66, 67];
export const KEY_CODES: ReadonlyMap<string, number> = new Map([
  ['Enter', ENTER],
  ['Backspace', DELETE],
  ['Back', BACK],
  ['Home', 3],
  ['Lock', 276],
  ['Volume Up', 24],
  ['Volume Down', 25],
  ['Escape', 111],
  ['Power', 26],
  // Maestro sends 62, which is the space bar.
  ['Tab', 61],
  ['Remote Dpad Up', 19],
  ['Remote Dpad Down', 20],
  ['Remote Dpad Left', 21],
  ['Remote Dpad Right', 22],
  ['Remote Dpad Center', 23],
  ['Remote Media Play Pause', 85],
  ['Remote Media Stop', 86],
  ['Remote Media Next', 87],
  ['Remote Media Previous', 88],
  ['Remote Media Rewind', 89],
  ['Remote Media Fast Forward', 90],
  ['Remote System Navigation Up', 280],
  ['Remote System Navigation Down', 281],
  ['Remote Button A', 96],
  ['Remote Button B', 97],
  ['Remote Menu', 82],
  ['TV Input', 178],
  ['TV Input HDMI 1', 243],
  ['TV Input HDMI 2', 244],
  ['TV Input HDMI 3', 245],
]);

/** Keys in one call. The device goes on with a call that we abort, so none should be long. */
const BATCH = 50;
const TIMEOUT_MS = 30_000;

export function whyNotTypeable(text: string): string | undefined {
  const at = [...text].findIndex((char) => !/[ -~\n]/.test(char));
  if (at < 0) return undefined;
  // The character is not quoted, as the text may be secret.
  return `adb types only printable ASCII, and character ${at + 1} is not. Use ASCII here, or run with the Maestro CLI, which brings a keyboard of its own.`;
}

/** `input text` reads `%s` as a space and has no escape, so a literal one is split between two calls. */
function typingLines(text: string): string[] {
  return text
    .split(/(?<=%)(?=s)/)
    .flatMap((part) => part.match(new RegExp(`\\n|.{1,${BATCH}}`, 'g')) ?? [])
    .map((piece) =>
      piece === '\n' ? shellLine('input', 'keyevent', ENTER) : shellLine('input', 'text', piece.replaceAll(' ', '%s')),
    );
}

function pixel({ x, y }: Point): number[] {
  return [Math.round(x), Math.round(y)];
}

/** Touches and keys, through the device's `input` command. */
export class AndroidInput {
  private readonly adb: Adb;

  constructor(adb: Adb) {
    this.adb = adb;
  }

  tap(at: Point, holdMs = 0): Promise<void> {
    return holdMs > 0 ? this.swipe(at, at, holdMs) : this.send([shellLine('input', 'tap', ...pixel(at))]);
  }

  /** Timed on the device, with each tap in the background: `input` takes longer to start than a double tap lasts. */
  multiTap(at: Point, count: number, intervalMs: number): Promise<void> {
    const taps = Array.from({ length: count }, () => `${shellLine('input', 'tap', ...pixel(at))} &`);
    return this.send([`${taps.join(` ${shellLine('sleep', intervalMs / 1000)}; `)} wait`], count * intervalMs);
  }

  swipe(from: Point, to: Point, durationMs: number): Promise<void> {
    const line = shellLine('input', 'swipe', ...pixel(from), ...pixel(to), Math.max(1, Math.round(durationMs)));
    return this.send([line], durationMs);
  }

  async type(text: string): Promise<void> {
    const reason = whyNotTypeable(text);
    if (reason !== undefined) throw new DriverError('refused', reason);
    await this.send(typingLines(text));
  }

  erase(count: number): Promise<void> {
    const batches = Array.from({ length: Math.ceil(count / BATCH) }, (_, at) => Math.min(BATCH, count - at * BATCH));
    return this.send(batches.map((size) => shellLine('input', 'keyevent', ...Array<number>(size).fill(DELETE))));
  }

  async pressKey(key: string): Promise<void> {
    const code = KEY_CODES.get(key);
    if (code === undefined) throw new DriverError('refused', `Android has no key "${key}". Check its spelling.`);
    await this.send([shellLine('input', 'keyevent', code)]);
  }

  /** With no keyboard up, the back key would leave the screen. */
  async hideKeyboard(): Promise<void> {
    const { output } = await this.adb.shell('dumpsys input_method');
    if (/\bmInputShown=true/.test(output)) await this.pressKey('Back');
  }

  private async send(lines: string[], lastsMs = 0): Promise<void> {
    for (const [at, line] of lines.entries()) {
      // Once a part has landed, the whole must not be sent again.
      const result = await this.adb.shell(line, { input: at === 0, timeoutMs: TIMEOUT_MS + lastsMs });
      const complaint = complaintIn(result);
      if (complaint === undefined) continue;
      const advice = result.output.includes('INJECT_EVENTS')
        ? 'Turn on "USB debugging (Security settings)" in its developer options.'
        : 'Check that it is awake and unlocked.';
      throw new DriverError('device', `${this.adb.serial} did not take the input: ${complaint}. ${advice}`);
    }
  }
}
