import { escapeExpressions, expand } from './expressions.ts';
import type { Command } from './model.ts';
import type { PlainCommand } from './print.ts';

export const MARKER_CONDITION = '${false}';

/** Stands for something that was not automated, so that the flow fails for it and does not pass without it. */
export function markerCommand(text: string): PlainCommand {
  return { assertTrue: { condition: MARKER_CONDITION, label: escapeExpressions(text) } };
}

function isConditional({ args, parent }: Command): boolean {
  return args.has('when') || args.has('while') || (parent !== undefined && isConditional(parent));
}

/**
 * The text of the step that a command stands for, if it is the marker of one that was never automated. Under a
 * condition the same command is a person's check of the app.
 */
export function markedText(command: Command): string | undefined {
  const label = command.args.text('label');
  const neverHolds = command.name === 'assertTrue' && command.args.text('condition') === MARKER_CONDITION;
  if (!neverHolds || label === undefined || isConditional(command)) return undefined;
  return expand(label, (source) => `\${${source}}`);
}
