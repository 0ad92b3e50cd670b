import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { VERSION } from '@maestrosmith/contracts';
import { RULE_NAMES, RULES } from '@maestrosmith/flow';
import type { FileFindings } from './text.ts';

/** Relative to the working folder where the file is inside it, as code hosts match it against the repository. */
function uriOf(file: string): string {
  const steps = path.relative('.', file).split(path.sep);
  return steps[0] === '..' ? pathToFileURL(file).href : steps.map(encodeURIComponent).join('/');
}

export function toSarif(files: FileFindings[]): object {
  const rules = RULE_NAMES.map((id) => ({
    id,
    shortDescription: { text: RULES[id].summary },
    defaultConfiguration: { level: RULES[id].severity },
  }));
  const results = files.flatMap(({ file, diagnostics }) =>
    diagnostics.map(({ rule, severity, message, line, column, endLine, endColumn }) => ({
      ruleId: rule,
      ruleIndex: RULE_NAMES.indexOf(rule),
      level: severity,
      message: { text: message },
      locations: [
        {
          physicalLocation: {
            artifactLocation: { uri: uriOf(file) },
            region: { startLine: line, startColumn: column, endLine, endColumn },
          },
        },
      ],
    })),
  );
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      { tool: { driver: { name: 'MaestroSmith', version: VERSION, rules } }, columnKind: 'utf16CodeUnits', results },
    ],
  };
}
