import { type Catalog, literalOf } from '@maestrosmith/registry';
import { type Diagnostic, toDiagnostics } from './findings.ts';
import { parseFlow } from './grammar/parse.ts';
import { checkAgainstRegistry, textSelectorWarning } from './lint/registry.ts';
import type { Flow } from './model.ts';

export interface ValidateOptions {
  catalog?: Catalog;
}

export interface Verdict {
  valid: boolean;
  errors: string[];
  warnings: string[];
  diagnostics: Diagnostic[];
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

export function describeDiagnostic({ line, message }: Diagnostic): string {
  return `Line ${line}: ${message}`;
}

export function toVerdict(diagnostics: Diagnostic[]): Verdict {
  const errors = diagnostics.filter(({ severity }) => severity === 'error').map(describeDiagnostic);
  const warnings = diagnostics.filter(({ severity }) => severity === 'warning').map(describeDiagnostic);
  return { valid: errors.length === 0, errors, warnings, diagnostics };
}

export function validateFlow(source: string, { catalog }: ValidateOptions = {}): Validation {
  const flow = parseFlow(source);
  const findings = [...flow.findings, ...(catalog ? checkAgainstRegistry(flow, catalog) : [])];
  return { ...toVerdict(toDiagnostics(source, findings)), flow };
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
