// The wait for one element to be ready for a touch or a read.
import type { Box, ScreenNode } from '@maestrosmith/contracts';
import { StepFailure } from '../failure.ts';
import { overlapOf, sameBox } from '../geometry.ts';
import { captionOf, nameOfNode, toNearMatch } from '../screen-tree.ts';
import type { Selector } from '../selectors/selector.ts';
import { placesOf } from './changes.ts';
import type { Looks, Matches } from './looks.ts';
import { Settling } from './stillness.ts';
import { lookFor, obstacleTo } from './target.ts';
import { TIMING } from './timing.ts';

export interface Found extends Matches {
  /** For a target that never rests: the part of the screen that it never left. */
  steadyPart?: Box;
}

export interface RestWanted {
  timeoutMs: number;
  settleMs?: number;
  /** A touch follows, so the element also has to be enabled and uncovered. */
  touching: boolean;
}

function rests({ parts }: Looks, { matches: [node] }: Matches, selector: Selector): boolean {
  const { previous, latest, input } = parts.watcher;
  if (!latest?.afterPause) return false;
  // A capture from before the effect began cannot show that it is over.
  if (!previous || previous.at < (input?.changedAt ?? -Infinity)) return false;
  const [was] = parts.matcher.find(previous.screen, selector);
  return was !== undefined && sameBox(was.box, node.box);
}

function isLastTapped({ parts }: Looks, { screen, matches }: Matches): boolean {
  const places = parts.watcher.input?.facts.tap?.places;
  return placesOf(screen, matches).some((place) => places?.has(place));
}

/** During a transition both pages are in the tree, and the old one may have a control of the same name. */
function mayBeOutgoing(looks: Looks, found: Matches): boolean {
  return found.matches.length > 1 || isLastTapped(looks, found);
}

/** Two "Next" in a row are meant for two pages, and the first page stays up while the app works on its tap. */
function isStillOnLastTap(looks: Looks, found: Matches): boolean {
  const { watcher, clock } = looks.parts;
  const [{ input }, [node]] = [watcher, found.matches];
  if (input?.facts.tap?.name !== nameOfNode(node) || !isLastTapped(looks, found)) return false;
  if (looks.lostTaps.isAppWorking(TIMING.settle)) return true;
  // The keys of a keypad often show nothing that a capture has.
  const isKey = captionOf(node)?.length === 1;
  return !isKey && clock.now() - input.facts.sentAt < TIMING.settle && input.effect(clock.now()) === 'unchanged';
}

/** A control that sat still through the whole of the last input's effect, as a tab bar does, needs no new capture. */
function unmoved(looks: Looks, selector: Selector): Found | undefined {
  const { watcher, matcher, clock } = looks.parts;
  const { latest, before } = watcher;
  if (!latest?.aimed || !before || clock.now() - latest.at > TIMING.fresh || lookFor(selector).css) return undefined;
  const [[node, ...others], [was]] = [matcher.find(latest.screen, selector), matcher.find(before, selector)];
  if (!node || !was || !sameBox(was.box, node.box) || obstacleTo(latest.screen, node, selector)) return undefined;
  const found: Found = { screen: latest.screen, matches: [node, ...others] };
  const hasActed = !watcher.input?.facts.before || watcher.input.effect(clock.now()) === 'changed';
  return hasActed && rests(looks, found, selector) && !mayBeOutgoing(looks, found) ? found : undefined;
}

function untappable(looks: Looks, node: ScreenNode, why: string, selector: Selector): StepFailure {
  const advice = why === 'is disabled' ? ' To tap it anyway, add "enabled: false" to the selector.' : '';
  const message = looks.withSuspects(`${nameOfNode(node)} ${why}, so it was not tapped.${advice}`);
  return new StepFailure('not_tappable', message, [toNearMatch(node, why)], selector);
}

/** An element, once the last input has had its effect and the element is at rest. */
export async function waitForRest(looks: Looks, selector: Selector, wanted: RestWanted): Promise<Found> {
  const { matcher, clock, watcher, log } = looks.parts;
  const { timeoutMs, settleMs, touching } = wanted;
  const steady = touching && !looks.lostTaps.isAnsweringText() ? unmoved(looks, selector) : undefined;
  if (steady) {
    const settled = Object.assign(new Settling(watcher, clock.now()), { captures: 1 });
    settled.report(log, clock.now(), nameOfNode(steady.matches[0]), true);
    return steady;
  }
  let deadline = clock.now() + timeoutMs;
  let settling: Settling | undefined;
  let steadyPart: Box | undefined;
  let pace = looks.firstPace();
  if (watcher.latest && matcher.find(watcher.latest.screen, selector).length > 0) {
    pace = 'frame';
    settling = new Settling(watcher, clock.now(), settleMs);
  }
  for (let taken = 1; ; taken++) {
    const screen = await looks.seek(settling ? 'settling' : 'finding', pace, selector, touching, deadline);
    const review = await looks.lostTaps.review(selector);
    const [node, ...others] = matcher.find(screen, selector);
    const found: Found | undefined = node && { screen, matches: [node, ...others] };
    const obstacle = node && touching ? obstacleTo(screen, node, selector) : undefined;
    if (review === 'repeated') deadline = clock.now() + timeoutMs;
    const isOpen = review !== 'known' || watcher.latest?.screen !== screen || looks.lostTaps.isAnsweringText();
    if (isOpen || !node || !found || obstacle || (touching && isStillOnLastTap(looks, found))) {
      if (review === 'known' && (!node || obstacle) && looks.isOver(deadline, taken))
        throw looks.started(node ? untappable(looks, node, `${obstacle}`, selector) : looks.notFound(selector));
      if (review === 'known' && obstacle && node?.coveredBy !== undefined) await watcher.withdrawPointer();
      [pace, settling, steadyPart] = ['change', undefined, undefined];
      continue;
    }

    // With no input behind it, a screen that has the target at first sight is at rest.
    if (!watcher.input && taken === 1) return found;
    steadyPart = settling?.captures ? steadyPart && overlapOf(steadyPart, node.box) : node.box;
    settling ??= new Settling(watcher, clock.now(), settleMs);
    settling.captures++;
    const [resting, overdue] = [rests(looks, found, selector), settling.isOverdue(clock.now())];
    const still = resting && (!mayBeOutgoing(looks, found) || settling.isScreenStill(clock.now()));
    if (still || (overdue && (resting || steadyPart))) {
      settling.report(log, clock.now(), resting && !still ? 'The screen' : nameOfNode(node), still);
      return looks.started(resting ? found : { ...found, steadyPart });
    }
    if (overdue && clock.now() >= deadline) {
      settling.report(log, clock.now(), nameOfNode(node), false);
      throw untappable(looks, node, 'never came to rest', selector);
    }
    pace = 'frame';
  }
}
