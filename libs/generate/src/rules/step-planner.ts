import type { PlainCommand, PlainMap } from '@maestrosmith/flow';
import { screenWords } from '@maestrosmith/language';
import type { Catalog } from '@maestrosmith/registry';
import type { StepPlan } from '../engine.ts';
import { findEvidence, toAssertion } from './checks.ts';
import { FormFiller } from './form-filler.ts';
import { splitClauses } from './grammar/clauses.ts';
import { type Expectation, parseExpectations } from './grammar/expectation.ts';
import type { Intent } from './grammar/intent.ts';
import { parseClause } from './grammar/parse-clause.ts';
import type { Target } from './grammar/target.ts';
import { type Datum, splitTestData } from './grammar/test-data.ts';
import { Wording } from './grammar/wording.ts';

import { joinOutcomes, Journey, type Outcome } from './journey.ts';
import { namesTheApp, widgetForGoal, widgetLeadingTo } from './routes.ts';
import { captionTest } from './targets.ts';

const MAX_CLAUSES = 50;

/** Maps steps to commands, one after the other. */
export class StepPlanner {
  readonly journey: Journey;
  readonly filler: FormFiller;
  /** Arguments of the first launch, until a step has used them. */
  private firstLaunch: PlainMap | undefined;
  private includeAssertions = true;

  constructor(catalog: Catalog | undefined, title: string, firstLaunch?: PlainMap) {
    this.journey = new Journey(catalog, title);
    this.filler = new FormFiller(this.journey);
    this.firstLaunch = firstLaunch;
  }

  parse(action: string): { intents: Intent[]; data: Datum[] } {
    const wording = new Wording(action);
    const { rest, data } = splitTestData(wording.masked, wording);
    const clauses = splitClauses(rest, wording, captionTest(this.journey.where.catalog));
    const tooMany: Intent[] = [{ kind: 'unclear', reason: `It has more than ${MAX_CLAUSES} actions. Split it.` }];
    const intents = clauses.length > MAX_CLAUSES ? tooMany : clauses.flatMap((clause) => parseClause(clause, wording));
    return { intents: intents.length > MAX_CLAUSES ? tooMany : intents, data };
  }

  planStep(action: string, expected = '', includeAssertions = true): StepPlan {
    this.journey.warnings = [];
    this.includeAssertions = includeAssertions;
    const plan: StepPlan = { actions: [], checks: [], warnings: this.journey.warnings };
    const { intents, data } = this.parse(action);
    this.filler.data.startStep(data, intents);
    for (const intent of intents) {
      const outcome = this.carryOut(intent);
      if (Array.isArray(outcome)) plan.actions.push(...outcome);
      else plan.unresolved ??= { reason: outcome.reason, at: plan.actions.length };
    }
    const unused = this.filler.data.endStep();
    if (unused.length > 0)
      this.journey.warnings.push(
        `It does not type this test data: ${unused.map(({ name, value }) => name ?? value).join(', ')}.`,
      );
    if (
      plan.actions.length === 0 &&
      !plan.unresolved &&
      this.journey.warnings.length === 0 &&
      (action.trim() !== '' || expected.trim() === '')
    )
      this.journey.warnings.push('It asks for no action, so it has no command.');
    const wording = new Wording(expected);
    const expectations = parseExpectations(wording.masked, wording);
    if (expectations.length > MAX_CLAUSES && includeAssertions)
      this.journey.warnings.push(`Only the first ${MAX_CLAUSES} expected results are checked. Split the step.`);
    for (const expectation of expectations.slice(0, MAX_CLAUSES)) {
      // Read even when it is not asserted: it tells which screen comes next.
      const evidence = this.journey.evidenceFor(expectation);
      if (!includeAssertions) continue;
      if (evidence) plan.checks.push(toAssertion(evidence));
      else
        this.journey.warnings.push(
          `"${expectation.said}" cannot be checked: it names nothing on screen. Quote the text that shows.`,
        );
    }
    return plan;
  }

  private carryOutAll(intents: Intent[]): Outcome {
    return joinOutcomes(intents.map((intent) => this.carryOut(intent)));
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
        if (intent.warning) this.journey.warnings.push(intent.warning);
        if (intent.commands.some((command) => command === 'back' || command === 'hideKeyboard'))
          this.journey.lastTapped = undefined;
        if (intent.commands.includes('back')) this.journey.where.screen = undefined;
        return intent.commands;
      case 'gesture':
        return this.journey.press(this.journey.resolve(intent.target), intent.target.label, intent.gesture);
      case 'choose':
        return this.filler.choose(intent);
      case 'ifRole':
        return this.carryOutAll(this.journey.hasRole(intent.target, intent.role) ? intent.intents : intent.otherwise);
      case 'navigate':
        return this.navigate(intent.target, intent.said);
      case 'goal':
        return this.pursue(intent.said, intent.otherwise);
      case 'type':
        return this.filler.type(intent);
      case 'typeData':
        return this.filler.typeData();
      case 'clear':
        return this.filler.fill(intent.target, [], true);
      case 'scrollTo':
        return this.journey.use(this.journey.resolve(intent.target), (element) => [
          { scrollUntilVisible: { element, direction: intent.direction } },
        ]);
      case 'swipe':
        return this.journey.use(this.journey.resolve(intent.target), (from) => [
          { swipe: { from, direction: intent.direction } },
        ]);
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
    this.firstLaunch = this.journey.lastTapped = this.journey.where.screen = this.journey.where.last = undefined;
    this.journey.where.wiped = options.clearState === true;
    this.filler.reset();
    return [Object.keys(options).length > 0 ? { launchApp: options } : 'launchApp'];
  }

  private navigate(target: Target, said: string): Outcome {
    const direct = widgetForGoal(said, this.journey.where);
    if ('selector' in direct) return this.journey.press(direct, target.label);
    const namesAControl = target.quoted || target.index !== undefined || target.noun !== undefined;
    const resolution = namesAControl
      ? this.journey.resolve({ ...target, tapped: true })
      : widgetLeadingTo(target, this.journey.where);
    if ('reason' in resolution && !this.journey.where.last && namesTheApp(target.label, this.journey.where))
      return this.launch(false);
    const outcome = this.journey.tap(resolution);
    if (target.role !== 'field') this.journey.moveTo(screenWords(target.label));
    return outcome;
  }

  private pursue(said: string, otherwise: Intent[] | undefined): Outcome {
    const resolution = widgetForGoal(said, this.journey.where);
    return 'reason' in resolution && otherwise ? this.carryOutAll(otherwise) : this.journey.press(resolution, said);
  }

  private check(expectations: Expectation[], timeoutMs: number | undefined): Outcome {
    if (!this.includeAssertions && timeoutMs === undefined) {
      for (const expectation of expectations) this.journey.evidenceFor(expectation);
      this.journey.warnings.push('Its check is left out, as assertions are turned off.');
      return [];
    }
    const commands: PlainCommand[] = [];
    for (const expectation of expectations) {
      const evidence = this.journey.evidenceFor(expectation);
      if (!evidence) return { reason: 'It is a check that names nothing on screen. Quote the text that shows.' };
      this.journey.mention(expectation);
      commands.push(toAssertion(evidence, timeoutMs));
    }
    return commands;
  }

  private onlyIf([condition, ...others]: Expectation[], intents: Intent[]): Outcome {
    const evidence = condition && others.length === 0 ? findEvidence(condition, this.journey.where) : undefined;
    if (!condition || !evidence) return { reason: 'Its condition names nothing on screen. Quote the text that shows.' };
    this.journey.mention(condition);
    return this.wrapped(intents, (commands) => ({
      runFlow: { when: { [evidence.absent ? 'notVisible' : 'visible']: evidence.selector }, commands },
    }));
  }
}
