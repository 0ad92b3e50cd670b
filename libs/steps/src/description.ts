import { MAX_STEPS, MaestroSmithError, type TestCase } from '@maestrosmith/contracts';
import { clausesOf, standsAlone } from './passage.ts';
import { splitTestData } from './test-data.ts';
import { sentencesOf, textOf, type Token, tokenize } from './tokens.ts';

const HEADING = /^\s*(?:([^\n:."']{3,80}):\s+|((?:test|scenario)\b[^\n:."']{3,80})(?:\.\s+|\n))(?=\S)/i;
const TITLE_WORDS = 8;

/** A clause opens a step if it and the one before it each stand alone. What follows a condition stays with it. */
function stepsOf(sentence: Token[]): string[] {
  const steps: Token[][] = [];
  for (const clause of clausesOf(sentence)) {
    const last = steps.at(-1);
    if (last && (last[0]?.word === 'if' || !standsAlone(clause) || !standsAlone(last))) last.push(...clause);
    else steps.push(clause);
  }
  return steps.map(textOf);
}

/** Turns free text into a case with one step for each thing that it says to do or to check. */
export function caseFromDescription(description: string): TestCase {
  const found = HEADING.exec(description);
  const heading = found && !standsAlone(tokenize(found[1] ?? found[2] ?? '')) ? found : undefined;
  const { rest, passage } = splitTestData(description.slice(heading?.[0].length ?? 0));
  const actions = sentencesOf(rest).flatMap(stepsOf);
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
