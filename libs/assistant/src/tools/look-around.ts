import type { ListedElement } from '@maestrosmith/contracts';
import { escapeExpressions, type PlainCommand, printCommands } from '@maestrosmith/flow';
import { escapeRegex } from '@maestrosmith/registry';
import { type LiveApp, screenOutline } from '@maestrosmith/runtime';
import { ANY_APP, launchToLook, listScreen } from '@maestrosmith/screen';
import { type Answer, type Call, wrongCall } from './call.ts';
import type { Machine } from './machine.ts';
import type { Arguments } from './table.ts';

type Place = Omit<Arguments<'inspect_screen'>, 'screenshot'>;

interface Session {
  place: Place;
  app: LiveApp;
  stop: AbortController;
  /** What the commands in hand have done. */
  seen: { picture?: Uint8Array; retaps: number };
}

interface View {
  screen: string;
  elements: ListedElement[];
  failure?: string;
  warnings: string[];
}

function literally(text: string | undefined): string | undefined {
  return text === undefined ? undefined : escapeRegex(text);
}

/** The one app that stays open between calls. */
export class LookAround {
  private readonly machine: Machine;
  private session?: Session;

  constructor(machine: Machine) {
    this.machine = machine;
  }

  async inspect({ screenshot, ...place }: Arguments<'inspect_screen'>, call: Call): Promise<Answer> {
    const session = await this.open(place, call);
    return this.withPicture(session, await this.perform(session, [], call), screenshot);
  }

  async press(
    { id, text, index, retryIfNoChange, screenshot, ...place }: Arguments<'press'>,
    call: Call,
  ): Promise<Answer> {
    if (id === undefined && text === undefined) throw wrongCall('Give the "id" or the "text" of the element.');
    if (!this.session && place.url === undefined && place.device === undefined) throw notOpen();
    const fields = Object.entries({
      id: literally(id),
      text: literally(text),
      index,
      retryTapIfNoChange: retryIfNoChange,
    });
    const tapOn = Object.fromEntries(fields.flatMap(([key, value]) => (value === undefined ? [] : [[key, value]])));
    const session = await this.open(place, call);
    const view = await this.act(session, { tapOn }, call);
    return this.withPicture(
      session,
      { ...view, presses: view.failure === undefined ? 1 + session.seen.retaps : 0 },
      screenshot,
    );
  }

  async type({ text, variable, screenshot }: Arguments<'type_text'>, call: Call): Promise<Answer> {
    const { session } = this;
    if ((text === undefined) === (variable === undefined)) throw wrongCall('Give either "text" or "variable".');
    if (!session) throw notOpen();
    if (variable !== undefined && !Object.hasOwn(this.machine.variables(session.place), variable))
      throw wrongCall(`There is no variable ${variable}. Pass it in "env" when the app is opened.`);
    const inputText = text === undefined ? `\${${variable}}` : escapeExpressions(text);
    return this.withPicture(session, await this.act(session, { inputText }, call), screenshot);
  }

  async close(): Promise<boolean> {
    const { session } = this;
    this.session = undefined;
    await session?.app.close();
    return session !== undefined;
  }

  /** A phone does one thing at a time. A run in the browser has a page of its own. */
  async makeWay(): Promise<void> {
    if (this.session?.place.url === undefined) await this.close();
  }

  private async open(place: Place, call: Call): Promise<Session> {
    const { machine, session: current } = this;
    const same = (key: keyof Place): boolean =>
      place[key] === undefined || JSON.stringify(place[key]) === JSON.stringify(current?.place[key]);
    if (current && (['url', 'device', 'appId', 'env', 'screenSize'] as const).every(same)) return current;
    if (place.url === undefined && place.device === 'web') throw wrongCall('A browser needs the "url" of the app.');
    const appId = place.url ?? place.appId ?? machine.appId();
    const [stop, seen] = [new AbortController(), { retaps: 0 } as Session['seen']];
    const control: Parameters<Machine['app']>[1] = {
      signal: stop.signal,
      emit: ({ type }) => void (type === 'interaction_no_change_retry' && seen.retaps++),
      saveArtifact: async (_name, bytes) => void (seen.picture = bytes),
    };
    const access = machine.app(place, control);
    await this.close();
    const app = await access.open(escapeExpressions(appId ?? ANY_APP));
    const session = (this.session = { place, app, stop, seen });
    const { failure } = await this.perform(session, appId === undefined ? [] : [launchToLook(place.url)], call);
    if (failure === undefined) return session;
    await this.close();
    throw wrongCall(`The app could not be opened. ${failure}`);
  }

  private async act(session: Session, command: PlainCommand, call: Call): Promise<View & { changed: boolean }> {
    // The focus moves with any touch, and says nothing of its effect.
    const essence = ({ screen }: View): string => screen.replace(/ \(focused\)|, focused|focused, /g, '');
    const before = await this.perform(session, [], call);
    session.seen.retaps = 0;
    const after = await this.perform(session, [command], call);
    return { ...after, changed: essence(after) !== essence(before) };
  }

  /** A call that is cancelled takes the session with it, as nobody knows how far its command came. */
  private async perform({ app, stop }: Session, commands: PlainCommand[], { signal }: Call): Promise<View> {
    const abort = (): void => stop.abort();
    signal.addEventListener('abort', abort);
    try {
      signal.throwIfAborted();
      const { screen, failure, warnings } = await app.perform(printCommands(commands).join('\n'));
      const elements = listScreen(screen, screen.url === undefined ? 'phone' : 'web');
      return { screen: screenOutline(screen), elements, failure: failure?.message, warnings };
    } finally {
      signal.removeEventListener('abort', abort);
      if (signal.aborted) await this.close();
    }
  }

  private async withPicture<Result extends View>(session: Session, result: Result, wanted: boolean): Promise<Answer> {
    if (!wanted) return { result };
    session.seen.picture = undefined as Uint8Array | undefined;
    await session.app.numberedScreenshot(
      result.elements.map(({ box }) => box),
      'screen',
    );
    return { result, images: session.seen.picture ? [session.seen.picture] : [] };
  }
}

function notOpen(): Error {
  return wrongCall('No app is open. Call inspect_screen with "url" or "device" first.');
}
