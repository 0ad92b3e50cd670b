import { hasUnreadExpression, isAlwaysTrue } from '@maestrosmith/flow';
import { StepFailure } from '../failure.ts';
import type { Step } from './step.ts';

const ONE_EXPRESSION = /^\$\{((?:(?!\$\{).)*)\}$/s;
const LITERAL = /^(?:true|[\d.]+)$/i;

/** Maestro judges a condition by its text, so a slip in its spelling makes it true for ever. */
function isSlip(condition: string): boolean {
  return isAlwaysTrue(condition) && !LITERAL.test(condition.trim());
}

/** The value of an `assertTrue`. One that Maestro would pass whatever the app does is evaluated, or else refused. */
export async function assertedValue({ run }: Step, written: string): Promise<string> {
  // The line break at the end of a YAML block would make "false" true.
  const condition = written.trim();
  if (!isSlip(condition)) return run.variables.expand(condition);
  const source = hasUnreadExpression(condition) ? ONE_EXPRESSION.exec(condition)?.[1] : undefined;
  if (source === undefined)
    throw new StepFailure(
      'invalid_flow',
      `${condition} is text, and so checks nothing. Put the whole condition inside one \${...}.`,
    );
  run.log.warn(
    `Maestro never evaluates ${condition}, as it holds a "$", and always passes it. Write \\x24 for the "$".`,
  );
  return run.variables.evaluate(source);
}

/** The value of a `when` or a `while`, which is Maestro's, so that both take the same way through a flow. */
export function guardValue({ run }: Step, condition: string): Promise<string> {
  if (isSlip(condition))
    run.log.warn(
      `The condition ${condition} is text, and always true. Put all of it inside one \${...}, with \\x24 for a "$".`,
    );
  return run.variables.expand(condition.trim());
}
