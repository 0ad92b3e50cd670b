import { setImmediate as breathe } from 'node:timers/promises';
import type { CaseResult, CaseStatus, EngineName, GeneratedFlow, TestCase } from '@maestrosmith/contracts';
import { commandNames, parseFlow } from '@maestrosmith/flow';
import type { Batch, CaseRecord, KnownScript, Store } from '@maestrosmith/store';
import { accountOfScript, layOutSuite, nameGiver, type SuiteEntry } from '@maestrosmith/suite';
import { Zip, ZipDeflate } from 'fflate';

const CASES_PER_READ = 500;
const FILES_PER_BREATH = 100;
/** Fixed, so that the same flows give the same archive. */
const FILE_TIME = new Date(2000, 0, 1);
const KEPT_WARNING =
  'Its script was edited, healed or renamed, so it was not made again and may not match the case. "overwrite" replaces it.';

function flowOf(script: KnownScript, status: CaseStatus): GeneratedFlow {
  const { name, code: yaml, made, engine, edited } = script;
  const stored = { name, yaml, cached: status === 'cached' };
  if (made && !edited) return { ...made.flow, ...stored };
  const flow = parseFlow(yaml);
  const account = accountOfScript(script);
  return {
    ...account,
    ...stored,
    caseId: made?.flow.caseId,
    files: made?.flow.files,
    engine: engine as EngineName,
    appId: flow.header?.text('appId') ?? '',
    commands: commandNames(flow),
    warnings: [...account.warnings, ...(status === 'kept' ? [KEPT_WARNING] : [])],
    variables: [],
  };
}

export function caseResultOf({ position, input, status, error, script }: CaseRecord): CaseResult {
  const { id, title } = input as TestCase;
  const flow = script ? flowOf(script, status) : { warnings: [], mismatches: [], unresolved: [], cached: false };
  const outcome = { status, edited: script?.edited ?? false, scriptId: script?.id, error };
  return { ...flow, index: position, caseId: id || undefined, title, ...outcome };
}

async function entriesOf({ batches, scripts }: Store, { id, input: { projectId } }: Batch): Promise<SuiteEntry[]> {
  // Across the project, so that a case keeps its file whichever of its namesakes are sent with it.
  const give = nameGiver();
  const names = new Map((await scripts.firstNames(projectId)).map(({ lineage, name }) => [lineage, give(name)]));
  const entries: SuiteEntry[] = [];
  for (;;) {
    const { data } = await batches.cases(id, { limit: CASES_PER_READ, offset: entries.length }, true);
    for (const { input, lineage, script, error, status } of data) {
      const why = script ? undefined : (error?.message ?? 'The batch ended before this case was done.');
      entries.push({
        testCase: input as TestCase,
        flow: script && flowOf(script, status),
        error: why,
        name: names.get(lineage),
      });
    }
    if (data.length < CASES_PER_READ) return entries;
  }
}

/** The Maestro workspace of a batch that has ended. */
export async function workspaceZip(store: Store, batch: Batch): Promise<Buffer> {
  const { files, stepFiles } = layOutSuite(await entriesOf(store, batch));
  const chunks: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(chunk);
  });
  for (const [at, [name, text]] of [...new Map([...stepFiles, ...files])].entries()) {
    const file = Object.assign(new ZipDeflate(name), { mtime: FILE_TIME });
    zip.add(file);
    file.push(Buffer.from(text), true);
    if (at % FILES_PER_BREATH === 0) await breathe();
  }
  zip.end();
  return Buffer.concat(chunks);
}
