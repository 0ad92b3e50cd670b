import { type Catalog, literalOf } from '@maestrosmith/registry';
import { parseFlow } from './grammar/parse.ts';
import { lintFlow } from './lint/lint.ts';
import { textSelectorWarning } from './lint/registry.ts';
import type { LintSettings } from './lint/settings.ts';
import { describeDiagnostic, judge, type Verdict } from './lint/verdict.ts';
import type { Flow } from './model.ts';

export interface ValidateOptions {
  catalog?: Catalog;
  /** The project's settings. Without them, comments turn no rule off, so that an engine cannot hide its errors. */
  settings?: LintSettings;
}

export interface SelectorAnalysis {
  totalSelectors: number;
  idBased: number;
  textBased: number;
  warnings: string[];
}

export interface Validation extends Verdict {
  flow: Flow;
}

/** Checks the text of one flow. The files that it names are not looked for: `checkPaths` does that. */
export function validateFlow(source: string, { catalog, settings }: ValidateOptions = {}): Validation {
  const flow = parseFlow(source);
  const warnings = lintFlow(flow, {
    catalog,
    platform: settings?.platform,
    passed: settings?.variables ?? [],
    isSubflow: false,
    callerDefines: () => false,
    subflowOf: () => undefined,
  });
  return {
    ...judge(settings ? flow : { source, comments: [] }, [...flow.findings, ...warnings], settings ?? {}),
    flow,
  };
}

/** The distinct names of a flow's top-level commands, in order of first use. */
export function commandNames(flow: Flow): string[] {
  return [...new Set(flow.commands.map(({ name }) => name))];
}

/** How a flow finds its elements, with a warning for each text selector and each finding about the registry. */
export function analyseSelectors({ flow, diagnostics }: Validation): SelectorAnalysis {
  const selectors = flow.selectors.map(({ selector }) => selector);
  const texts = selectors.flatMap((selector) => (selector.has('id') ? [] : (selector.text('text') ?? [])));
  const aboutIds = diagnostics.filter(({ rule }) => rule.endsWith('-id')).map(describeDiagnostic);
  return {
    totalSelectors: selectors.length,
    idBased: selectors.filter((selector) => selector.has('id')).length,
    textBased: texts.length,
    warnings: [...aboutIds, ...new Set(texts.map((text) => textSelectorWarning(literalOf(text) ?? text)))],
  };
}
