import type { Screen } from '@maestrosmith/contracts';
import type { PlainCommand, PlainMap } from '@maestrosmith/flow';
import { isDestructiveWord, toWords } from '@maestrosmith/language';
import { type Catalog, escapeRegex } from '@maestrosmith/registry';
import { safetyOf } from '@maestrosmith/runtime';
import {
  canScroll,
  describeElement,
  type Element,
  elementsOf,
  idOf,
  isBeyondMaestro,
  isText,
  looksSame,
  plainHandle,
  sameElementOn,
  selectorFor,
} from '@maestrosmith/screen';
import type { Action, Claim, Direction, Target } from '@maestrosmith/steps';
import { perform } from '../actions.ts';
import type { CaseState } from '../case-state.ts';
import { DraftScene } from '../draft/scene.ts';
import { isAskedFor } from '../ground/consent.ts';
import { describeTarget, FIT } from '../ground/names.ts';
import { commandOf, type Judgement, WATCH_MS } from '../prove/checks.ts';
import { inState } from '../prove/fields.ts';
import { forEachField, judgeClaim, type Trial } from '../prove/judge.ts';
import { type Found, type Gap, isGap, type Outcome, type Scene, Stuck, type Use } from '../scene.ts';
import { variableGuards } from '../variables.ts';
import type { Session } from './session.ts';
import { findElement } from './targets.ts';

/** How often a changing screen is looked at again before a name counts as missing. */
const MAX_WAITS = 4;
const MAX_ERASES = 4;
const DEFAULT_ERASE = 50;

const isWatched = (claim: Claim): boolean => claim.kind === 'noError' || (claim.kind === 'absent' && !claim.gone);
const isProved = (judged: Judgement): boolean => !isGap(judged) && judged.outcome === 'asserted';

/** Plays a plan on the live app, and proves its claims on the screens before and after each action. */
export class LiveScene implements Scene {
  /** The task in hand relies on something that Maestro's own web driver does not see. */
  beyondMaestro = false;
  private readonly session: Session;
  private readonly state: CaseState;
  private readonly appId: string;
  private readonly catalog?: Catalog;
  private vouched = new Set<string>();
  /** The screen from which a search has scrolled away. The flow has to scroll too. */
  private scrolledFrom?: Screen;
  /** The last step's tap changed nothing, and nothing has been proved since. */
  private deadTap?: string;
  private waitIsOver = false;

  constructor(session: Session, state: CaseState, appId: string, catalog?: Catalog) {
    this.session = session;
    this.state = state;
    this.appId = appId;
    this.catalog = catalog;
  }

  beginTask(): void {
    this.session.before = [];
    this.vouched = new Set();
    this.beyondMaestro = false;
  }

  private get screen(): Screen {
    return this.session.screen;
  }

  private refusalOf(element: Element, target: Target): string | undefined {
    const name = describeElement(element);
    if (element.node.enabled === false) return `${name} is disabled.`;
    if (this.state.contradicted && toWords(element.names[0] ?? '').some(isDestructiveWord))
      return `${name} commits something, and an earlier expected result did not hold.`;
    const safety = safetyOf(this.screen, element.node, this.catalog);
    const mayCommit = isText(element) ? safety === 'unsafe' : safety !== 'safe';
    if (!target.inferred || !mayCommit || isAskedFor([...element.names, idOf(element) ?? []].flat(), this.state.orders))
      return undefined;
    return `${name} may commit something, and the step does not ask for it. If it is meant, name it in full.`;
  }

  private toFound(element: Element, fit: number, anchor?: Element): Found | Gap {
    const selector = selectorFor(this.screen, element, anchor);
    if (!selector)
      return { reason: `No selector finds only ${describeElement(element)}. Give it an identifier.`, firm: true };
    return { fit, selector, element, role: element.role, label: element.names[0] ?? idOf(element) ?? '' };
  }

  find(target: Target, use: Use): Found | Gap {
    const found = findElement(target, use, { screen: this.screen, state: this.state });
    if (isGap(found)) return found;
    const refusal = use === 'look' ? undefined : this.refusalOf(found.element, target);
    return refusal ? { reason: refusal, firm: true } : this.toFound(found.element, found.fit, found.anchor);
  }

  focusedField(): Found | Gap {
    const fields = elementsOf(this.screen).filter(({ role }) => role === 'field');
    const field = fields.find(({ node }) => node.focused) ?? (fields.length === 1 ? fields[0] : undefined);
    return field
      ? this.toFound(field, FIT.respelt)
      : { reason: 'No field has focus. Say which field takes the text.', missing: '' };
  }

  isApp(name: string): boolean {
    const known = toWords(`${this.appId} ${this.screen.title ?? ''} app`);
    return toWords(name).every((word) => known.includes(word));
  }

  async lookFurther(names: string[], attempt: number, waitMs?: number): Promise<boolean> {
    const { session } = this;
    // One wait serves all the claims of a step, as the app has had its time by then.
    if (attempt < MAX_WAITS && (!this.waitIsOver || waitMs)) {
      if (await session.waitForNewText(waitMs)) return true;
      this.waitIsOver = true;
    }
    const sought = names.filter(Boolean);
    if (sought.length === 0 || this.scrolledFrom || !canScroll(this.screen, 'down')) return false;
    this.scrolledFrom = this.screen;
    await this.scrollToText(sought, 'down');
    return true;
  }

  private scrollToText(names: string[], direction: Direction): Promise<unknown> {
    const text = `(.*\\n)?\\W*(${names.map(escapeRegex).join('|')})(\\W.*)?`;
    return this.session.attempt([
      { scrollUntilVisible: { element: { text }, direction: direction.toUpperCase(), optional: true } },
    ]);
  }

  /** Writes the scroll by which a search came to an element. */
  private writeScroll(element: PlainMap): void {
    if (this.scrolledFrom) this.state.commands.push({ scrollUntilVisible: { element, direction: 'DOWN' } });
    this.scrolledFrom = undefined;
  }

  async endClause(): Promise<void> {
    const from = this.scrolledFrom;
    this.scrolledFrom = undefined;
    const lost =
      from && elementsOf(from).find((element) => !sameElementOn(this.screen, element) && plainHandle(from, element));
    const element = from && lost && plainHandle(from, lost)?.selector;
    if (element) await this.session.attempt([{ scrollUntilVisible: { element, direction: 'UP', optional: true } }]);
  }

  async launch(): Promise<void> {
    await this.session.launch('launchApp');
    this.state.commands.push('launchApp');
    this.deadTap = undefined;
    this.waitIsOver = false;
  }

  async run(commands: PlainCommand[]): Promise<void> {
    for (const guard of variableGuards(commands))
      if (await this.session.attempt([guard.command]))
        throw new Stuck(
          `The case gives no value for ${guard.name}. Pass -e ${guard.name}=..., or give it as test data.`,
        );
    await this.session.act(commands);
    this.state.commands.push(...commands);
    this.state.fresh = false;
    this.deadTap = undefined;
    this.waitIsOver = false;
  }

  async tap(found: Found, command = 'tapOn'): Promise<void> {
    this.writeScroll(found.selector);
    this.beyondMaestro ||= isBeyondMaestro(this.screen, found.selector);
    await this.run([{ [command]: found.selector }]);
    this.state.touch(found, false);
    if (found.role !== 'field' && !this.session.changed) this.deadTap = found.label;
  }

  async goTo(found: Found): Promise<void> {
    if (found.element?.node.selected) return void this.state.commands.push({ assertVisible: found.selector });
    await this.tap(found);
    if (!this.session.changed && !(await this.session.waitForNewText()))
      throw new Stuck(`"${found.label}" was tapped, and nothing changed on the screen.`);
  }

  private textInFocus(): string {
    return this.screen.nodes.find(({ role, focused }) => role === 'field' && focused)?.text ?? '';
  }

  async fill(field: Found, input: PlainCommand | undefined, erase: 'always' | 'if-filled' | 'never'): Promise<void> {
    // A tap on a field that has focus could take the focus away.
    if (!field.element?.node.focused) await this.tap(field);
    // Erasing takes only what is left of the caret, and a tap puts that in the middle of a long text.
    for (let round = 0; erase !== 'never' && this.textInFocus() !== ''; round++) {
      if (round === MAX_ERASES) throw new Stuck(`The field "${field.label}" still holds text after it was erased.`);
      if (round > 0) await this.tap(field);
      const { length } = this.textInFocus();
      await this.run([length > DEFAULT_ERASE ? { eraseText: length } : 'eraseText']);
    }
    if (input) await this.run([input]);
    this.state.touch(field, true);
  }

  async setToggle(found: Found, on: boolean): Promise<void> {
    if (found.element?.node.checked === undefined)
      throw new Stuck(`The app does not say whether "${found.label}" is on.`);
    if (found.element.node.checked !== on) await this.tap(found);
    else this.writeScroll(found.selector);
    this.state.touch(found, false);
    const now = sameElementOn(this.screen, found.element);
    // A choice may close its dialog, or change its own label.
    if (!now) return;
    if (now.node.checked !== on) throw new Stuck(`"${found.label}" is not ${on ? 'on' : 'off'} after the tap.`);
    const visible = inState(now, { checked: on }, { screen: this.screen });
    if (visible) this.state.commands.push({ assertVisible: visible });
    this.beyondMaestro ||= visible !== undefined && isBeyondMaestro(this.screen, visible);
  }

  async scrollTo(target: Target, direction: Direction): Promise<void> {
    this.session.before.push(this.screen);
    if (isGap(this.find(target, 'look'))) await this.scrollToText([target.name ?? ''], direction);
    const found = this.find(target, 'look');
    if (isGap(found)) throw new Stuck(found.reason);
    await this.run([{ scrollUntilVisible: { element: found.selector, direction: direction.toUpperCase() } }]);
  }

  async branch(shown: Target, actions: Action[]): Promise<void> {
    const { state } = this;
    if (isGap(this.find(shown, 'look'))) await this.session.waitForNewText();
    const found = this.find(shown, 'look');
    if (isGap(found)) {
      state.untried = `${describeTarget(shown)} did not show, so that branch was not tried. Bring it about, or leave it out.`;
      return new DraftScene(state, this.appId, this.catalog).branch(shown, actions);
    }
    const start = state.commands.length;
    for (const action of actions) await perform(action, this, state);
    state.commands.push({ runFlow: { when: { visible: found.selector }, commands: state.commands.splice(start) } });
  }

  private trialOn(screen: Screen): Trial {
    const { before, history } = this.session;
    return { screen, before, history, state: this.state, catalog: this.catalog, vouched: this.vouched };
  }

  /** What shows for a moment counts: for a claim that it shows, and against a claim that it does not. */
  private judgeSinceAction(claim: Claim): Judgement {
    const now = judgeClaim(claim, this.trialOn(this.screen));
    const isFleeting = ['shows', 'says', 'mentions', 'error'].includes(claim.kind) && !isProved(now);
    const earlier = (isFleeting || isWatched(claim) ? this.session.sinceAction.slice(0, -1) : []).map((screen) =>
      judgeClaim(claim, this.trialOn(screen)),
    );
    const judged = earlier.find((each) => isProved(each) !== isWatched(claim)) ?? now;
    if (!isProved(judged) || claim.stays || isWatched(claim)) return judged;
    if (this.deadTap !== undefined && this.session.before.length === 0 && !this.session.changed)
      return { reason: `The tap on "${this.deadTap}" changed nothing, so this held before it too.`, firm: true };
    // What lies out of view was not seen before the step either, though it may have been there.
    const [first] = this.session.before;
    if (this.scrolledFrom && first && looksSame(first, this.scrolledFrom))
      return {
        reason: 'It is out of view, and the step changed nothing in view, so it may have held before.',
        firm: true,
      };
    return judged;
  }

  judge(claim: Claim): Outcome {
    const claims = forEachField(claim, this.trialOn(this.screen));
    if (isGap(claims)) return claims;
    return worstOf(claims.map((each) => this.judgeSinceAction(each)));
  }

  private async assertOne(claim: Claim): Promise<Judgement> {
    const { state } = this;
    let judged = this.judgeSinceAction(claim);
    if (!isGap(judged) && judged.outcome === 'unfocused') {
      const field = this.toFound(judged.field, FIT.identical);
      if (isGap(field)) return field;
      await this.session.attempt([{ tapOn: field.selector }]);
      state.commands.push({ tapOn: field.selector });
      judged = this.judgeSinceAction(claim);
    }
    if (isGap(judged)) return judged;
    if (judged.outcome === 'unfocused')
      return { reason: `The field ${describeElement(judged.field)} takes no focus, so its text cannot be read.` };
    const [first] = judged.checks;
    if (first && 'visible' in first) this.writeScroll(first.visible);
    state.writeAssertions(judged.checks.map((check) => commandOf(check, claim.waitMs)));
    this.beyondMaestro ||= judged.checks.some(
      (check) => 'visible' in check && isBeyondMaestro(this.screen, check.visible),
    );
    if (judged.outcome === 'asserted' && judged.evidence) this.vouched.add(judged.evidence.lines.join('\n'));
    return judged;
  }

  async assert(claim: Claim): Promise<Outcome> {
    const claims = forEachField(claim, this.trialOn(this.screen));
    if (isGap(claims)) return claims;
    // An absence has to be watched for as long as its assertion will watch it.
    if (isWatched(claim) && !this.waitIsOver) await this.session.waitForNewText(WATCH_MS);
    const judged: Judgement[] = [];
    for (const each of claims) judged.push(await this.assertOne(each));
    return worstOf(judged);
  }
}

function worstOf(judged: Judgement[]): Outcome {
  const contradicted = judged.find((each) => 'outcome' in each && each.outcome === 'contradicted');
  const fit = Math.max(...judged.map((each) => ('fit' in each ? each.fit : 0)));
  return contradicted ?? judged.find(isGap) ?? { outcome: 'asserted', fit };
}
