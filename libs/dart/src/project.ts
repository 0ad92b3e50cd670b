import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { MaestroSmithError } from '@maestrosmith/contracts';

export interface SourceFile {
  absolute: string;
  /** As the registry names it: relative to its package's `lib/`. */
  file: string;
}

const NOT_THE_APP = new Set([
  'build',
  'test',
  'integration_test',
  'patrol_test',
  'test_driver',
  'node_modules',
  'Pods',
]);
const GENERATED = /\.(?:g|freezed|mocks|gr)\.dart$/;

function walk(folder: string, inLib: boolean): string[] {
  const entries = readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  return entries.flatMap((entry) => {
    const child = path.join(folder, entry.name);
    // Inside lib/, a folder called "test" or "build" is part of the app.
    if (entry.isDirectory())
      return entry.name.startsWith('.') || (!inLib && NOT_THE_APP.has(entry.name))
        ? []
        : walk(child, inLib || entry.name === 'lib');
    return entry.isFile() && entry.name.endsWith('.dart') && !GENERATED.test(entry.name) ? [child] : [];
  });
}

export function findSources(root: string): SourceFile[] {
  if (!statSync(root, { throwIfNoEntry: false })?.isDirectory()) {
    throw new MaestroSmithError(
      'VALIDATION_ERROR',
      `${root} is not a folder. Give the Flutter project's folder, or its lib/.`,
    );
  }
  const files = walk(root, path.basename(path.resolve(root)) === 'lib');
  if (files.length === 0)
    throw new MaestroSmithError(
      'VALIDATION_ERROR',
      `${root} holds no Dart files. Give the Flutter project's folder, or its lib/.`,
    );
  return files.map((absolute) => ({
    absolute,
    file: path
      .relative(root, absolute)
      .replaceAll(path.sep, '/')
      .replace(/^lib\//, ''),
  }));
}

const APP_ID_SOURCES: [file: string, pattern: RegExp][] = [
  ['android/app/build.gradle.kts', /^\s*applicationId\s*=?\s*["']([\w.]+)["']/m],
  ['android/app/build.gradle', /^\s*applicationId\s*=?\s*["']([\w.]+)["']/m],
  ['ios/Runner.xcodeproj/project.pbxproj', /PRODUCT_BUNDLE_IDENTIFIER = "?([\w.-]+)(?<!Tests)"?;/],
];

/** The app id that the Android or iOS build declares. */
export function findAppId(root: string): string | undefined {
  const project = path.basename(path.resolve(root)) === 'lib' ? path.join(root, '..') : root;
  return APP_ID_SOURCES.map(([file, pattern]) => {
    const at = path.join(project, file);
    return existsSync(at) ? pattern.exec(readFileSync(at, 'utf8'))?.[1] : undefined;
  }).find(Boolean);
}

export function findCommit(root: string): string | undefined {
  try {
    return execFileSync('git', ['rev-parse', 'HEAD'], {
      cwd: root,
      encoding: 'utf8',
      stdio: ['ignore', 'pipe', 'ignore'],
    }).trim();
  } catch {
    return undefined;
  }
}
