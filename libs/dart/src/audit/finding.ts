import { type DartFile, lineAt } from '../source/declarations.ts';
import { type Obstacle, OBSTACLES } from '../patch/obstacles.ts';

export type AuditRule = 'no-identifier' | 'key-only' | 'duplicate-id' | 'swallowed-id' | 'dropped-event-name';

export interface AuditFinding {
  rule: AuditRule;
  /** As the registry names it. */
  file: string;
  line: number;
  /** What is wrong, and the way to mend it. */
  message: string;
  ids: string[];
  /** For a wrapper, its own part of the audit's patch. */
  patch?: string;
  /** The identifier that the audit's patch gives, as a Dart string. */
  proposed?: string;
  /** Whether the rounds of a loop all get that one, for want of an index or an id. */
  isShared?: boolean;
  /** Why the patch leaves it alone. */
  skipped?: Obstacle;
}

export function placeAt(file: DartFile, offset: number): Pick<AuditFinding, 'file' | 'line'> {
  return { file: file.name, line: lineAt(file, offset) };
}

export function leftAlone(obstacle: Obstacle | undefined): string {
  return obstacle ? ` The patch leaves it alone: ${OBSTACLES[obstacle]}.` : '';
}

export function listOf(names: string[]): string {
  const shown = names.slice(0, 5).map((name) => `"${name}"`);
  return shown.join(', ') + (names.length > shown.length ? ` and ${names.length - shown.length} more` : '');
}
