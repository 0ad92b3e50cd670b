// The same flows, under our runner ("here") and under the real Maestro ("there").
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { maestroScreenSize, Runner } from '@maestrosmith/drivers';
import { memoryTree } from '@maestrosmith/flow';
import { maestroResults, type MaestroResult } from './launch.ts';

export interface PageSize {
  width: number;
  height: number;
}

export interface Outcome {
  passed: boolean;
  error?: string;
  /** The runner broke down, so the failure says nothing about the app. */
  crashed?: boolean;
}

/** One outcome for each flow, in their order. */
export async function runHere(flows: string[], viewport: PageSize): Promise<Outcome[]> {
  const runner = new Runner({ env: process.env, allowed: { origins: [], loopback: true } });
  const control = { signal: new AbortController().signal, emit() {}, async saveArtifact() {} };
  const outcomes: Outcome[] = [];
  try {
    for (const yaml of flows) {
      const request = { tree: memoryTree({ 'flow.yaml': yaml }), paths: ['/flow.yaml'], root: '/', viewport };
      const report = await runner.run(request, control);
      outcomes.push({ passed: report.status === 'passed', error: report.flows[0]?.error });
    }
  } finally {
    await runner.close();
  }
  return outcomes;
}

/** One result for each flow, in their order. They share one JVM and one browser, as in Maestro's own command. */
export async function runThere(flows: string[], page: PageSize): Promise<MaestroResult[]> {
  if (flows.length === 0) return [];
  const folder = await mkdtemp(path.join(tmpdir(), 'maestro-flows-'));
  try {
    const files = flows.map((_, at) => path.join(folder, `${at}.yaml`));
    await Promise.all(files.map((file, at) => writeFile(file, flows[at] ?? '')));
    const results = await maestroResults('test', ['--headless', '--screen-size', maestroScreenSize(page), ...files]);
    return files.map((file) => {
      const result = results.find((each) => each.file === file);
      if (!result) throw new Error(`Maestro did not run ${file}.`);
      return result;
    });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
