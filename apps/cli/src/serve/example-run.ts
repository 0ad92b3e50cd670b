import path from 'node:path';
import { type FlowReport, MaestroSmithError, type RunReport, WEB_DEVICE } from '@maestrosmith/contracts';
import { diskTree, writeOutput } from '@maestrosmith/project';
import { htmlReport } from '@maestrosmith/runtime';
import type { GatewayClient } from '../gateway/gateway-client.ts';
import { count } from '../terminal.ts';

const NO_BROWSER =
  'No browser was found, so the flows were not run. Install Chromium or Chrome, or set MAESTROSMITH_CHROMIUM.';

export interface ExampleResult {
  lines: string[];
  run?: { status: RunReport['status']; report: string };
}

function describe({ status, name, steps, durationMs, error }: FlowReport): string {
  const figures = `${count(steps.length, 'command')}, ${(durationMs / 1000).toFixed(1)} s`;
  return `  ${status}  ${name}  (${figures})${error === undefined ? '' : `: ${error}`}`;
}

/** Runs the example's flows on its web page, through the queue. A machine that cannot is told why, and goes on. */
export async function runExampleFlows(
  gateway: GatewayClient,
  { files, folder, url }: { files: string[]; folder: string; url: string },
  signal: AbortSignal,
): Promise<ExampleResult> {
  if (!(await gateway.devices()).some(({ id }) => id === WEB_DEVICE)) return { lines: [NO_BROWSER] };
  const artifacts = new Map<string, Uint8Array>();
  try {
    const report = await gateway.run(
      {
        tree: diskTree(),
        paths: files.map((file) => path.resolve(file)),
        root: path.resolve(folder),
        url,
        pictures: true,
      },
      { signal, emit() {}, saveArtifact: async (name, bytes) => void artifacts.set(name, bytes) },
    );
    const reportFile = path.join(folder, 'report.html');
    writeOutput(
      reportFile,
      htmlReport(report, (name) => artifacts.get(name)),
    );
    return {
      run: { status: report.status, report: reportFile },
      lines: [
        `Ran them in a browser on ${url}, a page that stands in for the app's Flutter build:`,
        ...report.flows.map(describe),
        `Report: ${reportFile}`,
      ],
    };
  } catch (error) {
    if (!(error instanceof MaestroSmithError)) throw error;
    return { lines: [`The flows were not run. ${error.message}`] };
  }
}
