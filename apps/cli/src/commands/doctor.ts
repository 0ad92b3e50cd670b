import { readSettings, rootCause, SETTING_NAMES, type Settings } from '@maestrosmith/contracts';
import { distance } from 'fastest-levenshtein';
import { absent, broken, type Finding, ok } from '../doctor/finding.ts';
import { checkGateway } from '../doctor/gateway.ts';
import { checkNode, checkPrograms } from '../doctor/programs.ts';
import { checkStores } from '../doctor/stores.ts';
import { asLines, count, type Outcome, type Terminal } from '../terminal.ts';

export interface DoctorOptions {
  server?: string;
  dataDir: string;
}

const MAX_TYPO = 2;

function misspeltSettings(env: Terminal['env']): Finding[] {
  const unknown = Object.keys(env).filter((name) => name.startsWith('MAESTRO') && !SETTING_NAMES.includes(name));
  return unknown.flatMap((name) => {
    const meant = SETTING_NAMES.find((known) => distance(name, known) <= MAX_TYPO);
    return meant ? [broken('Settings', `${name} is not read`, `Did you mean ${meant}?`)] : [];
  });
}

function checkEngine({ ANTHROPIC_API_KEY, MAESTROSMITH_MODEL }: Settings): Finding {
  return ANTHROPIC_API_KEY
    ? ok('Claude', `${MAESTROSMITH_MODEL}; the key was not tried`)
    : absent('Claude', 'no key, so the rules engine writes the flows', 'Set ANTHROPIC_API_KEY.');
}

async function examine({ server, dataDir }: DoctorOptions, env: Terminal['env']): Promise<Finding[]> {
  const machine = [checkNode(process.versions.node), ...(await checkPrograms(env)), ...misspeltSettings(env)];
  let settings: Settings;
  try {
    settings = readSettings(env);
  } catch (error) {
    return [...machine, broken('Settings', rootCause(error), 'Correct it, and run this again to check the stores.')];
  }
  const service =
    server === undefined ? checkStores(settings, dataDir) : checkGateway(server, settings.MAESTROSMITH_TOKEN);
  return [...machine, checkEngine(settings), ...(await service)];
}

export async function doctor(options: DoctorOptions, { env }: Terminal): Promise<Outcome> {
  const checks = await examine(options, env);
  const faults = checks.filter(({ status }) => status === 'broken').length;
  const width = Math.max(...checks.map(({ name }) => name.length));
  const lines = checks.flatMap(({ name, status, detail, fix }) => [
    `${status.padEnd(6)}  ${name.padEnd(width)}  ${detail}`,
    ...(fix ? [`${' '.repeat(width + 10)}${fix}`] : []),
  ]);
  const verdict = faults === 0 ? 'Nothing is broken.' : `${count(faults, 'thing')} to put right.`;
  return { ok: faults === 0, json: { ok: faults === 0, checks }, text: asLines([...lines, verdict]) };
}
