import type { Screen, WithheldReason } from '@maestrosmith/contracts';
import type { FlowLog } from '../flow-log.ts';
import { sameBox } from '../geometry.ts';
import type { Clock } from '../host.ts';
import { isLoadingIndicator } from '../screen-tree.ts';
import type { Matcher } from '../selectors/matcher.ts';
import type { Selector } from '../selectors/selector.ts';
import { canCompare, placesOf } from './changes.ts';
import { type Effect, whyWithheld, WITHHELD } from './retap.ts';
import type { SentInput, SentTap } from './sent-input.ts';
import { lookFor, obstacleTo } from './target.ts';
import { TIMING } from './timing.ts';
import type { Watcher } from './watcher.ts';

export interface PolicyParts {
  watcher: Watcher;
  matcher: Matcher;
  clock: Clock;
  log: FlowLog;
}

/** `open`: it is too early to say what the last input did. `repeated`: it was a lost tap, and has been sent again. */
export type Review = 'known' | 'open' | 'repeated';

/** Tells from the captures that a flow takes anyway whether its last input acted, and mends a tap that was lost. */
export class LostTaps {
  private readonly parts: PolicyParts;

  constructor(parts: PolicyParts) {
    this.parts = parts;
  }

  /** Whether nothing shows of the last input yet, though something still may. */
  isEffectAwaited(): boolean {
    const { watcher, clock } = this.parts;
    if (!watcher.input?.isInGrace(clock.now(), false)) return false;
    return !['changed', 'doubtful'].includes(watcher.input.effect(clock.now()));
  }

  /** Whether an input that is no older than this has a request open, or a loading indicator of its own showing. */
  isAppWorking(withinMs: number): boolean {
    const { watcher, clock } = this.parts;
    const { input, latest } = watcher;
    if (!input?.facts.before || !latest || clock.now() - input.facts.sentAt >= withinMs) return false;
    const indicators = ({ nodes }: Screen): number => nodes.filter(isLoadingIndicator).length;
    return latest.loading || indicators(latest.screen) > indicators(input.facts.before);
  }

  /** Typed text is often followed by a search, whose results replace what an input would hit now. */
  isAnsweringText(): boolean {
    const { watcher, clock } = this.parts;
    const { input, latest } = watcher;
    if (input?.facts.kind !== 'typing' || clock.now() - input.facts.sentAt >= TIMING.settle) return false;
    return latest?.deferred === true || latest?.loading === true;
  }

  /** For a step that cannot go on yet. `watched` is what it waits for. */
  async review(watched?: Selector): Promise<Review> {
    const { watcher, clock, log } = this.parts;
    const { input } = watcher;
    if (!input?.facts.before) return 'known';
    const { tap, kind, step, sentAt } = input.facts;
    const effect = this.effectOf(input, watched);
    if (effect === 'changed') return 'known';
    if (effect === 'doubtful')
      return input.mayBeRepeated && clock.now() - sentAt < TIMING.settle + TIMING.tickPeriod ? 'open' : 'known';
    if (input.isInGrace(clock.now())) return 'open';
    if (kind === 'gesture' && effect === 'unchanged')
      log.warn(`Step ${step} moved nothing. The list may be at its end.`);
    if (!tap || tap.withheld === 'target-gone') return 'known';
    const reason = whyWithheld(tap, effect);
    if (!reason) return input.isAtWork(clock.now()) ? 'open' : log.spend('retrying', () => this.repeat(input, tap));
    this.withhold(input, tap, reason);
    return 'known';
  }

  /** For a failure's message: the tap that may be its true cause. */
  describeSuspect(): string | undefined {
    const { input } = this.parts.watcher;
    const tap = input?.facts.tap;
    if (!input || !tap?.withheld || this.effectOf(input) === 'changed') return undefined;
    return this.describe(input, tap, tap.withheld);
  }

  /** The step of that tap. */
  get deadTap(): number | undefined {
    return this.describeSuspect() === undefined ? undefined : this.parts.watcher.input?.facts.step;
  }

  private effectOf(input: SentInput, watched?: Selector): Effect {
    const { watcher, matcher, clock } = this.parts;
    const named = (screen?: Screen): string[] =>
      screen && watched ? placesOf(screen, matcher.find(screen, watched)) : [];
    return input.effect(clock.now(), () => [...named(input.facts.before), ...named(watcher.latest?.screen)]);
  }

  /** The verdict is already old, so the screen is checked once more just before the touch. */
  private async repeat(input: SentInput, tap: SentTap): Promise<Review> {
    const { watcher, matcher, clock, log } = this.parts;
    const deadline = clock.now() + TIMING.settle;
    for (let pace: 'now' | 'frame' = 'now'; ; pace = 'frame') {
      const earlier = watcher.latest?.screen;
      const screen = await watcher.look(pace, lookFor(tap.selector, true));
      const effect = input.effect(clock.now());
      if (effect === 'changed') return 'known';
      if (effect === 'ambiguous' || effect === 'activity' || !earlier || !canCompare(earlier, screen)) return 'open';
      const [[node], [was]] = [matcher.find(screen, tap.selector), matcher.find(earlier, tap.selector)];
      const same = node && was && placesOf(screen, [node]).every((place) => tap.places.has(place));
      if (same && !sameBox(node.box, was.box) && clock.now() < deadline) continue;
      if (!same || !sameBox(node.box, was.box) || obstacleTo(screen, node, tap.selector)) {
        this.withhold(input, tap, 'target-gone');
        return 'known';
      }
      const { facts } = input;
      try {
        await tap.send(node);
      } finally {
        watcher.noteInput({
          ...facts,
          before: screen,
          sentAt: clock.now(),
          tap: { ...tap, touches: 2, withheld: undefined },
        });
      }
      const message = `The tap on ${tap.name} changed nothing, so it was sent again.`;
      const durationMs = Math.round(clock.now() - tap.firstSentAt);
      log.emit({ type: 'interaction_no_change_retry', step: facts.step, attempts: 2, durationMs, message });
      return 'repeated';
    }
  }

  private withhold(input: SentInput, tap: SentTap, reason: WithheldReason): void {
    if (tap.withheld === reason) return;
    tap.withheld = reason;
    this.parts.log.emit({
      type: 'interaction_retry_withheld',
      step: input.facts.step,
      reason,
      attempts: tap.touches,
      durationMs: Math.round(this.parts.clock.now() - tap.firstSentAt),
      message: this.describe(input, tap, reason),
    });
  }

  private describe({ facts }: SentInput, { name }: SentTap, reason: WithheldReason): string {
    return `The tap on ${name} (step ${facts.step}) changed nothing on the screen, and was not repeated: ${WITHHELD[reason]}.`;
  }
}
