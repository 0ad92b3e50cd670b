import { memoryTree } from '@maestrosmith/flow';
import { afterAll } from 'vitest';
import { findChromium, Runner, type RunRequest } from '../src/index.ts';
import type { AllowedTargets } from '../src/run-request.ts';

export const noBrowser = !findChromium(process.env) && !process.env.MAESTROSMITH_TEST_NEEDS_SERVERS;
if (noBrowser) console.warn('Skipping the tests that need Chromium.');

/** Runs flows in one browser for a whole test file. By default it reaches nothing but loopback. */
export function flowRunner(allowed: AllowedTargets = { origins: [], loopback: true }) {
  const runner = new Runner({ env: process.env, allowed });
  afterAll(() => runner.close());
  return async (url: string, body: string, request: Partial<RunRequest> = {}) => {
    const files = new Map<string, Uint8Array>();
    const report = await runner.run(
      {
        tree: memoryTree({ 'flow.yaml': `appId: app\n---\n${body}` }),
        paths: ['/flow.yaml'],
        root: '/',
        url,
        ...request,
      },
      {
        signal: new AbortController().signal,
        emit() {},
        saveArtifact: async (name, bytes) => void files.set(name, bytes),
      },
    );
    const events = (type: string) => report.events.filter((event) => event.type === `interaction_${type}`);
    return { ...report.flows[0]!, events, files };
  };
}
