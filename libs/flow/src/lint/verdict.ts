import { type Diagnostic, type Finding, type TextEdit, toDiagnostics } from '../findings.ts';
import type { Flow } from '../model.ts';
import { applyDirectives } from './directives.ts';
import { type RuleName, RULES, type Severity } from './rules.ts';
import type { LintSettings } from './settings.ts';

export const MAX_FINDINGS = 1000;

export interface Verdict {
  valid: boolean;
  errors: string[];
  warnings: string[];
  diagnostics: Diagnostic[];
  /** The safe fixes. No two overlap. */
  fixes: TextEdit[];
}

type Commented = Pick<Flow, 'source' | 'comments'>;

export function describeDiagnostic({ line, message }: Diagnostic): string {
  return `Line ${line}: ${message}`;
}

/** The findings that neither the project nor a comment has turned off. */
export function keptFindings(file: Commented, findings: Finding[], { rules }: LintSettings): Finding[] {
  return applyDirectives(file, findings).filter(({ rule }) => rules?.[rule] !== 'off');
}

function separateFixes(findings: Finding[]): TextEdit[] {
  const fixes = findings.flatMap(({ fix }) => fix ?? []).sort((a, b) => a.start - b.start || a.end - b.end);
  return fixes.filter(({ start }, at) => start >= (fixes[at - 1]?.end ?? 0));
}

export function judge(file: Commented, findings: Finding[], settings: LintSettings): Verdict {
  // Writing such a file back would make the guess at its encoding final.
  const guessed = findings.some(({ rule }) => rule === 'not-utf-8');
  const offered = guessed ? findings.map((finding) => ({ ...finding, fix: undefined })) : findings;
  const kept = keptFindings(file, offered, settings);
  const severityOf = (rule: RuleName): Severity => {
    const chosen = settings.rules?.[rule];
    return chosen === undefined || chosen === 'off' ? RULES[rule].severity : chosen;
  };
  const shown = (severity: Severity): Finding[] =>
    kept.filter(({ rule }) => severityOf(rule) === severity).slice(0, MAX_FINDINGS);
  const diagnostics = toDiagnostics(file.source, [...shown('error'), ...shown('warning')], severityOf);
  const errors = diagnostics.filter(({ severity }) => severity === 'error').map(describeDiagnostic);
  const warnings = diagnostics.filter(({ severity }) => severity === 'warning').map(describeDiagnostic);
  return { valid: errors.length === 0, errors, warnings, diagnostics, fixes: separateFixes(kept) };
}
