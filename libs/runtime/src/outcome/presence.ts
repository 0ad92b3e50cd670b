// The waits of assertions and conditions. One that the last input made true waits for nothing else.
import type { Selector } from '../selectors/selector.ts';
import { fieldsInDoubt, readFields, unknownTextFailure } from './field-texts.ts';
import type { Looks, Matches } from './looks.ts';
import { Settling } from './stillness.ts';
import { lookFor } from './target.ts';
import { TIMING } from './timing.ts';
import type { Pace } from './watcher.ts';

/** A match that was there before the last input too may be on its way out. Gives the pace of one more look, if so. */
function paceOfDoubt({ parts, lostTaps }: Looks, selector: Selector): Pace | undefined {
  const { watcher, matcher, clock } = parts;
  const { input, latest } = watcher;
  if (!input?.facts.before || input.hasRested) return undefined;
  const { before, sentAt } = input.facts;
  if (matcher.find(before, selector).length === 0) {
    // The earlier capture was not asked the CSS query.
    if (!lookFor(selector).css) input.noteExpectedChange();
    return undefined;
  }
  if (lostTaps.isEffectAwaited()) return 'change';
  input.hasRested =
    input.changedAt === undefined ||
    clock.now() - sentAt >= TIMING.settle ||
    (latest?.afterPause === true && new Settling(watcher, sentAt).isScreenStill(clock.now()));
  return input.hasRested ? undefined : 'frame';
}

/** The first capture with a match, unless it is the old screen on its way out. */
export async function waitForVisible(
  looks: Looks,
  selector: Selector,
  timeoutMs: number,
  tapFollows: boolean,
): Promise<Matches | undefined> {
  const { matcher, clock } = looks.parts;
  let deadline = clock.now() + timeoutMs;
  // The app can notice its fields being read, so a text that is merely late gets time to come.
  let readAt = clock.now() + TIMING.grace;
  for (let pace = looks.firstPace(), taken = 1; ; taken++) {
    let screen = await looks.seek('asserting', pace, selector, tapFollows, deadline);
    const isLast = looks.isOver(deadline, taken);
    const mayRead = isLast || clock.now() >= readAt || matcher.find(screen, selector)[0]?.textUnknown;
    if (mayRead && (await fieldsInDoubt(looks, screen, selector)).length > 0) {
      screen = await readFields(looks, selector);
      readAt = clock.now() + TIMING.settle;
    }
    const [first, ...others] = matcher.find(screen, selector);
    if (first) {
      const again = paceOfDoubt(looks, selector);
      if (!again) return looks.started({ screen, matches: [first, ...others] });
      pace = again;
      continue;
    }
    const review = await looks.lostTaps.review(selector);
    if (review === 'repeated') deadline = clock.now() + timeoutMs;
    else if (review === 'known' && isLast) return looks.started(undefined);
    pace = 'change';
  }
}

/** What was absent before the last input too may yet come, with the answer that the app is waiting for. */
function mayYetCome({ parts, lostTaps }: Looks, selector: Selector): boolean {
  if (lostTaps.isEffectAwaited()) return true;
  const before = parts.watcher.input?.facts.before;
  return before !== undefined && lostTaps.isAppWorking(TIMING.answer) && !parts.matcher.find(before, selector)[0];
}

/** Gives the matches that stayed, or nothing once there has been none for long enough. */
export async function waitForAbsent(
  looks: Looks,
  selector: Selector,
  timeoutMs: number,
): Promise<Matches | 'unreadable' | undefined> {
  const { matcher, clock, watcher } = looks.parts;
  let deadline = clock.now() + timeoutMs;
  let absentSince: number | undefined;
  const quietUntil = (): number => Math.max(absentSince ?? Infinity, watcher.input?.changedAt ?? 0) + TIMING.absence;
  for (let pace: Pace = 'now', taken = 1; ; pace = 'change', taken++) {
    const until = absentSince === undefined ? deadline : quietUntil();
    let screen = await looks.seek('asserting', pace, selector, false, until);
    const inDoubt = (await fieldsInDoubt(looks, screen, selector)).length > 0;
    if (!screen.partial && !screen.asking && (inDoubt || !matcher.find(screen, selector)[0])) {
      absentSince ??= clock.now();
      if (clock.now() < quietUntil() || mayYetCome(looks, selector)) continue;
      if (!inDoubt) return undefined;
      screen = await readFields(looks, selector);
      const [unread] = await fieldsInDoubt(looks, screen, selector);
      if (unread) throw unknownTextFailure(unread, selector);
      if (!screen.partial && !matcher.find(screen, selector)[0]) return undefined;
    }
    const [first, ...others] = matcher.find(screen, selector);
    absentSince = undefined;
    const review = await looks.lostTaps.review(selector);
    if (review === 'repeated') deadline = clock.now() + timeoutMs;
    else if (review === 'known' && looks.isOver(deadline, taken))
      return first ? { screen, matches: [first, ...others] } : 'unreadable';
  }
}
