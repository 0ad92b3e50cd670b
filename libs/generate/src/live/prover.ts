import type { Screen } from '@maestrosmith/contracts';
import type { Catalog } from '@maestrosmith/registry';
import { describeElement, isLoading, looksSame, selectorFor } from '@maestrosmith/screen';
import type { Claim } from '@maestrosmith/steps';
import type { CaseState } from '../case-state.ts';
import { type Check, commandOf, holds, type Judgement, WATCH_MS } from '../prove/checks.ts';
import { asGuess, forEachField, judgeClaim, type Trial } from '../prove/judge.ts';
import { isGap, type Novelty, type Outcome } from '../scene.ts';
import type { Session } from './session.ts';

/** How long Maestro's assertions wait. */
const ASSERTION_MS = 17_000;

function checksOf(judged: Judgement): Check[] {
  return 'checks' in judged ? judged.checks : [];
}

const isProved = (judged: Judgement): boolean => !isGap(judged) && judged.outcome === 'asserted';
const noveltyOf = (judged: Judgement): Novelty | undefined => ('novelty' in judged ? judged.novelty : undefined);
const isWatched = (judged: Judgement): boolean =>
  checksOf(judged).some((check) => 'notVisible' in check && check.watched);

function worstOf(judged: Judgement[]): Outcome {
  const contradicted = judged.find((each) => 'outcome' in each && each.outcome === 'contradicted');
  const fit = Math.max(...judged.map((each) => ('fit' in each ? each.fit : 0)));
  const novelty = (['new', 'old'] as const).find((sort) => judged.map(noveltyOf).includes(sort));
  return contradicted ?? judged.find(isGap) ?? { outcome: 'asserted', fit, novelty };
}

/** Judges the claims of one task over all the screens that its last action has brought, and writes their assertions. */
export class Prover {
  private readonly session: Session;
  private readonly state: CaseState;
  private readonly catalog?: Catalog;
  private readonly vouched = new Set<string>();

  constructor(session: Session, state: CaseState, catalog?: Catalog) {
    this.session = session;
    this.state = state;
    this.catalog = catalog;
  }

  private trialOn(screen: Screen): Trial {
    const { before, last, history } = this.session;
    return { screen, before, last, history, state: this.state, catalog: this.catalog, vouched: this.vouched };
  }

  /** Why a claim that holds does not show that the step worked. */
  private doubtOf(claim: Claim, judged: Judgement): string | undefined {
    const { session } = this;
    const { before, scrolledFrom, tapped } = session;
    if (isWatched(judged) && isLoading(session.screen))
      return 'The app is still loading. First expect what it shows when it is done.';
    if (claim.stays) return undefined;
    if (tapped !== undefined && !session.changed && (before.length === 0 || isWatched(judged)))
      return `The tap on "${tapped}" changed nothing, so this would hold without it too.`;
    // What lies out of view was not seen before the step either, though it may have been there.
    if (scrolledFrom && before[0] && looksSame(before[0], scrolledFrom))
      return 'It is out of view, and the step changed nothing in view, so it may have held before.';
    return undefined;
  }

  /** What shows for a moment counts: for a claim that it shows, and against a claim that it does not. */
  private judgeOne(claim: Claim): Judgement {
    const now = judgeClaim(claim, this.trialOn(this.session.screen));
    const mayHaveShown =
      ['shows', 'says', 'mentions', 'error', 'success'].includes(claim.kind) && !claim.stays && !isProved(now);
    const mustNotHaveShown = isProved(now) && isWatched(now);
    const screens = mayHaveShown || mustNotHaveShown ? this.session.sinceAction.slice(0, -1) : [];
    const earlier = screens
      .filter((screen) => !isLoading(screen) || !this.session.last)
      .filter((screen) => !mayHaveShown || !this.session.scrolledAway.has(screen))
      .map((screen) => judgeClaim(claim, this.trialOn(screen)));
    let judged = earlier.find((each) => isProved(each) === mayHaveShown) ?? now;
    if (claim.guessed) judged = asGuess(claim, judged, this.trialOn(this.session.screen));
    const doubt = isProved(judged) ? this.doubtOf(claim, judged) : undefined;
    return doubt === undefined ? judged : { reason: doubt, firm: true };
  }

  judge(claim: Claim): Outcome {
    const claims = forEachField(claim, this.trialOn(this.session.screen));
    return isGap(claims) ? claims : worstOf(claims.map((each) => this.judgeOne(each)));
  }

  /** A claim gets as long as its assertion will give it, or a slow app would be called wrong and a late error missed. */
  private async waitAsAsserted(claim: Claim, judged: Judgement): Promise<void> {
    const { session, state } = this;
    const failing = checksOf(judged).find((check) => !holds(session.screen, [check]));
    if (isWatched(judged) || (claim.stays && (claim.kind === 'screen' || claim.kind === 'sameScreen') && !failing)) {
      if (!failing && !session.hasWaited) await session.waitForNewText(WATCH_MS);
    } else if (failing && !state.contradicted && !isProved(judged))
      await session.waitFor(
        'visible' in failing ? { visible: failing.visible } : { notVisible: failing.notVisible },
        ASSERTION_MS,
      );
  }

  /** What a list has out of view is not absent from it. */
  private async isOutOfView(claim: Claim): Promise<boolean> {
    const { session } = this;
    const name = claim.kind === 'absent' && claim.target.kind !== 'message' ? claim.target.name : undefined;
    if (name === undefined || session.scrolledFrom) return false;
    const seen = [...session.sinceAction];
    let isFound = false;
    while (!isFound && (await session.search([name]))) {
      const there = judgeClaim(claim, this.trialOn(session.screen));
      isFound = !isGap(there) && there.outcome === 'contradicted';
    }
    await session.undoSearch();
    session.sinceAction = [...seen.slice(0, -1), session.screen];
    return isFound;
  }

  private async assertOne(claim: Claim): Promise<Judgement> {
    const { session, state } = this;
    let judged = this.judgeOne(claim);
    const field = 'field' in judged ? selectorFor(session.screen, judged.field) : undefined;
    if (field) {
      const focusing = session.portable([{ tapOn: field }], state);
      await session.attempt(focusing);
      state.commands.push(...focusing);
      judged = this.judgeOne(claim);
    }
    const { screen } = session;
    await this.waitAsAsserted(claim, judged);
    if (session.screen !== screen) judged = this.judgeOne(claim);
    if (isGap(judged)) return judged;
    if (judged.outcome === 'unfocused')
      return { reason: `The field ${describeElement(judged.field)} takes no focus, so its text cannot be read.` };

    if (isProved(judged) && (await this.isOutOfView(claim)))
      return { reason: 'It is still there, out of view. Scroll to where it would be first.', firm: true };

    const visible = judged.checks.flatMap((check) => ('visible' in check ? [check.visible] : []));
    if (visible[0]) state.commands.push(...session.portable(session.endSearch(visible[0]), state));
    const assertions = judged.checks.map((check) => commandOf(check, claim.waitMs));
    state.writeAssertions(session.portable(assertions, state));
    if (claim.kind === 'started' && claim.name !== undefined)
      state.warnings.push('The screen of a precondition was taken to be the first one.');
    if (judged.outcome === 'asserted' && judged.evidence) this.vouched.add(judged.evidence.lines.join('\n'));
    return judged;
  }

  async assert(claim: Claim): Promise<Outcome> {
    const claims = forEachField(claim, this.trialOn(this.session.screen));
    if (isGap(claims)) return claims;
    const judged: Judgement[] = [];
    for (const each of claims) judged.push(await this.assertOne(each));
    return worstOf(judged);
  }
}
