import type { FlowRecord } from '@maestrosmith/contracts';
import type { RunControl, Runner } from '@maestrosmith/drivers';
import { memoryTree } from '@maestrosmith/flow';
import { recordOf } from '@maestrosmith/runtime';
import type { App } from './model.ts';
import { serveApp } from './site.ts';

export const CONTROL: RunControl = { signal: new AbortController().signal, emit() {}, async saveArtifact() {} };

export interface Played {
  passed: boolean;
  error?: string;
  taps: string[];
  record?: FlowRecord;
}

/** Runs one of an app's flows, with no healer near it. */
export async function play(runner: Runner, app: App, flow: string): Promise<Played> {
  const { url, taps, close } = await serveApp(app);
  try {
    const { status, flows } = await runner.run({ tree: memoryTree(app.files), paths: [flow], root: '/', url }, CONTROL);
    return { passed: status === 'passed', error: flows[0]?.error, taps, record: flows[0] && recordOf(flows[0]) };
  } finally {
    close();
  }
}
