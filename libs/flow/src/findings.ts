import { RULES, type RuleName, type Severity } from './lint/rules.ts';
import { quote } from './print.ts';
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
  /** Present only where the author can have meant one thing. */
  fix?: TextEdit;
  /** For a name that Maestro lacks: the likeliest known one. */
  meant?: string;
}

export interface Diagnostic {
  rule: RuleName;
  severity: Severity;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  message: string;
  /** Whether `validate --fix` mends it. */
  fixable: boolean;
}

export function isError({ rule }: Finding): boolean {
  return RULES[rule].severity === 'error';
}

export function replacing({ start, end }: Span, text: string): TextEdit {
  return { start, end, text };
}

/** Gives a scalar another value, unless it is laid out over lines, which would be lost. */
export function requoting(source: string, scalar: Span, value: string): TextEdit | undefined {
  return /[\r\n]/.test(source.slice(scalar.start, scalar.end)) ? undefined : replacing(scalar, quote(value));
}

export function toDiagnostics(
  source: string,
  findings: Finding[],
  severityOf = (rule: RuleName): Severity => RULES[rule].severity,
): Diagnostic[] {
  if (findings.length === 0) return [];
  const lines = new LineIndex(source);
  return findings
    .toSorted((a, b) => a.at.start - b.at.start)
    .map(({ rule, at, message, fix }) => {
      const { line, column } = lines.positionOf(at.start);
      const { line: endLine, column: endColumn } = lines.positionOf(at.end);
      return {
        rule,
        severity: severityOf(rule),
        line,
        column,
        endLine,
        endColumn,
        message,
        fixable: fix !== undefined,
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
