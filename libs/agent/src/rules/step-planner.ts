import { escapeExpressions, type PlainCommand, type PlainMap } from '@maestrosmith/flow';
import { type Catalog, contentWords, isOnScreen, rankWidgets, screenWords } from '@maestrosmith/registry';
import type { StepPlan } from '../engine.ts';
import { byWidget } from '../selectors.ts';
import { type Evidence, findEvidence } from './checks.ts';
import { splitClauses } from './grammar/clauses.ts';
import { type Expectation, parseExpectations } from './grammar/expectation.ts';
import { type Intent, parseClause } from './grammar/intent.ts';
import type { Target } from './grammar/target.ts';
import type { TypedValue, TypingReading } from './grammar/typing.ts';
import { Wording } from './grammar/wording.ts';
import {
  bestOf,
  captionTest,
  type Found,
  foundBy,
  nearMissOf,
  rankTarget,
  type Resolution,
  resolveTarget,
  type Whereabouts,
} from './targets.ts';

/** Commands, or the reason why there are none. */
type Outcome = PlainCommand[] | { reason: string };

const RANDOM_INPUTS: [RegExp, string][] = [
  [/e-?mail/i, 'inputRandomEmail'],
  [/\bname\b/i, 'inputRandomPersonName'],
  [/\bcity\b/i, 'inputRandomCityName'],
  [/\bcountry\b/i, 'inputRandomCountryName'],
  [/\bnumber\b/i, 'inputRandomNumber'],
  [/\b(?:text|string)\b/i, 'inputRandomText'],
];

function typeValue(value: TypedValue, field: Target | undefined): PlainCommand {
  if ('literal' in value) return { inputText: escapeExpressions(value.literal) };
  const random = /\brandom\b/i.test(value.described)
    ? RANDOM_INPUTS.find(([kind]) => kind.test(value.described))
    : undefined;
  if (random) return random[1];
  const said = value.described.replace(/\b(?:an?|the|your|my|their|some|any|valid|correct|same|text|value)\b/gi, ' ');
  const words = (/[a-z]/i.test(said) ? said : (field?.label ?? '')).toUpperCase().match(/[A-Z0-9]+/g) ?? [];
  const name = words.slice(0, 5).join('_');
  return { inputText: `\${${/^[A-Z]/.test(name) ? name : `VALUE_${name}`.replace(/_$/, '')}}` };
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
  private warnings: string[] = [];

  constructor(catalog: Catalog | undefined, title: string, firstLaunch?: PlainMap) {
    this.where = { catalog, context: contentWords(title) };
    this.firstLaunch = firstLaunch;
  }

  parse(action: string): Intent[] {
    const wording = new Wording(action);
    return splitClauses(wording, captionTest(this.where.catalog)).flatMap((clause) => parseClause(clause, wording));
  }

  planStep(action: string, expected = '', includeAssertions = true): StepPlan {
    this.warnings = [];
    const plan: StepPlan = { actions: [], checks: [], warnings: this.warnings };
    for (const intent of this.parse(action)) {
      const outcome = this.carryOut(intent);
      if (Array.isArray(outcome)) plan.actions.push(...outcome);
      else plan.unresolved ??= { reason: outcome.reason, at: plan.actions.length };
    }
    const wording = new Wording(expected);
    for (const expectation of parseExpectations(wording.masked, wording)) {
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
    this.where.screen = screen;
    this.where.context = [...new Set([...this.where.context, ...screen])];
  }

  private use(resolution: Resolution, build: (selector: PlainMap) => PlainCommand[]): Outcome {
    if ('reason' in resolution) return resolution;
    this.warnings.push(...resolution.warnings);
    if (resolution.profile) this.moveTo(resolution.profile.screenWords);
    return build(resolution.selector);
  }

  private tap(resolution: Resolution, gesture = 'tapOn'): Outcome {
    this.lastTapped = 'reason' in resolution ? undefined : resolution;
    return this.use(resolution, (selector) => [{ [gesture]: selector }]);
  }

  /** "Scroll to Logout and tap it". */
  private resolve(target: Target): Resolution {
    const meant = /^it$/i.test(target.label) && !target.quoted ? (this.lastNamed ?? target) : target;
    this.lastNamed = meant;
    return resolveTarget(meant, this.where);
  }

  private carryOutAll(intents: Intent[], wrap: (commands: PlainCommand[]) => PlainCommand): Outcome {
    const outcomes = intents.map((intent) => this.carryOut(intent));
    const commands = outcomes.flatMap((outcome) => (Array.isArray(outcome) ? outcome : []));
    return outcomes.find((outcome) => !Array.isArray(outcome)) ?? (commands.length > 0 ? [wrap(commands)] : []);
  }

  private carryOut(intent: Intent): Outcome {
    switch (intent.kind) {
      case 'launch':
        return this.launch(intent.clean);
      case 'device':
        if (intent.warning) this.warnings.push(intent.warning);
        return intent.commands;
      case 'gesture':
        return this.tap(this.resolve(intent.target), intent.gesture);
      case 'navigate':
        return this.navigate(intent.target, intent.said);
      case 'goal':
        return this.pursue(intent.said);
      case 'type':
        return this.type(intent);
      case 'clear':
        return this.focus(intent.target, ['eraseText']);
      case 'scrollTo':
        return this.use(this.resolve(intent.target), (element) => [
          { scrollUntilVisible: { element, direction: intent.direction } },
        ]);
      case 'swipe':
        return this.use(this.resolve(intent.target), (from) => [{ swipe: { from, direction: intent.direction } }]);
      case 'check':
        return this.check(intent.expectations, intent.timeoutMs);
      case 'repeat':
        return this.carryOutAll(intent.intents, (commands) => ({ repeat: { times: intent.times, commands } }));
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
    this.firstLaunch = this.lastTapped = this.where.screen = undefined;
    return [Object.keys(options).length > 0 ? { launchApp: options } : 'launchApp'];
  }

  private navigate(target: Target, said: string): Outcome {
    const direct = this.pursue(said);
    if (Array.isArray(direct)) return direct;
    const destination = screenWords(target.label);
    // A widget on the destination cannot be the way there.
    const [best, tied] = bestOf(rankTarget(target, this.where)).filter(
      ({ profile, unexplained }) =>
        unexplained.length === 0 &&
        profile.role !== 'field' &&
        profile.role !== 'display' &&
        (profile.role === 'tab' || !isOnScreen(profile, destination)),
    );
    const namesAControl = target.quoted || target.noun !== undefined;
    const resolution = namesAControl
      ? this.resolve(target)
      : best && !tied && !best.widget.pattern
        ? foundBy(best, target.label)
        : undefined;
    const outcome = resolution
      ? this.tap(resolution)
      : { reason: `It names a destination, and no widget is known to lead to "${target.label}". Say what to tap.` };
    if (target.role !== 'field') this.moveTo(destination);
    return outcome;
  }

  /** "Apply for personal loan" is one tap only if a widget says all of that and no more. */
  private pursue(said: string): Outcome {
    const { catalog, screen, context } = this.where;
    const matches = catalog ? rankWidgets(catalog, { phrase: said, role: 'button', screen, context }) : [];
    const best = bestOf(matches).filter(({ widget, profile, unexplained }) => {
      const own = [...profile.allNameWords, ...profile.captions.flatMap(({ words }) => words)];
      return (
        unexplained.length === 0 &&
        !widget.pattern &&
        profile.role !== 'display' &&
        own.includes(contentWords(said)[0] ?? '')
      );
    });
    const [only, tied] = best;
    if (only && tied)
      return {
        reason: `It fits ${best.map(({ widget }) => widget.eventName).join(', ')} equally. Name the one meant.`,
      };
    if (!only)
      return {
        reason: `It names no action on a widget that the registry knows.${nearMissOf(matches)} Say what to tap or type.`,
      };
    if (/^(?:login|signup)$/.test(contentWords(said).join()) && !this.lastTapped)
      return { reason: 'It is a goal of several steps. Say what to type and tap.' };
    return this.tap(foundBy(only, said));
  }

  private type({ readings, replace, submit }: Intent & { kind: 'type' }): Outcome {
    const fits = ({ field }: TypingReading): boolean =>
      field !== undefined && bestOf(rankTarget(field, this.where)).length > 0;
    const reading = readings.find(fits) ?? readings[0];
    if (!reading) return { reason: 'It does not say what to type.' };
    const field = reading.field?.notALabel?.includes('which one') ? undefined : reading.field;
    const typing = [
      ...(replace ? ['eraseText'] : []),
      typeValue(reading.value, field),
      ...(submit ? [{ pressKey: 'Enter' }] : []),
    ];
    if (replace && !fits(reading) && !/field|box|input/i.test(field?.noun ?? '')) {
      return { reason: `"${field?.label}" is not known to be a text field. Say what to tap or type.` };
    }
    return this.focus(field, typing);
  }

  /** Taps a field, unless the last tap was on it, and goes on with `then`. */
  private focus(field: Target | undefined, then: PlainCommand[]): Outcome {
    const resolution = field ? this.resolve(field) : this.unnamedField();
    const focused =
      resolution &&
      'selector' in resolution &&
      JSON.stringify(resolution.selector).toLowerCase() === JSON.stringify(this.lastTapped?.selector)?.toLowerCase();
    if (!resolution || focused) return then;
    const tapped = this.tap(resolution);
    return Array.isArray(tapped) ? [...tapped, ...then] : tapped;
  }

  private unnamedField(): Resolution | undefined {
    const { catalog, screen } = this.where;
    if (this.lastTapped && (this.lastTapped.profile?.role ?? 'field') === 'field') return undefined;
    const [only, other] =
      catalog
        ?.mentioning(screen ?? [])
        .filter((profile) => profile.role === 'field' && isOnScreen(profile, screen) && !profile.widget.pattern) ?? [];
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
    return this.carryOutAll(intents, (commands) => ({
      runFlow: { when: { [evidence.absent ? 'notVisible' : 'visible']: evidence.selector }, commands },
    }));
  }
}
