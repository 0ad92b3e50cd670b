import { readFileSync } from 'node:fs';
import path from 'node:path';
import { type FlowReport, rootCause, type Screen } from '@maestrosmith/contracts';
import { type Environment, findProgram, realClock, type RunControl } from '@maestrosmith/drivers';
import type { Secrets } from '@maestrosmith/runtime';
import { withoutComments } from './dart-text.ts';
import { DartTools } from './dart-tools.ts';
import { type Isolation, toolEnvironment } from './defines.ts';
import { dartFilesIn, layoutOf, nameIn } from './project.ts';
import { type Move, movesOf } from './replay.ts';
import { outlineOf, readInspectorTree, screenOf } from './widgets.ts';

const FIRST_FRAME_LIMIT_MS = 30_000;
const POLL_MS = 200;
const MAX_NOTE_CHARS = 600;
const MAX_ERROR_CHARS = 2000;

/** What a fresh launch of the app showed. All of it is masked. */
export interface PostMortem {
  /** Whether every step before the failure was repeated. If not, the rest is about an earlier screen. */
  reached: boolean;
  /** How far it got, and what it could not do. */
  notes: string[];
  /** The name of an artifact. */
  screenshot?: string;
  screen?: Screen;
  tree?: string;
  /** Of this launch, and not of the failed run. */
  errors: string[];
}

export interface PostMortemSetup {
  project: string;
  shell: Environment;
  flow: FlowReport;
  device?: string;
  isolation: Isolation;
  secrets: Secrets;
  neverTouch: string[];
  control: RunControl;
}

function sourceOf(file: string): string {
  return withoutComments(readFileSync(file, 'utf8'));
}

/** Driver commands, the screenshot too, need an entry point that turns the extension on. */
function driverEntryPoint(project: string): string | undefined {
  const file = dartFilesIn(path.join(project, 'test_driver')).find((each) =>
    sourceOf(each).includes('enableFlutterDriverExtension('),
  );
  return file && nameIn(project, file);
}

class Examination {
  readonly found: PostMortem = { reached: false, notes: [], errors: [] };
  private readonly inquest: PostMortemSetup;
  /** Whether the screen may show a secret. */
  private exposed = false;

  constructor(inquest: PostMortemSetup) {
    this.inquest = inquest;
  }

  note(text: string): void {
    const { secrets, control, flow } = this.inquest;
    const message = secrets.mask(text).slice(0, MAX_NOTE_CHARS);
    this.found.notes.push(message);
    control.emit({ type: 'log', message, flow: flow.file, at: new Date().toISOString() });
  }

  /** One finding that cannot be had does not cost the others. */
  async attempt(what: string, work: () => Promise<void>): Promise<boolean> {
    try {
      await work();
      return true;
    } catch (error) {
      this.inquest.control.signal.throwIfAborted();
      this.note(`The post-mortem could not ${what}: ${rootCause(error).replace(/\.$/, '')}.`);
      return false;
    }
  }

  async examine(tools: DartTools): Promise<void> {
    const entryPoint = driverEntryPoint(this.inquest.project);
    await this.launch(tools, entryPoint ?? 'lib/main.dart');
    if (entryPoint === undefined)
      this.note(
        'The post-mortem can neither tap nor take a screenshot. Add test_driver/app.dart, which calls enableFlutterDriverExtension() and then main().',
      );
    // An endless animation would hold up every command.
    else
      await this.attempt(
        'turn frame sync off',
        async () => void (await tools.drive({ command: 'set_frame_sync', enabled: 'false' })),
      );
    await this.replay(tools, entryPoint !== undefined);
    await this.attempt('read the widget tree', () => this.readTree(tools));
    if (entryPoint !== undefined) await this.attempt('take a screenshot', () => this.photograph(tools));
    await this.attempt('read the runtime errors', async () => {
      const errors = await tools.runtimeErrors();
      this.found.errors = errors.map((error) => this.inquest.secrets.mask(error).slice(0, MAX_ERROR_CHARS));
    });
  }

  private async launch(tools: DartTools, target: string): Promise<void> {
    const { project, isolation, secrets } = this.inquest;
    await tools.allowProject();
    const device = this.inquest.device ?? (await tools.devices())[0];
    if (device === undefined) throw new Error('Flutter lists no device. Connect one');
    const { flavor } = layoutOf(project);
    const args = flavor === undefined ? [] : ['--flavor', flavor];
    try {
      await tools.launch(device, target, [...args, '--dart-define-from-file', isolation.file]);
      if (!tools.takesArguments) this.note('This Dart SDK cannot pass defines, so the app started without any.');
    } catch (error) {
      if (!/dart-define-from-file/.test(rootCause(error))) throw error;
      const open = Object.entries(isolation.values).filter(([name]) => !secrets.isSecretName(name));
      await tools.launch(device, target, [...args, ...open.map(([name, value]) => `--dart-define=${name}=${value}`)]);
      this.note('This Dart SDK takes defines only on a command line, so the app started without the secret ones.');
    }
    await tools.connect();
    await this.awaitFirstFrame(tools);
  }

  /** A launch returns before `main` has run. Until `runApp`, there is no tree, or one of a bare root. */
  private async awaitFirstFrame(tools: DartTools): Promise<void> {
    const deadline = realClock.now() + FIRST_FRAME_LIMIT_MS;
    while (realClock.now() < deadline) {
      if (/"children":\s*\[\s*\{/.test(await tools.widgetTree().catch(() => ''))) return;
      await realClock.sleep(POLL_MS, this.inquest.control.signal);
    }
    this.note(`The app drew nothing within ${FIRST_FRAME_LIMIT_MS / 1000} s of its launch.`);
  }

  private moves(): Move[] {
    const { project, flow, isolation, shell, neverTouch } = this.inquest;
    const { testFolder, suffix } = layoutOf(project);
    const files = dartFilesIn(testFolder).filter(
      (file) => !file.endsWith(suffix) || nameIn(project, file) === flow.file,
    );
    const vouched = (shell.PATROL_SAFE_TAPS ?? '').split(',').map((name) => name.trim());
    return movesOf(flow, { source: files.map(sourceOf).join('\n'), defines: isolation.values, vouched, neverTouch });
  }

  private async replay(tools: DartTools, canDrive: boolean): Promise<void> {
    const { flow, secrets } = this.inquest;
    const moves = this.moves();
    let done = 0;
    for (const move of canDrive ? moves : []) {
      const repeated = await this.attempt(`repeat "${move.description}"`, async () => {
        if ('obstacle' in move) throw new Error(move.obstacle);
        for (const command of move.commands) {
          const { text = '' } = command;
          // The tree does not say what a field shows. Only a password field is sure to hide it.
          this.exposed ||= secrets.mask(text) !== text && !/pass(?:word|code)|pwd/i.test(move.description);
          await tools.drive(command);
        }
      });
      if (!repeated) break;
      done++;
    }
    // A test that turns Patrol's logs off prints no steps, so nothing is known of its way.
    this.found.reached = flow.steps.length > 0 && done === moves.length;
    const where = this.found.reached ? 'the point of failure' : 'an earlier screen';
    this.note(`The post-mortem repeated ${done} of the ${moves.length} steps that had passed, and shows ${where}.`);
    if (this.found.reached && canDrive) await this.settle(tools);
  }

  /** A tap returns before the next page is built. With frame sync on, a command waits for the app to rest. */
  private async settle(tools: DartTools): Promise<void> {
    const absent = { command: 'waitForAbsent', finderType: 'ByType', type: 'NoSuchWidget', timeout: '5000' };
    await this.attempt('see the screen come to rest', async () => {
      await tools.drive({ command: 'set_frame_sync', enabled: 'true' });
      await tools.drive(absent);
    });
  }

  private async readTree(tools: DartTools): Promise<void> {
    const { secrets } = this.inquest;
    const answer = await tools.widgetTree();
    const shown = readInspectorTree(answer);
    if (!shown) throw new Error(answer);
    const widgets = secrets.maskAll(shown);
    this.exposed ||= widgets.some(({ text }, at) => text !== shown[at]?.text);
    this.found.screen = screenOf(widgets, 'post-mortem');
    this.found.tree = outlineOf(widgets);
  }

  private async photograph(tools: DartTools): Promise<void> {
    const { control, flow } = this.inquest;
    if (this.exposed) throw new Error('the screen may show a secret');
    const { image } = await tools.drive({ command: 'screenshot' });
    if (!image) throw new Error('the answer holds no image');
    const name = `post-mortem/${path.parse(flow.file).name}-${this.inquest.isolation.values.MAESTROSMITH_RUN_ID?.slice(0, 8)}.png`;
    await control.saveArtifact(name, image);
    control.emit({ type: 'artifact', name, contentType: 'image/png', flow: flow.file, at: new Date().toISOString() });
    this.found.screenshot = name;
  }
}

/** Rejects only when it is stopped. Whatever else goes wrong is a note, as the run's own output still says much. */
export async function examine(inquest: PostMortemSetup): Promise<PostMortem> {
  const { project, shell, control } = inquest;
  const examination = new Examination(inquest);
  await examination.attempt('start the app', async () => {
    const inFlutter = shell.FLUTTER_ROOT ? [path.join(shell.FLUTTER_ROOT, 'bin', 'dart')] : [];
    const dart = findProgram([...inFlutter, 'dart'], shell);
    if (dart === undefined)
      throw new Error('there is no "dart" on PATH. Add Flutter\'s bin folder, or set FLUTTER_ROOT');
    // The server of Dart 3.12 knows Flutter's folder by another name.
    const env = { ...(shell.FLUTTER_ROOT && { FLUTTER_SDK: shell.FLUTTER_ROOT }), ...toolEnvironment(shell) };
    const tools = await DartTools.open({ dart, project, env, signal: control.signal });
    try {
      await examination.examine(tools);
    } finally {
      await tools.close();
    }
  });
  return examination.found;
}
