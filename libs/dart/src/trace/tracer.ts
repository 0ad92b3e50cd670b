import { textOf } from '../source/declarations.ts';
import type { Program } from '../source/program.ts';
import type { Translations } from '../source/translations.ts';
import type { Argument, Expression, Item, Of, Routine } from '../syntax/ast.ts';
import { CallSites } from './call-sites.ts';
import { evaluateCall } from './calls.ts';
import { evaluateChoice, evaluateOperation } from './choices.ts';
import { itemsOf, lookUp, numbersBetween } from './collections.ts';
import { onceAtATime, type Tracing, withReach } from './tracing.ts';
import { localised } from './localised.ts';
import { readMember, readName, selfOf } from './objects.ts';
import { interpolated, joined } from './strings.ts';
import {
  type Actuals,
  choosing,
  chosen,
  isNull,
  type Outcome,
  printed,
  type Scope,
  andThen,
  type Thunk,
  UNKNOWN,
  type ValueOf,
  type World,
} from './values.ts';
import { readVariable } from './variables.ts';

const DEEPEST = 200;
/** What is handed down further than this is data, and a pattern covers it. */
const REACH_OF_HOLES = 4;
/** How many of the steps that are left one hole may take. */
const SHARE_OF_A_HOLE = 0.01;
const LEAST_FOR_A_HOLE = 500;
/** A hole with more known values than this is left as a pattern. */
const MOST_FILLINGS = 2000;

/** Works out every value that an expression can have, without running the app. */
export class Tracer implements Tracing {
  readonly program: Program;
  readonly sites: CallSites;
  readonly translations: Translations;
  readonly reading = new Set<unknown>();
  readonly activations = new Map<Routine, number>();
  isPassive = false;
  reach = Infinity;
  private steps = 0;
  private depth = 0;

  constructor(program: Program, translations: Translations) {
    this.program = program;
    this.translations = translations;
    this.sites = new CallSites(program);
  }

  /** Runs one question with an allowance of steps. Past it, values are unknown. */
  within<Answer>(steps: number, ask: () => Answer): { answer: Answer; exhausted: boolean } {
    this.steps = steps;
    return { answer: ask(), exhausted: this.steps < 0 };
  }

  evaluate(expression: Expression, scope: Scope | undefined, world: World): Outcome[] {
    if (--this.steps < 0 || this.depth > DEEPEST) return [{ value: UNKNOWN, world }];
    this.depth++;
    const outcomes = this.dispatch(expression, scope, world);
    this.depth--;
    this.steps -= outcomes.length >> 4;
    return outcomes;
  }

  actualsOf(args: Argument[], scope: Scope | undefined): Actuals {
    const actuals: Actuals = { positional: [], named: new Map() };
    for (const { name, value } of args) {
      const thunk: Thunk = (world) => this.evaluate(value, scope, world);
      if (name === undefined) actuals.positional.push(thunk);
      else actuals.named.set(name, thunk);
    }
    return actuals;
  }

  listed(items: Item[], scope: Scope | undefined): Thunk[] {
    return items.map(({ value, isSpread }) => (world) => {
      const outcomes = this.evaluate(value, scope, world);
      return isSpread ? onceAtATime(this, value, () => andThen(outcomes, itemsOf)) : outcomes;
    });
  }

  private dispatch(expression: Expression, scope: Scope | undefined, world: World): Outcome[] {
    const of = (inner: Expression, now = world): Outcome[] => this.evaluate(inner, scope, now);
    const translated = localised(this, expression, scope, world);
    if (translated) return translated;
    switch (expression.kind) {
      case 'string':
        return this.interpolate(expression, scope, world);
      case 'constant':
        return [{ value: { kind: 'constant', value: expression.value, isDouble: expression.isDouble }, world }];
      case 'name':
        return expression.variable
          ? readVariable(this, expression.variable, expression, scope, world)
          : readName(this, expression, scope, world);
      case 'this':
        return selfOf(this, expression, scope, world);
      case 'get':
        return readMember(this, expression, scope, world);
      case 'call':
        return evaluateCall(this, expression, scope, world);
      case 'choice':
        return evaluateChoice(this, expression, scope, world);
      case 'operation':
        return evaluateOperation(this, expression, scope, world);
      case 'index':
        return andThen(of(expression.target), (target, later) =>
          target.kind === 'list' ? this.index(target, expression.index, scope, later) : itemsOf(target, later),
        );
      case 'element':
        return andThen(of(expression.of), itemsOf);
      case 'range':
        return andThen(of(expression.from), (from, later) =>
          andThen(of(expression.to, later), (to, latest) =>
            numbersBetween(from, to, expression.inclusive).map((value) => ({ value, world: latest })),
          ),
        );
      case 'list':
        return [
          {
            value: {
              kind: 'list',
              items: this.listed(expression.items, scope),
              isExact: expression.isExact,
              isMap: expression.isMap,
            },
            world,
          },
        ];
      case 'record': {
        const { positional, named } = this.actualsOf(expression.args, scope);
        return [
          {
            value: {
              kind: 'record',
              fields: new Map([...named, ...positional.map((field, at) => [`$${at + 1}`, field] as const)]),
            },
            world,
          },
        ];
      }
      case 'closure':
        return [{ value: { kind: 'function', routine: expression.routine, scope }, world }];
      default:
        return expression.kind === 'never' ? [] : [{ value: UNKNOWN, world }];
    }
  }

  private index(list: ValueOf<'list'>, index: Expression, scope: Scope | undefined, world: World): Outcome[] {
    return andThen(this.evaluate(index, scope, world), (key, later) => {
      if (key.kind !== 'unknown' || key.identity === undefined || list.isMap || !list.isExact)
        return lookUp(list, key, later);
      // `ids[i]` and `labels[i]` belong together, whatever `i` is.
      const slot = `item at ${index.file.absolute} ${textOf(index)}`;
      const known = chosen<number>(later, slot);
      return list.items.flatMap((_item, at) =>
        (known ?? at) === at ? lookUp(list, { kind: 'constant', value: at }, choosing(later, slot, at)) : [],
      );
    });
  }

  /** The values of a hole. One that takes too long to follow is unknown, and leaves the other steps to the rest. */
  private fill(source: Expression, scope: Scope | undefined, world: World): Outcome[] {
    const left = this.steps;
    const share = Math.min(left, Math.max(LEAST_FOR_A_HOLE, left * SHARE_OF_A_HOLE));
    const { answer, exhausted } = this.within(share, () =>
      withReach(this, REACH_OF_HOLES, () => this.evaluate(source, scope, world)),
    );
    this.steps += left - share;
    return exhausted ? [{ value: UNKNOWN, world }] : answer;
  }

  private interpolate(expression: Of<'string'>, scope: Scope | undefined, world: World): Outcome[] {
    const piece = (at: number): ValueOf<'string'> => ({ kind: 'string', parts: [expression.parts[at] ?? ''] });
    let results = [{ value: joined([piece(0)], expression), world }];
    for (const [at, source] of expression.holes.entries()) {
      const hole = { source: textOf(source).replace(/\s+/g, ' ') };
      const room = MOST_FILLINGS / results.length;
      results = results.flatMap((result) => {
        const outcomes = this.fill(source, scope, result.world);
        const fillings = outcomes
          .filter(({ value }) => !isNull(value))
          .map(({ value, world: later }) => ({ value: interpolated(value, hole), world: later }));
        const known = fillings.filter(
          ({ value }) => value.parts.some((part) => typeof part === 'string') || printed(value) === '',
        );
        const open = {
          value: interpolated(UNKNOWN, hole),
          world: fillings.find((filling) => !known.includes(filling))?.world ?? result.world,
        };
        const kept =
          known.length > room
            ? [open]
            : known.length < fillings.length || outcomes.length === 0
              ? [...known, open]
              : known;
        return kept.map(({ value, world: later }) => ({
          value: joined([result.value, value, piece(at + 1)], expression),
          world: later,
        }));
      });
    }
    return results;
  }
}
