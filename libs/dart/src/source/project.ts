import { execFileSync } from 'node:child_process';
import { type Dirent, readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { decodeText, MaestroSmithError, rootCause } from '@maestrosmith/contracts';
import { isMap, parseDocument } from 'yaml';

export interface DartPackage {
  name: string;
  folder: string;
}

export interface SourceFile {
  absolute: string;
  /** As the registry names it: relative to `lib/`, or in another package to the root. */
  name: string;
  package?: DartPackage;
}

export interface Project {
  folder: string;
  sources: SourceFile[];
  /** ARB files, and the JSON files of easy_localization and slang. */
  translations: string[];
  warnings: string[];
}

const NOT_THE_APP = /^(?:build|test|integration_test|patrol_test|test_driver|node_modules|Pods)$/;
const GENERATED = /\.(?:g|freezed|mocks|gr)\.dart$/;
const TRANSLATION =
  /\.arb$|\.i18n\.json$|[\\/](?:translations?|i18n|l10n|langs?|languages|locales?)[\\/][^\\/]+\.json$/;
const ADVICE = "Give the Flutter project's folder, or its lib/.";

export function readIfPresent(file: string): string | undefined {
  try {
    // A link may lead to a pipe or a device, which never ends.
    return statSync(file).isFile() ? decodeText(readFileSync(file)) : undefined;
  } catch {
    return undefined;
  }
}

function packageAt(folder: string): DartPackage | undefined {
  const name = /^name:\s*['"]?(\w+)/m.exec(readIfPresent(path.join(folder, 'pubspec.yaml')) ?? '')?.[1];
  return name === undefined ? undefined : { name, folder };
}

function pathDependencies(folder: string): string[] {
  const pubspec = parseDocument(readIfPresent(path.join(folder, 'pubspec.yaml')) ?? '');
  const dependencies = pubspec.get('dependencies');
  const paths = isMap(dependencies)
    ? dependencies.items.map(({ value }) => (isMap(value) ? value.get('path') : undefined))
    : [];
  return paths.flatMap((given) => (typeof given === 'string' ? path.resolve(folder, given) : []));
}

/** The folder with `pubspec.yaml`, when `lib/` itself was given. */
function projectFolder(root: string): string {
  return path.resolve(root, path.basename(path.resolve(root)) === 'lib' ? '..' : '.');
}

export function findProject(root: string): Project {
  if (!statSync(root, { throwIfNoEntry: false })?.isDirectory())
    throw new MaestroSmithError('VALIDATION_ERROR', `${root} is not a folder. ${ADVICE}`);
  const [top, given] = [projectFolder(root), path.resolve(root)];
  const project: Project = { folder: top, sources: [], translations: [], warnings: [] };

  function entriesOf(folder: string): Dirent[] {
    try {
      return readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
    } catch (error) {
      project.warnings.push(`${path.relative(top, folder)} was skipped: ${rootCause(error)}.`);
      return [];
    }
  }

  function walk(folder: string, inLib: boolean, outer: DartPackage | undefined): void {
    const entries = entriesOf(folder);
    const own = (entries.some(({ name }) => name === 'pubspec.yaml') && packageAt(folder)) || outer;
    for (const entry of entries) {
      const absolute = path.join(folder, entry.name);
      // Inside lib/, a folder called "test" or "build" is part of the app.
      if (entry.name.startsWith('.') || (!inLib && NOT_THE_APP.test(entry.name))) continue;
      if (entry.isDirectory()) walk(absolute, inLib || entry.name === 'lib', own);
      else if (TRANSLATION.test(absolute)) project.translations.push(absolute);
      else if (entry.name.endsWith('.dart') && !GENERATED.test(entry.name)) {
        const name = path
          .relative(top, absolute)
          .replaceAll(path.sep, '/')
          .replace(/^lib\//, '');
        project.sources.push({ absolute, name, package: own });
      }
    }
  }

  walk(given, given !== top, packageAt(top));
  if (project.sources.length === 0)
    throw new MaestroSmithError('VALIDATION_ERROR', `${root} holds no Dart files. ${ADVICE}`);
  // A design system often lies beside the app, and its widgets are the ones that hold the Semantics.
  const packages = new Set([top]);
  for (const folder of packages) {
    for (const dependency of pathDependencies(folder).filter((found) => !packages.has(found))) {
      packages.add(dependency);
      if (path.relative(given, dependency).startsWith('..'))
        walk(path.join(dependency, 'lib'), true, packageAt(dependency));
    }
  }
  // Translations are often kept beside lib/.
  const beside = given === top ? [] : ['assets', 'l10n'].map((name) => path.join(top, name));
  for (const folder of beside.filter((name) => statSync(name, { throwIfNoEntry: false })?.isDirectory()))
    walk(folder, false, undefined);
  return project;
}

const APP_ID_SOURCES: [file: string, pattern: RegExp][] = [
  ['android/app/build.gradle.kts', /^\s*applicationId\s*=?\s*["']([\w.]+)["']/m],
  ['android/app/build.gradle', /^\s*applicationId\s*=?\s*["']([\w.]+)["']/m],
  ['ios/Runner.xcodeproj/project.pbxproj', /PRODUCT_BUNDLE_IDENTIFIER = "?([\w.-]+)(?<!Tests)"?;/],
];

/** The app id that the Android or iOS build declares. Among several packages, the only one that is an app. */
export function findAppId({ folder: top, sources }: Project): string | undefined {
  const idAt = (folder: string): string | undefined =>
    APP_ID_SOURCES.map(([file, pattern]) => pattern.exec(readIfPresent(path.join(folder, file)) ?? '')?.[1]).find(
      Boolean,
    );
  const folders = new Set(sources.flatMap((source) => source.package?.folder ?? []));
  const ids = new Set([...folders].flatMap((folder) => idAt(folder) ?? []));
  return idAt(top) ?? (ids.size === 1 ? [...ids][0] : undefined);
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
