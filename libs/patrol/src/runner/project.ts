import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { MaestroSmithError, rootCause } from '@maestrosmith/contracts';
import { parse } from 'yaml';
import { z } from 'zod';
import { STRING, stringsIn, valueOf, withoutComments } from './dart-text.ts';

export interface PatrolTestInfo {
  /** Its path under the test folder, without `.dart`: `auth/login_test`. */
  name: string;
  /** Relative to the project. */
  file: string;
  tags: string[];
  /** The descriptions of the tests in the file. */
  titles: string[];
}

export interface PatrolLayout {
  /** Absolute. */
  testFolder: string;
  suffix: string;
  flavor?: string;
}

const optionalText = z.string().min(1).optional();
const pubspecSchema = z
  .object({
    patrol: z.object({ test_directory: optionalText, test_file_suffix: optionalText, flavor: optionalText }).nullish(),
  })
  .nullable();

// Teams wrap `patrolTest` in a function of their own, which is mostly called `patrol`.
const TITLE = new RegExp(String.raw`\b(?:patrol\w*|\w+PatrolTest|testWidgets)\(\s*(${STRING})`, 'g');
const TAGS = new RegExp(
  String.raw`(?:\btags:|@Tags\()\s*(?:const\s*)?(?:<\w+>)?(\[[^\]]{0,2000}\]|\{[^}]{0,2000}\}|${STRING})`,
  'g',
);

/** The nearest folder with a `pubspec.yaml`, from this one up. */
export function flutterProjectOf(folder: string): string | undefined {
  if (existsSync(path.join(folder, 'pubspec.yaml'))) return folder;
  return path.dirname(folder) === folder ? undefined : flutterProjectOf(path.dirname(folder));
}

export function layoutOf(project: string): PatrolLayout {
  const pubspec = path.join(project, 'pubspec.yaml');
  let patrol;
  try {
    patrol = pubspecSchema.parse(parse(readFileSync(pubspec, 'utf8'), { logLevel: 'error' }))?.patrol;
  } catch (error) {
    const why = error instanceof z.ZodError ? 'its "patrol" section is not a map of texts' : rootCause(error);
    const message = `Cannot read ${pubspec}: ${why.split('\n')[0]}. Fix it, or set FLUTTER_PROJECT to the app's folder.`;
    throw new MaestroSmithError('VALIDATION_ERROR', message);
  }
  // The default was integration_test until Patrol 4.
  const usual = ['patrol_test', 'integration_test'].find((name) => existsSync(path.join(project, name)));
  return {
    testFolder: path.resolve(project, patrol?.test_directory ?? usual ?? 'patrol_test'),
    suffix: patrol?.test_file_suffix ?? '_test.dart',
    flavor: patrol?.flavor,
  };
}

/** Symbolic links are not followed, as they may lead out of the project. */
export function dartFilesIn(folder: string): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { withFileTypes: true })
    .flatMap((entry) => {
      const file = path.join(folder, entry.name);
      if (entry.isDirectory()) return entry.name.startsWith('.') ? [] : dartFilesIn(file);
      return entry.isFile() && entry.name.endsWith('.dart') && entry.name !== 'test_bundle.dart' ? file : [];
    })
    .sort();
}

export function nameIn(folder: string, file: string): string {
  return path.relative(folder, file).split(path.sep).join('/');
}

export function listTests(project: string): PatrolTestInfo[] {
  const { testFolder, suffix } = layoutOf(project);
  return dartFilesIn(testFolder)
    .filter((file) => file.endsWith(suffix))
    .map((file) => {
      const source = withoutComments(readFileSync(file, 'utf8'));
      return {
        name: nameIn(testFolder, file).replace(/\.dart$/, ''),
        file: nameIn(project, file),
        tags: [...new Set([...source.matchAll(TAGS)].flatMap(([, list = '']) => stringsIn(list)))],
        titles: [...source.matchAll(TITLE)].map(([, literal = '']) => valueOf(literal)),
      };
    });
}
