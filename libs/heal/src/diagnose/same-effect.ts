// A mended command that passes has not yet shown that it does what the old one did.
import type { RecordedElement, RecordedScreen } from '@maestrosmith/contracts';
import { kindOfMessage, tellsOfFailure } from '@maestrosmith/language';
import { hasFailed } from '@maestrosmith/runtime';
import { deedsLackingIn, describeRequest, failedThenToo } from '../compare/effects.ts';
import { describe, isSameBox, isSameElement, nameOf, sortOf, surroundingsOf } from '../compare/elements.ts';
import { type Pair, pairOf } from '../compare/pairing.ts';
import type { Renames } from '../compare/renames.ts';
import { isInput, type Moment, type Runs } from '../compare/runs.ts';
import { compareHeadings, isSameScreen, isUnchanged } from '../compare/screens.ts';
import { type Finding, quoted } from './finding.ts';
import { comparisonAt, subjectOf } from './regrounding.ts';
import { nameOfScreen } from './with-record.ts';

function bugAt(moment: Moment, renames: Renames, what: string): Finding {
  const { place, was } = moment;
  return {
    cause: 'app_bug',
    subject: `${was?.target ? subjectOf(was.target) : place.description} ${what}`,
    summary: `Step ${place.step}, ${place.description}, ${what}.`,
    evidence: [],
    comparison: comparisonAt(moment, renames, isSameScreen(renames.pairing, was?.screen)),
  };
}

function otherTarget(runs: Runs, moment: Moment, wasScrolledTo: boolean): Finding | undefined {
  const { was, now } = moment;
  const renames = runs.renamesAt(moment);
  if (!renames || !was?.target || !now?.target) return undefined;
  const counterpart = pairOf(renames.pairing, was.target)?.red;
  const around = surroundingsOf(was.screen, was.target);
  const isLaidOutAlike =
    (was.target.box.x === now.target.box.x && was.target.box.width === now.target.box.width) ||
    surroundingsOf(now.screen, now.target).some((name, at) => name !== undefined && name === around[at]);
  const isSameScrolled = isSameElement(was.target, now.target) && (isLaidOutAlike || sortOf(was.target) !== 'text');
  const isSame = wasScrolledTo && !moment.isMended ? isSameScrolled : counterpart && isSameBox(counterpart, now.target);
  if (isSame) return undefined;
  const what = `finds ${describe(now.target)} at ${now.target.box.x},${now.target.box.y}, which is not the element of the last passing run`;
  return bugAt(moment, renames, what);
}

/** The screens that the two runs had come to before their next input. */
function outcomesOf(runs: Runs, moment: Moment): [RecordedScreen, RecordedScreen] | undefined {
  const later = runs.moments.slice(runs.moments.indexOf(moment) + 1);
  const next = later.findIndex(({ green }) => isInput(green));
  // The screen of a check or a tap is at rest, and comes after any dialog that a fix closes.
  const last = later.slice(0, next < 0 ? undefined : next + 1).findLast(({ was, now }) => was?.target && now?.target);
  const green = last?.was?.screen ?? runs.record.screens[moment.green.after ?? -1];
  const red = last?.now?.screen ?? runs.report.trace?.screens[moment.red.after ?? -1];
  return green && red && [green, red];
}

function otherOutcome(runs: Runs, moment: Moment, scrolls: boolean): Finding | undefined {
  const { record, report } = runs;
  const outcomes = outcomesOf(runs, moment);
  if (!outcomes || !moment.was || !moment.now || !report.trace) return undefined;
  const [green, red] = outcomes;
  const renames = runs.compare(green, red);
  const { pairing } = renames;
  const bug = (what: string): Finding => bugAt(moment, renames, what);
  if (!(scrolls && compareHeadings(pairing) === 'same') && !isSameScreen(pairing, moment.was.screen))
    return bug(`leads to ${nameOfScreen(red)}, which is not the screen ${nameOfScreen(green)} of the last passing run`);
  const calm = pairing.pairs.filter((pair) => !tellsOfFailure(nameOf(pair.green))).map((pair) => pair.red);
  const error = [...pairing.added, ...calm].find(
    (element) => sortOf(element) === 'text' && tellsOfFailure(nameOf(element)),
  );
  if (error) return bug(`brings up an error: ${quoted(nameOf(error))}`);
  const { screen: before } = moment.was;
  const hasCome = (text: RecordedElement): boolean =>
    sortOf(text) === 'text' && !before.elements.some((element) => isSameElement(element, text));
  const isNews = (text: RecordedElement): boolean =>
    hasCome(text) && (text.role === 'title' || kindOfMessage(nameOf(text)) === 'success');
  const isTurned = (pair: Pair): boolean =>
    isNews(pair.green) && pair.by !== 'default' && renames.ofLooks(pair) === 'other';
  const turned = pairing.pairs.find(isTurned);
  if (turned) return bug(`brings up ${quoted(nameOf(turned.red))}, and not ${quoted(nameOf(turned.green))}`);
  const isDead = isUnchanged(moment.now.screen, red) && !isUnchanged(moment.was.screen, green);
  const isFollowed = runs.moments.at(-1) !== moment;
  if (isDead && isFollowed && moment.was.target?.role !== 'field') return bug('does nothing');
  const isKept = (pair: Pair | undefined): boolean => pair !== undefined && renames.ofLooks(pair) === 'same';
  // A snackbar may have gone by the time of this capture.
  const wasShown = (text: RecordedElement): boolean =>
    report.trace?.screens[moment.red.after ?? -1]?.elements.some((other) => isSameElement(other, text)) === true;
  const lost = green.elements.find(
    (text) => !scrolls && isNews(text) && !isKept(pairOf(pairing, text)) && !wasShown(text),
  );

  const failed = moment.red.effect?.requests?.find(
    (request) => request.kind === 'data' && hasFailed(request) && !failedThenToo(record, request),
  );
  if (failed)
    return {
      ...bug(`makes a request that fails: ${describeRequest(failed)}`),
      cause: failed.status ? 'app_bug' : 'unclear',
    };
  if (lost) return { ...bug(`no longer brings up ${quoted(nameOf(lost))}`), cause: 'unclear' };
  const [more] = deedsLackingIn(record, moment.red.effect);
  const [less] = isFollowed && report.status === 'passed' ? deedsLackingIn(report.trace, moment.green.effect) : [];
  if (more) return { ...bug(`${more}, which it did not in the last passing run`), cause: 'unclear' };
  return less ? { ...bug(`no longer ${less}`), cause: 'unclear' } : undefined;
}

/** The first mended command that found another element, or had another effect. */
export function otherEffect(runs: Runs): Finding | undefined {
  const commands = runs.report.trace?.commands ?? [];
  const wasScrolledTo = ({ red }: Moment): boolean => {
    const before = commands[commands.indexOf(red) - 1];
    return before?.command === 'scrollUntilVisible' && !runs.moments.some((moment) => moment.red === before);
  };
  for (const [at, moment] of runs.moments.entries()) {
    if (moment.red.failed || !(moment.isMended || wasScrolledTo(moment))) continue;
    const later = runs.moments.slice(at + 1);
    const next = later.findIndex(({ green }) => isInput(green));
    const following = next < 0 ? later : later.slice(0, next + 1);
    // A failure among these has a diagnosis of its own, which starts from the same comparison.
    const isComplete =
      isInput(moment.green) && !following.some(({ red }) => red.failed) && (next >= 0 || !runs.report.failure);
    // A tap that keeps to its page leaves it as far down as it was scrolled.
    const staysScrolled = wasScrolledTo(moment) && outcomesOf(runs, moment)?.[0].title === moment.was?.screen.title;
    const finding =
      otherTarget(runs, moment, wasScrolledTo(moment)) ??
      (isComplete ? otherOutcome(runs, moment, staysScrolled || following.some(wasScrolledTo)) : undefined);
    if (finding) return finding;
  }
  return undefined;
}
