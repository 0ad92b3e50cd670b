import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Adb } from './adb.ts';
import { shellLine } from './shell.ts';

const SCAN = 'android.intent.action.MEDIA_SCANNER_SCAN_FILE';
const TRANSFER = { timeoutMs: 300_000, maxBytes: 1024 ** 3 };
const START_LIMIT_MS = 10_000;
const RECORDING_LIMIT_MS = 86_400_000;
/** Before it, a recording ends by itself after three minutes. */
const ANDROID_14 = 34;

export async function addMedia(adb: Adb, files: { name: string; bytes: Uint8Array }[]): Promise<void> {
  const wrong = files.find(({ name }) => !/\.(?:png|jpe?g|gif|mp4)$/i.test(name));
  if (wrong) throw adb.refusal(`add ${wrong.name}`, 'the gallery does not take its type', 'Use png, jpg, gif or mp4.');
  const folder = await mkdtemp(path.join(tmpdir(), 'maestrosmith-media-'));
  try {
    for (const { name, bytes } of files) {
      const local = path.join(folder, 'media');
      const remote = `/sdcard/${/\.mp4$/i.test(name) ? 'Movies' : 'Pictures'}/${path.basename(name)}`;
      await writeFile(local, bytes);
      const { code, stdout, stderr } = await adb.run(['push', local, remote], TRANSFER);
      if (code !== 0) throw adb.refusal(`add ${name}`, (stderr || stdout.toString()).trim(), 'Check its free space.');
      const address = `file://${remote.split('/').map(encodeURIComponent).join('/')}`;
      await adb.must(`add ${name}`, shellLine('am', 'broadcast', '-a', SCAN, '-d', address), 'Unlock the device.');
    }
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** One run of `screenrecord`. It is stopped by its process id, so that nobody else's recording ends with it. */
export class Recording {
  private readonly adb: Adb;
  private readonly file = `/data/local/tmp/maestrosmith-${randomUUID()}.mp4`;
  private readonly said: string[] = [];
  private readonly ended: Promise<void>;
  private pid?: string;
  private state: 'running' | 'exited' | 'cut-off' | 'removed' = 'running';

  constructor(adb: Adb, apiLevel: number) {
    this.adb = adb;
    const record = shellLine('screenrecord', ...(apiLevel >= ANDROID_14 ? ['--time-limit', 0] : []), this.file);
    const onLine = (line: string): void => {
      if (this.pid === undefined && /^\d+$/.test(line.trim())) this.pid = line.trim();
      else this.said.push(line);
    };
    const endAs = (state: 'exited' | 'cut-off'): void => {
      if (this.state === 'running') this.state = state;
    };
    this.ended = adb.shell(`echo $$; exec ${record}`, { onLine, timeoutMs: RECORDING_LIMIT_MS }).then(
      ({ output }) => {
        this.said.push(output);
        endAs('exited');
      },
      () => endAs('cut-off'),
    );
  }

  async started(): Promise<void> {
    const deadline = Date.now() + START_LIMIT_MS;
    do {
      const { ok } = await this.adb.shell(shellLine('test', '-e', this.file));
      if (ok && this.pid !== undefined && this.state === 'running') return;
    } while (this.state === 'running' && Date.now() < deadline);
    throw this.failure();
  }

  async finish(): Promise<Uint8Array> {
    // Only an interrupt makes it write the index that a player needs.
    if (this.state === 'running') await this.adb.shell(shellLine('kill', '-INT', this.pid ?? ''));
    await Promise.race([this.ended, once(AbortSignal.timeout(START_LIMIT_MS), 'abort')]);
    const video = await this.adb.bytes(shellLine('cat', this.file), TRANSFER);
    const whole = this.state === 'exited' && video.toString('latin1', 4, 8) === 'ftyp';
    await this.discard();
    if (!whole) throw this.failure();
    return video;
  }

  async discard(): Promise<void> {
    if (this.state === 'removed') return;
    const kill = this.state !== 'exited' && this.pid !== undefined ? `${shellLine('kill', this.pid)}; ` : '';
    this.state = 'removed';
    await this.adb.cleanUp(kill + shellLine('rm', '-f', this.file));
  }

  private failure(): Error {
    const cause = this.said.join(' ').trim() || 'screenrecord wrote no video';
    return this.adb.refusal('record the screen', cause, 'Some emulators cannot: try another system image.');
  }
}
