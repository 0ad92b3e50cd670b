import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { type FlowReport, MaestroSmithError, readSettings, rootCause, type RunReport } from '@maestrosmith/contracts';
import { findProgram, ProgramError, type RunControl, type RunnerSetup, runProgram } from '@maestrosmith/drivers';
import { closest } from '@maestrosmith/language';
import { settingsFinder } from '@maestrosmith/project';
import { type DefineRequest, definesOf, inIsolation, type Isolation, toolEnvironment } from './defines.ts';
import { withProjectLock } from './lock.ts';
import { examine, type PostMortem } from './post-mortem.ts';
import { layoutOf, listTests, type PatrolTestInfo } from './project.ts';
import { RunRecord, UNKNOWN_DEVICE } from './run-record.ts';
import type { Ending } from './test-record.ts';

/** Time to stop Gradle and uninstall the app. */
const GRACE_MS = 10_000;
const WAITING = 'Waiting for another Patrol run in this project to end.';

export interface PatrolRequest extends DefineRequest {
  /** The name or the file of one of `tests()`. */
  test: string;
  /** As `flutter devices` names it. By default Patrol takes the first. */
  device?: string;
  /** Shows the browser's window. */
  headed?: boolean;
  /** Controls that a heal or a diagnosis does not press, besides those of the project's own settings. */
  neverTouch?: string[];
}

function flutterDevice(device: string | undefined): string | undefined {
  // Patrol splits it on commas.
  if (device !== undefined && !/^\w[^,\p{Cc}]*$/u.test(device))
    throw new MaestroSmithError('VALIDATION_ERROR', 'The device must be one id from "flutter devices".');
  return device === 'web' ? 'chrome' : device;
}

function argumentsOf({ file }: PatrolTestInfo, device: string | undefined, isolation: Isolation): string[] {
  const { testServer, appServer } = isolation.ports;
  return [
    ['test', '--target', file],
    device === undefined ? [] : ['--device', device],
    ['--dart-define-from-file', isolation.file],
    ['--test-server-port', `${testServer}`, '--app-server-port', `${appServer}`],
    ['--no-clear-test-steps', '--show-flutter-logs'],
  ].flat();
}

function faultOf(error: unknown): string {
  if (!(error instanceof ProgramError)) return rootCause(error);
  const advice =
    error.fault === 'timeout' ? 'See its output, or raise MAESTROSMITH_RUN_TIMEOUT_SECONDS' : 'Check PATROL_CLI';
  return `${error.message} ${advice}.`;
}

/** The Patrol tests of one Flutter project. */
export class Patrol {
  readonly project: string;
  private readonly setup: RunnerSetup;

  constructor(setup: RunnerSetup, project: string) {
    this.setup = setup;
    this.project = path.resolve(project);
  }

  get testFolder(): string {
    return layoutOf(this.project).testFolder;
  }

  tests(): PatrolTestInfo[] {
    return listTests(this.project);
  }

  /** Only what this gives ever reaches the command line. */
  find(wanted: string): PatrolTestInfo {
    const tests = this.tests();
    const test = tests.find(({ name, file }) => [name, `${name}.dart`, file].includes(wanted));
    if (test?.file.includes(','))
      throw new MaestroSmithError('VALIDATION_ERROR', `Patrol cannot run ${test.file}, as it has a comma. Rename it.`);
    if (test) return test;
    const near = closest(
      wanted.slice(0, 200),
      tests.map(({ name }) => name),
    );
    const advice = near ? `Did you mean "${near}"?` : '"maestrosmith tests" lists them.';
    const folder = path.relative(this.project, this.testFolder);
    throw new MaestroSmithError('NOT_FOUND', `"${wanted.slice(0, 200)}" is not a Patrol test in ${folder}/. ${advice}`);
  }

  /** Hides what a run with these defines would hide. */
  mask(request: DefineRequest, text: string): string {
    return definesOf(this.setup.env, request).secrets.mask(text);
  }

  /** `file` is relative to the project. */
  neverTouch({ neverTouch = [] }: PatrolRequest, file: string): string[] {
    return [...neverTouch, ...(settingsFinder()(path.join(this.project, file)).neverTouch ?? [])];
  }

  /** Throws for a request that cannot start. After that, every fault is some test's failure. */
  async run(request: PatrolRequest, { signal, ...output }: RunControl): Promise<RunReport> {
    const { env } = this.setup;
    const test = this.find(request.test);
    const device = flutterDevice(request.device);
    const program = this.program();
    const defines = definesOf(env, request);
    const record = new RunRecord(test, output, defines.secrets);
    for (const name of this.overridden(Object.keys(defines.values)))
      record.say('warning', `.patrol.env also sets ${name}, and Patrol lets it win. Remove it there.`);
    const onLine = (line: string): void => record.take(line);
    const options = {
      cwd: this.project,
      // The flag for it changed its form in patrol_cli 4.6.0. Every 4.x reads the variable.
      env: { PATROL_WEB_HEADLESS: String(!request.headed), ...toolEnvironment(env) },
      timeoutMs: readSettings(env).MAESTROSMITH_RUN_TIMEOUT_SECONDS * 1000,
      signal,
      // It tidies up on no other.
      stopSignal: 'SIGINT' as const,
      graceMs: GRACE_MS,
      onLine,
      onErrorLine: onLine,
    };
    const ending: Ending = await withProjectLock(
      this.project,
      { signal, onWait: () => record.say('log', WAITING) },
      () => inIsolation(defines, (isolation) => runProgram(program, argumentsOf(test, device, isolation), options)),
    ).then(
      ({ code }) => ({ code }),
      (error: unknown) => ({ fault: faultOf(error) }),
    );
    return record.finish(signal.aborted ? 'stopped' : ending, device);
  }

  /**
   * Launches the app anew and looks at the place where a test failed. It waits for the project's turn, so it never
   * disturbs a run. `flow` is by default the report's first failure.
   */
  async postMortem(
    request: PatrolRequest,
    report: RunReport,
    control: RunControl,
    flow: FlowReport | undefined = report.flows.find(({ status }) => status === 'failed'),
  ): Promise<PostMortem> {
    if (!flow) throw new MaestroSmithError('VALIDATION_ERROR', 'No test failed, so there is nothing to examine.');
    const { project, setup } = this;
    const device = flutterDevice(request.device) ?? (report.device === UNKNOWN_DEVICE ? undefined : report.device);
    const defines = definesOf(setup.env, request);
    const neverTouch = this.neverTouch(request, flow.file);
    const onWait = (): void =>
      control.emit({ type: 'log', message: WAITING, flow: flow.file, at: new Date().toISOString() });
    return withProjectLock(project, { signal: control.signal, onWait }, () =>
      inIsolation(defines, (isolation) =>
        examine({ project, shell: setup.env, flow, device, isolation, secrets: defines.secrets, neverTouch, control }),
      ),
    );
  }

  private program(): string {
    const named = this.setup.env.PATROL_CLI?.trim();
    const program = findProgram([named || 'patrol'], this.setup.env);
    if (program !== undefined) return program;
    const why = named ? `PATROL_CLI is "${named}", which cannot be run` : 'There is no "patrol" on PATH';
    const message = `${why}. Install it with "dart pub global activate patrol_cli", and set PATROL_CLI to its path.`;
    throw new MaestroSmithError('INVALID_SETTING', message);
  }

  private overridden(names: string[]): string[] {
    const file = path.join(this.project, '.patrol.env');
    const lines = existsSync(file) ? readFileSync(file, 'utf8').split('\n') : [];
    return names.filter((name) => lines.some((line) => line.split('=')[0]?.trim() === name));
  }
}
