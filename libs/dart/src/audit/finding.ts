import { type DartFile, lineAt } from '../source/declarations.ts';

export type AuditRule = 'no-identifier' | 'key-only' | 'duplicate-id' | 'swallowed-id' | 'dropped-event-name';

export interface AuditFinding {
  rule: AuditRule;
  /** As the registry names it. */
  file: string;
  line: number;
  /** What is wrong, and the way to mend it. */
  message: string;
  ids: string[];
  /** A unified diff, relative to the project's folder. */
  patch?: string;
}

export function placeAt(file: DartFile, offset: number): Pick<AuditFinding, 'file' | 'line'> {
  return { file: file.name, line: lineAt(file, offset) };
}

export function listOf(names: string[]): string {
  const shown = names.slice(0, 5).map((name) => `"${name}"`);
  return shown.join(', ') + (names.length > shown.length ? ` and ${names.length - shown.length} more` : '');
}
