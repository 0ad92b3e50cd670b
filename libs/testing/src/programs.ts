import { WatchedProcess } from './processes.ts';
import { ROOT } from './root.ts';

export type ProgramKind = 'serve' | 'gateway' | 'registry-worker' | 'agent-worker' | 'device-runner';

/** One of the product's programs, from the moment that it is started. */
export interface Program {
  /** Resolves once it takes work, with its address if it has routes. */
  readonly ready: Promise<string | undefined>;
  readonly pid: number | undefined;
  log(): string;
  /** Gives the exit status. */
  stop(signal?: NodeJS.Signals): Promise<number | null>;
  /** Ends it as soon as can be, when its test is over. */
  discard(): Promise<unknown>;
}

export type StartProgram = (kind: ProgramKind, env: Record<string, string>, dataDir: string) => Program;

const LISTENING = /listening at (http:[^"]+)/;
const READY: Record<ProgramKind, RegExp> = {
  serve: LISTENING,
  gateway: LISTENING,
  'registry-worker': /worker ready/,
  'agent-worker': /agent-worker ready/,
  'device-runner': /device-runner ready/,
};

/** Starts the built program as a process. */
export const spawnProgram: StartProgram = (kind, env, dataDir) => {
  const args = kind === 'serve' ? ['bin/maestrosmith.js', 'serve', '--data-dir', dataDir] : [`dist/${kind}.js`];
  const child = new WatchedProcess(process.execPath, args, { cwd: ROOT, env });
  return {
    ready: child.prints(READY[kind]).then(([, url]) => url),
    pid: child.pid,
    log: () => child.output,
    stop: (signal) => child.stop(signal),
    discard: () => child.stop('SIGKILL'),
  };
};
