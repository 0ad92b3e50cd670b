import { type Command, type Fields, type FlowFile, hasUnreadExpression } from '@maestrosmith/flow';
import type { Driver } from '../driver.ts';
import type { FlowJob } from '../executor.ts';
import { StepFailure } from '../failure.ts';
import type { FlowLog } from '../flow-log.ts';
import type { Host } from '../host.ts';
import type { OutcomePolicy } from '../outcome/policy.ts';
import type { Tracer } from '../record/tracer.ts';
import { readSelector, type Selector } from '../selectors/selector.ts';
import type { IconNames } from './icon-names.ts';
import type { Recording } from './recording.ts';
import type { Variables } from './variables.ts';

export const LOOKUP_MS = 17_000;
export const OPTIONAL_LOOKUP_MS = 7000;

/** What the commands of one running flow share. */
export interface FlowState {
  readonly job: FlowJob;
  readonly driver: Driver;
  readonly policy: OutcomePolicy;
  readonly tracer?: Tracer;
  readonly icons: IconNames;
  readonly variables: Variables;
  readonly host: Host;
  readonly log: FlowLog;
  readonly signal: AbortSignal;
  /** This flow's own `takeScreenshot` pictures, by path. */
  readonly screenshots: Map<string, Uint8Array>;
  recording?: Recording;
  /** Maestro takes the time since the last change of state off each wait. */
  lessIdleTime(timeoutMs: number): number;
  /** Turns to the flow's app, or on the web opens its address, if no command has done so yet. */
  openPage(file: FlowFile): Promise<void>;
  runCommands(commands: Command[], file: FlowFile): Promise<void>;
  /** With the file's own variables and hooks. */
  runFile(file: FlowFile): Promise<void>;
}

export interface Step extends Command {
  run: FlowState;
  /** The file that holds it. */
  file: FlowFile;
  /** The command after it in its list. */
  next?: Command;
}

export type Action = (step: Step) => Promise<void | 'skipped'>;

export interface CommandRule {
  act: Action;
  /** It does not restart the idle clock. */
  passive?: boolean;
  /** It works on the app's screen, so a web page has to be open. */
  onScreen?: boolean;
  /** Says what a driver lacks for it. */
  lacks?(driver: Driver, args: Fields): string | false | undefined;
}

export type CommandRules = Record<string, CommandRule>;

export async function textOf(
  { run, args }: Step,
  key: string,
  fields: Fields | undefined = args,
): Promise<string | undefined> {
  const written = fields.text(key);
  return written === undefined ? undefined : run.variables.expand(written);
}

/** A number that the flow may give as `${...}`. */
export async function numberOf(step: Step, key: string): Promise<number> {
  const text = (await textOf(step, key)) ?? String(step.spec.keys[key]?.default);
  const value = text.trim() === '' ? NaN : Number(text.replaceAll('_', ''));
  if (Number.isFinite(value)) return value;
  throw new StepFailure('invalid_flow', `"${key}" is "${text}". Give a number, in digits.`);
}

export async function selectorOf({ run }: Step, fields: Fields): Promise<Selector> {
  const selector = await readSelector(fields, async (text) => {
    // As it stands it matches nothing, which would pass every check of absence.
    if (hasUnreadExpression(text))
      throw new StepFailure('invalid_flow', `${text} is never evaluated, as it holds a "$". Write \\x24 for the "$".`);
    return run.variables.expand(text);
  });
  run.tracer?.noteSelector(selector);
  return selector;
}

/** `optional` counts on the command and on its selector alike. */
export function isOptional({ args, spec }: Command): boolean {
  const selectors = ['element', 'from', 'visible', 'notVisible'].map((key) => args.fields(key));
  return (
    (args.flag('optional') ?? spec.keys.optional?.default) === true || selectors.some((each) => each?.flag('optional'))
  );
}

export function lookupTime(step: Step): number {
  return step.run.lessIdleTime(isOptional(step) ? OPTIONAL_LOOKUP_MS : LOOKUP_MS);
}

/** For a driver's optional part, which the check before the run has found to be there. */
export function supported<Part>(part: Part | undefined, { name }: Step): Part {
  if (part === undefined) throw new StepFailure('unsupported', `This driver cannot do ${name}.`);
  return part;
}
