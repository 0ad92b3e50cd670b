// The cause of a failure, from what differs between this run and the last green one.
import type { RecordedScreen, ScreenNode } from '@maestrosmith/contracts';
import { asksForCorrection, tellsOfFailure } from '@maestrosmith/language';
import { captionOf } from '@maestrosmith/runtime';
import { quoteText } from '@maestrosmith/screen';
import { selectorOf, worksControlAt } from '../commands.ts';
import { arePeers, describe, nameOf, sortOf } from '../compare/elements.ts';
import { type Pair, pairOf } from '../compare/pairing.ts';
import { find } from '../compare/patterns.ts';
import type { Moment, Runs } from '../compare/runs.ts';
import { compareHeadings, isSameScreen, isUnchanged, mayBeReworded, sentence } from '../compare/screens.ts';
import { scenesOf } from '../renaming.ts';
import { covered } from './dialogs.ts';
import { skippedStep, strayTap } from './earlier-steps.ts';
import { type FailedRun, type Finding, firstOf, isAction } from './finding.ts';
import {
  comparisonAt,
  reground,
  renamesSeenIn,
  rewordedException,
  type Sight,
  sightOf,
  subjectOf,
} from './regrounding.ts';
import {
  deadTap,
  failedCheck,
  maybeOffScreen,
  offScreen,
  outage,
  refusedRequest,
  shownError,
  stillLoading,
  unlessFault,
} from './symptoms.ts';

export function nameOfScreen({ title, popup }: RecordedScreen): string {
  return title ? quoteText(title) : `a ${popup ? 'dialog' : 'screen'} with no title`;
}

class Parting {
  private readonly run: FailedRun;
  private readonly runs: Runs;
  private readonly moment: Moment;
  /** The screen of the failure. */
  private readonly sight: Sight;
  private readonly views: Sight[];
  private readonly glimpses: Sight[];
  private readonly input?: Moment;

  constructor(run: FailedRun, runs: Runs, moment: Moment, sight: Sight) {
    const { green } = sight.renames.pairing;
    this.run = run;
    this.runs = runs;
    this.moment = moment;
    this.sight = sight;
    this.views = (run.failure.probe?.views ?? []).map(({ screen, towards }) => sightOf(runs, green, screen, towards));
    this.glimpses = (run.failure.glimpses ?? []).map(({ screen }) => sightOf(runs, green, screen));
    this.input = runs.inputBefore(moment);
  }

  /** The first that fits decides. A request that fails beside a mere rename is not what broke the flow. */
  finding(): Finding {
    const { run, runs, moment, sight } = this;
    const error = shownError(run, (node) => !this.isRewordedError(node));
    const ofTarget = this.ofTarget();
    const found = firstOf(run, [
      () => strayTap(run, runs) ?? skippedStep(runs),
      () => error && (outage(run) ?? error),
      () => (ofTarget?.cause === 'selector_drift' ? ofTarget : undefined),
      outage,
      // A dialog that comes in the place of the expected one is a wrong dialog.
      () =>
        sight.renames.pairing.green.popup && run.failure.kind === 'not_found' ? undefined : unlessFault(covered)(run),
      () => (ofTarget?.cause === 'off_screen' ? unlessFault(() => ofTarget)(run) : undefined),
      refusedRequest,
      () => (ofTarget?.elements ? undefined : stillLoading(run)),
      () => this.deadInput(),
      () => (ofTarget?.cause === 'unclear' ? this.bugFurtherOn() : undefined),
      () => ofTarget,
    ]);
    const finding = found ?? this.otherScreen();
    const isOneScreen = this.isOnSameScreen(sight);
    const parting = isOneScreen ? moment : runs.partingBefore(moment);
    const renames = (parting !== moment && runs.renamesAt(parting)) || sight.renames;
    return { ...finding, comparison: finding.comparison ?? comparisonAt(parting, renames, isOneScreen) };
  }

  private get isActing(): boolean {
    return isAction(this.moment.place.command) || worksControlAt(this.run.flows, this.moment.place);
  }

  private pairOn({ renames }: Sight): Pair | undefined {
    return pairOf(renames.pairing, this.moment.was?.target);
  }

  private isOnSameScreen({ renames: { pairing } }: Sight): boolean {
    const views = this.views.map(({ renames }) => renames.pairing.red);
    return isSameScreen(pairing, this.input?.was?.screen, views);
  }

  /** The error that the flow expects is no news in other words. */
  private isRewordedError(node: ScreenNode): boolean {
    const text = captionOf(node)?.replace(/\s*\n\s*/g, ' ');
    const wasError = ({ green }: Pair): boolean => tellsOfFailure(nameOf(green)) || asksForCorrection(nameOf(green));
    return [this.sight, ...this.glimpses].some(({ renames }) =>
      renames.pairing.pairs.some((pair) => nameOf(pair.red) === text && wasError(pair)),
    );
  }

  /** Gives nothing on another screen. */
  private ofTarget(): Finding | undefined {
    const { run, runs, moment, sight } = this;
    const { kind, probe } = run.failure;
    const target = moment.was?.target;
    const here = this.pairOn(sight);
    if (!this.isOnSameScreen(sight)) return this.isPushedOut() ? this.scrolled() : this.inGlimpse();
    if (kind === 'still_visible') return rewordedException(run, runs, moment, sight) ?? failedCheck(run);
    if (!target || kind !== 'not_found') return failedCheck(run);
    const isSure = (pair: Pair | undefined): boolean => pair?.by === 'name' || pair?.by === 'meaning';
    const hasLostMore = sight.renames.pairing.gone.length > 0;
    // What an expectation's own place shows comes before its text somewhere else.
    const isReplaced =
      here !== undefined &&
      here.by !== 'default' &&
      !this.isActing &&
      (isSure(here) || (!hasLostMore && reground(run, runs, moment, sight, here).cause === 'app_bug'));
    if (probe?.foundBy && !isReplaced) return this.scrolled();
    const view = isSure(here) || isReplaced ? undefined : this.views.find((each) => isSure(this.pairOn(each)));
    const inView = view && this.pairOn(view);
    if (view && inView) return reground(run, runs, moment, view, inView);
    const glimpsed = isSure(here) ? undefined : this.inGlimpse();
    if (glimpsed) return glimpsed;
    if (here) return reground(run, runs, moment, sight, here);
    return (
      maybeOffScreen(run) ?? {
        cause: 'app_bug',
        subject: subjectOf(target),
        summary: `${sentence(`${describe(target)} is missing, on the same screen as in the last passing run`)} If that is intended, a person has to change the flow.`,
        evidence: [run.failure.message, ...(probe ? ['Waiting longer and scrolling did not bring it up.'] : [])],
      }
    );
  }

  /** The checks that follow on this screen may show a bug, which matters more than a doubt. */
  private bugFurtherOn(): Finding | undefined {
    const { run, runs, moment, sight } = this;
    const failed = run.flows?.commandAt(moment.place)?.command;
    if (!run.flows || !failed || this.isActing) return undefined;
    const scenes = scenesOf(run.flows, runs);
    const order = run.flows.inOrder();
    for (const command of order.slice(order.indexOf(failed) + 1)) {
      if (!command.name.startsWith('assert')) break;
      const was = scenes.get(command);
      const selector = selectorOf(command);
      if (!was?.target || !selector || find(sight.screen, selector).length > 0) continue;
      const own = sightOf(runs, was.screen, sight.screen);
      const pair = pairOf(own.renames.pairing, was.target);
      const failure = { ...run.failure, sought: { narrowed: true, selector } };
      const finding = pair && reground({ ...run, failure }, runs, { ...moment, was }, own, pair);
      if (finding?.cause === 'app_bug') return finding;
    }
    return undefined;
  }

  /** Little of a screen may be left in view. The trial compares the element once it is scrolled to. */
  private isPushedOut(): boolean {
    const { pairing } = this.sight.renames;
    const hasKeptHeading = compareHeadings(pairing) === 'same' && pairing.green.popup === pairing.red.popup;
    return this.run.failure.probe?.foundBy !== undefined && hasKeptHeading && pairing.green.route === pairing.red.route;
  }

  private scrolled(): Finding | undefined {
    const finding = offScreen(this.run);
    const target = this.moment.was?.target;
    const overtook = ({ green, by }: Pair): boolean =>
      target !== undefined && by === 'name' && arePeers(green, target) && green.box.y > target.box.y;
    if (
      !this.isActing &&
      finding?.opening?.scroll === 'DOWN' &&
      target &&
      this.sight.renames.pairing.pairs.some(overtook)
    ) {
      const summary = `${sentence(`${describe(target)} has moved down its list, out of view`)} If that order is intended, change the flow.`;
      return { cause: 'unclear', subject: subjectOf(target), summary, evidence: finding.evidence };
    }
    const renames = renamesSeenIn(this.runs);
    const subject = this.sight.renames.pairing.green.title;
    return finding?.opening && { ...finding, subject, opening: { ...finding.opening, renames } };
  }

  /** An expected message has gone by the time of the failure, in whatever words it came. */
  private inGlimpse(): Finding | undefined {
    const { run, runs, moment } = this;
    for (const [at, sight] of this.glimpses.entries()) {
      const { texts = [], screenshot } = run.failure.glimpses?.[at] ?? {};
      const pair = this.pairOn(sight);
      const wasBrief = pair && texts.some((text) => text.replace(/\s*\n\s*/g, ' ') === nameOf(pair.red));
      if (wasBrief && sortOf(pair.green) === 'text' && this.isOnSameScreen(sight))
        return { ...reground(run, runs, moment, sight, pair), screenshot };
    }
    return undefined;
  }

  private deadInput(): Finding | undefined {
    const { run, input, sight } = this;
    if (!input?.was || !input.now || run.failure.glimpses) return undefined;
    const didSomething = !isUnchanged(input.was.screen, sight.renames.pairing.green);
    const didNothing =
      deadTap(run)?.step === input.place.step || isUnchanged(input.now.screen, sight.renames.pairing.red);
    if (!didSomething || !didNothing) return undefined;
    const { step, description } = input.place;
    return {
      cause: 'app_bug',
      subject: input.was.target ? subjectOf(input.was.target) : description,
      summary: `Step ${step}, ${description}, does nothing. In the last passing run it changed the screen.`,
      evidence: [run.failure.message],
    };
  }

  private otherScreen(): Finding {
    const { run, runs } = this;
    const parting = runs.partingBefore(this.moment);
    const { pairing } = (parting !== this.moment && runs.renamesAt(parting)) || this.sight.renames;
    const input = runs.inputBefore(parting)?.place;
    const [was, now] = [pairing.green, pairing.red].map(nameOfScreen);
    const where = was === now ? `other contents on ${was} than` : `${now}, and not to ${was} as`;
    const said = `${input ? `Step ${input.step}, ${input.description},` : 'The start'} leads to ${where} in the last passing run.`;
    const known = { subject: `${was} ${now}`, evidence: [run.failure.message] };
    if (runs.isEdited) return { cause: 'unclear', summary: `${said} The flow has been edited since.`, ...known };
    const others = pairing.pairs.filter(({ green }) => green.role !== 'title');
    const isOnlyRetitled =
      ['unknown', 'unopposed'].includes(compareHeadings(pairing)) &&
      pairing.gone.length + pairing.added.length === 0 &&
      others.length > 0 &&
      others.every(({ by }) => by === 'name');
    if (isOnlyRetitled) return { cause: 'unclear', summary: `${said} Only its heading differs.`, ...known };
    if (mayBeReworded(pairing))
      return { cause: 'unclear', summary: `${said} It may be the same one in other words.`, ...known };
    return { cause: 'app_bug', summary: said, ...known };
  }
}

/** Gives nothing where the record does not have the failing command. */
export function causeWithRecord(run: FailedRun): Finding | undefined {
  const { runs, failure } = run;
  const moment = runs?.failing;
  if (!runs || !moment?.was || !failure.screen) return undefined;
  const sight = sightOf(runs, moment.was.screen, failure.screen);
  return new Parting(run, runs, moment, sight).finding();
}
