import { chooseEngine } from '@maestrosmith/claude';
import { type EngineName, type HealResult, MaestroSmithError, readSettings } from '@maestrosmith/contracts';
import { applyChanges, healFlow } from '@maestrosmith/heal';
import { readCatalog, writeAccessFor, writeOutput } from '@maestrosmith/project';
import { describeDiagnosis } from '@maestrosmith/runtime';
import { GatewayClient } from '../gateway/gateway-client.ts';
import { type Examination, examinationOf, type ExamineOptions, onDisk } from '../healing/examination.ts';
import { registryHistory } from '../healing/registry-history.ts';
import { healPatrolTest, isPatrolTest } from '../patrol/index.ts';
import { withRunner } from '../runs/target.ts';
import { asLines, type Outcome, type Terminal } from '../terminal.ts';

export interface HealOptions extends ExamineOptions {
  engine?: EngineName;
  yes?: boolean;
  approve?: string;
  allowFile?: string[];
}

async function confirmed(diff: string, { yes }: HealOptions, terminal: Terminal): Promise<boolean> {
  if (yes || !terminal.confirm) return yes === true;
  terminal.err(asLines(diff.trimEnd().split(/\r?\n/)));
  return terminal.confirm('Apply this change?');
}

async function healTest(examination: Examination, options: HealOptions): Promise<HealResult> {
  const { file, target, terminal, control } = examination;
  const { files, scope } = writeAccessFor(file, options.allowFile);
  const gateway = GatewayClient.from(options, terminal);
  const confirm = async (diff: string, approval?: string): Promise<boolean> =>
    options.approve === undefined ? confirmed(diff, options, terminal) : options.approve === approval;
  if (isPatrolTest(file)) {
    if (gateway)
      throw new MaestroSmithError(
        'VALIDATION_ERROR',
        'A Patrol test is healed where its files are. Leave --server out.',
      );
    return healPatrolTest(file, {
      ...examination,
      engine: await chooseEngine(readSettings(terminal.env), options.engine),
      files,
      scope,
      confirm,
    });
  }
  const here = async (): Promise<HealResult> => {
    const [catalog, history] = [readCatalog(options.registry), registryHistory(options)];
    const engine = await chooseEngine(readSettings(terminal.env), options.engine);
    const onProgress = (message: string): void => terminal.err(asLines([message]));
    return withRunner(options, terminal, (runner) =>
      healFlow({ files, file, scope, history, onProgress }, engine, runner.access({ ...target, catalog }, control), {
        catalog,
        signal: control.signal,
      }),
    );
  };
  const result = await (gateway?.heal(
    {
      ...target,
      tree: files.tree,
      root: files.root,
      paths: [file],
      engine: options.engine,
      testFolders: scope.folders,
    },
    control,
  ) ?? here());
  if (result.verdict !== 'healed') return result;
  const approval = options.approve ?? ((await confirm(result.diff)) ? result.approval : undefined);
  if (approval !== undefined) applyChanges(files, scope, result.changes, approval);
  return { ...result, applied: approval !== undefined };
}

function describe({ verdict, explanation, applied, diff, diagnosis, rechecked, approval }: HealResult): string[] {
  if (verdict !== 'healed')
    return [`${verdict}: ${explanation}`, ...(diagnosis ? describeDiagnosis(diagnosis).slice(1) : [])];
  return [
    ...diff.trimEnd().split(/\r?\n/),
    `healed: ${explanation}`,
    ...(rechecked.length > 0 ? [`Run again, with no regression: ${rechecked.join(', ')}`] : []),
    applied ? 'The change is applied.' : `Nothing was written. To apply this very diff, add --approve ${approval}`,
  ];
}

export async function heal(test: string, options: HealOptions, terminal: Terminal): Promise<Outcome> {
  const examination = examinationOf(test, options, terminal);
  const { folder } = examination;
  const found = await healTest(examination, options);
  const result = { ...found, diagnosis: found.diagnosis && onDisk(found.diagnosis, folder) };
  const reportFile = result.bugReport && folder.fileOf('bug-report.md');
  if (reportFile) writeOutput(reportFile, `${result.bugReport}`);
  return {
    ok: result.verdict === 'passed' || result.applied,
    json: result,
    text: asLines([...describe(result), ...(reportFile ? [`Report for a developer: ${reportFile}`] : [])]),
  };
}
