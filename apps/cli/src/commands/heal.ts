import path from 'node:path';
import { chooseEngine } from '@maestrosmith/claude';
import {
  type EngineName,
  type HealGroup,
  type HealRecord,
  MaestroSmithError,
  readSettings,
} from '@maestrosmith/contracts';
import { type Consent, healPaths, withoutSecrets } from '@maestrosmith/heal';
import type { RecordedHeal, UntriedFix } from '@maestrosmith/patrol';
import { readCatalog, type WriteAccess, writeAccessFor } from '@maestrosmith/project';
import { GatewayClient } from '../gateway/gateway-client.ts';
import { type Examination, examinationOf, type ExamineOptions, onDisk } from '../healing/examination.ts';
import { failedFlowsOf } from '../healing/failed-flows.ts';
import { healOnDisk } from '../healing/heal-on-disk.ts';
import { describeHeal, diffLines } from '../healing/heal-text.ts';
import { registryHistory } from '../healing/registry-history.ts';
import { healPatrolTest, isPatrolTest } from '../patrol/index.ts';
import type { RunFolder } from '../runs/run-folder.ts';
import { withRunner } from '../runs/target.ts';
import { asLines, type Outcome, type Terminal } from '../terminal.ts';

export interface HealOptions extends ExamineOptions {
  engine?: EngineName;
  run?: string;
  yes?: boolean;
  approve?: string[];
  allowFile?: string[];
}

interface Work extends Examination, WriteAccess {
  paths: string[];
  consent: Consent;
}

function wrongCall(message: string): MaestroSmithError {
  return new MaestroSmithError('VALIDATION_ERROR', message);
}

function consentOf({ yes, approve }: HealOptions, terminal: Terminal): Consent {
  return {
    approvals: approve,
    all: yes,
    async ask({ diff, explanation }) {
      if (!terminal.confirm) return false;
      terminal.err(asLines([...diffLines(diff), explanation]));
      return terminal.confirm('Apply this change?');
    },
  };
}

async function healTests(work: Work, options: HealOptions, approved?: UntriedFix): Promise<RecordedHeal> {
  const { paths, files, scope, neverTouch, target, terminal, control } = work;
  const gateway = GatewayClient.from(options, terminal);
  const inDart = paths.find(isPatrolTest);
  const onProgress = (message: string): void => terminal.err(asLines([message]));
  if (inDart !== undefined && paths.length > 1)
    throw wrongCall('A Patrol test is healed by itself. Name only that file.');
  if (inDart !== undefined && gateway)
    throw wrongCall('A Patrol test is healed where its files are. Leave --server out.');
  if (gateway)
    return gateway.heal(
      {
        ...target,
        tree: files.tree,
        root: files.root,
        paths,
        engine: options.engine,
        testFolders: scope.folders,
        neverTouch,
      },
      { ...control, onProgress },
    );
  const engine = await chooseEngine(readSettings(terminal.env), options.engine);
  if (inDart !== undefined) return healPatrolTest(inDart, { ...work, engine, approved });
  const [catalog, history] = [readCatalog(options.registry), registryHistory(options)];
  return withRunner(options, terminal, (runner) =>
    healPaths(
      { files, paths, scope, neverTouch, history, onProgress },
      engine,
      runner.access({ ...target, catalog }, control),
      {
        catalog,
        signal: control.signal,
      },
    ),
  );
}

/** Saves each bug report, and names it and the screenshots by their paths. */
function withFilesIn(folder: RunFolder, heal: HealRecord): HealRecord {
  let bugs = 0;
  function saved<Result extends Omit<HealGroup, 'flows'>>(result: Result): Result {
    const bugReportFile =
      result.bugReport && folder.write(heal.groups ? `bug-report-${++bugs}.md` : 'bug-report.md', result.bugReport);
    const fixes = result.fixes?.map((fix) => ({ ...fix, diagnosis: onDisk(fix.diagnosis, folder) }));
    return { ...result, bugReportFile, fixes, diagnosis: result.diagnosis && onDisk(result.diagnosis, folder) };
  }
  return { ...saved(heal), groups: heal.groups?.map(saved) };
}

export async function heal(tests: string[], options: HealOptions, terminal: Terminal): Promise<Outcome> {
  if ((options.run === undefined) === (tests.length === 0))
    throw wrongCall('Name the flows or the folder to heal, or else a run with --run.');
  const named =
    options.run === undefined ? tests : await failedFlowsOf(options.run, GatewayClient.from(options, terminal));
  const paths = [...new Set(named.map((name) => path.resolve(name)))];
  const work = {
    ...examinationOf(options, terminal),
    ...writeAccessFor(paths, options.allowFile),
    paths,
    consent: consentOf(options, terminal),
  };
  const { untried: _untried, ...result } = await healOnDisk({
    ...work,
    waitingIn: options.out ?? '.maestrosmith',
    signal: work.control.signal,
    heal: async (approved) => withFilesIn(work.folder, await healTests(work, options, approved)),
  });
  const isMended = result.verdict === 'healed' && result.applied && !result.skipped?.length;
  return {
    ok: result.verdict === 'passed' || isMended,
    json: withoutSecrets(result),
    text: asLines(describeHeal(result)),
  };
}
