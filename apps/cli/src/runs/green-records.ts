import path from 'node:path';
import type { RunReport } from '@maestrosmith/contracts';
import { keepGreenRecord } from '@maestrosmith/project';
import { asLines, type Terminal } from '../terminal.ts';

/** Keeps the records of the flows that passed. A folder that cannot be written to fails nothing, and is told of once. */
export async function keepRecords({ flows }: RunReport, root: string, terminal: Terminal): Promise<void> {
  let fault: string | undefined;
  for (const flow of flows) fault = (await keepGreenRecord(path.resolve(root, flow.file), flow)) ?? fault;
  if (fault) terminal.err(asLines([fault]));
}
