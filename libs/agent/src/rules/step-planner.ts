import type { PlainCommand, PlainMap } from '@maestrosmith/flow';
import { type Catalog, contentWords, type Profile, type Role, screenWords } from '@maestrosmith/registry';
import type { StepPlan } from '../engine.ts';
import { byWidget } from '../selectors.ts';
import { type Evidence, findEvidence } from './checks.ts';
import { splitClauses } from './grammar/clauses.ts';
import { type Expectation, parseExpectations } from './grammar/expectation.ts';
import { type Intent, parseClause } from './grammar/intent.ts';
import type { Target } from './grammar/target.ts';
import { isFieldName, type TypingReading } from './grammar/typing.ts';
import { Wording } from './grammar/wording.ts';
import { namesTheApp, widgetForGoal, widgetLeadingTo } from './routes.ts';
import {
  bestOf,
  captionTest,
  type Found,
  rankTarget,
  type Resolution,
  resolveTarget,
  type Whereabouts,
} from './targets.ts';
import { typeValue } from './values.ts';

/** Commands, or the reason why there are none. */
type Outcome = PlainCommand[] | { reason: string };

const MAX_CLAUSES = 50;
/** How many of the latest screens' words stay in mind. */
const MAX_CONTEXT_WORDS = 60;
const CHOOSER = /drop.? ?down|picker|select(?:or)?\b|spinner|combo/i;

function keyOf(found: Found | undefined): string {
  return JSON.stringify(found?.selector ?? {}).toLowerCase();
}

export function toAssertion({ selector, absent }: Evidence, timeoutMs?: number): PlainCommand {
  if (timeoutMs !== undefined)
    return { extendedWaitUntil: { [absent ? 'notVisible' : 'visible']: selector, timeout: timeoutMs } };
  return { [absent ? 'assertNotVisible' : 'assertVisible']: selector };
}

/** Maps steps to commands one after the other, keeping track of the screen and of what has focus. */
export class StepPlanner {
  readonly where: Whereabouts;
  /** Arguments of the first launch, until a step has used them. */
  private firstLaunch: PlainMap | undefined;
  private lastTapped: Found | undefined;
  private lastNamed: Target | undefined;
  /** Selectors of the fields that hold text from an earlier step. */
  private readonly filled = new Set<string>();
  private includeAssertions = true;
  private warnings: string[] = [];

  constructor(catalog: Catalog | undefined, title: string, firstLaunch?: PlainMap) {
    this.where = { catalog, context: contentWords(title).slice(0, MAX_CONTEXT_WORDS), called: new Map() };
    this.firstLaunch = firstLaunch;
  }

  parse(action: string): Intent[] {
    const wording = new Wording(action);
    const clauses = splitClauses(wording, captionTest(this.where.catalog));
    const tooMany: Intent[] = [{ kind: 'unclear', reason: `It has more than ${MAX_CLAUSES} actions. Split it.` }];
    const intents = clauses.length > MAX_CLAUSES ? tooMany : clauses.flatMap((clause) => parseClause(clause, wording));
    return intents.length > MAX_CLAUSES ? tooMany : intents;
  }

  planStep(action: string, expected = '', includeAssertions = true): StepPlan {
    this.warnings = [];
    this.includeAssertions = includeAssertions;
    const plan: StepPlan = { actions: [], checks: [], warnings: this.warnings };
    for (const intent of this.parse(action)) {
      const outcome = this.carryOut(intent);
      if (Array.isArray(outcome)) plan.actions.push(...outcome);
      else plan.unresolved ??= { reason: outcome.reason, at: plan.actions.length };
    }
    if (
      plan.actions.length === 0 &&
      !plan.unresolved &&
      this.warnings.length === 0 &&
      (action.trim() !== '' || expected.trim() === '')
    )
      this.warnings.push('It asks for no action, so it has no command.');
    const wording = new Wording(expected);
    const expectations = parseExpectations(wording.masked, wording);
    if (expectations.length > MAX_CLAUSES && includeAssertions)
      this.warnings.push(`Only the first ${MAX_CLAUSES} expected results are checked. Split the step.`);
    for (const expectation of expectations.slice(0, MAX_CLAUSES)) {
      // Read even when it is not asserted: it tells which screen comes next.
      const evidence = this.evidenceFor(expectation);
      if (!includeAssertions) continue;
      if (evidence) plan.checks.push(toAssertion(evidence));
      else
        this.warnings.push(
          `"${expectation.said}" cannot be checked: it names nothing on screen. Quote the text that shows.`,
        );
    }
    return plan;
  }

  evidenceFor(expectation: Expectation): Evidence | undefined {
    const evidence = findEvidence(expectation, this.where);
    if (evidence?.screen) this.moveTo(evidence.screen);
    this.warnings.push(...(evidence?.warnings ?? []));
    return evidence;
  }

  private moveTo(screen: string[]): void {
    const { catalog, context } = this.where;
    this.where.screen = catalog?.words.screenWithin(screen) ?? screen;
    this.where.context = [...new Set([...context, ...screen])].slice(-MAX_CONTEXT_WORDS);
  }

  private use(resolution: Resolution, build: (selector: PlainMap) => PlainCommand[]): Outcome {
    if ('reason' in resolution) return resolution;
    this.warnings.push(...resolution.warnings);
    if (resolution.profile) this.moveTo(resolution.profile.screenWords);
    return build(resolution.selector);
  }

  private tap(resolution: Resolution, gesture = 'tapOn'): Outcome {
    this.lastTapped = 'reason' in resolution ? undefined : resolution;
    this.where.last = { profile: this.lastTapped?.profile, typed: false };
    return this.use(resolution, (selector) => [{ [gesture]: selector }]);
  }

  /** Taps a control. One that bears another screen's name is taken to lead there. */
  private press(resolution: Resolution, label: string, gesture?: string): Outcome {
    const outcome = this.tap(resolution, gesture);
    const role = this.lastTapped?.profile?.role;
    const next = this.where.catalog?.words.screenWithin(screenWords(label));
    if (next && role !== 'field' && role !== 'toggle') this.moveTo(next);
    return outcome;
  }

  private profileOf(target: Target): Profile | undefined {
    const [only, tied] = bestOf(rankTarget(target, this.where));
    return tied || only?.unexplained.length ? undefined : only?.profile;
  }

  private hasRole(target: Target, role: Role): boolean {
    const profile = this.profileOf({ ...target, role });
    return profile !== undefined && (profile.role ?? 'field') === role;
  }

  /** "Scroll to Logout and tap it". */
  private resolve(target: Target): Resolution {
    const meant = /^it$/i.test(target.label) && !target.quoted ? (this.lastNamed ?? target) : target;
    this.lastNamed = meant;
    const found = resolveTarget(meant, this.where);
    if ('selector' in found && found.profile)
      this.where.called?.set(found.profile.widget.eventName, contentWords(meant.label).join());
    return found;
  }

  private carryOutAll(intents: Intent[]): Outcome {
    const outcomes = intents.map((intent) => this.carryOut(intent));
    return (
      outcomes.find((outcome) => !Array.isArray(outcome)) ??
      outcomes.flatMap((outcome) => (Array.isArray(outcome) ? outcome : []))
    );
  }

  private wrapped(intents: Intent[], wrap: (commands: PlainCommand[]) => PlainCommand): Outcome {
    const outcome = this.carryOutAll(intents);
    return Array.isArray(outcome) && outcome.length > 0 ? [wrap(outcome)] : outcome;
  }

  private carryOut(intent: Intent): Outcome {
    switch (intent.kind) {
      case 'launch':
        return this.launch(intent.clean);
      case 'device':
        if (intent.warning) this.warnings.push(intent.warning);
        if (intent.commands.some((command) => command === 'back' || command === 'hideKeyboard'))
          this.lastTapped = undefined;
        if (intent.commands.includes('back')) this.where.screen = undefined;
        return intent.commands;
      case 'gesture':
        return this.press(this.resolve(intent.target), intent.target.label, intent.gesture);
      case 'choose':
        return this.choose(intent);
      case 'ifRole':
        return this.carryOutAll(this.hasRole(intent.target, intent.role) ? intent.intents : intent.otherwise);
      case 'navigate':
        return this.navigate(intent.target, intent.said);
      case 'goal':
        return this.pursue(intent.said, intent.otherwise);
      case 'type':
        return this.type(intent);
      case 'clear':
        return this.fill(intent.target, [], true);
      case 'scrollTo':
        return this.use(this.resolve(intent.target), (element) => [
          { scrollUntilVisible: { element, direction: intent.direction } },
        ]);
      case 'swipe':
        return this.use(this.resolve(intent.target), (from) => [{ swipe: { from, direction: intent.direction } }]);
      case 'check':
        return this.check(intent.expectations, intent.timeoutMs);
      case 'repeat':
        return this.wrapped(intent.intents, (commands) => ({ repeat: { times: intent.times, commands } }));
      case 'if':
        return this.onlyIf(intent.condition, intent.intents);
      case 'nothing':
        return [];
      case 'unclear':
        return intent;
    }
  }

  private launch(clean: boolean): Outcome {
    const options = { ...this.firstLaunch, ...(clean && { clearState: true }) };
    this.firstLaunch = this.lastTapped = this.where.screen = this.where.last = undefined;
    this.filled.clear();
    return [Object.keys(options).length > 0 ? { launchApp: options } : 'launchApp'];
  }

  private navigate(target: Target, said: string): Outcome {
    const direct = widgetForGoal(said, this.where);
    if ('selector' in direct) return this.press(direct, target.label);
    const namesAControl = target.quoted || target.noun !== undefined;
    const resolution = namesAControl ? this.resolve({ ...target, tapped: true }) : widgetLeadingTo(target, this.where);
    if ('reason' in resolution && !this.where.last && namesTheApp(target.label, this.where)) return this.launch(false);
    const outcome = this.tap(resolution);
    if (target.role !== 'field') this.moveTo(screenWords(target.label));
    return outcome;
  }

  private pursue(said: string, otherwise: Intent[] | undefined): Outcome {
    const resolution = widgetForGoal(said, this.where);
    return 'reason' in resolution && otherwise ? this.carryOutAll(otherwise) : this.press(resolution, said);
  }

  private isChooser(target: Target): boolean {
    const widget = this.profileOf(target)?.widget;
    return CHOOSER.test(`${target.noun ?? ''} ${widget?.kind ?? ''} ${widget?.eventName ?? ''}`);
  }

  /** "Select India as the country" opens the list first, where there is one and it is not open yet. */
  private choose({ option, chooser, whole }: Intent & { kind: 'choose' }): Outcome {
    // Testers write both "India as Country" and "Country as India".
    const [list, item] = !this.isChooser(chooser) && this.isChooser(option) ? [option, chooser] : [chooser, option];
    if (this.isChooser(list)) {
      const opener = this.resolve(list);
      const opened = this.isLastTapped(opener) ? [] : this.tap(opener);
      const chosen = this.tap(this.resolve(item));
      return !Array.isArray(opened) ? opened : Array.isArray(chosen) ? [...opened, ...chosen] : chosen;
    }
    const readsWhole = whole.label !== option.label && this.profileOf(whole) !== undefined;
    if (readsWhole || whole.label === option.label) return this.press(this.resolve(whole), whole.label);
    if (!this.profileOf(option))
      this.warnings.push(`"${option.label}" is tapped directly. If "${chooser.label}" must be opened first, say so.`);
    return this.tap(this.resolve(option));
  }

  private type({ readings, replace = false, submit, whole }: Intent & { kind: 'type' }): Outcome {
    const fits = ({ field, needsWidget }: TypingReading): boolean =>
      field !== undefined &&
      (needsWidget ? this.hasRole(field, 'field') : bestOf(rankTarget(field, this.where)).length > 0);
    const known = readings.find(fits);
    let reading = known ?? readings.find(({ needsWidget }) => !needsWidget);
    if (!reading) return { reason: 'It does not say what to type.' };
    // With a field just tapped, "Type Going to Paris" names no other.
    const awaitsText =
      this.where.last?.typed === false && (this.lastTapped?.profile?.role ?? this.lastNamed?.role) === 'field';
    if (!known && awaitsText && whole !== undefined && 'literal' in reading.value && !isFieldName(reading.field))
      reading = { value: { literal: whole } };
    const field = reading.field?.notALabel?.includes('which one') ? undefined : reading.field;
    if (replace && field && 'literal' in reading.value && this.isChooser({ ...field, role: undefined })) {
      const option: Target = { label: reading.value.literal, quoted: true, alternatives: [] };
      return this.choose({ kind: 'choose', option, chooser: { ...field, role: undefined }, whole: option });
    }
    if (replace && !known && !/field|box|input/i.test(field?.noun ?? '')) {
      return { reason: `"${field?.label ?? ''}" is not known to be a text field. Say what to tap or type.` };
    }
    return this.fill(field, [typeValue(reading.value, field), ...(submit ? [{ pressKey: 'Enter' }] : [])], replace);
  }

  private isLastTapped(resolution: Resolution): boolean {
    return 'selector' in resolution && keyOf(resolution) === keyOf(this.lastTapped);
  }

  /** Taps a field, unless the last tap was on it, and types. Text from an earlier step is erased first. */
  private fill(field: Target | undefined, typing: PlainCommand[], erase: boolean): Outcome {
    const resolution = field ? this.resolve(field) : this.unnamedField(erase);
    const tapped = !resolution || this.isLastTapped(resolution) ? [] : this.tap(resolution);
    if (!Array.isArray(tapped)) return tapped;
    const key = keyOf(this.lastTapped);
    // Without a field's name, the last tap may have been on a button that opens a new, empty one.
    const holdsText = this.filled.delete(key) && resolution !== undefined;
    if (typing.length > 0) this.filled.add(key);
    this.where.last = { profile: this.lastTapped?.profile, typed: typing.length > 0 };
    return [...tapped, ...(erase || holdsText ? ['eraseText'] : []), ...typing];
  }

  private unnamedField(erase: boolean): Resolution | undefined {
    const { catalog, screen, last } = this.where;
    if (last?.typed && !erase)
      return { reason: 'It does not say which field to use, and the last one is filled already.' };
    if (this.lastTapped && (this.lastTapped.profile?.role ?? 'field') === 'field') return undefined;
    const fields = catalog?.words.onScreen(screen).filter(({ role, widget }) => role === 'field' && !widget.pattern);
    const [only, other] = fields ?? [];
    if (only && !other)
      return {
        selector: byWidget(only.widget),
        profile: only,
        warnings: [`No field is named. ${only.widget.eventName} was taken, as the only one on this screen.`],
      };
    if (!this.lastTapped) return { reason: 'It does not say which field to use, and none has been tapped.' };
    this.warnings.push('No field is named, so the text goes to whatever has focus.');
    return undefined;
  }

  private check(expectations: Expectation[], timeoutMs: number | undefined): Outcome {
    if (!this.includeAssertions && timeoutMs === undefined) {
      for (const expectation of expectations) this.evidenceFor(expectation);
      this.warnings.push('Its check is left out, as assertions are turned off.');
      return [];
    }
    const commands: PlainCommand[] = [];
    for (const expectation of expectations) {
      const evidence = this.evidenceFor(expectation);
      if (!evidence) return { reason: 'It is a check that names nothing on screen. Quote the text that shows.' };
      if (expectation.kind === 'element') this.lastNamed = expectation.target;
      commands.push(toAssertion(evidence, timeoutMs));
    }
    return commands;
  }

  private onlyIf([condition, ...others]: Expectation[], intents: Intent[]): Outcome {
    const evidence = condition && others.length === 0 ? findEvidence(condition, this.where) : undefined;
    if (!evidence) return { reason: 'Its condition names nothing on screen. Quote the text that shows.' };
    if (condition?.kind === 'element') this.lastNamed = condition.target;
    return this.wrapped(intents, (commands) => ({
      runFlow: { when: { [evidence.absent ? 'notVisible' : 'visible']: evidence.selector }, commands },
    }));
  }
}
