import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { MAX_CASE_FILE_BYTES, readCases } from '@maestrosmith/cases';
import { MaestroSmithError } from '@maestrosmith/contracts';
import { extractRegistry } from '@maestrosmith/dart';
import { readInput, writeOutput } from '@maestrosmith/project';
import { installedPath } from '@maestrosmith/store';
import { textDigest } from '@maestrosmith/suite';
import type { GatewayClient } from '../gateway/gateway-client.ts';
import { count, toJson } from '../terminal.ts';

export interface ExampleRun {
  files: string[];
  lines: string[];
}

/** The gateway has every text that was written there, so any other is a person's. */
async function holdsAnEdit(gateway: GatewayClient, file: string, caseId: string): Promise<boolean> {
  if (!existsSync(file)) return false;
  const digest = textDigest(readFileSync(file, 'utf8'));
  return !(await gateway.textsOf(caseId)).some((text) => textDigest(text) === digest);
}

/** Takes the example app from Dart source to flows, through the gateway and the queue as any caller would. */
export async function runExample(gateway: GatewayClient, folder: string): Promise<ExampleRun> {
  const app = installedPath('examples', 'bank');
  const { registry } = await extractRegistry(app, { appId: 'com.example.bank', version: 'example' });
  const registryFile = path.join(folder, 'maestro_registry.json');
  writeOutput(registryFile, toJson(registry));
  try {
    await gateway.upload(registry);
  } catch (error) {
    if (!(error instanceof MaestroSmithError) || error.code !== 'CONFLICT') throw error;
    return { files: [], lines: [`The example was left out: project ${gateway.projectId} has another app's registry.`] };
  }

  const run: ExampleRun = {
    files: [],
    lines: [`Example app: ${count(registry.widgetCount, 'widget')} in ${registryFile}`],
  };
  const casesFile = path.join(app, 'cases.json');
  // The rules engine, so that a start never spends a key that happens to be set.
  const options = {
    appId: registry.appId,
    projectId: gateway.projectId,
    includeAssertions: true,
    engine: 'rules' as const,
  };
  for (const testCase of readCases(readInput(casesFile, MAX_CASE_FILE_BYTES), casesFile).cases) {
    const { data: flow } = await gateway.generate({ inputMethod: 'test_case', testCase, options });
    if (flow.kept?.why === 'removed') continue;
    const file = path.join(folder, flow.name);
    const isEdited = await holdsAnEdit(gateway, file, testCase.id ?? '');
    if (!isEdited) writeOutput(file, flow.yaml);
    run.files.push(file);
    run.lines.push(
      `  ${file}  (${count(flow.steps.length, 'step')}, ${isEdited ? 'your edited file is kept' : flow.verdict})`,
    );
  }
  return run;
}
