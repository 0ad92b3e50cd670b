import type { Screen } from '@maestrosmith/contracts';
import { commandName, type PlainCommand } from '@maestrosmith/flow';
import { asksForInput, iconWords, isDestructiveWord, listedAs, toWords } from '@maestrosmith/language';
import type { Catalog } from '@maestrosmith/registry';
import { safetyOf } from '@maestrosmith/runtime';
import {
  allNamesOf,
  dayInAnyMonth,
  describeElement,
  type Element,
  elementsOf,
  gapBetween,
  idOf,
  isBadge,
  isText,
  itemOf,
  listElements,
  matchesOf,
  peersOf,
  popupElements,
  rowOf,
  sameElementOn,
  selectorFor,
  takesInput,
  tellingLineOf,
  titlesOf,
} from '@maestrosmith/screen';
import type { Action, AppWords, Claim, Direction, Target } from '@maestrosmith/steps';
import { perform } from '../actions.ts';
import type { CaseState } from '../case-state.ts';
import { DraftScene } from '../draft/scene.ts';
import { backspaces, repeated } from '../erasing.ts';
import { hasConsent, hidesCommit } from '../ground/consent.ts';
import { describeTarget, FIT, isByIcon, namesApp } from '../ground/names.ts';
import { whyForbidden } from '../ground/never-touch.ts';
import { commandOf, WATCH_MS } from '../prove/checks.ts';
import { stateChecks } from '../prove/fields.ts';
import { takeRoute } from '../routes/live-route.ts';
import type { Errand } from '../routes/via-route.ts';
import { type Found, type Gap, isGap, type Outcome, type Scene, Stuck, type Use } from '../scene.ts';
import { requireVariables, variablesIn } from '../variables.ts';
import { appWordsOf } from './app-words.ts';
import { destinationOf } from './portable-commands.ts';
import { Prover } from './prover.ts';
import type { Session } from './session.ts';
import { isFreeAt, otherPointsOf, pointOfField } from './tap-points.ts';
import { findElement, type Grounded } from './targets.ts';

/** Where a tap puts the caret behind a text that is centred or set to the right, in percent of the field's width. */
const FIELD_END = 97;
/** A narrower window or a wider font takes more rounds of erasing than were needed here. */
const ERASING_MARGIN = 2;

/** The later lines of a card are prose, and say nothing of what a tap does. */
function labelsOf(element: Element): string[] {
  const { lines, names, icon } = element;
  // A label that wraps goes on in lower case, or is short.
  const hasSubtitle = lines.length > 2 || /^\p{Lu}\S* \S+ /u.test(lines[1] ?? '');
  const label = hasSubtitle ? lines[0] : names[0];
  return [label, icon && iconWords(icon), idOf(element)].flatMap((name) => name || []);
}

/** Plays a plan on the live app, and proves its claims on the screens before and after each action. */
export class LiveScene implements Scene {
  private readonly session: Session;
  private readonly state: CaseState;
  private readonly appId: string;
  private readonly catalog?: Catalog;
  private prover: Prover;

  constructor(session: Session, state: CaseState, appId: string, catalog?: Catalog) {
    this.session = session;
    this.state = state;
    this.appId = appId;
    this.catalog = catalog;
    this.prover = new Prover(session, state, catalog);
    state.homeTitle = listElements(titlesOf(session.screen));
  }

  beginTask(): void {
    this.session.before = [];
    this.prover = new Prover(this.session, this.state, this.catalog);
  }

  private get screen(): Screen {
    return this.session.screen;
  }

  private refusalOf({ element, fit }: Grounded, target: Target): string | undefined {
    const name = describeElement(element);
    const names = [...allNamesOf(element), idOf(element) ?? []].flat();
    const forbidden = whyForbidden(names, this.state);
    if (forbidden) return forbidden;
    if (element.node.enabled === false) return `${name} is disabled.`;
    if (listedAs(names, this.state.controls)?.list === 'safeControls') return undefined;
    if (this.state.contradicted && toWords(allNamesOf(element)[0] ?? '').some(isDestructiveWord))
      return `${name} commits something, and an earlier expected result did not hold.`;
    if (isByIcon(fit) && hidesCommit(element, fit === FIT.icon, this.state.orders))
      return `${name} commits something, and the step only describes its icon. If it is meant, name it in full.`;
    if (!target.inferred || takesInput(element) || safetyOf(this.screen, element.node, this.catalog) === 'safe')
      return undefined;
    const opener = popupElements(this.screen).includes(element) ? this.state.touched?.found.element : undefined;
    const row = opener ? undefined : rowOf(this.screen, element);
    const isOfList = row !== undefined && peersOf(this.screen, row).length > 1;
    const item = isOfList
      ? itemOf(this.screen, row)
          .flatMap(({ lines, node }) => [...lines, node.text])
          .join(' ')
      : undefined;
    const choice = { names: labelsOf(element), opener: opener && labelsOf(opener), askedBy: target.askedBy, item };
    if (hasConsent(choice, this.state.orders, this.state.isSettingUp)) return undefined;
    return `${name} pays, sends or deletes, and the step does not ask for that. Name it in the step, or take another way.`;
  }

  private toFound(element: Element, fit: number, anchor?: Element): Found | Gap {
    const selector = selectorFor(this.screen, element, anchor);
    if (!selector)
      return { reason: `No selector finds only ${describeElement(element)}. Give it an identifier.`, firm: true };
    const row = popupElements(this.screen).includes(element) ? undefined : (anchor ?? rowOf(this.screen, element));
    return {
      fit,
      selector,
      element,
      role: element.role,
      row: row && tellingLineOf(this.screen, row),
      label: element.names[0] ?? idOf(element) ?? allNamesOf(element)[0] ?? '',
    };
  }

  find(target: Target, use: Use): Found | Gap {
    const found = findElement(target, use, { screen: this.screen, state: this.state });
    if (isGap(found)) return found;
    const refusal = use === 'look' ? undefined : this.refusalOf(found, target);
    if (refusal) return { reason: refusal, firm: true };
    const own = this.toFound(found.element, found.fit, found.anchor);
    if (!isGap(own))
      own.isChooser =
        use === 'open' || target.kind === 'dropdown' || (target.kind === 'field' && own.role === 'button');
    if (!isGap(own) && target.aside !== undefined)
      own.warning = `"${target.aside}" was taken to say what sort of thing ${describeTarget(target)} is.`;
    const day = /^\d+$/.test(target.name ?? '') ? dayInAnyMonth(this.screen, found.element) : undefined;
    return day && !isGap(own) ? { ...own, selector: day } : own;
  }

  focusedField(): Found | Gap {
    const fields = elementsOf(this.screen).filter(({ role }) => role === 'field');
    const field = fields.find(({ node }) => node.focused) ?? (fields.length === 1 ? fields[0] : undefined);
    return field
      ? this.toFound(field, FIT.respelt)
      : { reason: 'No field has focus. Say which field takes the text.', missing: '' };
  }

  appWords(): AppWords {
    return appWordsOf(this.session.history, this.state);
  }

  numberBeside({ element }: Found): number | undefined {
    const box = element?.node.box;
    const [count, other] = elementsOf(this.screen).filter(
      ({ lines, node }) => box && isBadge(lines.join()) && gapBetween(node.box, box) < box.width,
    );
    return count && !other ? Number(count.lines[0]) : undefined;
  }

  isApp(name: string): boolean {
    return namesApp(
      name,
      [this.appId, this.screen.title, ...titlesOf(this.screen).flatMap(({ lines }) => lines)].join(' '),
    );
  }

  lookFurther(names: string[], attempt: number, waitMs?: number): Promise<boolean> {
    return this.session.lookFurther(names, attempt, waitMs);
  }

  endClause(): Promise<void> {
    return this.session.undoSearch();
  }

  async launch(): Promise<void> {
    await this.session.launch('launchApp');
    this.state.commands.push('launchApp');
  }

  async run(commands: PlainCommand[]): Promise<void> {
    await requireVariables(variablesIn(commands), this.session, this.state);
    const worded = this.session.portable(commands, this.state);
    await this.session.act(worded);
    this.state.commands.push(...worded);
    this.state.fresh = false;
  }

  /** Writes commands that need not be performed. */
  private write(commands: PlainCommand[]): void {
    this.state.commands.push(...this.session.portable(commands, this.state));
  }

  /** The flow gets only the tap that worked, or the first if none did. */
  private async press({ selector, element, isChooser = false }: Found, command: string): Promise<void> {
    const { state, session } = this;
    const points = element && command === 'tapOn' ? otherPointsOf(this.screen, element, isChooser) : [];
    const inField = element && pointOfField(this.screen, element);
    await this.run([{ [command]: inField ? { ...selector, point: inField } : selector }]);
    const written = [...state.commands];
    for (const point of points) {
      if (session.changed) return;
      state.commands.splice(
        state.commands.findLastIndex((each) => commandName(each) === command),
        1,
      );
      await this.run([{ [command]: { ...selector, point } }]);
    }
    if (!session.changed) state.commands = written;
  }

  async tap(found: Found, command = 'tapOn'): Promise<void> {
    this.write(this.session.endSearch(found.selector));
    const hadPopup = popupElements(this.screen).length > 0;
    const { form } = this.state;
    const [heading] =
      popupElements(this.screen).length > 0 ? popupElements(this.screen).filter(isText) : titlesOf(this.screen);
    await this.press(found, command);
    this.state.touch(found, false);
    // The form "New task" has made a task, whatever its button reads.
    const [verb = '', ...sort] = toWords(heading?.lines[0] ?? '');
    if (this.state.form > form && (verb === 'new' || asksForInput(verb)))
      for (const word of sort) this.state.worked.add(word);
    // A menu stays in the tree, unchanged, while it fades.
    if (hadPopup && found.role !== 'field' && popupElements(this.screen).length > 0 && !this.session.hasNewText)
      await this.session.waitForNewText(WATCH_MS);
    await this.refreshClearedField();
    const opensMenu = !hadPopup && popupElements(this.screen).length > 0;
    if (found.element && (takesInput(found.element) || opensMenu || found.isChooser)) this.state.input = found.element;
    if (found.role !== 'field') this.session.tapped = found.label;
  }

  /** The page keeps the old text of a field that a button has cleared until it has focus again, and Maestro reads that. */
  private async refreshClearedField(): Promise<void> {
    const { session, screen, state } = this;
    const filled =
      session.last && elementsOf(session.last).find(({ role, node }) => role === 'field' && node.focused && node.text);
    const field = filled && sameElementOn(screen, filled);
    const isStale = field && screen.source === 'flutter-web' && !field.node.focused && field.node.text === '';
    const selector = isStale && destinationOf(this.appId) === 'web' && selectorFor(screen, field);
    if (!selector) return;
    const focusing = session.portable([{ tapOn: selector }], state);
    if (!(await session.attempt(focusing))) state.commands.push(...focusing);
  }

  async goTo(found: Found): Promise<void> {
    if (found.element?.node.selected) return this.write([{ assertVisible: found.selector }]);
    await this.tap(found);
    if (!this.session.changed && !(await this.session.waitForNewText()))
      throw new Stuck(`"${found.label}" was tapped, and nothing changed on the screen.`);
  }

  route(errand: Errand): Promise<boolean | Gap> {
    return takeRoute(errand, { scene: this, session: this.session, state: this.state, catalog: this.catalog });
  }

  private textInFocus(): string {
    return this.screen.nodes.find(({ role, focused }) => role === 'field' && focused)?.text ?? '';
  }

  /** Whether the end of the field that has focus is clear of buttons. */
  private isFieldEndFree(): boolean {
    const field = this.screen.nodes.find(({ role, focused }) => role === 'field' && focused);
    return field !== undefined && isFreeAt(this.screen, field, FIELD_END);
  }

  /** Taps and erases for as long as that shortens the text. */
  private async eraseInRounds(round: PlainCommand[]): Promise<void> {
    const { commands } = this.state;
    const start = commands.length;
    let rounds = 0;
    for (let left = this.textInFocus().length; left > 0; left = this.textInFocus().length) {
      await this.run(round);
      if (this.textInFocus().length >= left) break;
      rounds++;
    }
    const worded = commands.splice(start).slice(0, round.length);
    if (rounds > 0) commands.push(repeated(rounds * ERASING_MARGIN, worded));
  }

  private async empty(field: Found): Promise<void> {
    const erase = backspaces(this.textInFocus().length);
    await this.run([erase]);
    // A field that was found by its text is not found so once that has changed.
    const selector = matchesOf(this.screen, field.selector).length > 0 ? field.selector : { focused: true };
    await this.eraseInRounds([{ tapOn: selector }, erase]);
    if (this.isFieldEndFree())
      await this.eraseInRounds([{ tapOn: { ...selector, point: `${FIELD_END}%,50%` } }, erase]);
    if (this.textInFocus() !== '') throw new Stuck(`The field "${field.label}" still holds text after it was erased.`);
  }

  async fill(field: Found, input: PlainCommand | undefined, erase: 'always' | 'if-filled' | 'never'): Promise<void> {
    // A tap on a field that has focus could take the focus away.
    if (!field.element?.node.focused) await this.tap(field);
    if (erase !== 'never' && this.textInFocus() !== '') await this.empty(field);
    if (input) await this.run([input]);
    this.state.touch(field, true);
  }

  async setToggle(found: Found, on: boolean): Promise<void> {
    if (found.element?.node.checked === undefined)
      throw new Stuck(`The app does not say whether "${found.label}" is on.`);
    if (found.element.node.checked !== on) await this.tap(found);
    else this.write(this.session.endSearch(found.selector));
    this.state.touch(found, false);
    const same = sameElementOn(this.screen, found.element);
    // A ticked task may leave its list, and the next one's box then has its place.
    const row = same && same.names.length === 0 ? rowOf(this.screen, same) : undefined;
    const now = row && found.row !== undefined && !row.lines.includes(found.row) ? undefined : same;
    // A choice may close its dialog, or change its own label.
    if (!now) return;
    if (now.node.checked !== on) throw new Stuck(`"${found.label}" is not ${on ? 'on' : 'off'} after the tap.`);
    this.write(stateChecks(now, 'checked', on, { screen: this.screen })?.map((check) => commandOf(check)) ?? []);
  }

  async scrollTo(target: Target, direction: Direction): Promise<void> {
    const start = this.screen;
    if (isGap(this.find(target, 'look'))) await this.session.scrollToText([target.name ?? ''], direction);
    const found = this.find(target, 'look');
    if (isGap(found)) throw new Stuck(found.reason);
    await this.run([{ scrollUntilVisible: { element: found.selector, direction: direction.toUpperCase() } }]);
    this.session.beganOn(start);
  }

  async branch(shown: Target, actions: Action[]): Promise<void> {
    const { state } = this;
    if (isGap(this.find(shown, 'look'))) await this.session.waitForNewText();
    const found = this.find(shown, 'look');
    if (isGap(found)) {
      state.untried = `${describeTarget(shown)} did not show, so that branch was not tried. Bring it about, or leave it out.`;
      return new DraftScene(state, this.appId, this.catalog).branch(shown, actions);
    }
    this.write(this.session.awaitStart());
    const start = state.commands.length;
    const when = { visible: this.session.portableCondition(found.selector, state) };
    for (const action of actions) await perform(action, this, state);
    state.commands.push({ runFlow: { when, commands: state.commands.splice(start) } });
  }

  judge(claim: Claim): Outcome {
    return this.prover.judge(claim);
  }

  assert(claim: Claim): Promise<Outcome> {
    return this.prover.assert(claim);
  }
}
