import { once } from 'node:events';
import { connect, createServer, type Server, type Socket } from 'node:net';
import { freePort } from './processes.ts';

/** A TCP relay to a test server, which a test can pull out and plug in again. */
export class Cable {
  private readonly sockets = new Set<Socket>();
  private readonly server: Server;
  private readonly near: URL;
  private frozen = false;

  private constructor(far: URL, near: URL) {
    this.near = near;
    this.server = createServer((client) => {
      const upstream = connect(Number(far.port), far.hostname);
      for (const [from, to] of [
        [client, upstream],
        [upstream, client],
      ] as const) {
        this.sockets.add(from);
        from.on('error', () => to.destroy()).on('close', () => to.destroy());
        from.pipe(to);
        if (this.frozen) from.pause();
      }
    });
  }

  static async to(url: string): Promise<Cable> {
    const near = Object.assign(new URL(url), { hostname: '127.0.0.1', port: await freePort() });
    const cable = new Cable(new URL(url), near);
    await cable.plug();
    return cable;
  }

  get url(): string {
    return this.near.href;
  }

  async plug(): Promise<void> {
    await once(this.server.listen(Number(this.near.port), this.near.hostname), 'listening');
  }

  /** Passes nothing on, and closes nothing, as a server does that has hung. */
  freeze(frozen: boolean): void {
    this.frozen = frozen;
    for (const socket of this.sockets) socket[frozen ? 'pause' : 'resume']();
  }

  pull(): void {
    this.server.close();
    for (const socket of this.sockets) socket.destroy();
    this.sockets.clear();
  }
}
