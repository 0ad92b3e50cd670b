import type { FlowRecord, Screen, ScreenNode } from '@maestrosmith/contracts';
import type { Command } from '@maestrosmith/flow';
import type { Deeds, Driver } from '../driver.ts';
import type { Clock } from '../host.ts';
import { isBareIcon, nothingIfRefused } from '../interpreter/icon-names.ts';
import type { Selector } from '../selectors/selector.ts';
import { keyOf } from './keys.ts';
import { PassingTexts } from './passing-texts.ts';

/** An endless `repeat` must not fill the memory. Of later commands only one that fails is kept. */
const MAX_COMMANDS = 500;

/** What was noted of a command, as the captures have it. Nothing in it is masked yet. */
export interface NotedCommand {
  /** Only a name, for one that the flow does not have. */
  command: Command | string;
  step: number;
  selectors: Selector[];
  typed?: string;
  screen?: Screen;
  target?: ScreenNode;
  /** A screenshot of `screen`, to read the target's icon from. */
  picture?: Uint8Array;
  /** The last input before it. */
  follows?: NotedCommand;
  input?: { sentAt: number; after?: Screen; deeds: Deeds[] };
  failed?: true;
}

/** Notes what each command of a flow touches, sees and causes. It lives on the captures that the flow takes anyway. */
export class Tracer {
  readonly commands: NotedCommand[] = [];
  readonly passingTexts = new PassingTexts();
  /** The record of the flow's last passing run. */
  green?: FlowRecord;
  /** The last whole capture. */
  private latest?: Screen;
  private readonly driver: Driver;
  private readonly clock: Clock;
  private current?: NotedCommand;
  private lastInput?: NotedCommand;

  constructor(driver: Driver, clock: Clock) {
    this.driver = driver;
    this.clock = clock;
    // A session may have run another flow.
    driver.takeDeeds?.();
  }

  /** For a command that holds no others. */
  begin(command: NotedCommand['command'], step: number): void {
    this.current = { command, step, selectors: [], follows: this.lastInput };
  }

  /** One that sent no input is kept only if it works on the screen. */
  end({ onScreen, failed }: { onScreen: boolean; failed: boolean }): void {
    const { current } = this;
    this.current = undefined;
    if (!current || !(onScreen || current.input)) return;
    if (failed) current.failed = true;
    if (onScreen) current.screen ??= this.latest;
    if (this.commands.length < MAX_COMMANDS) this.commands.push(current);
    else if (failed) this.commands[MAX_COMMANDS] = current;
    if (this.commands.length >= MAX_COMMANDS) current.follows = undefined;
  }

  /** What the last green run has of commands with the running one's text. */
  get remembered(): FlowRecord['commands'] {
    const key = this.current && this.green && keyOf(this.current);
    return this.green?.commands.filter((command) => command.key === key) ?? [];
  }

  noteSelector(selector: Selector): void {
    this.current?.selectors.push(selector);
  }

  noteTarget(screen: Screen, target: ScreenNode | undefined): void {
    if (this.current) Object.assign(this.current, { screen, target });
  }

  noteTyped(text: string): void {
    if (this.current) this.current.typed = text;
  }

  /** Just before a touch on the target. An icon that the last green run has read is read `again` only for a diagnosis. */
  async photographIcon(again = false): Promise<void> {
    const { current } = this;
    const { screen, target } = current ?? {};
    if (!current || !screen || !target || this.commands.length >= MAX_COMMANDS || !isBareIcon(screen, target)) return;
    if (again || !this.remembered.some((known) => known.target?.names.length === 0))
      current.picture ??= await this.glance();
  }

  /** A step has not found what it waits for on this capture. */
  noteWaiting(screen: Screen): Promise<void> {
    return this.passingTexts.photograph(screen, this.clock.now(), () => this.glance());
  }

  noteCapture(screen: Screen): void {
    this.passingTexts.noteCapture(screen, this.clock.now());
    if (screen.partial || screen.nodes.length === 0) return;
    this.latest = screen;
    if (this.lastInput?.input) this.lastInput.input.after = screen;
  }

  /** An input is about to be sent. `before` is the screen that it is meant for. */
  noteInput(before: Screen | undefined, isLaunch: boolean): void {
    this.collectDeeds();
    const { current } = this;
    this.passingTexts.noteInput({ step: current?.step ?? 0, at: this.clock.now(), isLaunch });
    this.lastInput = current;
    if (!current) return;
    current.screen ??= before;
    current.input ??= { sentAt: this.clock.now(), deeds: [] };
  }

  /** The flow has failed on this screen. What a probe does next is no part of it. */
  noteFailure(screen: Screen): void {
    this.collectDeeds();
    const last = this.commands.at(-1);
    if (last?.failed && last.screen && !last.target && !last.input) last.screen = screen;
    if (this.lastInput?.input && !screen.partial) this.lastInput.input.after = screen;
    this.lastInput = undefined;
  }

  /** No step has looked at what a flow's last command did. */
  async finish(): Promise<void> {
    const last = this.commands.at(-1);
    // The capture brings the last writes. A phone would take a second or two for it, and bring none.
    const isWorthIt = last?.input && !last.failed && this.driver.takeDeeds !== undefined;
    const screen = isWorthIt && (await this.driver.capture({}).catch(nothingIfRefused));
    if (screen) this.noteCapture(screen);
    this.collectDeeds();
  }

  /** Puts what the app has done down to the last input. */
  private collectDeeds(): void {
    const deeds = this.driver.takeDeeds?.();
    if (deeds) this.lastInput?.input?.deeds.push(deeds);
  }

  private glance(): Promise<Uint8Array | undefined> {
    const { driver } = this;
    return (driver.glance ? driver.glance() : driver.screenshot()).catch(nothingIfRefused);
  }
}
