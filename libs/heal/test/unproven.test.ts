import type { FlowReport } from '@maestrosmith/contracts';
import { expect, it } from 'vitest';
import { diagnoseReport } from '../src/index.ts';

it('blames no app for a step that was never automated, whatever the app logged', () => {
  const logs = [{ atMs: 1, source: 'app', level: 'error', text: 'Unhandled Exception: boom' }];
  const failure = { kind: 'unproven', message: 'Wave', nearest: [], logs };
  const report = { file: 'a.yaml', status: 'failed', steps: [], failure } as unknown as FlowReport;
  expect(diagnoseReport(report, [])).toMatchObject({
    cause: 'invalid_test',
    summary: expect.stringContaining('never automated'),
  });
});
