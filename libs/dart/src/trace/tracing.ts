import type { Program } from '../source/program.ts';
import type { Translations } from '../source/translations.ts';
import type { Argument, Expression, Item } from '../syntax/ast.ts';
import type { CallSites } from './call-sites.ts';
import type { Actuals, Outcome, Scope, Thunk, World } from './values.ts';

/** What the rules for each kind of expression need of the tracer. */
export interface Tracing {
  readonly program: Program;
  readonly sites: CallSites;
  readonly translations: Translations;
  /** Variables and fields being read, to notice a value that is made from itself. */
  readonly reading: Set<unknown>;
  /** While a condition is tested, no call site is sought: one that is missed would hide an arm. */
  isPassive: boolean;
  /** Whether call sites that leave an argument out matter, as they do left of `??`. */
  wantsNull: boolean;
  evaluate(expression: Expression, scope: Scope | undefined, world: World): Outcome[];
  actualsOf(args: Argument[], scope: Scope | undefined): Actuals;
  listed(items: Item[], scope: Scope | undefined): Thunk[];
}

export function withMode<Result>(tracer: Tracing, mode: 'isPassive' | 'wantsNull', work: () => Result): Result {
  const before = tracer[mode];
  tracer[mode] = true;
  const result = work();
  tracer[mode] = before;
  return result;
}

export function onceAtATime(
  tracer: Tracing,
  key: unknown,
  read: () => Outcome[],
  again: () => Outcome[] = () => [],
): Outcome[] {
  if (tracer.reading.has(key)) return again();
  tracer.reading.add(key);
  const outcomes = read();
  tracer.reading.delete(key);
  return outcomes;
}
