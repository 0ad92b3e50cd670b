// Generating with no app and verifying on one differ only in the scene on which a plan is played.
import type { PlainCommand, PlainMap } from '@maestrosmith/flow';
import type { Element, ElementRole } from '@maestrosmith/screen';
import type { Action, AppWords, Claim, Direction, Target } from '@maestrosmith/steps';
import type { Errand } from './routes/via-route.ts';

/** Why a reading does not fit the scene. */
export interface Gap {
  reason: string;
  /** A name that is not there, and may yet come or lie out of view. */
  missing?: string;
  /** The words were found, so this says more than that another reading's were not. */
  firm?: boolean;
  /** The reading was a long shot, so another one's reason says more. */
  unlikely?: boolean;
  /** A route has been looked for. */
  searched?: boolean;
}

export function isGap(result: unknown): result is Gap {
  return typeof result === 'object' && result !== null && 'reason' in result;
}

/** A step cannot go on. The message says why, and what would help. */
export class Stuck extends Error {}

/** What a step wants of its target. A `goal` is tapped only if a control is known to say the same. */
export type Use = 'tap' | 'goal' | 'go' | 'type' | 'toggle' | 'open' | 'look';

/** The one element that a target means. */
export interface Found {
  /** Lower is better. See `FIT`. */
  fit: number;
  selector: PlainMap;
  label: string;
  role?: ElementRole;
  /** Where the app is in view. */
  element?: Element;
  /** What has to hold before it is touched, where nobody has seen that it is the only one. */
  guard?: PlainCommand;
  /** The step takes it for a dropdown. */
  isChooser?: boolean;
  /** The text that the row or the card around it goes by. */
  row?: string;
  warning?: string;
}

/** `new`: its assertion failed before the step. `old`: it did not, and the claim is not said to stay. */
export type Novelty = 'new' | 'old';

export const HELD_BEFORE =
  'It held before the step too, so it does not show that the step worked. Expect something that the step changes, or say "still".';

/** How a claim stands. With no app in view it is `asserted` as soon as its assertion can be written. */
export type Outcome =
  | { outcome: 'asserted'; fit: number; novelty?: Novelty }
  | { outcome: 'contradicted'; evidence: string; missing?: string }
  | Gap;

export interface Scene {
  beginTask(): void;
  find(target: Target, use: Use): Found | Gap;
  /** The field that takes text when a step names none. */
  focusedField(): Found | Gap;
  /** Absent with no app in view. */
  appWords?(): AppWords;
  /** The count that a stepper's button changes. Absent with no app in view. */
  numberBeside?(button: Found): number | undefined;
  /** Whether this is a name of the app under test. */
  isApp(name: string): boolean;
  /** Gives a missing element time, or scrolls to it. False when there is nothing more to try. */
  lookFurther(names: string[], attempt: number, waitMs?: number): Promise<boolean>;
  /** Undoes a search that found nothing, so that the app is where the flow will have it. */
  endClause(): Promise<void>;

  /** Each of these writes commands. On a live app it performs them too, and throws `Stuck` if that fails. */
  launch(): Promise<void>;
  run(commands: PlainCommand[]): Promise<void>;
  tap(found: Found, command?: string): Promise<void>;
  goTo(found: Found): Promise<void>;
  /** Goes to a screen by way of others, and asserts that it is open. False where no route is called for. */
  route(errand: Errand): Promise<boolean | Gap>;
  /** With no input it only empties the field. */
  fill(field: Found, input: PlainCommand | undefined, erase: 'always' | 'if-filled' | 'never'): Promise<void>;
  setToggle(found: Found, on: boolean): Promise<void>;
  scrollTo(target: Target, direction: Direction): Promise<void>;
  /** Does some actions under the condition that an element shows. */
  branch(shown: Target, actions: Action[]): Promise<void>;

  /** Does nothing to the app, and writes nothing. */
  judge(claim: Claim): Outcome;
  /** Writes the claim's assertion, if it has one. */
  assert(claim: Claim): Promise<Outcome>;
}
