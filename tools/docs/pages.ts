import { apiPage } from './api.ts';
import { cliPage } from './cli.ts';
import { fakerPage } from './faker.ts';
import { lintPage } from './lint-rules.ts';
import { settingsPage } from './settings.ts';
import { toolsPage } from './tools.ts';

export const REFERENCE_FOLDER = new URL('../../docs/reference/', import.meta.url);

function stamped(source: string, text: string): string {
  return `<!-- Written from ${source} by "npm run docs". Do not edit it here. -->\n\n${text}\n`;
}

/** The text of each page, by its file name. */
export async function referencePages(): Promise<Record<string, string>> {
  return {
    'api.md': stamped("the gateway's OpenAPI document", await apiPage()),
    'cli.md': stamped('apps/cli/src/program.ts and help.ts', cliPage()),
    'faker.md': stamped('libs/drivers/src/host/sandbox/datafaker.ts', fakerPage()),
    'lint-rules.md': stamped('libs/flow/src/lint/rules.ts', lintPage()),
    'settings.md': stamped('libs/contracts/src/settings.ts and libs/claude/src/prices.ts', settingsPage()),
    'tools.md': stamped('libs/assistant/src/tools/table.ts', toolsPage()),
  };
}
