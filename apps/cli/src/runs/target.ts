import { MaestroSmithError, readSettings } from '@maestrosmith/contracts';
import { Runner, type RunRequest } from '@maestrosmith/drivers';
import { readGreenRecord } from '@maestrosmith/project';
import type { Terminal } from '../terminal.ts';

export { browsersAtOnce } from '@maestrosmith/drivers';

export interface TargetOptions {
  url?: string;
  device?: string;
  env?: string[];
  secret?: string[];
  screenSize?: string;
  headed?: boolean;
}

export type Target = Pick<RunRequest, 'url' | 'device' | 'secrets' | 'viewport' | 'lastGreen'> & {
  env: Record<string, string>;
  headed?: boolean;
};

function wrongCall(message: string): MaestroSmithError {
  return new MaestroSmithError('VALIDATION_ERROR', message);
}

function variablesOf(given: string[], shell: Terminal['env']): Record<string, string> {
  const inherited = Object.entries(shell).filter(([name, value]) => name.startsWith('MAESTRO_') && value);
  const pairs = given.map((pair, at) => {
    const [, name, value] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
    // Not quoted: it may be a secret that lost its name.
    if (name === undefined) throw wrongCall(`-e number ${at + 1} has no "=". Write -e KEY=VALUE.`);
    return [name, value];
  });
  return Object.fromEntries([...inherited, ...pairs]) as Record<string, string>;
}

function viewportOf(size: string): Target['viewport'] {
  const [width = 0, height = 0] = /^(\d{3,4})x(\d{3,4})$/i.exec(size)?.slice(1).map(Number) ?? [];
  if (width === 0) throw wrongCall(`--screen-size is "${size}". Write it as 390x844.`);
  return { width, height };
}

export function readTarget(
  { url, device, env = [], secret, screenSize, headed }: TargetOptions,
  terminal: Terminal,
): Target {
  return {
    url,
    device,
    env: variablesOf(env, terminal.env),
    secrets: secret,
    headed,
    viewport: screenSize === undefined ? undefined : viewportOf(screenSize),
    lastGreen: readGreenRecord,
  };
}

/** On the command line a run may open anything, unless a list of targets is set. */
export function runnerFor({ headed }: TargetOptions, { env }: Terminal): Runner {
  const origins = readSettings(env).MAESTROSMITH_ALLOWED_TARGETS;
  return new Runner({ env, headed, allowed: origins.length > 0 ? { origins, loopback: true } : 'any' });
}

export async function withRunner<Result>(
  options: TargetOptions,
  terminal: Terminal,
  work: (runner: Runner) => Promise<Result>,
): Promise<Result> {
  const runner = runnerFor(options, terminal);
  try {
    return await work(runner);
  } finally {
    await runner.close();
  }
}

export function interruptionOf(terminal: Terminal): AbortSignal {
  return terminal.interruption?.() ?? new AbortController().signal;
}
