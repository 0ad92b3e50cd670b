import { once } from 'node:events';
import { chmodSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { scratchFolder } from './scratch.ts';

export interface ProgramCall {
  args: string[];
  env: Record<string, string>;
  pid: number;
  /** All of its standard input. */
  input: string;
  print(text: string | Uint8Array): void;
  complain(text: string): void;
  /** Resolves when the process is gone. */
  ended: Promise<void>;
}

const script = (port: number): string => `#!${process.execPath}
const request = require('node:http').request({ host: '127.0.0.1', port: ${port}, method: 'POST' }, (response) =>
  require('node:readline').createInterface({ input: response }).on('line', (line) => {
    const { stream, data, code } = JSON.parse(line);
    if (stream) process[stream].write(Buffer.from(data, 'base64'));
    else process.exitCode = code;
  }),
);
require('node:stream/consumers').text(process.stdin).then((input) =>
  request.end(JSON.stringify({ args: process.argv.slice(2), env: process.env, pid: process.pid, input })),
);
`;

/** The path of a real executable whose work is done by `handle` in the test's process, where its state can be seen. */
export async function standInProgram(name: string, handle: (call: ProgramCall) => Promise<number>): Promise<string> {
  const server = createServer(async (request, response) => {
    const send = (message: object): void => void response.write(`${JSON.stringify(message)}\n`);
    const writer = (stream: string) => (data: string | Uint8Array) =>
      send({ stream, data: Buffer.from(data).toString('base64') });
    const ended = new Promise<void>((resolve) => response.once('close', resolve));
    try {
      const given = (await json(request)) as Pick<ProgramCall, 'args' | 'env' | 'pid' | 'input'>;
      send({ code: await handle({ ...given, print: writer('stdout'), complain: writer('stderr'), ended }) });
    } catch (error) {
      writer('stderr')(`Error: the stand-in ${name} failed: ${String(error)}\n`);
      send({ code: 70 });
    }
    response.end();
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const folder = scratchFolder({ [name]: script((server.address() as AddressInfo).port), 'package.json': '{}' });
  chmodSync(path.join(folder, name), 0o755);
  return path.join(folder, name);
}
