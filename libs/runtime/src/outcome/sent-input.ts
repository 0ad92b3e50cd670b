import type { Screen, ScreenNode, WithheldReason } from '@maestrosmith/contracts';
import { ancestorsOf } from '../screen-tree.ts';
import type { Selector } from '../selectors/selector.ts';
import { byPlace, canCompare, type Change, placesOf } from './changes.ts';
import type { Restlessness } from './restlessness.ts';
import { type Effect, type TapFacts, whyWithheld } from './retap.ts';
import { MIN_CAPTURES, TIMING } from './timing.ts';

export interface SentTap extends TapFacts {
  selector: Selector;
  /** The control's name, for messages. */
  name: string;
  /** The places of the target and of what is in it. */
  places: ReadonlySet<string>;
  /** Touches the target as a fresh capture has it. */
  send(node: ScreenNode): Promise<void>;
  firstSentAt: number;
  withheld?: WithheldReason;
}

export interface InputFacts {
  kind: 'launch' | 'tap' | 'gesture' | 'typing' | 'other';
  step: number;
  sentAt: number;
  /** The screen that it was sent to. Without one, no effect is looked for. */
  before?: Screen;
  graceMs: number;
  tap?: SentTap;
}

/** The last input, and what the captures since then say of its effect. */
export class SentInput {
  readonly facts: InputFacts;
  captures = 0;
  /** When the screen first differed. */
  changedAt?: number;
  /** Whether its effect is over, so that what still shows is there to stay. */
  hasRested = false;
  private readonly changes = new Map<string, Change & { at: number }>();
  private readonly restless: Restlessness;
  private ambiguous = false;
  private hasExpectedChange = false;
  private latest?: Screen;
  private workedAt = -Infinity;

  constructor(facts: InputFacts, restless: Restlessness) {
    this.facts = facts;
    this.restless = restless;
  }

  note(screen: Screen, changes: Change[], at: number): void {
    const { before } = this.facts;
    this.captures++;
    this.latest = screen;
    if (before && !canCompare(before, screen)) this.ambiguous = true;
    for (const change of changes) {
      this.changes.set(`${change.kind} ${change.subject}`, { ...change, at });
      if (change.kind !== 'activity' && !this.restless.explains(change, at)) this.changedAt ??= at;
    }
  }

  /** The app was at work on something just now, so its silence until then says nothing. */
  noteWork(at: number): void {
    this.workedAt = at;
  }

  /** An assertion has become true since the input, which is an effect whatever it looks like. */
  noteExpectedChange(): void {
    this.hasExpectedChange = true;
  }

  /** `watched` are the places that the waiting step names. Like the target's, they are never masked. */
  effect(now: number, watched: () => string[] = () => []): Effect {
    if (this.hasExpectedChange) return 'changed';
    const own = this.facts.tap?.places;
    const masked = this.maskedChanges(now);
    let named: string[] | undefined;
    let effect: Effect = this.ambiguous ? 'ambiguous' : 'unchanged';
    for (const change of this.changes.values()) {
      const { kind, subject, at } = change;
      const isTarget = own?.has(subject) === true;
      // A target that moves off by itself is one way to lose a tap.
      if (isTarget && kind === 'moved') continue;
      if (kind === 'activity') {
        if (!masked.has(change) && effect === 'unchanged') effect = 'activity';
      } else if (!masked.has(change) && kind !== 'digits' && kind !== 'moved') return 'changed';
      else if (isTarget || (named ??= watched()).includes(subject)) return 'changed';
      else if (!masked.has(change)) {
        if (now - at >= TIMING.tickPeriod) return 'changed';
        effect = 'doubtful';
      }
    }
    return effect;
  }

  /** Whether only the control's being safe, and time, stand between this tap and a second one. */
  get mayBeRepeated(): boolean {
    const { tap } = this.facts;
    return tap !== undefined && tap.withheld !== 'target-gone' && whyWithheld(tap, 'unchanged') === undefined;
  }

  /** Whether the app was at work too lately for a second tap. */
  isAtWork(now: number): boolean {
    return now - this.workedAt < TIMING.retapGrace && now - this.facts.sentAt < TIMING.longestGrace;
  }

  /** Whether an effect that has not shown may still be on its way. */
  isInGrace(now: number, forRetap = this.mayBeRepeated): boolean {
    const { before, sentAt, graceMs } = this.facts;
    if (!before) return false;
    const grace = forRetap ? TIMING.retapGrace : graceMs;
    return this.captures < MIN_CAPTURES || now - sentAt < (this.latest?.busy ? Math.max(grace, TIMING.settle) : grace);
  }

  /** What goes on by itself, and what comes with it: a clock that appears at its first tick, and pushes the rest aside. */
  private maskedChanges(now: number): Set<Change> {
    const [all, { latest }] = [[...this.changes.values()], this];
    const masked = new Set(all.filter((change) => this.restless.explains(change, now)));
    if (masked.size === 0 || !latest) return masked;
    const tickers = [...masked].flatMap(
      ({ kind, subject }) => (kind !== 'moved' && byPlace(latest).get(subject)) || [],
    );
    const holders = new Set(
      placesOf(
        latest,
        tickers.flatMap((node) => [node, ...ancestorsOf(latest, node)]),
      ),
    );
    for (const change of all) if (change.kind === 'presence' && holders.has(change.subject)) masked.add(change);
    const moments = new Set([...masked].flatMap(({ kind, at }) => (kind === 'moved' || kind === 'activity' ? [] : at)));
    for (const change of all) if (change.kind === 'moved' && moments.has(change.at)) masked.add(change);
    return masked;
  }
}
