import type { CaseResult, TestCase } from '@maestrosmith/contracts';
import type { Batch, CaseRecord, Repositories } from '@maestrosmith/store';
import type { SuiteEntry } from '@maestrosmith/suite';
import { layOutWithTeamFiles, reportOf } from '@maestrosmith/suite/record';

const CASES_PER_READ = 500;

export function caseResultOf(record: CaseRecord): CaseResult {
  const { position, input, status, error, script } = record;
  const { id, title } = input as TestCase;
  const flow = script ? reportOf(script, record) : { warnings: [], mismatches: [], unresolved: [], cached: false };
  const outcome = { status, edited: script?.edited ?? false, scriptId: script?.id, error };
  return { ...flow, index: position, caseId: id || undefined, title, ...outcome };
}

async function entriesOf({ batches, flows }: Repositories, { id, input: { projectId } }: Batch): Promise<SuiteEntry[]> {
  const entries: SuiteEntry[] = [];
  for (let offset = 0; ; offset += CASES_PER_READ) {
    const { data } = await batches.cases(id, { limit: CASES_PER_READ, offset }, true);
    const states = await flows.among(
      projectId,
      data.map(({ lineage }) => lineage),
    );
    for (const record of data) {
      const { input, lineage, script, error } = record;
      const { name = '', newest, removed } = states.get(lineage) ?? {};
      const testCase = input as TestCase;
      if (removed) continue;
      if (!script || !newest)
        entries.push({ testCase, error: error?.message ?? 'The batch ended before this case was done.' });
      else entries.push({ testCase, name, flow: reportOf({ ...newest, name }, newest.id === script.id ? record : {}) });
    }
    if (data.length < CASES_PER_READ) return entries;
  }
}

/** The Maestro workspace of a batch that has ended, with each of its flows as it is now. */
export async function batchWorkspace(store: Repositories, batch: Batch): Promise<Map<string, string>> {
  const { generated, team } = await layOutWithTeamFiles(store, batch.input.projectId, await entriesOf(store, batch));
  return new Map([...generated, ...team]);
}
