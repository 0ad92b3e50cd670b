import { type Diagnostic, LineIndex } from '@maestrosmith/flow';

const WIDTH = 110;

export interface FileFindings {
  file: string;
  source: string;
  diagnostics: Diagnostic[];
}

/** The source line, cut to the part around the finding, over a line that points at it. */
function excerptOf(source: string, lines: LineIndex, { line, column, endLine, endColumn }: Diagnostic): string[] {
  const skipped = column > WIDTH - 20 ? column - 40 : 0;
  const start = lines.startOf(line) + skipped;
  const [text = ''] = source.slice(start, start + WIDTH).split(/[\r\n]/, 1);
  if (text.trim() === '') return [];
  const from = column - 1 - skipped;
  const to = endLine === line ? Math.min(endColumn - 1 - skipped, text.length) : text.length;
  const gutter = String(line).padStart(5);
  const pointer = text.slice(0, from).replace(/[^\t]/gu, ' ') + '^'.repeat(Math.max(1, to - from));
  return [`${gutter} | ${text}`, `${' '.repeat(gutter.length)} | ${pointer}`];
}

export function describeFindings({ file, source, diagnostics }: FileFindings): string[] {
  if (diagnostics.length === 0) return [];
  const lines = new LineIndex(source);
  return diagnostics.flatMap((diagnostic) => {
    const { line, column, severity, message, rule } = diagnostic;
    return [`${file}:${line}:${column} ${severity}: ${message} [${rule}]`, ...excerptOf(source, lines, diagnostic), ''];
  });
}
