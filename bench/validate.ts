// Validates a folder of flows, beside only parsing them with `yaml`, and then ten copies of it.
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { checkPaths } from '@maestrosmith/flow';
import { diskTree } from '@maestrosmith/project';
import { parseAllDocuments } from 'yaml';
import { printTable } from './apps.ts';
import { race } from './timing.ts';

if (!process.argv[2]) throw new Error('Give a folder of flows.');
const once = path.resolve(process.argv[2]);
const tenfold = mkdtempSync(path.join(tmpdir(), 'maestrosmith-bench-'));
for (let copy = 0; copy < 10; copy++) cpSync(once, path.join(tenfold, `${copy}`), { recursive: true });
const names = readdirSync(once, { recursive: true, encoding: 'utf8' }).filter((name) => /\.ya?ml$/.test(name));

const ms = await race(7, {
  parse: () => names.forEach((name) => parseAllDocuments(readFileSync(path.join(once, name), 'utf8'))),
  validate: () => checkPaths(diskTree(), [once]),
  tenfold: () => checkPaths(diskTree(), [tenfold]),
});
rmSync(tenfold, { recursive: true });
printTable(
  ['Work', 'Files', 'ms', 'Ratio'],
  [
    ['Parse with yaml', names.length, ms.parse.toFixed(0), ''],
    ['Validate', names.length, ms.validate.toFixed(0), `${(ms.validate / ms.parse).toFixed(2)}x parsing`],
    ['Validate', names.length * 10, ms.tenfold.toFixed(0), `${(ms.tenfold / ms.validate).toFixed(1)}x the row above`],
  ],
);
