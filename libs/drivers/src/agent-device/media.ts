import { randomUUID } from 'node:crypto';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Session } from './session.ts';

/** Screenshots and recordings, which the daemon hands over as files. */
export class Media {
  private readonly session: Session;
  private folder?: Promise<string>;

  constructor(session: Session) {
    this.session = session;
  }

  screenshot(): Promise<Uint8Array> {
    return this.session.call(async (client, base) => {
      const wanted = await this.newFile('png');
      return take((await client.capture.screenshot({ ...base, path: wanted, stabilize: false })).path);
    });
  }

  async startRecording(): Promise<() => Promise<Uint8Array>> {
    // The default scope is an app's, which a flow may not have launched yet.
    await this.session.onScreen(async (client, base) =>
      client.recording.record({
        ...base,
        action: 'start',
        path: await this.newFile('mp4'),
        hideTouches: true,
        recordingScope: 'device',
      }),
    );
    return () =>
      this.session.call(async (client, base) =>
        take((await client.recording.record({ ...base, action: 'stop' })).outPath),
      );
  }

  async close(): Promise<void> {
    await this.folder?.then((folder) => rm(folder, { recursive: true, force: true })).catch(() => undefined);
  }

  private async newFile(extension: string): Promise<string> {
    this.folder ??= mkdtemp(path.join(tmpdir(), 'maestrosmith-device-'));
    return path.join(await this.folder, `${randomUUID()}.${extension}`);
  }
}

async function take(file: string): Promise<Uint8Array> {
  const bytes = await readFile(file);
  await rm(file, { force: true });
  return bytes;
}
