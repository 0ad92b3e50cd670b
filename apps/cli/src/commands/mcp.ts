import { Console } from 'node:console';
import { once } from 'node:events';
import { statSync } from 'node:fs';
import type { Toolbox } from '@maestrosmith/assistant/toolbox';
import { MaestroSmithError, readSettings, rootCause } from '@maestrosmith/contracts';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { buildServer } from '../mcp/server.ts';
import { asLines, type Terminal } from '../terminal.ts';

export interface McpOptions {
  project?: string;
  registry?: string;
  headed?: boolean;
}

/** Serves until the client closes its end, or the process is told to stop. */
export async function mcp(dir: string | undefined, options: McpOptions, terminal: Terminal): Promise<void> {
  const { FLUTTER_PROJECT } = readSettings(terminal.env);
  const folder = dir ?? options.project ?? FLUTTER_PROJECT ?? '.';
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new MaestroSmithError('VALIDATION_ERROR', `${folder} is not a folder. Give the project's directory.`);
  // Standard output is the protocol's, whatever a library may log.
  globalThis.console = new Console(process.stderr);

  // Clients allow a server only seconds to start, so the drivers and the engines wait for the first call.
  let loading: Promise<Toolbox> | undefined;
  async function load(): Promise<Toolbox> {
    const { ThisMachine } = await import('../mcp/this-machine.ts');
    const tools = await import('@maestrosmith/assistant/toolbox');
    return new tools.Toolbox(new ThisMachine(folder, options, terminal));
  }
  const connection = serveStdio(() => buildServer(async (...call) => (await (loading ??= load())).perform(...call)), {
    onerror: (error) => terminal.err(asLines([`error: ${rootCause(error)}`])),
  });
  const interrupted = terminal.interruption?.();
  await Promise.race([
    once(process.stdin, 'end'),
    once(process.stdin, 'close'),
    ...(interrupted ? [once(interrupted, 'abort')] : []),
  ]);
  await connection.close();
  await (await loading)?.close();
}
