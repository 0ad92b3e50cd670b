import type { Catalog } from '@maestrosmith/registry';
import type { Finding } from '../findings.ts';
import type { Flow } from '../model.ts';
import { checkCommands } from './commands.ts';
import { checkExpressions, expressionUses } from './expressions.ts';
import { checkPatterns } from './patterns.ts';
import { checkPlatforms } from './platforms.ts';
import { checkAgainstRegistry } from './registry.ts';
import { checkRepeats } from './repeats.ts';
import { checkSelectors } from './selectors.ts';
import type { Platform } from './settings.ts';
import { checkValues } from './values.ts';
import { checkVariables, type Surroundings } from './variables.ts';

export interface LintContext extends Surroundings {
  catalog?: Catalog;
  platform?: Platform;
  /** Whether another flow is known to include this one. */
  isSubflow: boolean;
}

/** What Maestro accepts in a flow, and is almost certainly wrong. */
export function lintFlow(flow: Flow, context: LintContext): Finding[] {
  const expressions = expressionUses(flow);
  const checks = [
    checkValues(flow),
    checkExpressions(flow, expressions),
    checkVariables(flow, expressions, context),
    checkPatterns(flow),
    checkSelectors(flow),
    checkCommands(flow),
    checkRepeats(flow, context.catalog),
    checkPlatforms(flow, context.platform, context.isSubflow),
    context.catalog ? checkAgainstRegistry(flow, context.catalog) : [],
  ];
  const findings: Finding[] = [];
  for (const check of checks) for (const finding of check) if (finding) findings.push(finding);
  return findings;
}
