// An app in hand with no case. What is done to it becomes deeds, which a case can take for a step's meaning.
import type { ControlSettings, Done, PickedDeed, WorkbenchElement } from '@maestrosmith/contracts';
import type { PlainCommand } from '@maestrosmith/flow';
import type { LiveApp } from '@maestrosmith/runtime';
import type { Destination } from '@maestrosmith/screen';
import { CaseState } from '../case-state.ts';
import { destinationOf } from '../live/portable-commands.ts';
import { LiveScene } from '../live/scene.ts';
import { Session } from '../live/session.ts';
import { Stuck } from '../scene.ts';
import type { LiveTable } from './deeds.ts';
import { deedOf, elementsOn } from './screen-view.ts';
import { doPicked, Refusal } from './step-work.ts';

export class FreeHand {
  readonly done: Done[] = [];
  /** Whether `done` has all that was done. An element with no selector can be tapped, but in no flow. */
  isWhole = true;
  private readonly to: Destination;
  private readonly table: LiveTable;

  constructor(app: LiveApp, appId: string, controls?: ControlSettings) {
    this.to = destinationOf(appId);
    const session = new Session(app, this.to, controls?.neverTouch);
    const state = new CaseState('', [], controls);
    this.table = { session, state, scene: new LiveScene(session, state, appId, undefined) };
  }

  /** Those of the last capture, which a pick counts by. */
  elements(): WorkbenchElement[] {
    return elementsOn(this.table.session.screen, this.to);
  }

  async look(): Promise<void> {
    await this.table.session.attempt([]);
  }

  /** Gives why it was not done. */
  async do(picked: PickedDeed): Promise<string | undefined> {
    try {
      this.done.push(await doPicked(picked, this.table, this.to));
      return undefined;
    } catch (error) {
      if (error instanceof Refusal) return error.message;
      throw error;
    }
  }

  /** Performs a command as it is given, and gives why that failed. `picked` is the deed that it stands for. */
  async perform(command: PlainCommand, picked?: PickedDeed): Promise<string | undefined> {
    const deed = picked && this.deedFor(picked);
    const failure = await this.table.session.tryAction([command]);
    if (failure) return failure.message;
    if (deed) this.done.push({ deed, commands: [command] });
    else this.isWhole = false;
    return undefined;
  }

  private deedFor(picked: PickedDeed): Done['deed'] | undefined {
    try {
      return deedOf(picked, this.table.session.screen, this.to);
    } catch (error) {
      if (error instanceof Stuck) return undefined;
      throw error;
    }
  }
}
