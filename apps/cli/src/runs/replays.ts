import path from 'node:path';
import { type FlowReport, type GeneratedFlow, MaestroSmithError } from '@maestrosmith/contracts';
import { diskTree, keepGreenRecord } from '@maestrosmith/project';
import type { AppAccess } from '@maestrosmith/runtime';
import type { WrittenFlow } from '../suite/write-suite.ts';

/** A flow's name and text may still change when its suite is laid out. */
function caseOf({ caseId, steps }: GeneratedFlow): string {
  return JSON.stringify([caseId, steps.map(({ action, expected }) => [action, expected])]);
}

/** The replay that verifies a flow is its first green run. */
export class Replays {
  private readonly byCase = new Map<string, FlowReport>();

  /** `lastRun` is the last of those that making the flow took. */
  claim(flow: GeneratedFlow, lastRun: FlowReport | undefined): void {
    if (flow.verified && lastRun) this.byCase.set(caseOf(flow), lastRun);
  }

  /** Gives why one could not be kept, if so. */
  async keepRecords(flows: WrittenFlow[]): Promise<string[]> {
    let fault: string | undefined;
    for (const flow of flows) {
      const replay = this.byCase.get(caseOf(flow));
      if (replay && flow.file !== undefined && !flow.edited && !flow.kept)
        fault = (await keepGreenRecord(flow.file, replay)) ?? fault;
    }
    return fault === undefined ? [] : [fault];
  }
}

/** Runs a workspace's flow as it stands, and gives why it failed, if it did. */
export async function replayFile(app: AppAccess, file: string): Promise<string | undefined> {
  const { flows } = await app.run({ tree: diskTree(), paths: [file], root: path.dirname(file) });
  const [report] = flows;
  if (report?.status === 'cancelled') throw new MaestroSmithError('JOB_CANCELLED', 'The verification was cancelled.');
  if (report?.status !== 'passed') return report?.failure?.message ?? report?.error ?? 'It did not run.';
  await keepGreenRecord(file, report);
  return undefined;
}
