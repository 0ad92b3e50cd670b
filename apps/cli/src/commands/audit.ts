import { type AuditFinding, auditApp, type AuditRule } from '@maestrosmith/dart';
import { asLines, type Outcome } from '../terminal.ts';

export interface AuditOptions {
  strict?: boolean;
  patch?: boolean;
}

const HEADINGS: Record<AuditRule, string> = {
  'dropped-event-name': 'Wrappers that do not pass their event name on',
  'swallowed-id': 'Identifiers that merged or excluded semantics will swallow',
  'duplicate-id': 'Identifiers used twice on one screen',
  'key-only': 'Names that exist only as Keys',
  'no-identifier': 'Controls with no identifier',
};

function section(heading: string, findings: AuditFinding[]): string[] {
  const lines = findings.flatMap(({ file, line, message, patch }) => [
    `  ${file}:${line} ${message}`,
    ...(patch ? ['', ...patch.split(/\r?\n/)] : []),
  ]);
  return findings.length === 0 ? [] : [`${heading} (${findings.length})`, ...lines, ''];
}

export async function audit(root: string, { strict, patch }: AuditOptions): Promise<Outcome> {
  const report = await auditApp(root);
  const { controls, findings, warnings } = report;
  const share = controls.total === 0 ? '' : ` (${Math.floor((100 * controls.withIdentifier) / controls.total)}%)`;
  const sections = Object.entries(HEADINGS).flatMap(([rule, heading]) =>
    section(
      heading,
      findings.filter((finding) => finding.rule === rule),
    ),
  );
  return {
    ok: !strict || findings.length === 0,
    json: report,
    text: patch
      ? (report.patch ?? '')
      : asLines([
          ...sections,
          `Maestro can find ${controls.withIdentifier} of ${controls.total} controls by id${share}.`,
          ...(report.patch ? ['For a diff that adds identifiers, run this again with --patch.'] : []),
        ]),
    notes: [
      ...warnings.map((warning) => `warning: ${warning}`),
      ...(patch
        ? findings.flatMap(({ skipped, file, line, message }) => (skipped ? `${file}:${line} ${message}` : []))
        : []),
    ],
  };
}
