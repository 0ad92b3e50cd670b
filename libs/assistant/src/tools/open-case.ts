import { type Amendments, type Done, MAX_STEP_CHARS, mergeLessons, type TestCase } from '@maestrosmith/contracts';
import { describeDeed, Workbench, type WorkbenchSetup, type WorkbenchStore } from '@maestrosmith/generate';
import type { AppAccess, LiveApp } from '@maestrosmith/runtime';
import { CaseWork } from './case-work.ts';
import type { CaseToOpen, Machine } from './machine.ts';
import type { AppPlace, OpenApp } from './open-app.ts';

/** A session as a case of one step, which means what was done. */
export function caseOfSession(
  title: string,
  expected: string,
  means: Done[],
): { testCase: TestCase; amendments: Amendments } {
  const action = means
    .map(({ deed }) => describeDeed(deed))
    .join('. ')
    .slice(0, MAX_STEP_CHARS);
  const step = { action, expected };
  return { testCase: { title, steps: [{ order: 1, ...step }] }, amendments: { [title]: [{ step, means }] } };
}

/** The same store with some amendments, which it gets only along with something else. */
function withUnkept(store: WorkbenchStore, amendments: Amendments): WorkbenchStore {
  let unkept: Amendments | undefined = amendments;
  const keep: WorkbenchStore['keep'] = (change) => {
    const all = { ...change, amendments: { ...unkept, ...change.amendments } };
    unkept = undefined;
    return store.keep(all);
  };
  return {
    ...store,
    lessons: async () => mergeLessons(await store.lessons(), { amendments: unkept }),
    keep,
    saveFlow: (...saving) => keep({}).then(() => store.saveFlow(...saving)),
  };
}

interface Opening {
  what: CaseToOpen;
  place: AppPlace;
  /** For a case that is not stored. */
  amendments?: Amendments;
  signal: AbortSignal;
  onView: WorkbenchSetup['onView'];
}

/** A case at the workbench of this process. */
export class OpenCase extends CaseWork implements OpenApp {
  readonly place: AppPlace;
  readonly workbench: Workbench;
  private readonly held: { app?: LiveApp; closed(): void };

  private constructor(place: AppPlace, workbench: Workbench, held: OpenCase['held']) {
    super(workbench);
    this.place = place;
    this.workbench = workbench;
    this.held = held;
  }

  static async open(machine: Machine, { what, place, amendments, signal, onView }: Opening): Promise<OpenCase> {
    const { setup, closed } = await machine.workbench(what, place, signal);
    const held: OpenCase['held'] = { closed };
    // Each new start opens the app anew, and a picture is of the last.
    const app: AppAccess = {
      run: (trial) => setup.app.run(trial),
      open: async (appId) => (held.app = await setup.app.open(appId)),
    };
    const store = amendments ? withUnkept(setup.store, amendments) : setup.store;
    return new OpenCase(place, new Workbench({ ...setup, app, store, onView }), held);
  }

  async picture(): Promise<Uint8Array | undefined> {
    return this.isLive ? this.held.app?.picture(this.elements.map(({ box }) => box)) : undefined;
  }

  close(): Promise<void> {
    return this.workbench.close().finally(this.held.closed);
  }
}
