// Amendments and step files come from a file or a request, so a pattern in one may never end.
import { runInNewContext } from 'node:vm';
import type { Screen, ScreenNode } from '@maestrosmith/contracts';
import type { PlainMap } from '@maestrosmith/flow';
import { Matcher, mayBacktrackBadly, partsOf, type Selector } from '@maestrosmith/runtime';
import { Stuck } from '../scene.ts';

const LIMIT_MS = 1000;

const matcher = new Matcher((work) => {
  try {
    return runInNewContext('work()', { work }, { timeout: LIMIT_MS });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw new Stuck(
      'A selector that was recorded or taught for it takes too long to match. Avoid nested repeats in it, or record it again in the workbench.',
    );
  }
});

export function matchesOfStored(screen: Screen, selector: PlainMap): ScreenNode[] {
  return matcher.find(screen, selector as Selector);
}

/** The pipeline matches with no time limit, so it is given no other. */
export function isSurelyQuick(selector: PlainMap): boolean {
  const patterns = partsOf(selector as Selector).flatMap(({ text, id }) => [text ?? [], id ?? []].flat());
  return !patterns.some(mayBacktrackBadly);
}
