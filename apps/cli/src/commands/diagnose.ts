import path from 'node:path';
import type { Diagnosis } from '@maestrosmith/contracts';
import { diagnoseFlow } from '@maestrosmith/heal';
import { diskTree, readCatalog } from '@maestrosmith/project';
import { describeDiagnosis } from '@maestrosmith/runtime';
import { GatewayClient } from '../gateway/gateway-client.ts';
import { type Examination, examinationOf, type ExamineOptions, onDisk } from '../healing/examination.ts';
import { registryHistory } from '../healing/registry-history.ts';
import { diagnosePatrolTest, isPatrolTest } from '../patrol/index.ts';
import { requestFor } from '../patrol/project.ts';
import { remoteName } from '../patrol/run.ts';
import { withRunner } from '../runs/target.ts';
import { asLines, type Outcome, type Terminal } from '../terminal.ts';

function findDiagnosis(file: string, examination: Examination, options: ExamineOptions): Promise<Diagnosis> {
  const { target, terminal, control } = examination;
  const [tree, root, gateway] = [diskTree(), process.cwd(), GatewayClient.from(options, terminal)];
  if (gateway) {
    const inDart = isPatrolTest(file) && requestFor(remoteName(file, terminal), target);
    return gateway.diagnose(inDart || { ...target, tree, root, paths: [file] }, control);
  }
  if (isPatrolTest(file)) return diagnosePatrolTest(file, examination);
  const [catalog, history] = [readCatalog(options.registry), registryHistory(options)];
  return withRunner(options, terminal, (runner) =>
    diagnoseFlow({ tree, root, file, catalog, history }, runner.access({ ...target, catalog }, control)),
  );
}

export async function diagnose(test: string, options: ExamineOptions, terminal: Terminal): Promise<Outcome> {
  const examination = examinationOf(options, terminal);
  const diagnosis = onDisk(await findDiagnosis(path.resolve(test), examination, options), examination.folder);
  return { ok: diagnosis.cause === 'none', json: diagnosis, text: asLines(describeDiagnosis(diagnosis)) };
}
