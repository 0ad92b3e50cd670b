import type { Screen } from '@maestrosmith/contracts';
import type { Driver, Look } from '../driver.ts';
import type { FlowLog } from '../flow-log.ts';
import type { Clock } from '../host.ts';
import type { Tracer } from '../record/tracer.ts';
import { canCompare, type Change, changesBetween } from './changes.ts';
import { Restlessness } from './restlessness.ts';
import { type InputFacts, SentInput } from './sent-input.ts';
import { TIMING } from './timing.ts';

/** When to capture: at once, when something changes, or as soon as it can be told whether anything moves. */
export type Pace = 'now' | 'change' | 'frame';

export interface Sight {
  screen: Screen;
  at: number;
  /** Whatever moves had time to do so since the capture before it. A change signal comes at a movement's very start. */
  afterPause: boolean;
  /** It says what is covered. */
  aimed: boolean;
  /** A request of the last input was open while it was taken. */
  loading: boolean;
  /** The app had put off work for that input. */
  deferred: boolean;
  /** Since the capture before it. Absent if the two cannot be compared. */
  changes?: Change[];
}

export interface WatcherParts {
  driver: Driver;
  clock: Clock;
  log: FlowLog;
  signal: AbortSignal;
  /** Whether to look for the effect of inputs. */
  comparing: boolean;
  tracer?: Tracer;
}

/** Every capture of a flow goes through here, so that each one also says what the last input did. */
export class Watcher {
  readonly restless = new Restlessness();
  input?: SentInput;
  /** The last capture before that input. */
  before?: Screen;
  /** The last two captures since that input. */
  latest?: Sight;
  previous?: Sight;
  /** When elements last came or went. */
  reshapedAt = -Infinity;
  onScreen?: (screen: Screen) => void;
  private readonly parts: WatcherParts;
  private lastWhole?: Screen;
  private revision?: number;
  private startedAt = -Infinity;
  private isPointerAway = false;

  constructor(parts: WatcherParts) {
    this.parts = parts;
  }

  /** A capture that is not `traced` leaves the flow's record as it would be without it. */
  async look(pace: Pace, look: Look = {}, until = Infinity, traced = true): Promise<Screen> {
    const { driver, clock, log, signal, comparing } = this.parts;
    signal.throwIfAborted();
    const paced = { ...look };
    const left = until > clock.now() ? until - clock.now() : Infinity;
    if (!driver.signalsChanges || this.latest?.screen.partial) {
      const pause = Math.min(left, this.startedAt + TIMING.poll - clock.now());
      if (pace !== 'now' && this.latest && pause > 0) await clock.sleep(pause, signal);
    } else if (pace === 'frame') paced.nextFrame = true;
    else if (pace === 'change' && this.revision !== undefined)
      paced.change = { after: this.revision, withinMs: Math.ceil(Math.min(left, TIMING.recheck)) };

    this.startedAt = clock.now();
    const loading = driver.isLoading?.() === true;
    const screen = await driver.capture(paced);
    signal.throwIfAborted();
    log.noteIncidents(driver.takeIncidents?.());
    this.onScreen?.(screen);
    if (traced) this.parts.tracer?.noteCapture(screen);
    const at = clock.now();
    const changes =
      comparing && this.lastWhole && canCompare(this.lastWhole, screen)
        ? changesBetween(this.lastWhole, screen)
        : undefined;
    this.restless.note(changes ?? [], at);
    this.input?.note(screen, changes ?? [], at);
    const deferred = driver.hasDeferredWork?.() === true;
    // A page answers at once unless its own script holds it up.
    if (deferred || (driver.signalsChanges && at - this.startedAt > TIMING.recheck + TIMING.grace))
      this.input?.noteWork(at);
    if (changes?.some((change) => change.kind === 'presence' && !this.restless.explains(change, at)))
      this.reshapedAt = at;
    if (!screen.partial && screen.nodes.length > 0) this.lastWhole = screen;
    this.revision = screen.revision;
    [this.previous, this.latest] = [
      this.latest,
      {
        screen,
        at,
        changes,
        deferred,
        loading: loading || driver.isLoading?.() === true,
        afterPause: driver.signalsChanges ? pace === 'frame' || screen.redrawn === true : pace !== 'now',
        aimed: look.aiming === true,
      },
    ];
    return screen;
  }

  /** For a step that goes on waiting, and may outlast what shows now. */
  async noteWaiting(): Promise<void> {
    if (this.latest) await this.parts.tracer?.noteWaiting(this.latest.screen);
  }

  async dismissQuestion(): Promise<void> {
    await this.parts.driver.dismissQuestion?.();
  }

  /** For a target that stays covered: the cover may be a menu or a tooltip that the resting pointer holds open. */
  async withdrawPointer(): Promise<void> {
    const { driver, clock } = this.parts;
    if (this.isPointerAway || !this.input || clock.now() - this.input.facts.sentAt < TIMING.grace) return;
    this.isPointerAway = true;
    await driver.withdrawPointer?.();
  }

  async laidOutTexts(): Promise<string[] | undefined> {
    return this.parts.driver.laidOutTexts?.();
  }

  /** What was seen before an input says nothing of the screen after it. */
  noteInput(facts: InputFacts): void {
    this.restless.noteInput(facts.sentAt);
    this.input = new SentInput({ ...facts, before: this.parts.comparing ? facts.before : undefined }, this.restless);
    this.before = this.latest?.screen;
    this.latest = this.previous = undefined;
    this.isPointerAway = false;
  }
}
