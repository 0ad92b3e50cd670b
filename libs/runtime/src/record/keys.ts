import { hasExpression } from '@maestrosmith/flow';
import { digest } from '../digest.ts';
import { spellCommand } from '../interpreter/describe.ts';
import { describeSelector } from '../selectors/selector.ts';
import type { NotedCommand } from './tracer.ts';

/** Depends on a command's own text and on what its selectors expanded to. Its label, layout and place do not count. */
export function keyOf({ command, selectors }: NotedCommand, mask = (text: string): string => text): string {
  const spelt = typeof command === 'string' ? command : spellCommand(command);
  const expanded = hasExpression(spelt) ? selectors.map(describeSelector) : [];
  return digest(mask([spelt, ...expanded].join('\n')));
}
