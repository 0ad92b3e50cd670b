import { type Failure, MaestroSmithError, type Screen } from '@maestrosmith/contracts';
import { type PlainCommand, type PlainMap, printCommands } from '@maestrosmith/flow';
import { isLoadingIndicator, type LiveApp } from '@maestrosmith/runtime';
import { allTextsOf, anyTextBut, elementsOf, idOf, looksSame } from '@maestrosmith/screen';
import { Stuck } from '../scene.ts';

const NO_SCREEN: Screen = { width: 0, height: 0, nodes: [], source: '' };
const PATIENCE_MS = 4000;
const LOADING_MS = 30_000;

/** A fault of the device or the address is no verdict on the test case. */
export function raiseIfUnreachable(failure: Failure | undefined, launching: boolean): void {
  if (failure && (failure.kind === 'device' || (launching && failure.kind !== 'assertion')))
    throw new MaestroSmithError('RUN_FAILED', `The flow cannot be verified. ${failure.message}`);
}

/** The live app, and the screens that it has shown. */
export class Session {
  screen = NO_SCREEN;
  readonly history: Screen[] = [];
  /** The screens before each action of the step in hand. */
  before: Screen[] = [];
  /** Every screen since the last action. A snackbar may be on the first and gone from the last. */
  sinceAction: Screen[] = [];
  readonly ids = new Set<string>();
  private lastBefore = NO_SCREEN;
  private readonly app: LiveApp;

  constructor(app: LiveApp) {
    this.app = app;
  }

  /** Performs commands that are no action of the case, and says whether they worked. */
  async attempt(commands: PlainCommand[]): Promise<Failure | undefined> {
    const { failure, screen } = await this.app.perform(printCommands(commands).join('\n'));
    raiseIfUnreachable(failure, this.screen === NO_SCREEN);
    this.screen = screen;
    this.history.push(screen);
    this.sinceAction.push(screen);
    for (const id of elementsOf(screen).flatMap((element) => idOf(element) ?? [])) this.ids.add(id);
    return failure;
  }

  async act(commands: PlainCommand[]): Promise<void> {
    this.lastBefore = this.screen;
    this.before.push(this.screen);
    this.sinceAction = [];
    const failure = await this.attempt(commands);
    if (failure) throw new Stuck(failure.message);
  }

  /** A claim about the first screen needs no change. */
  async launch(command: PlainCommand): Promise<void> {
    await this.act([command]);
    this.before = [];
    this.lastBefore = NO_SCREEN;
    if (elementsOf(this.screen).length === 0) await this.waitForNewText();
  }

  /** Whether the last action has changed anything on the screen. */
  get changed(): boolean {
    return this.sinceAction.some((screen) => !looksSame(this.lastBefore, screen));
  }

  /** Gives a slow app time, and no longer than it takes for the condition to hold. */
  async waitFor(condition: PlainMap, timeoutMs?: number): Promise<void> {
    const isLoading = this.screen.nodes.some(isLoadingIndicator) || elementsOf(this.screen).length === 0;
    const timeout = timeoutMs ?? (isLoading ? LOADING_MS : PATIENCE_MS);
    await this.attempt([{ extendedWaitUntil: { ...condition, timeout, optional: true } }]);
  }

  /** Says whether the screen has changed meanwhile. */
  async waitForNewText(timeoutMs?: number): Promise<boolean> {
    const { screen } = this;
    await this.waitFor({ visible: { text: anyTextBut(allTextsOf(screen)) } }, timeoutMs);
    return !looksSame(screen, this.screen);
  }
}
