import type { FailureKind, NearMatch, StepPlace } from '@maestrosmith/contracts';
import { type Command, markedText } from '@maestrosmith/flow';
import type { Selector } from './selectors/selector.ts';

/** What `optional` turns into a warning and `retry` tries again, as in Maestro. */
const TEST_FAILURES: ReadonlySet<FailureKind> = new Set([
  'not_found',
  'still_visible',
  'not_tappable',
  'assertion',
  'unproven',
  'input',
  'no_focus',
  'refused',
  'forbidden',
]);

/** Why a step failed. */
export class StepFailure extends Error {
  override readonly name = 'StepFailure';
  readonly kind: FailureKind;
  readonly nearest: NearMatch[];
  /** The innermost step that it ended. */
  at?: StepPlace;
  /** The selector that it is about. */
  selector?: Selector;

  constructor(kind: FailureKind, message: string, nearest: NearMatch[] = [], selector?: Selector) {
    super(message);
    this.selector = selector;
    this.kind = kind;
    this.nearest = nearest;
  }

  get isTestFailure(): boolean {
    return TEST_FAILURES.has(this.kind);
  }
}

/** How a command fails that is the marker of a step. */
export function markerFailure(command: Command): StepFailure | undefined {
  const text = markedText(command);
  if (text === undefined) return undefined;
  return new StepFailure('unproven', `unproven: this step was never automated: ${text}`);
}
