import { closest } from '@maestrosmith/language';
import { z } from 'zod';
import { didYouMean } from '../findings.ts';
import { isRuleName, RULE_NAMES } from './rules.ts';

export const PLATFORMS = ['android', 'ios', 'web'] as const;
export type Platform = (typeof PLATFORMS)[number];

export function unknownRule(name: string): string {
  return `There is no rule "${name}".${didYouMean(closest(name, RULE_NAMES))}`;
}

/** What a project tells the linter. */
export const lintSettingsSchema = z.object({
  rules: z
    .record(z.string(), z.enum(['off', 'warning', 'error']))
    .superRefine((rules, context) => {
      for (const name of Object.keys(rules)) if (!isRuleName(name)) context.addIssue(unknownRule(name));
    })
    .optional()
    .describe('Rules that are turned off, or given another severity'),
  variables: z.array(z.string()).optional().describe('Names that runs pass with -e'),
  platform: z.enum(PLATFORMS).optional().describe('Where the flows run, if that is one platform'),
});
export type LintSettings = z.infer<typeof lintSettingsSchema>;
