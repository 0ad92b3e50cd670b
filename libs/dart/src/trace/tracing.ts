import type { Program } from '../source/program.ts';
import type { Translations } from '../source/translations.ts';
import type { Argument, Expression, Item, Routine } from '../syntax/ast.ts';
import type { CallSites } from './call-sites.ts';
import { type Actuals, type Outcome, type Scope, type Thunk, UNKNOWN, type World } from './values.ts';

/** Recursion is followed this deep. */
const MOST_ACTIVATIONS = 3;

/** What the rules for each kind of expression need of the tracer. */
export interface Tracing {
  readonly program: Program;
  readonly sites: CallSites;
  readonly translations: Translations;
  /** Variables and fields being read, to notice a value that is made from itself. */
  readonly reading: Set<unknown>;
  /** How many calls of each routine are in progress. */
  readonly activations: Map<Routine, number>;
  /** While a condition is tested, no call site is sought: one that is missed would hide an arm. */
  isPassive: boolean;
  /** How many more calls outwards an argument may be followed. Each step parses every caller. */
  reach: number;
  evaluate(expression: Expression, scope: Scope | undefined, world: World): Outcome[];
  actualsOf(args: Argument[], scope: Scope | undefined): Actuals;
  listed(items: Item[], scope: Scope | undefined): Thunk[];
}

export function passively<Result>(tracer: Tracing, work: () => Result): Result {
  const before = tracer.isPassive;
  tracer.isPassive = true;
  const result = work();
  tracer.isPassive = before;
  return result;
}

export function withReach<Result>(tracer: Tracing, reach: number, work: () => Result): Result {
  const before = tracer.reach;
  tracer.reach = Math.min(before, reach);
  const result = work();
  tracer.reach = before;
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

export function run(tracer: Tracing, routine: Routine, scope: Scope, world: World): Outcome[] {
  const { activations } = tracer;
  const depth = activations.get(routine) ?? 0;
  if (!routine.body || depth >= MOST_ACTIVATIONS) return [{ value: UNKNOWN, world }];
  activations.set(routine, depth + 1);
  const outcomes = tracer.evaluate(routine.body, scope, world);
  activations.set(routine, depth);
  return outcomes;
}
