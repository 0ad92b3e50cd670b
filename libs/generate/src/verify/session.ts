import { type Failure, MaestroSmithError, type Screen } from '@maestrosmith/contracts';
import { type PlainCommand, type PlainMap, printCommands } from '@maestrosmith/flow';
import type { Catalog } from '@maestrosmith/registry';
import { isLoadingIndicator, type LiveApp, type Performed, safetyOf } from '@maestrosmith/runtime';
import { requireVariable } from '../compose.ts';
import { isAskedFor, mayCommit } from './consent.ts';
import { type Element, elementsOf, identityOf, idOf, looksSame, nameOf, valueOf } from './screen/elements.ts';
import { selectorFor } from './screen/selectors.ts';

/** A step cannot go on. The message says why, to the tester. */
export class Stuck extends Error {}

const NO_SCREEN: Screen = { width: 0, height: 0, nodes: [], source: '' };
export const PATIENCE_MS = 4000;
export const LOADING_MS = 30_000;
const DEFAULT_ERASE = 50;

/** A fault of the device or the address is no verdict on the test case. */
export function raiseIfUnreachable(failure: Failure | undefined, launching: boolean): void {
  if (failure && (failure.kind === 'device' || (launching && failure.kind !== 'assertion')))
    throw new MaestroSmithError('RUN_FAILED', `The flow cannot be verified. ${failure.message}`);
}

/** The live app, and the record of what a case has done to it. Both engines act only through this. */
export class Session {
  screen = NO_SCREEN;
  /** Every screen so far. */
  readonly history: Screen[] = [];
  /** The screens before each action of the last step that acted. */
  earlier: Screen[] = [];
  readonly ids = new Set<string>();
  /** Of the step in hand. */
  commands: PlainCommand[] = [];
  warnings: string[] = [];
  /** All the step's actions are done, so later steps can be tried even if its check fails. */
  acted = false;
  /** Nothing has been done since the first launch. */
  fresh = true;
  /** A step asked for the first launch. */
  launchAsked = false;
  /** An expected result has proved false, so the app may not be where the case means it to be. */
  astray = false;
  tapped: Element | undefined;
  typed: { field: Element; text: string } | undefined;
  readonly catalog: Catalog | undefined;
  private readonly app: LiveApp;
  private stepHasActed = false;

  constructor(app: LiveApp, catalog: Catalog | undefined) {
    this.app = app;
    this.catalog = catalog;
  }

  beginStep(): void {
    [this.commands, this.warnings, this.acted, this.stepHasActed] = [[], [], false, false];
  }

  /** Performs commands that are no part of the flow. */
  async attempt(commands: PlainCommand[]): Promise<Performed> {
    const performed = await this.app.perform(printCommands(commands).join('\n'));
    raiseIfUnreachable(performed.failure, this.screen === NO_SCREEN);
    this.screen = performed.screen;
    this.history.push(this.screen);
    for (const id of elementsOf(this.screen).flatMap((element) => idOf(element) ?? [])) this.ids.add(id);
    return performed;
  }

  /** Performs commands, and writes them into the flow if they work. */
  async act(commands: PlainCommand[], guards: PlainCommand[] = []): Promise<void> {
    this.earlier = [...(this.stepHasActed ? this.earlier : []), this.screen];
    this.fresh = this.screen === NO_SCREEN;
    this.stepHasActed = true;
    this.tapped = undefined;
    const { failure, warnings } = await this.attempt([...guards, ...commands]);
    if (failure)
      throw new Stuck(failure.message.replace(/^Assertion is false: (?=Pass -e)/, 'The case gives no value. '));
    this.commands.push(...commands);
    this.warnings.push(...warnings);
  }

  async launch(clean: boolean): Promise<void> {
    if (this.fresh && !this.launchAsked && !clean) this.launchAsked = true;
    else await this.act([clean ? { launchApp: { clearState: true } } : 'launchApp']);
  }

  get isLoading(): boolean {
    return this.screen.nodes.some(isLoadingIndicator);
  }

  /** Gives a slow app time, and no longer than it takes for the condition to hold. */
  async waitFor(condition: PlainMap, timeoutMs?: number): Promise<void> {
    const timeout = timeoutMs ?? (this.isLoading ? LOADING_MS : PATIENCE_MS);
    await this.attempt([{ extendedWaitUntil: { ...condition, timeout, optional: true } }]);
  }

  get changed(): boolean {
    return !looksSame(this.earlier.at(-1) ?? NO_SCREEN, this.screen);
  }

  /** Whether the step brought an element onto the screen. */
  isNew(element: Element): boolean {
    const identity = identityOf(element);
    return this.earlier.some((screen) => !elementsOf(screen).some((other) => identityOf(other) === identity));
  }

  /** An element of an earlier capture, as it is now. */
  current(element: Element): Element | undefined {
    const alike = elementsOf(this.screen).filter((other) => identityOf(other) === identityOf(element));
    return alike.length === 1
      ? alike[0]
      : alike.find(({ node: { box } }) => box.x === element.node.box.x && box.y === element.node.box.y);
  }

  selectorOf(element: Element): PlainMap {
    const selector = selectorFor(this.screen, element);
    if (!selector) throw new Stuck(`No selector matches only ${nameOf(element)}. Give it an identifier.`);
    return selector;
  }

  /** Throws unless `orders`, the step's own words, give leave to work this element. */
  requireLeave(element: Element, orders: string[]): void {
    if (!mayCommit(this.screen, element, this.catalog)) return;
    if (!isAskedFor(element, orders, this.catalog))
      throw new Stuck(
        `${nameOf(element)} may commit something, and the step does not ask for it. If it is meant, name it in full.`,
      );
    if (this.astray && element.node.role !== 'toggle' && safetyOf(this.screen, element.node, this.catalog) === 'unsafe')
      throw new Stuck(
        `${nameOf(element)} commits something, and an earlier expected result did not hold. Mend that step first.`,
      );
  }

  async touch(element: Element, orders: string[], gesture = 'tapOn'): Promise<void> {
    if (gesture !== 'copyTextFrom') this.requireLeave(element, orders);
    if (element.node.enabled === false) throw new Stuck(`${nameOf(element)} is disabled.`);
    await this.act([{ [gesture]: this.selectorOf(element) }]);
    this.tapped = element;
  }

  /** Types into a field, or only empties it. A tap on a field that has focus could take the focus away. */
  async fill(field: Element, typing: PlainCommand[], erase: boolean): Promise<void> {
    if (field.node.role !== 'field') throw new Stuck(`${nameOf(field)} is not a text field.`);
    const { length } = valueOf(field);
    const text = typing.flatMap((command) =>
      typeof command === 'object' && typeof command.inputText === 'string' ? command.inputText : [],
    )[0];
    const variable = /^\$\{(\w+)\}$/.exec(text ?? '')?.[1];
    await this.act(
      [
        ...(field.node.focused ? [] : [{ tapOn: this.selectorOf(field) }]),
        ...(erase ? [length > DEFAULT_ERASE ? { eraseText: length } : 'eraseText'] : []),
        ...typing,
      ],
      variable === undefined ? [] : [requireVariable(variable)],
    );
    const now =
      this.current(field) ?? elementsOf(this.screen).find(({ node }) => node.role === 'field' && node.focused);
    if (typing.length > 0) this.typed = { field: now ?? field, text: text ?? (now ? valueOf(now) : '') };
    else if (now && valueOf(now) !== '') throw new Stuck(`${nameOf(field)} still holds text after it was erased.`);
  }
}

/** An engine's way through one step. It throws `Stuck` where it cannot go on. */
export type Walker = (step: { action: string; expected: string }) => Promise<void>;
