import { readFileSync } from 'node:fs';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { ChangingSite, type Page, settingsPage } from './changing-site.ts';
import { standInDart } from './dart-server.ts';
import { type FakeWidget, playTest, standInPatrol } from './patrol.ts';
import { scratchFolder } from './scratch.ts';

export const DRIFTED_FLOW = '.maestro/settings.yaml';
export const DRIFTED_PATROL = 'patrol_test/checkout_test.dart';

export interface DriftedProject {
  folder: string;
  env: Record<string, string>;
  site: ChangingSite;
  page: Page;
  widgets: FakeWidget[];
  /** The files that Patrol was asked to run. */
  patrolRuns: string[];
  read(file: string): string;
  /** The files that are no longer as they were made. */
  changed(): string[];
}

/** A flow whose expectation of an id fails soon, where a tap would wait long. */
export function driftedFlow(header: string): string {
  return `${header}\n---\n- launchApp\n- extendedWaitUntil:\n    visible:\n      id: open_settings_btn\n    timeout: 200\n`;
}

function patrolTest(title: string, tag: string, keys: string[]): string {
  const taps = keys.map((key) => `    await $(#${key}).tap();\n`).join('');
  return `void main() {\n  patrolTest('${title}', tags: ['${tag}'], ($) async {\n${taps}  });\n}\n`;
}

/** A project with flows and Patrol tests. One of each has been outgrown by its app. */
export async function driftedProject(
  more: (site: ChangingSite) => Record<string, string> = () => ({}),
): Promise<DriftedProject> {
  const site = await ChangingSite.open();
  onTestFinished(() => site.close());
  const page = site.add(settingsPage());
  const original: Record<string, string> = {
    'pubspec.yaml': 'name: shop\n',
    'test_driver/app.dart': 'void main() { enableFlutterDriverExtension(); }',
    [DRIFTED_FLOW]: driftedFlow(`url: ${page.url}`),
    '.maestro/home.yaml': `url: ${page.url}\ntags: [no-auth]\n---\n- launchApp\n- assertVisible: Home\n- takeScreenshot: home\n`,
    'patrol_test/about_test.dart': patrolTest('shows the version', 'no-auth', ['about']),
    [DRIFTED_PATROL]: patrolTest('pays', 'auth', ['pay_button']),
    ...more(site),
  };
  const folder = scratchFolder(original);
  const read = (file: string): string => readFileSync(path.join(folder, file), 'utf8');
  const widgets = [
    { type: 'ElevatedButton', key: 'payBtn', text: 'Pay' },
    { type: 'TextButton', key: 'about', text: 'About' },
  ];
  const patrolRuns: string[] = [];
  const PATROL_CLI = await standInPatrol((run) => {
    patrolRuns.push(run.target);
    return run.report(...playTest(run.target, read(run.target), widgets).map((test) => ({ ...test, seconds: 6 })));
  });
  const dart = await standInDart({ widgets: () => widgets });
  return {
    folder,
    env: { FLUTTER_PROJECT: folder, PATROL_CLI, FLUTTER_ROOT: dart.root },
    site,
    page,
    widgets,
    patrolRuns,
    read,
    changed: () => Object.keys(original).filter((file) => read(file) !== original[file]),
  };
}
