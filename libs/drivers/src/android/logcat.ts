import { DriverError, type DriverLogLine } from '@maestrosmith/runtime';
import type { Adb } from './adb.ts';
import { packageName, shellLine } from './shell.ts';

const MAX_LINES = 200;
const LINE = /^\s*(\d+\.\d+)\s+(\d+)\s+\d+\s+([VDIWEF])\s+(.*?)\s*: (.*)$/;

interface Entry {
  /** Seconds since 1970, by the device's clock. */
  seconds: number;
  pid: string;
  priority: string;
  tag: string;
  text: string;
}

function readEntries(output: string): Entry[] {
  return output.split('\n').flatMap((line) => {
    const [, seconds, pid = '', priority = '', tag = '', text = ''] = LINE.exec(line) ?? [];
    return seconds === undefined ? [] : { seconds: Number(seconds), pid, priority, tag, text };
  });
}

/** Finds the report of a Java or a native crash of the app's main process. */
function crashOf(appId: string, entries: Entry[]): { pid?: string; cause: string } | undefined {
  for (const [at, { pid, text }] of entries.entries()) {
    const after = (): Entry[] => entries.slice(at + 1).filter((entry) => entry.pid === pid);
    if (text.startsWith(`Process: ${appId},`)) return { pid, cause: after()[0]?.text ?? 'an uncaught exception' };
    if (!text.includes(`>>> ${appId} <<<`)) continue;
    const cause = after().find((entry) => entry.text.startsWith('signal '))?.text ?? 'a native crash';
    return { pid: /^pid: (\d+)/.exec(text)?.[1], cause };
  }
  return undefined;
}

/** What the launched app logs, and whether it has crashed. The device's log is only read, never cleared. */
export class Logcat {
  private readonly adb: Adb;
  private readonly clockOffsetMs: number;
  private readonly notes: DriverLogLine[] = [];
  private appId?: string;
  private pid?: string;
  private crashesReadUpTo = 0;

  /** `clockOffsetMs` is how far the device's clock is behind ours. */
  constructor(adb: Adb, clockOffsetMs: number) {
    this.adb = adb;
    this.clockOffsetMs = clockOffsetMs;
  }

  /** Follows the app that `start` launches. Crashes from before do not count. */
  async follow(appId: string, start: () => Promise<void>): Promise<void> {
    await this.newCrashEntries();
    this.appId = packageName(appId);
    this.pid = undefined;
    await start();
    await this.findProcess();
  }

  /** Rejects once for each crash, so that the screen after it can still be captured. */
  async checkForCrash(): Promise<void> {
    const crash = this.appId === undefined ? undefined : crashOf(this.appId, await this.newCrashEntries());
    if (!crash) return;
    this.pid = crash.pid ?? this.pid;
    throw new DriverError(
      'app-crashed',
      `${this.appId} crashed on ${this.adb.serial}: ${crash.cause}. "adb logcat -b crash" has the stack.`,
    );
  }

  /** Adds a line of the driver's own. */
  note(text: string): void {
    if (this.notes.push({ time: Date.now(), source: 'driver', level: 'warning', text }) > MAX_LINES) this.notes.shift();
  }

  async lines(): Promise<DriverLogLine[]> {
    const pids = new Set([this.pid, await this.findProcess()].flatMap((pid) => pid ?? []));
    const lines = [...this.notes];
    for (const pid of pids) {
      const { output } = await this.adb.shell(shellLine('logcat', '-d', '-v', 'epoch', '--pid', pid, '-t', MAX_LINES));
      for (const { seconds, priority, tag, text } of readEntries(output)) {
        const level = 'EF'.includes(priority) ? 'error' : priority === 'W' ? 'warning' : 'info';
        lines.push({
          time: Math.round(seconds * 1000) + this.clockOffsetMs,
          source: 'app',
          level,
          text: `${tag}: ${text}`,
        });
      }
    }
    return lines.sort((a, b) => a.time - b.time).slice(-MAX_LINES);
  }

  private async findProcess(): Promise<string | undefined> {
    if (this.appId === undefined) return undefined;
    const pid = /^\d+/.exec((await this.adb.shell(shellLine('pidof', this.appId))).output)?.[0];
    this.pid ??= pid;
    return pid;
  }

  private async newCrashEntries(): Promise<Entry[]> {
    const since = this.crashesReadUpTo;
    const from = since > 0 ? ['-T', since.toFixed(3)] : [];
    const { output } = await this.adb.shell(shellLine('logcat', '-d', '-b', 'crash', '-v', 'epoch', ...from));
    const entries = readEntries(output).filter(({ seconds }) => seconds > since);
    this.crashesReadUpTo = entries.at(-1)?.seconds ?? since;
    return entries;
  }
}
