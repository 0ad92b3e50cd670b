import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import net from 'node:net';
import type { PGlite } from '@electric-sql/pglite';
import { rootCause } from '@maestrosmith/contracts';
import { ONE_SESSION } from '../prepared.ts';
import {
  ASK_PASSWORD,
  CLIENT,
  frame,
  MessageSplitter,
  PROTOCOL_3,
  readError,
  SERVER,
  typeOf,
  WRONG_PASSWORD,
} from './wire.ts';

const MAX_GREETING_BYTES = 4096;
const MAX_MESSAGE_BYTES = 2 ** 30;

export interface Bridge {
  url: string;
  close(): Promise<void>;
}

/** PGlite is one session. A client holds it for a whole request, and for as long as its transaction is open. */
class Session {
  readonly listeners = new Set<net.Socket>();
  private lastInLine: Promise<void> = Promise.resolve();
  readonly db: PGlite;
  /** Once aborted, nothing more is asked of the database. */
  readonly life: AbortController;

  constructor(db: PGlite, life: AbortController) {
    this.db = db;
    this.life = life;
  }

  /** Waits for the session, and gives the function that hands it on. */
  acquire(): Promise<() => void> {
    const ahead = this.lastInLine;
    return new Promise((granted) => {
      this.lastInLine = new Promise((release) => void ahead.then(() => granted(release)));
    });
  }

  /** Runs a request and routes its answer. Says whether the session is free of a transaction afterwards. */
  async run(request: Buffer, client: net.Socket): Promise<boolean> {
    this.life.signal.throwIfAborted();
    const output = new MessageSplitter();
    let crash = await this.db
      .execProtocolRawStream(request, { onRawData: (data) => output.push(Buffer.from(data)) })
      .then(() => undefined, rootCause);
    const answer: Buffer[] = [];
    let ready: Buffer | undefined;
    for (let message; (message = output.next(true, MAX_MESSAGE_BYTES));) {
      const type = typeOf(message);
      const error = type === SERVER.error ? readError(message) : undefined;
      // Either ends a session, and there is only this one.
      if (error?.severity === 'PANIC' || error?.severity === 'FATAL') crash = error.text ?? error.severity;
      // Notifications surface in whichever request caused them. Clients pick their own channels out.
      if (type === SERVER.notification) for (const listener of this.listeners) listener.write(message);
      // After an error PGlite may say "ready" twice, and a client expects it once, last.
      else if (type === SERVER.ready) ready = message;
      else answer.push(message);
      if (type === SERVER.complete && message.toString('latin1', 5, 11) === 'LISTEN') this.listeners.add(client);
    }
    if (crash !== undefined) this.life.abort(new Error(crash));
    this.life.signal.throwIfAborted();
    if (client.writable) client.write(Buffer.concat(ready ? [...answer, ready] : answer));
    return ready?.toString('latin1', 5) === 'I';
  }
}

function serveClient(socket: net.Socket, session: Session, password: Buffer): void {
  const input = new MessageSplitter();
  let greeting: Buffer | undefined;
  let admitted = false;
  let request: Buffer[] = [];
  let release: (() => void) | undefined;
  let work = Promise.resolve();

  function inTurn(task: () => Promise<boolean>): void {
    work = work.then(async () => {
      release ??= await session.acquire();
      const idle = await task().catch(() => void socket.destroy());
      if (idle === false) return;
      release();
      release = undefined;
    });
  }

  function receive(message: Buffer): void {
    if (!greeting) {
      // Anything else asks for encryption, which loopback does without.
      if (message.readInt32BE(4) === PROTOCOL_3) greeting = message;
      socket.write(greeting ? ASK_PASSWORD : 'N');
    } else if (!admitted) {
      admitted = message.length === password.length && timingSafeEqual(message, password);
      const opening = greeting;
      if (admitted) inTurn(() => session.run(opening, socket));
      else socket.end(WRONG_PASSWORD, () => socket.destroy());
    } else if (typeOf(message) === CLIENT.terminate) socket.end();
    else {
      request.push(message);
      if (typeOf(message) !== CLIENT.sync && typeOf(message) !== CLIENT.query) return;
      const whole = Buffer.concat(request);
      request = [];
      inTurn(() => session.run(whole, socket));
    }
  }

  socket.setNoDelay(true);
  socket.on('data', (chunk: Buffer) => {
    input.push(chunk);
    try {
      for (
        let message;
        socket.writable &&
        (message = input.next(greeting !== undefined, admitted ? MAX_MESSAGE_BYTES : MAX_GREETING_BYTES));
      )
        receive(message);
    } catch {
      socket.destroy();
    }
  });
  socket.on('error', () => socket.destroy());
  socket.on('close', () => {
    session.listeners.delete(socket);
    work = work.then(async () => {
      if (release && !session.life.signal.aborted) await session.db.exec('ROLLBACK').catch(() => undefined);
      release?.();
    });
  });
}

/**
 * Serves PGlite to ordinary PostgreSQL clients on loopback, behind a password made for this run.
 * `pglite-socket` is no substitute: it interleaves the messages of different clients. COPY and cursors are not carried.
 * It aborts `life` when PostgreSQL crashes.
 */
export async function serveBridge(db: PGlite, life: AbortController): Promise<Bridge> {
  const password = randomBytes(24).toString('hex');
  const session = new Session(db, life);
  const sockets = new Set<net.Socket>();
  const server = net.createServer((socket) => {
    sockets.add(socket.once('close', () => sockets.delete(socket)));
    serveClient(socket, session, frame(CLIENT.password, Buffer.from(`${password}\0`)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as net.AddressInfo;
  return {
    url: `postgresql://postgres:${password}@127.0.0.1:${port}/postgres?sslmode=disable&${ONE_SESSION}`,
    async close() {
      const closed = once(server.close(), 'close');
      for (const socket of sockets) socket.destroy();
      await closed;
      (await session.acquire())();
    },
  };
}
