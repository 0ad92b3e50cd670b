// What `audit --patch` does to real apps: how many controls it names, and whether Dart still accepts the code.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { type Audit, auditApp, findProject } from '@maestrosmith/dart';
import { printTable } from '../apps.ts';

const { positionals, values } = parseArgs({ allowPositionals: true, options: { packages: { type: 'string' } } });
const [sdk, ...apps] = positionals;
if (!sdk || apps.length === 0)
  throw new Error(
    "Give a Dart SDK and then the apps' folders. To analyse them too, add --packages PACKAGE_CONFIG_JSON.",
  );
const dart = path.resolve(sdk, 'bin', 'dart');

function copyOf(app: string): string {
  const copy = mkdtempSync(path.join(tmpdir(), 'patch-'));
  const isWanted = (file: string): boolean =>
    statSync(file, { throwIfNoEntry: false })?.isDirectory()
      ? !/^(?:\..+|build|docs|test)$/.test(path.relative(app, file))
      : /(?:\.dart|\.arb|\.json|pubspec\.yaml|l10n\.yaml)$/.test(file);
  cpSync(app, copy, { recursive: true, filter: isWanted });
  return copy;
}

/** The errors and warnings of `dart analyze`, without their lines, which the patch moves. */
function problemsIn(copy: string, config: string): string[] {
  const given = JSON.parse(readFileSync(config, 'utf8')) as { packages: { rootUri: string }[] };
  const own = new Map(
    findProject(copy).sources.flatMap(({ package: found }) => (found ? [[found.name, found.folder]] : [])),
  );
  const packages = [
    ...given.packages.map((entry) => ({ ...entry, rootUri: new URL(entry.rootUri, pathToFileURL(config)).href })),
    ...[...own].map(([name, folder]) => ({ name, rootUri: pathToFileURL(folder).href, packageUri: 'lib/' })),
  ];
  mkdirSync(path.join(copy, '.dart_tool'), { recursive: true });
  writeFileSync(path.join(copy, '.dart_tool', 'package_config.json'), JSON.stringify({ configVersion: 2, packages }));
  const { stdout, status } = spawnSync(dart, ['analyze', '--format=machine'], {
    cwd: copy,
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  });
  if (status === null || status > 3) throw new Error(`dart analyze failed in ${copy}.`);
  return stdout
    .split('\n')
    .filter((line) => /^(?:ERROR|WARNING)/.test(line))
    .map((line) => line.replace(/(?:\|\d+){3}/, ''));
}

function added(before: string[], after: string[]): string[] {
  const left = new Map<string, number>();
  for (const problem of before) left.set(problem, (left.get(problem) ?? 0) + 1);
  return after.filter((problem) => (left.set(problem, (left.get(problem) ?? 0) - 1).get(problem) ?? 0) < 0);
}

function share({ controls: { total, withIdentifier } }: Audit): string {
  return `${withIdentifier} of ${total} (${Math.floor((100 * withIdentifier) / (total || 1))}%)`;
}

printTable(['App', 'Before', 'After', 'Shared in a loop', 'Left alone', 'Parses', 'New problems', 'Second patch'], []);
for (const app of apps) {
  const copy = copyOf(app);
  const before = await auditApp(copy);
  const { patch = '' } = before;
  const changed = Array.from(patch.matchAll(/^\+\+\+ b\/([^\t\n]+)/gm), ([, name = '']) => name);
  const known = values.packages ? problemsIn(copy, values.packages) : [];
  if (patch !== '') {
    execFileSync('patch', ['-p1', '--dry-run', '--force'], { cwd: copy, input: patch });
    execFileSync('git', ['apply', '--whitespace=nowarn'], { cwd: copy, input: patch });
  }
  const fresh = values.packages ? added(known, problemsIn(copy, values.packages)) : undefined;
  for (const problem of fresh ?? []) console.error(problem);
  const parses =
    patch === '' ||
    spawnSync(dart, ['format', '--language-version=latest', ...changed], {
      cwd: copy,
      stdio: ['ignore', 'ignore', 'inherit'],
    }).status === 0;
  const after = await auditApp(copy);
  const shared = before.findings.filter(({ isShared }) => isShared).length;
  const left = after.findings.flatMap(({ skipped }) => skipped ?? []);
  const reasons = [...new Set(left)].map((reason) => `${left.filter((other) => other === reason).length} ${reason}`);
  const isSettled = after.patch === undefined;
  if (!parses || !isSettled || fresh?.length) {
    console.error(`See ${copy}`);
    process.exitCode = 1;
  } else rmSync(copy, { recursive: true });
  const row = [
    path.basename(app),
    share(before),
    share(after),
    shared,
    reasons.join(', '),
    parses ? 'yes' : 'NO',
    fresh?.length ?? '',
    isSettled ? 'empty' : 'NOT EMPTY',
  ];
  console.log(`| ${row.join(' | ')} |`);
}
