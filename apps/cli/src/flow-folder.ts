import { statSync } from 'node:fs';
import path from 'node:path';
import { MaestroSmithError } from '@maestrosmith/contracts';
import { flowsUnder } from '@maestrosmith/flow';
import { diskTree, withFileErrors } from '@maestrosmith/project';
import type { SuiteFiles } from '@maestrosmith/suite';

/** The flows below a folder, or the one flow that was named. */
export function flowsAt(given: string): SuiteFiles {
  const [tree, place] = [diskTree(), path.resolve(given)];
  if (!withFileErrors('read', given, () => statSync(given)).isDirectory())
    return { tree, root: path.dirname(place), files: [place] };
  const files = flowsUnder(tree, place);
  if (files.length > 0) return { tree, root: place, files };
  throw new MaestroSmithError('VALIDATION_ERROR', `${given} holds no .yaml flows. Check the path.`);
}
