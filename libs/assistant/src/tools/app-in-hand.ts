import { type Amendments, type ListedElement, listedElementSchema } from '@maestrosmith/contracts';
import { type Answer, type Call, wrongCall } from './call.ts';
import { type CaseWork, replyOf } from './case-work.ts';
import { findCase, newCase } from './cases.ts';
import { LookAround } from './look-around.ts';
import type { CaseToOpen, Machine } from './machine.ts';
import type { AppPlace, OpenApp } from './open-app.ts';
import { caseOfSession, OpenCase } from './open-case.ts';
import type { Arguments } from './table.ts';

const PLACE_KEYS = ['url', 'device', 'appId', 'env', 'screenSize'] as const;

function placeIn(args: AppPlace): AppPlace {
  return Object.fromEntries(PLACE_KEYS.flatMap((key) => (args[key] === undefined ? [] : [[key, args[key]]])));
}

function listed(element: ListedElement): ListedElement {
  const box = Object.fromEntries(Object.entries(element.box).map(([key, value]) => [key, Math.round(value)]));
  return listedElementSchema.parse({ ...element, box });
}

function namesApp({ url, device }: AppPlace): boolean {
  return url !== undefined || device !== undefined;
}

/** The one app that stays open between calls: to look around in, or at a step of a case. */
export class AppInHand {
  private readonly machine: Machine;
  private current?: OpenApp;
  private stop = new AbortController();
  private progress?: Call['progress'];

  constructor(machine: Machine) {
    this.machine = machine;
  }

  inspect(args: Arguments<'inspect_screen'>, call: Call): Promise<Answer> {
    return this.answer(args, call, async () => {
      const app = await this.openAt(args);
      return { ...(await app.look()), elements: args.selectors ? app.elements.map(listed) : undefined };
    });
  }

  press(args: Arguments<'press'>, call: Call): Promise<Answer> {
    return this.answer(args, call, async () =>
      (namesApp(args) || this.current ? await this.openAt(args) : this.app).press(args),
    );
  }

  type(args: Arguments<'type_text'>, call: Call): Promise<Answer> {
    return this.answer(args, call, () => this.app.type(args));
  }

  gesture(args: Arguments<'gesture'>, call: Call): Promise<Answer> {
    return this.answer(args, call, () => this.app.gesture(args));
  }

  verify(args: Arguments<'verify_case'>, call: Call): Promise<Answer> {
    return this.answer(args, call, () => this.openCase(findCase(this.machine, args), this.placeFor(args)));
  }

  onCase(call: Call, work: (open: CaseWork) => Promise<object>): Promise<Answer> {
    return this.answer({}, call, () => {
      if (this.current instanceof OpenCase && this.current.workbench.view.phase !== 'closed') return work(this.current);
      throw wrongCall('No case is open. Call verify_case, or save_flow to make one of what you have done.');
    });
  }

  save({ title, expected, workspace, engine }: Arguments<'save_flow'>, call: Call): Promise<Answer> {
    const { current } = this;
    if (current instanceof OpenCase && (title ?? expected) === undefined)
      return this.onCase(call, (open) => open.save());
    return this.answer({}, call, () => {
      if (current instanceof OpenCase)
        throw wrongCall('A case is open, and has its own words. Call save_flow with no arguments, or close_app first.');
      if (!(current instanceof LookAround)) throw notOpen();
      if (title === undefined || expected === undefined)
        throw wrongCall('Give the flow a "title", and say in "expected" what the screen has to show at its end.');
      const { testCase, amendments } = caseOfSession(title, expected, current.recording());
      return this.openCase({ ...newCase(this.machine, testCase, workspace), engine }, current.place, amendments);
    });
  }

  async close(): Promise<boolean> {
    const { current } = this;
    this.current = undefined;
    await current?.close();
    return current !== undefined;
  }

  /** A phone does one thing at a time. A run in the browser has a page of its own. */
  async makeWay(): Promise<void> {
    if (this.current?.place.url === undefined) await this.close();
  }

  private get app(): OpenApp {
    if (this.current) return this.current;
    throw notOpen();
  }

  /** A call that names no app means the one in hand. */
  private placeFor(args: AppPlace): AppPlace {
    const place = { ...(namesApp(args) ? {} : this.current?.place), ...placeIn(args) };
    if (place.url === undefined && place.device === 'web') throw wrongCall('A browser needs the "url" of the app.');
    return place;
  }

  private async openAt(args: AppPlace): Promise<OpenApp> {
    const { current } = this;
    const isSame = (key: keyof AppPlace): boolean =>
      args[key] === undefined || JSON.stringify(args[key]) === JSON.stringify(current?.place[key]);
    const isOver = current instanceof OpenCase && !current.isLive;
    if (current && !isOver && PLACE_KEYS.every(isSame)) return current;
    const place = this.placeFor(args);
    await this.begin(place);
    return (this.current = await LookAround.open(this.machine, place, this.stop.signal));
  }

  private async openCase(what: CaseToOpen, place: AppPlace, amendments?: Amendments): Promise<object> {
    await this.begin(place);
    let told: string | undefined;
    const open = await OpenCase.open(this.machine, {
      what,
      place,
      amendments,
      signal: this.stop.signal,
      onView: ({ doing }) => {
        if (doing !== undefined && doing !== told) this.progress?.((told = doing));
      },
    });
    this.current = open;
    return replyOf(await open.workbench.settled());
  }

  /** A wrong address does not cost the app that is open. */
  private async begin(place: AppPlace): Promise<void> {
    this.machine.checkPlace(place);
    await this.close();
    if (this.stop.signal.aborted) throw this.stop.signal.reason;
  }

  /** A call that is cancelled takes the app with it, as nobody knows how far it came. */
  private async answer(
    { screenshot }: { screenshot?: boolean },
    call: Call,
    work: () => Promise<object>,
  ): Promise<Answer> {
    const abort = (): void => this.stop.abort();
    call.signal.addEventListener('abort', abort);
    this.progress = call.progress;
    try {
      const result = await work();
      const picture = screenshot ? await this.current?.picture() : undefined;
      return { result, images: picture && [picture] };
    } finally {
      call.signal.removeEventListener('abort', abort);
      this.progress = undefined;
      if (call.signal.aborted) await this.close().finally(() => (this.stop = new AbortController()));
    }
  }
}

function notOpen(): Error {
  return wrongCall('No app is open. Call inspect_screen or verify_case with "url" or "device" first.');
}
