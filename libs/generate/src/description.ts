import { MAX_STEPS, MaestroSmithError, type TestCase } from '@maestrosmith/contracts';
import type { Catalog } from '@maestrosmith/registry';
import { splitClauses } from './rules/grammar/clauses.ts';
import { splitTestData } from './rules/grammar/test-data.ts';
import { Wording } from './rules/grammar/wording.ts';
import { captionTest } from './rules/targets.ts';

const HEADING = /^\s*(?:([^\n:."']{3,80}):\s+|((?:test|scenario)\b[^\n:."']{3,80})(?:\.\s+|\n))(?=\S)/i;
const ACTION_START = /^(?:tap|click|press|enter|type|fill|open|launch|select|set|in|on|verify|check)\b/i;
const TITLE_WORDS = 8;

/** Turns free text into a case with one step for each thing that it says to do or to check. */
export function caseFromDescription(description: string, catalog?: Catalog): TestCase {
  const found = HEADING.exec(description);
  const heading = found && !ACTION_START.test(found[0].trim()) ? found : undefined;
  const wording = new Wording(description.slice(heading?.[0].length ?? 0));
  const { rest, passage } = splitTestData(wording.masked, wording);
  const actions = splitClauses(rest, wording, captionTest(catalog)).map((clause) => wording.original(clause));
  if (actions.length === 0 || actions.length > MAX_STEPS) {
    const message = `The description has ${actions.length} steps. Describe from 1 to ${MAX_STEPS} things to do or check.`;
    throw new MaestroSmithError('VALIDATION_ERROR', message);
  }
  const title = heading?.[1] ?? heading?.[2] ?? description.trim().split(/\s+/).slice(0, TITLE_WORDS).join(' ');
  return {
    title: title.trim(),
    ...(passage && { preconditions: `Test data: ${passage}` }),
    steps: actions.map((action, at) => ({ order: at + 1, action, expected: '' })),
  };
}
