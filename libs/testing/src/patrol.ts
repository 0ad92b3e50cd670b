import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { type ProgramCall, standInProgram } from './stand-in-program.ts';

export interface ScriptedTest {
  name: string;
  /** As Patrol words them: `tap widgets with text "Go".` */
  steps?: string[];
  failedStep?: string;
  /** The app's own prints. */
  logs?: string[];
  /** Makes it fail. */
  failure?: string;
  seconds?: number;
  skipped?: boolean;
  crashes?: boolean;
}

function grey(text: string): string {
  return `\x1b[38;5;244m${text}\x1b[0m`;
}

function testLines(target: string, test: ScriptedTest): string[] {
  const { name, steps = [], failedStep, logs = [], failure, seconds = 1 } = test;
  if (test.skipped) return [`⏩ ${name}`];
  const inFolder = target.split('/').slice(1).join('/');
  const stepLines = [...steps, ...(failedStep ? [failedStep] : [])].flatMap((step, at) =>
    ['⏳', at < steps.length ? '✅' : '❌'].map(
      (mark) => `        ${mark} ${String(at + 1).padStart(3)}. ${step.replace(/^\w+/, grey)}`,
    ),
  );
  const end = `${failure === undefined ? '✅' : '❌'} ${name} ${grey(`(/${inFolder})`)} ${grey(`(${seconds}s)`)}`;
  return [
    `🧪 ${`${inFolder.replace(/\.dart$/, '').replaceAll('/', '.')} ${name}`.slice(0, 190)}`,
    ...stepLines,
    ...logs.map((line) => `: ${line}`),
    ...(test.crashes ? [] : [end, ...(failure?.split('\n') ?? [])]),
  ];
}

/** The output of `patrol test` on Android, after the format strings of patrol_cli 4.7. */
export function patrolOutput(target: string, tests: ScriptedTest[]): { text: string; code: number } {
  const run = tests.filter(({ skipped }) => !skipped);
  const ended = run.filter(({ crashes }) => !crashes);
  const failed = ended.filter(({ failure }) => failure !== undefined);
  const code = failed.length > 0 || ended.length < run.length ? 1 : 0;
  const phase = 'tests of apk with entrypoint test_bundle.dart on emulator-5554';
  const lines = [
    '• Building apk with entrypoint test_bundle.dart...',
    '✓ Completed building apk with entrypoint test_bundle.dart (41.2s)',
    `• Executing ${phase}...`,
    ...tests.flatMap((test) => testLines(target, test)),
    '',
    'Test summary:',
    `📝 Total: ${tests.length}`,
    `✅ Successful: ${ended.length - failed.length}`,
    `❌ Failed: ${failed.length}`,
    ...failed.map(({ name }) => `  - ${name} (/${path.basename(target)})`),
    `⏩ Skipped: ${tests.length - run.length}`,
    '⏱️  Duration: 1m 4s',
    '',
    code === 0
      ? `✓ Completed executing ${phase} (64.3s)`
      : `✗ Failed to execute ${phase} (Gradle test execution failed with code 1) (64.3s)`,
  ];
  return { text: `${lines.join('\n')}\n`, code };
}

/** One run of the stand-in `patrol test`. */
export class PatrolRun {
  readonly call: ProgramCall;
  readonly target: string;
  readonly defines: Record<string, string>;
  readonly definesMode: number;

  constructor(call: ProgramCall) {
    this.call = call;
    this.target = this.option('--target') ?? '';
    const file = this.option('--dart-define-from-file') ?? '';
    this.defines = JSON.parse(readFileSync(file, 'utf8')) as Record<string, string>;
    this.definesMode = statSync(file).mode & 0o777;
  }

  option(name: string): string | undefined {
    return this.call.args.find((_arg, at) => this.call.args[at - 1] === name);
  }

  /** Prints these results, and gives the exit code. */
  report(...tests: ScriptedTest[]): number {
    const { text, code } = patrolOutput(this.target, tests);
    this.call.print(text);
    return code;
  }
}

/** The value for `PATROL_CLI`. `script` says what happens, and gives the exit code. */
export function standInPatrol(script: (run: PatrolRun) => Promise<number> | number): Promise<string> {
  return standInProgram('patrol', async (call) => script(new PatrolRun(call)));
}

export interface FakeWidget {
  type: string;
  key?: string;
  text?: string;
}

/**
 * Plays a test's source on an app of one screen. It reads a statement a line: `$(#key)` or `$('text')` with an action,
 * or inside `expect`. `constants` holds keys that are declared elsewhere.
 */
export function playTest(target: string, source: string, widgets: FakeWidget[], constants = ''): ScriptedTest[] {
  const tests: ScriptedTest[] = [];
  for (const [at, written] of source.split('\n').entries()) {
    const title = /patrolTest\('(.*?)'/.exec(written)?.[1];
    if (title !== undefined) tests.push({ name: title });
    const line = written.replace(/(?<=\$\()\w+/, (name) => new RegExp(`${name} = (.*);`).exec(constants)?.[1] ?? name);
    const [found, symbol, key = symbol, text] = /\$\((?:#(\w+)|(?:const )?Key\('(.*?)'\)|'(.*?)')\)/.exec(line) ?? [];
    const test = tests.at(-1);
    if (!found || !test || test.failure !== undefined) continue;
    const finder = `widgets with ${key === undefined ? `text "${text}"` : `key [<'${key}'>]`}`;
    const exists = widgets.some((widget) => (key === undefined ? widget.text === text : widget.key === key));
    const action = /\)\.(\w+)\(/.exec(line)?.[1];
    const stack = `#0      main.<anonymous closure> (file:///app/${target}:${at + 1}:5)`;
    if (action && exists) test.steps = [...(test.steps ?? []), `${action} ${finder}.`];
    else if (action) {
      test.failedStep = `${action} ${finder}.`;
      test.failure = `TimeoutException after 0:00:10.000000: Finder "Found 0 ${finder}: []" did not find any visible (i.e. hit-testable) widgets\n${stack}`;
    } else if (exists === line.includes('findsNothing')) {
      const which = exists ? 'one was found but none were expected' : 'none were found but one was expected';
      test.failure = `Expected: a matching candidate\n  Actual: _WidgetFinder:<Found ${Number(exists)} ${finder}: []>\n   Which: means ${which}\n${stack}`;
    }
  }
  return tests;
}
