import type { Done, ListedElement, PickedDeed, WorkbenchElement } from '@maestrosmith/contracts';
import { escapeExpressions, type PlainMap } from '@maestrosmith/flow';
import { FreeHand, withoutSecrets } from '@maestrosmith/generate';
import { escapeRegex } from '@maestrosmith/registry';
import { type LiveApp, type RunOutput, secretsAmong } from '@maestrosmith/runtime';
import { ANY_APP, launchToLook, openToLook } from '@maestrosmith/screen';
import { bookOf } from './authoring.ts';
import { wrongCall } from './call.ts';
import { elementAt, focusedIn, gestureOf, pressed, typed } from './deeds.ts';
import type { Machine } from './machine.ts';
import { type Acted, afterTyping, type AppPlace, type OpenApp } from './open-app.ts';
import { describeScreen, differ } from './screen-text.ts';
import type { Arguments } from './table.ts';

const TAPS = { single: 'tapOn', double: 'doubleTapOn', long: 'longPressOn' };

/** What the commands in hand have done. */
interface Seen {
  retaps: number;
  warnings: string[];
}

function identityOf({ role, name, row, selector }: ListedElement): string {
  return JSON.stringify([role, name, row, selector]);
}

/** For an element that is not listed yet, or is one of several. The tap waits for it. */
function selectorOf({ id, text, index }: Arguments<'press'>): PlainMap {
  return {
    ...(id !== undefined && { id: escapeRegex(id) }),
    ...(text !== undefined && { text: escapeRegex(text) }),
    ...(index !== undefined && { index }),
  };
}

/** An app that is open with no case. */
export class LookAround implements OpenApp {
  readonly place: AppPlace;
  elements: WorkbenchElement[] = [];
  private readonly app: LiveApp;
  private readonly hand: FreeHand;
  private readonly seen: Seen;
  private readonly variables: Record<string, string>;

  private constructor(machine: Machine, place: AppPlace, app: LiveApp, seen: Seen) {
    const perform: LiveApp['perform'] = async (...given) => {
      const performed = await app.perform(...given);
      seen.warnings.push(...performed.warnings);
      return performed;
    };
    this.place = place;
    this.app = app;
    this.seen = seen;
    this.hand = new FreeHand({ ...app, perform }, place.url ?? ANY_APP, bookOf(machine).controls);
    this.variables = machine.variables(place);
  }

  static async open(machine: Machine, place: AppPlace, signal: AbortSignal): Promise<LookAround> {
    const appId = place.url ?? place.appId ?? machine.appId();
    const seen: Seen = { retaps: 0, warnings: [] };
    const emit: RunOutput['emit'] = ({ type }) => void (type === 'interaction_no_change_retry' && seen.retaps++);
    const access = machine.app(place, { signal, emit, saveArtifact: async () => {} });
    const app = await access.open(escapeExpressions(appId ?? ANY_APP));
    try {
      const { failure } = await openToLook(app, appId === undefined ? [] : [launchToLook(place.url)]);
      if (failure) throw wrongCall(`The app could not be opened. ${failure.message}`);
      return new LookAround(machine, place, app, seen);
    } catch (error) {
      await app.close();
      throw error;
    }
  }

  /** All that was done since the app was opened. */
  recording(): Done[] {
    if (!this.hand.isWhole)
      throw wrongCall(
        'An action of this session has no selector that a flow could use. Call close_app, and do it again with each element given by its number.',
      );
    if (this.hand.done.length > 0) return this.hand.done;
    throw wrongCall('Nothing was done to the app yet. Call press or type_text first.');
  }

  async look(): Promise<object> {
    await this.hand.look();
    return this.shown();
  }

  async press(args: Arguments<'press'>): Promise<object> {
    const { element, gesture, retryIfNoChange: retryTapIfNoChange } = args;
    const result = await this.act(element, (number) => {
      const target = pressed({ ...args, element: number }, this.elements);
      const selector = (target?.selector as PlainMap | undefined) ?? selectorOf(args);
      const command = { [TAPS[gesture ?? 'single']]: { ...selector, retryTapIfNoChange } };
      return this.hand.perform(command, target && { kind: 'tap', element: target.number, gesture });
    });
    return { ...result, presses: result.failure === undefined ? 1 + this.seen.retaps : 0 };
  }

  type(args: Arguments<'type_text'>): Promise<Acted> {
    const text = typed(args, Object.keys(this.variables));
    const deedFor = ({ number }: ListedElement): PickedDeed =>
      withoutSecrets({ kind: 'type', element: number, text }, secretsAmong(this.variables));
    return this.act(args.element, (element) => {
      const field = element === undefined ? focusedIn(this.elements) : elementAt(this.elements, element);
      // A deed takes the place of a field's text. With no element given, text is added to what is there.
      if (field && (element !== undefined || !field.value)) return this.hand.do(deedFor(field));
      return this.hand.perform({ inputText: args.text === undefined ? text : escapeExpressions(text) });
    }).then(afterTyping);
  }

  gesture(args: Arguments<'gesture'>): Promise<object> {
    return this.act(args.element, (element) => this.hand.do(gestureOf({ ...args, element })));
  }

  picture(): Promise<Uint8Array | undefined> {
    return this.app.picture(this.elements.map(({ box }) => box));
  }

  close(): Promise<void> {
    return this.app.close();
  }

  /** A number is of the last listing. The app may have moved on since, and `work` gets the element's number now. */
  private async act(
    listed: number | undefined,
    work: (element: number | undefined) => Promise<string | undefined>,
  ): Promise<Acted> {
    const meant = listed === undefined ? undefined : identityOf(elementAt(this.elements, listed));
    await this.look();
    const before = this.elements;
    const element = before.find((each) => identityOf(each) === meant)?.number;
    this.seen.retaps = 0;
    const failure =
      meant !== undefined && element === undefined
        ? `Element ${listed} has left the screen, so nothing was done. Choose from the screen as it is now.`
        : await work(element);
    return { ...this.shown(), changed: differ(before, this.elements), failure };
  }

  private shown(): { screen: string; warnings: string[] } {
    this.elements = this.hand.elements();
    return { screen: describeScreen(this.elements), warnings: this.seen.warnings.splice(0) };
  }
}
