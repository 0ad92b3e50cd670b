import { type ChildProcess, spawn, type StdioOptions } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { findProgram, HERE, install, type Program, requireProgram, VERSION } from './install.ts';

const STOPS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export interface MaestroResult {
  file: string;
  passed: boolean;
  error?: string;
  /** It ended in an exception that is none of Maestro's verdicts, as when a call to the browser fails. */
  crashed: boolean;
  /** Maestro's description of the innermost command that failed. */
  failedCommand?: string;
  durationMs: number;
  /** The time of each command that is not inside another. */
  commandsMs?: number[];
}

/** Why the real Maestro cannot run on this machine, if so. */
export function whyNoMaestro(): string | undefined {
  const needed: Program[] = ['java', 'javac', 'mvn', 'chromium', 'chromedriver'];
  const missing = needed.filter((name) => findProgram(name) === undefined);
  return missing.length > 0 ? `The real Maestro needs ${missing.join(', ')} on the path.` : undefined;
}

/** Maestro detaches its browser, which would outlive a JVM that is stopped. */
function killGroup({ pid }: ChildProcess): void {
  try {
    if (pid !== undefined) process.kill(-pid, 'SIGKILL');
  } catch {
    // All of it has ended.
  }
}

/** Maestro takes no path or option for its browser. It starts the one that Selenium Manager names. */
function browserSettings(): NodeJS.ProcessEnv {
  const result = {
    code: 0,
    message: '',
    driver_path: requireProgram('chromedriver'),
    browser_path: path.join(HERE, 'bin', 'chrome'),
  };
  return {
    SE_MANAGER_PATH: path.join(HERE, 'bin', 'selenium-manager'),
    LAUNCHER_PATHS: JSON.stringify({ logs: [], result }),
    LAUNCHER_BROWSER: requireProgram('chromium'),
  };
}

/** Runs the launcher, and gives its exit code. */
export async function launch(args: string[], stdio: StdioOptions = 'inherit', cwd?: string): Promise<number> {
  const browses = args[0] === 'test' || args[0] === 'hierarchy';
  const java = [
    '-XX:+UseSerialGC',
    '-Dfile.encoding=UTF-8',
    '-Djava.awt.headless=true',
    `-Dlog4j2.configurationFile=${path.join(HERE, 'log4j2.properties')}`,
    '-Dpolyglot.engine.WarnInterpreterOnly=false',
    `-Dmaestro.version=${VERSION}`,
    '-cp',
    install(),
  ];
  const scratch = await mkdtemp(path.join(tmpdir(), 'maestro-'));
  const env = {
    ...process.env,
    ...(browses && browserSettings()),
    // The browser's profile goes here.
    TMPDIR: scratch,
    LC_ALL: 'C.UTF-8',
    MAESTRO_CLI_NO_ANALYTICS: '1',
  };
  const child = spawn(requireProgram('java'), [...java, 'Launcher', ...args], { env, stdio, cwd, detached: true });
  const stop = (): void => killGroup(child);
  for (const event of [...STOPS, 'exit']) process.on(event, stop);
  try {
    const [code] = (await once(child, 'exit')) as [number | null];
    return code ?? 1;
  } finally {
    for (const event of [...STOPS, 'exit']) process.off(event, stop);
    stop();
    await rm(scratch, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** The result of each file of `test` or `check-syntax`. Screenshots that flows take are thrown away. */
export async function maestroResults(verb: 'test' | 'check-syntax', args: string[]): Promise<MaestroResult[]> {
  const folder = await mkdtemp(path.join(tmpdir(), 'maestro-results-'));
  try {
    const file = path.join(folder, 'results.json');
    const code = await launch([verb, '--results', file, ...args], ['ignore', 'ignore', 'inherit'], folder);
    const text = await readFile(file, 'utf8').catch(() => {
      throw new Error(`Maestro exited with ${code} and gave no results. Its reason is above.`);
    });
    return JSON.parse(text) as MaestroResult[];
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
