import { type Environment, runProgram } from '../programs.ts';
import { environmentFor } from './invocation.ts';

/**
 * The first release with all that our flows rely on. `id` reads Flutter's identifiers on the web from 2.7.0, `childOf`
 * looks at the present screen from 2.8.0, and the page is found in Chrome 151 and later from 2.9.0.
 */
export const LOWEST_MAESTRO = '2.9.0';

const START_MS = 60_000;

/** Nothing if the program does not say. It may print notices around the version. */
export async function maestroVersion(program: string, env: Environment): Promise<string | undefined> {
  const options = { env: environmentFor({ env, allowed: 'any' }), timeoutMs: START_MS };
  const { stdout } = await runProgram(program, ['--version'], options);
  return /^\d+\.\d+\.\d+\S*(?=\r?$)/m.exec(stdout.toString())?.[0];
}

export function isTooOldMaestro(version: string): boolean {
  return version.localeCompare(LOWEST_MAESTRO, 'en', { numeric: true }) < 0;
}
