import type { Point, Screen, ScreenNode } from '@maestrosmith/contracts';
import { centreOf, type Direction, OPPOSITE, STEP } from '../geometry.ts';
import { changesBetween } from '../outcome/changes.ts';
import { lookFor } from '../outcome/target.ts';
import { TIMING } from '../outcome/timing.ts';
import { ancestorsOf } from '../screen-tree.ts';
import { describeSelector } from '../selectors/selector.ts';
import { pointIn, shareOf, wholeOf } from './points.ts';
import { canScroll, gripOn, lengthAlong, roomAhead, scrollableFor, swipeEnd } from './scrolling.ts';
import { type CommandRules, lookupTime, numberOf, selectorOf, type Step, textOf } from './step.ts';
import { settleTime } from './tap-commands.ts';

export const SWIPE_MS = 400;
/** Less than a whole view, so that no row is jumped over. */
export const SEARCH_SHARE = 0.7;
const MAX_CENTRING_MOVES = 5;
/** A list that has stopped may be loading more. */
const END_OF_LIST_MS = 3000;
const SWIPE_STARTS: Record<Direction, [number, number]> = {
  UP: [0.5, 0.5],
  DOWN: [0.5, 0.2],
  LEFT: [0.9, 0.5],
  RIGHT: [0.1, 0.5],
};

type Mover = Pick<Step, 'run'>;

function drag({ run }: Mover, before: Screen, from: Point, to: Point, durationMs: number): Promise<void> {
  return run.policy.send({ kind: 'gesture', before }, () => run.driver.swipe(from, to, durationMs));
}

function turnWheel(
  { run }: Mover,
  before: Screen,
  list: ScreenNode,
  towards: Direction,
  distance: number,
): Promise<void> {
  const by = { x: STEP[towards].x * Math.round(distance), y: STEP[towards].y * Math.round(distance) };
  return run.policy.send({ kind: 'gesture', before }, async () =>
    run.driver.wheel?.(gripOn(before, list, towards), by),
  );
}

/** Shows what lies in a direction, by the wheel where there is one. */
export function move(
  step: Mover,
  before: Screen,
  towards: Direction,
  share: number,
  durationMs: number,
): Promise<void> {
  const list = step.run.driver.wheel && scrollableFor(before, towards);
  if (list) return turnWheel(step, before, list, towards, share * lengthAlong(list.box, towards));
  const from = centreOf(wholeOf(before));
  return drag(step, before, from, swipeEnd(before, from, OPPOSITE[towards]), durationMs);
}

/** Maestro's web driver moves a page by half a view, and a Flutter app by more than a whole one. */
function scrollShare({ source }: Screen): number {
  return source.includes('flutter') ? 1 : 0.5;
}

async function scroll(step: Step): Promise<void> {
  const screen = await step.run.policy.waits.stillScreen(undefined, { aiming: true });
  await move(step, screen, 'DOWN', scrollShare(screen), SWIPE_MS);
}

async function swipe(step: Step): Promise<void> {
  const { run, args } = step;
  const [durationMs, element] = [args.number('duration') ?? SWIPE_MS, args.fields('from')];
  const finger = args.text('direction') as Direction | undefined;
  if (finger && element) {
    const [selector, point] = [await selectorOf(step, element), await textOf(step, 'point', element)];
    const found = await run.policy.waits.atRest(selector, {
      timeoutMs: lookupTime(step),
      settleMs: settleTime(step),
      touching: false,
    });
    run.policy.accept(found, selector, true);
    const from = pointIn(found.matches[0].box, point ?? '50%,50%');
    return drag(step, found.screen, from, swipeEnd(found.screen, from, finger), durationMs);
  }
  const screen = await run.policy.waits.stillScreen(settleTime(step), { aiming: true });
  const at = (key: string): Point => pointIn(wholeOf(screen), args.text(key) ?? '');
  if (!finger) return drag(step, screen, at('start'), at('end'), durationMs);
  // Sideways, a finger also turns pages and dismisses rows, which a wheel does not.
  if (STEP[finger].x === 0 && run.driver.wheel && scrollableFor(screen, OPPOSITE[finger]))
    return move(step, screen, OPPOSITE[finger], scrollShare(screen), durationMs);
  const [across, down] = SWIPE_STARTS[finger];
  const from = shareOf(wholeOf(screen), across, finger === 'UP' && run.driver.platform === 'ios' ? 0.9 : down);
  return drag(step, screen, from, swipeEnd(screen, from, finger), durationMs);
}

/** How much further an element that shows has to come. Flutter gives a row already cut off, so an edge is suspect. */
function distanceLeft({ args }: Step, screen: Screen, node: ScreenNode, towards: Direction): number {
  const list = ancestorsOf(screen, node).find((each) => canScroll(each, towards));
  const view = list?.box ?? wholeOf(screen);
  const [room, length] = [roomAhead(node.box, view, towards), lengthAlong(view, towards)];
  const toCentre = length / 2 - room - lengthAlong(node.box, towards) / 2;
  if (args.flag('centerElement')) return toCentre > length / 5 ? toCentre : 0;
  const cut = (node.shown ?? 1) < 0.99 || (list !== undefined && (room <= 1 || node.coveredBy !== undefined));
  return cut && (args.number('visibilityPercentage') ?? 100) >= 100 ? Math.max(0, toCentre) : 0;
}

async function scrollUntilVisible(step: Step): Promise<void> {
  const { run, args } = step;
  const { policy, driver, host } = run;
  const selector = await selectorOf(step, args.fields('element') ?? args);
  const towards = (args.text('direction') ?? 'DOWN') as Direction;
  const [timeoutMs, speed] = [await numberOf(step, 'timeout'), await numberOf(step, 'speed')];
  const durationMs = speed > 100 ? 40 : 10 * (100 - Math.max(0, speed)) + 1;
  const deadline = host.clock.now() + timeoutMs;
  let [before, movedAt, nudges] = [undefined as Screen | undefined, host.clock.now(), 0];
  for (;;) {
    const screen = await policy.waits.stillScreen(settleTime(step), lookFor(selector, true));
    const [node, ...others] = policy.matcher.find(screen, selector);
    const now = host.clock.now();
    const stuck =
      before !== undefined &&
      changesBetween(before, screen).every(({ kind }) => kind === 'clock' || kind === 'activity');
    if (!stuck) movedAt = now;
    before = screen;
    if (node) {
      const left = distanceLeft(step, screen, node, towards);
      const list = driver.wheel && ancestorsOf(screen, node).find((each) => canScroll(each, towards));
      if (left < 1 || stuck || nudges++ >= MAX_CENTRING_MOVES || now >= deadline || (driver.wheel && !list))
        return policy.accept({ screen, matches: [node, ...others] }, selector, false);
      await (list
        ? turnWheel(step, screen, list, towards, left)
        : move(step, screen, towards, SEARCH_SHARE, durationMs));
    } else if (
      now >= deadline ||
      (now - movedAt >= END_OF_LIST_MS + (screen.busy ? TIMING.settle : 0) &&
        screen.nodes.some((each) => each.scrollable))
    ) {
      const why =
        now >= deadline ? `within ${timeoutMs} ms of scrolling ${towards}` : `by scrolling ${towards} to the end`;
      throw policy.waits.notFound(selector, `No visible element found: ${describeSelector(selector)}, ${why}.`);
    } else if (driver.wheel && !scrollableFor(screen, towards))
      await policy.waits.until(
        'finding',
        Math.min(TIMING.grace, deadline - now),
        ({ revision }) => revision !== screen.revision,
      );
    else await move(step, screen, towards, SEARCH_SHARE, durationMs);
  }
}

export const SCROLL_COMMANDS: CommandRules = {
  scroll: { act: scroll, onScreen: true },
  swipe: { act: swipe, onScreen: true },
  scrollUntilVisible: { act: scrollUntilVisible, onScreen: true },
};
