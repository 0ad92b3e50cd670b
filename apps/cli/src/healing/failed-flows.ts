import { existsSync } from 'node:fs';
import { decodeText, MaestroSmithError, parseInput, parseJson } from '@maestrosmith/contracts';
import { readInput } from '@maestrosmith/project';
import { z } from 'zod';
import type { GatewayClient } from '../gateway/gateway-client.ts';

const MAX_REPORT_BYTES = 256 * 1024 * 1024;
const reportSchema = z.object({ flows: z.array(z.object({ file: z.string(), status: z.string() })) });

/** The files of the flows that failed in a run: the output of `run --json`, or a job of the gateway. */
export async function failedFlowsOf(run: string, gateway: GatewayClient | undefined): Promise<string[]> {
  const report =
    gateway && !existsSync(run)
      ? await gateway.resultOf(run)
      : parseJson(decodeText(readInput(run, MAX_REPORT_BYTES)), run);
  const { flows } = parseInput(reportSchema, report, `${run} is no report of a run, as "run --json" prints it`);
  const failed = flows.filter(({ status }) => status === 'failed').map(({ file }) => file);
  if (failed.length === 0)
    throw new MaestroSmithError('VALIDATION_ERROR', `No flow failed in ${run}. Name a run that failed.`);
  const absent = failed.find((file) => !existsSync(file));
  if (absent === undefined) return failed;
  throw new MaestroSmithError(
    'VALIDATION_ERROR',
    `${absent} failed in that run, and is not here. Heal in the folder that it was started from, or in the dashboard if its flows are stored.`,
  );
}
