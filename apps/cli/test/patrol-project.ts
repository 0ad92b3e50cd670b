import { readFileSync } from 'node:fs';
import path from 'node:path';
import { standInDart } from '@maestrosmith/testing/dart-server';
import { type FakeWidget, playTest, type ScriptedTest, standInPatrol } from '@maestrosmith/testing/patrol';
import { scratchFolder } from '@maestrosmith/testing/scratch';

export const TEST = 'patrol_test/shop_test.dart';

export function dartTest(statements: string[], header = ''): string {
  const body = statements.map((statement) => `    ${statement}\r\n`).join('');
  return `\uFEFF${header}\r\nvoid main() {\r\n  patrolTest('shops', tags: ['smoke'], ($) async {\r\n${body}  });\r\n}\r\n`;
}

export const button = (key: string, text: string): FakeWidget => ({ type: 'ElevatedButton', key, text });

export interface App {
  /** The first is on line 4. */
  statements: string[];
  widgets: FakeWidget[];
  header?: string;
  files?: Record<string, string>;
  /** Changes what a run would have reported. */
  twist?(result: ScriptedTest, target: string, read: (file: string) => string): Partial<ScriptedTest> | undefined;
}

/** A Flutter project, with a `patrol` that plays its tests on an app of one screen. */
export async function patrolProject({ statements, widgets, header, files = {}, twist }: App) {
  const original: Record<string, string> = {
    'pubspec.yaml': 'name: shop\n',
    'patrol_test/keys.dart': '',
    'test_driver/app.dart': 'void main() { enableFlutterDriverExtension(); }',
    [TEST]: dartTest(statements, header),
    ...files,
  };
  const folder = scratchFolder(original);
  const read = (file: string): string => readFileSync(path.join(folder, file), 'utf8');
  const runs: string[] = [];
  const PATROL_CLI = await standInPatrol((run) => {
    runs.push(run.target);
    const results = playTest(run.target, read(run.target), widgets, read('patrol_test/keys.dart'));
    return run.report(...results.map((result) => ({ ...result, ...twist?.(result, run.target, read) })));
  });
  const dart = await standInDart({ widgets: () => widgets });
  const env = { PATROL_CLI, FLUTTER_ROOT: dart.root, PATROL_DEFINE_PASSWORD: 'hunter22' };
  const changed = (): string[] => Object.keys(original).filter((file) => read(file) !== original[file]);
  return { folder, env, runs, read, changed, original };
}
