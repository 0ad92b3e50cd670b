import { setTimeout as sleep } from 'node:timers/promises';
import type { Point, Screen } from '@maestrosmith/contracts';
import type {
  AppAssets,
  Deeds,
  Driver,
  DriverIncident,
  DriverLogLine,
  Launch,
  Look,
  LostIds,
  Switch,
  TypedKeys,
} from '@maestrosmith/runtime';
import { pageAssets } from './assets.ts';
import { ask, captureTab, orLeft } from './capture.ts';
import { dialogNodes, type DialogPart, dialogPartAt, type DialogView, withDialog } from './dialog-nodes.ts';
import { goBack, visit } from './navigation.ts';
import { paint } from './painting.ts';
import { click, clickSeries, drag, wheel, withdraw } from './pointer.ts';
import type { Profile, Tab } from './profile.ts';
import type { Session } from './session.ts';
import { eraseText, pressKey, typeText } from './typing.ts';

const KEYS: Record<string, string | undefined> = {
  Enter: 'Enter',
  Backspace: 'Backspace',
  Escape: 'Escape',
  Tab: 'Tab',
  'Remote Dpad Up': 'ArrowUp',
  'Remote Dpad Down': 'ArrowDown',
  'Remote Dpad Left': 'ArrowLeft',
  'Remote Dpad Right': 'ArrowRight',
  'Remote Dpad Center': 'Enter',
};
const ANSWER_OF_KEY: Record<string, 'ok' | 'cancel' | undefined> = { Enter: 'ok', Escape: 'cancel' };
/** No page has this revision. */
const QUESTION_REVISION = -1;
const FRAME_MS = 16;
const LONG_INPUT_MS = 300_000;
const LAST_INPUT_MS = 1000;

/** Takes back the browser, with its profile if that can be wiped. */
type Release = (wiped: Promise<Profile | undefined>) => void;

/** Flutter web apps and plain pages, in Chromium. */
export class WebDriver implements Driver {
  readonly platform = 'web';
  readonly device = 'web';
  readonly signalsChanges = true;
  readonly keys: ReadonlySet<string> = new Set([...Object.keys(KEYS), 'Back']);

  // Maestro does nothing for these on the web.
  private readonly nothing = (): Promise<void> => this.session.useUnlessAsked(async () => {});
  readonly hideKeyboard = this.nothing;
  readonly stopApp = this.nothing;
  readonly killApp = this.nothing;
  readonly clearKeychain = this.nothing;
  readonly setPermissions = this.nothing;
  readonly setOrientation = this.nothing;
  readonly addMedia = this.nothing;
  readonly airplaneMode: Switch = { isOn: async () => false, set: this.nothing };

  readonly darkMode: Switch = {
    isOn: async () => this.dark,
    set: (on) => ((this.dark = on), this.emulate()),
  };

  private readonly session: Session;
  private readonly release: Release;
  private dark = false;
  private position?: { latitude: number; longitude: number };
  private hasVisited = false;
  private deferred = false;
  private source = 'web';
  private isInputUnseen = false;
  private closing?: Promise<void>;

  constructor(session: Session, release: Release) {
    this.session = session;
    this.release = release;
  }

  async capture(look: Look): Promise<Screen> {
    const { traffic, dialogs } = this.session;
    const captured = await this.session.useUnlessAsked((tab) => captureTab(tab, look));
    this.isInputUnseen = false;
    this.deferred = captured?.deferred ?? false;
    if (!captured) return dialogs.questionView ? this.captureQuestion(dialogs.questionView, look) : this.capture(look);
    const { deferred: _, writes, ...screen } = captured;
    traffic.noteWrites(writes ?? []);
    const { noticeView } = dialogs;
    this.source = screen.source;
    return {
      ...screen,
      nodes: noticeView ? withDialog(screen.nodes, dialogNodes(noticeView, screen.width)) : screen.nodes,
      activity: { ...screen.activity, ...traffic.activity },
      busy: screen.busy || traffic.isLoading,
    };
  }

  isLoading(): boolean {
    return this.session.traffic.isLoading;
  }

  hasDeferredWork(): boolean {
    return this.deferred;
  }

  lostIds(): Promise<LostIds | undefined> {
    return this.session.use((tab) => ask(tab, 'lostIds').catch(() => undefined));
  }

  laidOutTexts(): Promise<string[] | undefined> {
    return this.session.useUnlessAsked((tab) => orLeft(ask(tab, 'laidOutTexts'), undefined));
  }

  screenshot(): Promise<Uint8Array> {
    return this.session.use((tab) => paint(tab).then(() => tab.page.screenshot({ caret: 'initial' })));
  }

  glance(): Promise<Uint8Array | undefined> {
    return this.session.useUnlessAsked(async (tab) => {
      await paint(tab);
      const { data } = await tab.protocol.send('Page.captureScreenshot', { optimizeForSpeed: true });
      return Buffer.from(data, 'base64');
    });
  }

  assets(): Promise<AppAssets | undefined> {
    return pageAssets(this.session);
  }

  async logs(): Promise<DriverLogLine[]> {
    return [...this.session.traffic.logs];
  }

  takeIncidents(): DriverIncident[] {
    return this.session.traffic.incidents.splice(0);
  }

  takeDeeds(): Deeds {
    return this.session.traffic.takeDeeds();
  }

  dismissQuestion(): Promise<void> {
    return this.session.dialogs.dismiss();
  }

  tap(at: Point, { holdMs }: { holdMs?: number } = {}): Promise<void> {
    const part = dialogPartAt(at);
    if (part) return this.answer(part);
    return this.input((tab, signal) => click(tab, at, { clickCount: 1, holdMs }, signal));
  }

  multiTap(at: Point, count: number, intervalMs: number): Promise<void> {
    return this.input((tab, signal) => clickSeries(tab, at, count, intervalMs, signal), LONG_INPUT_MS);
  }

  withdrawPointer(): Promise<void> {
    return this.session.useUnlessAsked(withdraw);
  }

  swipe(from: Point, to: Point, durationMs: number): Promise<void> {
    return this.input((tab, signal) => drag(tab, from, to, durationMs, signal), LONG_INPUT_MS);
  }

  wheel(at: Point, by: Point): Promise<void> {
    return this.input((tab) => wheel(tab, at, by));
  }

  async type(text: string): Promise<TypedKeys | undefined> {
    if (this.session.dialogs.questionView) return void this.session.dialogs.type(text);
    const keys: TypedKeys = { heard: 0, unheard: 0 };
    await this.input((tab) => typeText(tab, text, keys), LONG_INPUT_MS);
    return keys;
  }

  async erase(count: number): Promise<void> {
    if (this.session.dialogs.questionView) return this.session.dialogs.erase(count);
    return this.input((tab) => eraseText(tab, count), LONG_INPUT_MS);
  }

  pressKey(key: string): Promise<void> {
    const answer = this.session.dialogs.questionView && ANSWER_OF_KEY[key];
    if (answer) return this.answer(answer);
    return key === 'Back' ? this.back() : this.input((tab) => pressKey(tab, KEYS[key] ?? key));
  }

  back(): Promise<void> {
    return this.session.dialogs.questionView ? this.answer('cancel') : this.input(goBack);
  }

  async launch({ appId, arguments: globals }: Launch): Promise<void> {
    await this.session.use(async (tab) => {
      if (Object.keys(globals).length > 0) await this.session.profile.setGlobals(tab, globals);
      // An address that differs only after "#" would not load the page again.
      if (this.hasVisited && appId.includes('#')) await tab.page.goto('about:blank');
    });
    await this.openLink(appId);
  }

  async openLink(link: string, options?: object): Promise<void> {
    this.hasVisited = true;
    await visit(this.session, options && !/^(?:https?|file):/i.test(link) ? `https://${link}` : link);
    this.session.traffic.noteInput();
  }

  async clearState(): Promise<void> {
    if (!this.hasVisited) return;
    this.hasVisited = false;
    await this.session.use(() => this.session.renew());
    if (this.dark || this.position) await this.emulate();
  }

  setLocation(latitude: number, longitude: number): Promise<void> {
    this.position = { latitude, longitude };
    return this.emulate();
  }

  close(): Promise<void> {
    return (this.closing ??= this.finishInput().then(() => this.release(this.session.close())));
  }

  /** A flow that ends on a tap waits for nothing, and closing the page at once would undo that tap. */
  async finishInput(): Promise<void> {
    const deadline = Date.now() + LAST_INPUT_MS;
    let look: Look | undefined = this.isInputUnseen ? { nextFrame: true } : undefined;
    while (look && Date.now() < deadline) {
      const after: number | undefined = (await this.capture(look).catch(() => undefined))?.revision;
      const isWorking = this.deferred || this.isLoading();
      look = after !== undefined && isWorking ? { change: { after, withinMs: 50 } } : undefined;
    }
    await this.session.dialogs.leave();
  }

  /** It has the page's source, so that its coming and going count as the effects of inputs. */
  private async captureQuestion(view: DialogView, { change, nextFrame }: Look): Promise<Screen> {
    const { viewport, signal } = this.session.setup;
    // Nothing changes until it is answered, and a wait must not spin.
    if (change?.after === QUESTION_REVISION || nextFrame)
      await sleep(change?.withinMs ?? FRAME_MS, undefined, { signal });
    const nodes = dialogNodes(view, viewport.width);
    return { ...viewport, nodes, source: this.source, asking: true, revision: QUESTION_REVISION };
  }

  private async answer(part: DialogPart): Promise<void> {
    this.session.setup.signal.throwIfAborted();
    this.session.traffic.noteInput();
    this.isInputUnseen = true;
    await this.session.dialogs.press(part);
  }

  private emulate(): Promise<void> {
    return this.session.use(async ({ page }) => {
      if (this.dark || this.position) this.session.profile.spoil();
      await page.emulateMedia({ colorScheme: this.dark ? 'dark' : 'light' });
      if (!this.position) return;
      await page.context().grantPermissions(['geolocation']);
      await page.context().setGeolocation(this.position);
    });
  }

  private async input(send: (tab: Tab, signal: AbortSignal) => Promise<void>, limitMs?: number): Promise<void> {
    const { session } = this;
    session.traffic.noteInput();
    this.isInputUnseen = true;
    // A tap on a pop-up's last button closes the tab before it can answer.
    const closedItself = ({ page }: Tab): boolean => page.isClosed() && page.context().pages().length > 0;
    await session.dialogs.leave();
    return session.useUnlessAsked(
      (tab) =>
        send(tab, session.setup.signal).catch((error: unknown) =>
          closedItself(tab) ? undefined : Promise.reject(error),
        ),
      limitMs,
    );
  }
}
