import { DriverError } from '@maestrosmith/runtime';
import { type Environment, findProgram } from '../programs.ts';
import type { RunnerSetup } from '../run-request.ts';
import { LOG_PATTERN } from './console-steps.ts';

/** Settings of the CLI itself. Maestro hands every other `MAESTRO_*` variable to the flow too. */
const CLI_SETTING = /^MAESTRO_(?:CLI_|DRIVER_|DISABLE_|XCODEBUILD_|OPTS$)/;

export function findMaestro({ env, allowed }: RunnerSetup): string {
  const given = env.MAESTROSMITH_MAESTRO_CLI?.trim() || undefined;
  if (given === undefined && allowed !== 'any')
    throw new DriverError(
      'device',
      'This runner does not hand flows to the Maestro CLI, whose browser and scripts cannot be held to the allowed targets. Its operator can set MAESTROSMITH_MAESTRO_CLI to allow it.',
    );
  const program = findProgram([given ?? 'maestro'], env);
  if (program !== undefined) return program;
  throw new DriverError(
    'device',
    given === undefined
      ? 'The Maestro CLI is not on PATH. Install it, or set MAESTROSMITH_MAESTRO_CLI to its path.'
      : `MAESTROSMITH_MAESTRO_CLI names "${given}", which is not a program. Set it to the path of maestro.`,
  );
}

/** In a service, the runner's own variables are not the flow's to read. */
export function environmentFor({ env, allowed }: RunnerSetup): Environment {
  const passes = (name: string): boolean => allowed === 'any' || !name.startsWith('MAESTRO') || CLI_SETTING.test(name);
  return {
    MAESTRO_CLI_NO_ANALYTICS: 'true',
    MAESTRO_CLI_ANALYSIS_NOTIFICATION_DISABLED: 'true',
    MAESTRO_DISABLE_UPDATE_CHECK: 'true',
    ...Object.fromEntries(Object.entries(env).filter(([name]) => passes(name))),
    MAESTRO_CLI_LOG_PATTERN_CONSOLE: LOG_PATTERN,
  };
}

/** The text of an `@file`, from which Maestro's option parser reads more arguments. So no value shows in `ps`. */
export function argumentFile(variables: Record<string, string>): string {
  const escaped = (text: string): string =>
    text.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n').replaceAll('\r', '\\r');
  return Object.entries(variables)
    .map(([name, value]) => `"--env=${escaped(`${name}=${value}`)}"\n`)
    .join('');
}
