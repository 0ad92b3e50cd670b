import type { PlainCommand } from '@maestrosmith/flow';
import { captionKey, screenWords, toWords } from '@maestrosmith/language';
import type { Catalog } from '@maestrosmith/registry';
import type { Action, Claim, Direction, Target } from '@maestrosmith/steps';
import { perform } from '../actions.ts';
import type { CaseState } from '../case-state.ts';
import { FIT, namesApp } from '../ground/names.ts';
import { whyForbidden } from '../ground/never-touch.ts';
import { destinationOf } from '../live/portable-commands.ts';
import { commandOf } from '../prove/checks.ts';
import type { Errand } from '../routes/via-route.ts';
import { type Found, type Gap, isGap, type Outcome, type Scene, Stuck, type Use } from '../scene.ts';
import { draftClaim, type DraftedClaim, onOwnNode } from './claims.ts';
import { draftErasing, lengthToErase } from './erasing.ts';
import { draftRoute, knownControl } from './route.ts';
import { type Drafted, findDrafted, type Whereabouts } from './targets.ts';

/** Plays a plan with no app: targets come from the registry, and nothing is proved. */
export class DraftScene implements Scene {
  private readonly where: Whereabouts;
  private readonly appId: string;
  /** What is known to show now, and what was known to show before the step's last action. */
  private shown: Drafted[] = [];
  private shownBefore: Drafted[] = [];
  /** The last command gave a field the focus. */
  private focused?: Found;
  /** The commands of each task, if this scene has had the case from its clean start. */
  private tasks?: Set<PlainCommand[]>;

  constructor(state: CaseState, appId: string, catalog?: Catalog) {
    this.where = { state, catalog };
    this.appId = appId;
  }

  beginTask(): void {
    const { fresh, commands } = this.where.state;
    if (fresh) this.tasks ??= new Set();
    this.tasks?.add(commands);
    this.shownBefore = [];
  }

  assumeFocus(): void {
    this.focused = { fit: FIT.respelt, selector: { focused: true }, label: '', role: 'field' };
  }

  find(target: Target, use: Use): Found | Gap {
    const drafted = findDrafted(target, use, this.where);
    const isGuess = isGap(drafted) || drafted.fit >= FIT.guess;
    const known = isGuess && this.tasks && knownControl(target, use, [...this.tasks].flat(), this.where.state);
    const found: Drafted | Gap = known || drafted;
    if (isGap(found) || use === 'look') return found;
    const reason = whyForbidden([found.label, found.profile?.widget.eventName], this.where.state);
    return reason === undefined ? found : { reason, firm: true };
  }

  focusedField(): Found | Gap {
    return this.focused
      ? { ...this.focused, fit: FIT.respelt }
      : { reason: 'It does not say which field takes the text.' };
  }

  isApp(name: string): boolean {
    return namesApp(name, this.appId);
  }

  async lookFurther(): Promise<boolean> {
    return false;
  }

  async endClause(): Promise<void> {}

  async launch(): Promise<void> {
    await this.run(['launchApp']);
    this.shownBefore = [];
    this.where.neighbour = undefined;
  }

  async run(commands: PlainCommand[]): Promise<void> {
    const { state } = this.where;
    state.commands.push(...commands);
    state.fresh = false;
    this.shownBefore = this.shown;
    this.shown = [];
    this.focused = undefined;
  }

  async tap(found: Drafted, command = 'tapOn'): Promise<void> {
    this.shown.push(found);
    await this.run([...(found.guard ? [found.guard] : []), { [command]: found.selector }]);
    this.where.state.touch(found, false);
    this.where.neighbour = found.profile ?? this.where.neighbour;
    if (found.role === undefined || found.role === 'field') this.focused = found;
  }

  async goTo(found: Drafted): Promise<void> {
    await this.tap(found);
    const { catalog } = this.where;
    const screen = catalog?.words.screenWithin(toWords(found.label));
    this.where.neighbour = catalog?.words.onScreen(screen)[0] ?? this.where.neighbour;
  }

  async route(errand: Errand): Promise<boolean> {
    const { state, catalog } = this.where;
    const commands = this.tasks && draftRoute(errand, [...this.tasks].flat(), state);
    if (!commands) return false;
    await this.run(commands);
    state.touched = undefined;
    this.where.neighbour = catalog?.words.onScreen(screenWords(errand.name))[0];
    return true;
  }

  async fill(field: Drafted, input: PlainCommand | undefined, erase: 'always' | 'if-filled' | 'never'): Promise<void> {
    const { state } = this.where;
    const isSame = (other?: Found): boolean => JSON.stringify(other?.selector) === JSON.stringify(field.selector);
    if (!isSame(this.focused)) await this.tap(field);
    const typed = state.entries.filter((entry) => isSame(entry.field));
    const length = erase === 'never' ? 0 : lengthToErase(field, typed, erase === 'always');
    const erasing = draftErasing(field, length, destinationOf(this.appId));
    state.commands.push(...erasing, ...(input ? [input] : []));
    state.touch(field, true);
    this.focused = field;
  }

  async setToggle(found: Found, on: boolean): Promise<void> {
    const { commands } = this.where.state;
    const checked = onOwnNode(found, { checked: true });
    // A caption is never checked. With no id to say that this is the switch, only seeing it on shows that.
    const isCertain = on || found.selector.id !== undefined;
    commands.push({ assertVisible: isCertain ? found.selector : checked });
    const start = commands.length;
    await this.tap(found);
    if (isCertain)
      commands.push({
        runFlow: { when: { [on ? 'notVisible' : 'visible']: checked }, commands: commands.splice(start) },
      });
    commands.push({ [on ? 'assertVisible' : 'assertNotVisible']: checked });
  }

  private require(target: Target): Found {
    const found = this.find(target, 'look');
    if (isGap(found)) throw new Stuck(found.reason);
    return found;
  }

  scrollTo(target: Target, direction: Direction): Promise<void> {
    return this.run([
      { scrollUntilVisible: { element: this.require(target).selector, direction: direction.toUpperCase() } },
    ]);
  }

  async branch(shown: Target, actions: Action[]): Promise<void> {
    const { state } = this.where;
    const visible = this.require(shown).selector;
    const start = state.commands.length;
    try {
      for (const action of actions) await perform(action, this, state);
    } catch (error) {
      state.commands.length = start;
      throw error;
    }
    state.commands.push({ runFlow: { when: { visible }, commands: state.commands.splice(start) } });
  }

  /** Even with no app it is known that what the step taps, and what the last one asserted, showed before it. */
  private draft(claim: Claim): DraftedClaim | Gap {
    const drafted = draftClaim(claim, this.where);
    if (isGap(drafted) || !drafted.shown || claim.stays) return drafted;
    const { label, selector, profile } = drafted.shown;
    const wasShown = this.shownBefore.some((old) =>
      selector.id === undefined
        ? captionKey(old.label) === captionKey(label) && Object.keys(selector).length === 1
        : old.selector.id === selector.id ||
          (claim.kind === 'screen' &&
            old.profile?.widget.screen !== undefined &&
            old.profile.screenKey === profile?.screenKey),
    );
    return wasShown
      ? {
          reason: `"${label}" shows before the step too, so it does not show that the step worked. Quote a text that the step brings.`,
          firm: true,
        }
      : drafted;
  }

  judge(claim: Claim): Outcome {
    const drafted = this.draft(claim);
    return isGap(drafted) ? drafted : { outcome: 'asserted', fit: drafted.fit };
  }

  async assert(claim: Claim): Promise<Outcome> {
    const drafted = this.draft(claim);
    if (isGap(drafted)) return drafted;
    const { checks, shown, fit } = drafted;
    this.where.state.writeAssertions(checks.map((check) => commandOf(check, claim.waitMs)));
    if (shown) this.shown.push(shown);
    this.where.neighbour = shown?.profile ?? this.where.neighbour;
    return { outcome: 'asserted', fit };
  }
}
