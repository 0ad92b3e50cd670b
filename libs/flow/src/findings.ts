import { RULES, type RuleName, type Severity } from './lint/rules.ts';
import { LineIndex } from './yaml/lines.ts';
import type { Span } from './yaml/nodes.ts';

export interface TextEdit extends Span {
  text: string;
}

export interface Finding {
  rule: RuleName;
  at: Span;
  /** What is wrong, and the way to mend it. */
  message: string;
}

export interface Diagnostic {
  rule: RuleName;
  severity: Severity;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  message: string;
}

export function isError({ rule }: Finding): boolean {
  return RULES[rule].severity === 'error';
}

export function toDiagnostics(source: string, findings: Finding[]): Diagnostic[] {
  if (findings.length === 0) return [];
  const lines = new LineIndex(source);
  return findings
    .toSorted((a, b) => a.at.start - b.at.start)
    .map(({ rule, at, message }) => {
      const end = lines.positionOf(at.end);
      return {
        rule,
        severity: RULES[rule].severity,
        ...lines.positionOf(at.start),
        endLine: end.line,
        endColumn: end.column,
        message,
      };
    });
}

/** Users' text inside a message, kept short. */
export function excerpt(text: string): string {
  return JSON.stringify(text.length > 80 ? `${text.slice(0, 77)}...` : text);
}

export function didYouMean(suggestion: string | undefined): string {
  return suggestion === undefined ? '' : ` Did you mean "${suggestion}"?`;
}
