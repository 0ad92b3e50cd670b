import { escapeRegex } from '@maestrosmith/registry';
import { splitClauses, toImperative } from '../../rules/grammar/clauses.ts';
import type { Expectation } from '../../rules/grammar/expectation.ts';
import type { Intent } from '../../rules/grammar/intent.ts';
import { parseClause } from '../../rules/grammar/parse-clause.ts';
import type { Target } from '../../rules/grammar/target.ts';
import { type Datum, splitTestData } from '../../rules/grammar/test-data.ts';
import { Wording } from '../../rules/grammar/wording.ts';
import { checkAll, statementsOf } from '../checks/check.ts';
import { withoutDenials } from '../consent.ts';
import { controlCaptioned, findElement, offersOf, targetNamed } from '../screen/find.ts';
import { type Session, Stuck, type Walker } from '../session.ts';
import { choose, navigate, press, pursue, scrollToEnd } from './moves.ts';
import { reach } from './reach.ts';
import { opensTheApp, rephrase } from './rephrase.ts';
import { Typist } from './typing.ts';

export interface RulesSetup {
  appId: string;
  /** Test data of the preconditions. */
  data: Datum[];
  includeAssertions: boolean;
}

type Step = Parameters<Walker>[0];

const MAX_ACTIONS = 50;
const THE_SAME =
  /^(?:do the same|repeat(?: (?:this|that|it|the (?:last |previous )?step))?) (?:for|with|on|in) (.+?)\.?$/i;
const TO_THE_END =
  /^scroll(?: down| up)?(?: all the way)?(?: down| up)? to the (?:very )?(top|bottom|end)(?: of the \p{L}+)?$/iu;
const SWITCHING = /^(?:enable|disable|activate|deactivate|select|choose) /i;

/** Does each clause of a step on the live screen, by the grammar of the rules engine. */
class RulesWalk {
  private readonly session: Session;
  private readonly setup: RulesSetup;
  private readonly typist: Typist;
  /** What the step in hand has named. */
  private named: Target[] = [];
  /** What "it" stands for. */
  private lastNamed: Target | undefined;
  private previous: (Step & { named: Target[] }) | undefined;

  constructor(session: Session, setup: RulesSetup) {
    this.session = session;
    this.setup = setup;
    this.typist = new Typist(session, setup.data);
  }

  async step(given: Step): Promise<void> {
    const { session, typist } = this;
    const other = THE_SAME.exec(toImperative(given.action.trim()))?.[1];
    const { action, expected } = other === undefined ? given : this.sameFor(other, given.expected);
    const wording = new Wording(action);
    const { rest, data } = splitTestData(wording.masked, wording);
    const clauses = splitClauses(
      rest.replace(/ and (?=ask (?:to|for) )/gi, ' then '),
      wording,
      (text) => controlCaptioned(session.screen, text) !== undefined,
    );
    if (clauses.length > MAX_ACTIONS) throw new Stuck(`It has more than ${MAX_ACTIONS} actions. Split it.`);
    typist.data.startStep(
      data,
      clauses.flatMap((clause) => parseClause(clause, wording)),
    );
    this.named = [];
    this.previous = { action, expected, named: this.named };
    for (const [at, clause] of clauses.entries()) await this.clause(clause, wording, at === clauses.length - 1);
    typist.data.endStep();
    session.acted = true;
    if (this.setup.includeAssertions) await checkAll(session, statementsOf(expected));
  }

  /** The step before, checks and all, with something else in the place of the one thing that it named. */
  private sameFor(other: string, expected: string): Step {
    const [only, second] = this.previous?.named ?? [];
    if (!this.previous || !only || second)
      throw new Stuck('The step before it does not name just one thing to replace. Write this one out.');
    const name = new RegExp(`["“']?${escapeRegex(only.label)}["”']?`, 'gi');
    const swap = (text: string): string => text.replace(name, () => other.replace(/^the /i, ''));
    if (!name.test(this.previous.action))
      throw new Stuck('It is not clear what it replaces in the step before. Write it out.');
    return { action: swap(this.previous.action), expected: expected.trim() || swap(this.previous.expected) };
  }

  private async clause(written: string, wording: Wording, isLast: boolean): Promise<void> {
    const { session } = this;
    const clause = rephrase(session, written);
    const said = wording.original(clause);
    const orders = [withoutDenials(clause), withoutDenials(written)].map((order) => wording.original(order));
    const end = TO_THE_END.exec(clause)?.[1];
    if (end !== undefined) return scrollToEnd(session, /top/i.test(end) ? { swipe: { direction: 'DOWN' } } : 'scroll');
    if (opensTheApp(session, said, this.setup.appId)) return session.launch(false);
    const intents = parseClause(clause, wording);
    // "Clear logs" and "Open file" read as orders, and are captions.
    const mayBeCaption = intents.every(({ kind }) => kind === 'navigate' || kind === 'unclear') || SWITCHING.test(said);
    const captioned = mayBeCaption ? controlCaptioned(session.screen, said) : undefined;
    if (captioned && captioned.node.role !== 'toggle') return this.carryOut({ kind: 'goal', said }, orders);
    for (const [at, intent] of intents.entries()) {
      session.acted = isLast && at === intents.length - 1 && intent.kind === 'check';
      await this.carryOut(intent, orders);
    }
  }

  private meant(target: Target): Target {
    const meant = /^it$/i.test(target.label) && !target.quoted ? (this.lastNamed ?? target) : target;
    if (meant === target) this.named.push(target);
    this.lastNamed = meant;
    return meant;
  }

  private async carryOutAll(intents: Intent[], orders: string[]): Promise<void> {
    for (const intent of intents) await this.carryOut(intent, orders);
  }

  private async carryOut(intent: Intent, orders: string[]): Promise<void> {
    const { session, typist } = this;
    switch (intent.kind) {
      case 'launch':
        return session.launch(intent.clean);
      case 'device':
        if (intent.warning) session.warnings.push(intent.warning);
        return intent.commands.length > 0 ? session.act(intent.commands) : undefined;
      case 'gesture': {
        const target = this.meant(intent.target);
        return press(
          session,
          await reach(session, target),
          [...orders, target.label, ...target.alternatives],
          intent.gesture,
        );
      }
      case 'navigate':
        return navigate(session, this.meant(intent.target), orders);
      case 'choose':
        return choose(session, { ...intent, option: this.meant(intent.option) }, orders);
      case 'goal':
        if (await pursue(session, intent.said, orders)) return undefined;
        if (intent.otherwise) return this.carryOutAll(intent.otherwise, orders);
        throw new Stuck(`No control says "${intent.said}". Say what to tap and type. ${offersOf(session.screen)}`);
      case 'ifRole': {
        const has = 'element' in findElement(session.screen, { ...intent.target, role: intent.role }, session.catalog);
        return this.carryOutAll(has ? intent.intents : intent.otherwise, orders);
      }
      case 'type':
        return typist.type(intent);
      case 'typeData':
        return typist.typeData();
      case 'clear':
        return typist.clear(intent.target);
      case 'scrollTo':
        return this.scrollTo(this.meant(intent.target), intent);
      case 'swipe': {
        const element = await reach(session, this.meant(intent.target));
        return session.act([{ swipe: { from: session.selectorOf(element), direction: intent.direction } }]);
      }
      case 'check':
        return this.check(intent.expectations, intent.timeoutMs);
      case 'repeat':
        if (intent.times > MAX_ACTIONS)
          throw new Stuck(`It repeats more than ${MAX_ACTIONS} times, which is too many to try.`);
        for (let round = 0; round < intent.times; round++) await this.carryOutAll(intent.intents, orders);
        return undefined;
      case 'if':
        return this.onlyIf(intent, orders);
      case 'nothing':
        return undefined;
      case 'unclear':
        throw new Stuck(`${intent.reason} ${offersOf(session.screen)}`);
    }
  }

  private async scrollTo(target: Target, { direction }: Intent & { kind: 'scrollTo' }): Promise<void> {
    const { session } = this;
    const [before, written] = [session.screen, session.commands.length];
    const element = await reach(session, target, direction);
    if (session.commands.length > written) session.earlier = [before];
    else session.commands.push({ scrollUntilVisible: { element: session.selectorOf(element), direction } });
  }

  private async check(expectations: Expectation[], timeoutMs: number | undefined): Promise<void> {
    const last = expectations.at(-1);
    if (last?.kind === 'element') this.lastNamed = last.target.label === 'it' ? this.lastNamed : last.target;
    else if (last?.kind === 'text') this.lastNamed = targetNamed(last.text, { quoted: true });
    if (this.setup.includeAssertions || timeoutMs !== undefined)
      return checkAll(this.session, [...new Set(expectations.map(({ said }) => said))], timeoutMs);
    this.session.warnings.push('Its check is left out, as assertions are turned off.');
  }

  /** Only the branch that the app took can be proven, so the other is not written. */
  private async onlyIf(
    { condition: [condition, other], intents }: Intent & { kind: 'if' },
    orders: string[],
  ): Promise<void> {
    const { session } = this;
    const target =
      condition?.kind === 'element' && !condition.state
        ? condition.target
        : condition?.kind === 'text'
          ? targetNamed(condition.text, { quoted: true })
          : undefined;
    if (!target || other || condition?.absent)
      throw new Stuck('Its condition is not that one element shows. Quote the text that shows.');
    this.lastNamed = target;
    const finding = findElement(session.screen, target, session.catalog);
    if ('reason' in finding) {
      if (!finding.absent) throw new Stuck(finding.reason);
      session.warnings.push(
        `"${target.label}" did not show, so what the step does then was not tried and is not in the flow.`,
      );
      return;
    }
    const [visible, from] = [session.selectorOf(finding.element), session.commands.length];
    await this.carryOutAll(intents, orders);
    const commands = session.commands.splice(from);
    if (commands.length > 0) session.commands.push({ runFlow: { when: { visible }, commands } });
  }
}

export function rulesWalker(session: Session, setup: RulesSetup): Walker {
  const walk = new RulesWalk(session, setup);
  return (step) => walk.step(step);
}
