// Compares our parser's verdict with the real Maestro's, on folders of flows and on damaged copies of each command's example.
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { checkPaths, COMMAND_TABLE } from '@maestrosmith/flow';
import { diskTree } from '@maestrosmith/project';
import { maestroResults } from '../../tools/maestro/launch.ts';
import { printTable } from '../apps.ts';

const VALUES = ['', '"text"', 'true', '7', '1.5', '"${NAME}"', '[one]', '{ text: one }'];
/** As many as a command line holds. */
const FILES_AT_ONCE = 4000;

/** Each command alone, with each kind of value, and with each of its keys set to each kind of value. */
function variants(): string[] {
  return [...COMMAND_TABLE.values()].flatMap(({ name, example, keys = {} }) => {
    const given =
      example.startsWith(`- ${name}:\n    `) && !example.includes(`${name}:\n    - `) ? example : `- ${name}:`;
    const withKey = (key: string, value: string): string =>
      `${given.replace(new RegExp(`\\n    ${key}:.*(?:\\n     .*)*`), '')}\n    ${key}: ${value}`;
    return [
      example,
      `- ${name}`,
      ...VALUES.map((value) => `- ${name}: ${value}`),
      ...[...Object.keys(keys), 'unheardOf'].flatMap((key) => VALUES.map((value) => withKey(key, value))),
    ];
  });
}

function writeVariants(folder: string): string[] {
  for (const name of ['seed.js', 'receipt.png']) writeFileSync(path.join(folder, name), '');
  return variants().map((commands, at) => {
    const file = path.join(folder, `${at}.yaml`);
    writeFileSync(file, `appId: com.example\n---\n${commands}\n`);
    return file;
  });
}

/** The conformance set keeps the files that configure workspaces in `config/`. */
function flowsIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.ya?ml$/.test(name) && !/(?:^|\/)config\//.test(name))
    .map((name) => path.resolve(folder, name));
}

async function compare(
  name: string,
  files: string[],
  describe: (file: string) => string,
): Promise<(string | number)[]> {
  const counts = { bothAccept: 0, bothRefuse: 0, onlyMaestro: 0, onlyWe: 0 };
  for (let from = 0; from < files.length; from += FILES_AT_ONCE)
    for (const { file, passed, error } of await maestroResults(
      'check-syntax',
      files.slice(from, from + FILES_AT_ONCE),
    )) {
      const ours = checkPaths(diskTree(), [file]).files[0]?.diagnostics.find(({ severity }) => severity === 'error');
      if (passed === !ours) counts[passed ? 'bothAccept' : 'bothRefuse']++;
      else if (ours) {
        counts.onlyWe++;
        console.error(`Only we refuse ${describe(file)}: ${ours.rule}: ${ours.message}`);
      } else {
        counts.onlyMaestro++;
        console.error(`Only Maestro refuses ${describe(file)}: ${error?.replace(/\s+/g, ' ').slice(-200)}`);
      }
    }
  if (counts.onlyMaestro > 0) process.exitCode = 1;
  return [name, files.length, ...Object.values(counts)];
}

const scratch = mkdtempSync(path.join(tmpdir(), 'maestrosmith-bench-'));
const rows: (string | number)[][] = [];
try {
  for (const folder of process.argv.slice(2)) rows.push(await compare(path.basename(folder), flowsIn(folder), String));
  const commandsOf = (file: string): string => JSON.stringify(readFileSync(file, 'utf8').split('---\n')[1]?.trim());
  rows.push(await compare('Each key of each command', writeVariants(scratch), commandsOf));
} finally {
  rmSync(scratch, { recursive: true });
}
printTable(['Flows', 'Files', 'Both accept', 'Both refuse', 'Only Maestro refuses', 'Only we refuse'], rows);
