import type { FlowReport, Incident, StepReport } from '@maestrosmith/contracts';
import { expect, it } from 'vitest';
import { diagnoseReport } from '../src/diagnose/diagnose.ts';

function step(number: number, command: string): StepReport {
  return {
    step: number,
    depth: 0,
    command,
    description: command,
    file: 'a.yaml',
    status: 'passed',
    startMs: number,
    durationMs: 1,
    time: {},
  };
}

function failedAfter(incident: Incident): FlowReport {
  return {
    file: 'a.yaml',
    name: 'a',
    tags: [],
    properties: {},
    status: 'failed',
    startedAt: '',
    durationMs: 4,
    time: {},
    warnings: [],
    artifacts: [],
    steps: [step(1, 'tapOn'), step(2, 'tapOn')],
    incidents: [incident],
    failure: {
      kind: 'not_found',
      message: 'Not found.',
      at: step(3, 'assertVisible'),
      nearest: [],
      logs: [],
      sought: { text: 'Empty', narrowed: false },
    },
  };
}

it.each([
  [{ kind: 'confirm', step: 2, answer: 'unanswered' }, 'covered', 'Empty it?'],
  [{ kind: 'confirm', step: 2, answer: 'accepted' }, 'app_bug', 'Empty'],
  [{ kind: 'confirm', step: 1, answer: 'unanswered' }, 'app_bug', 'Empty'],
  [{ kind: 'file_chooser', step: 2 }, 'environment', 'file picker'],
] as const)('takes a failure after %j for %s', (facts, cause, named) => {
  const diagnosis = diagnoseReport(failedAfter({ ...facts, atMs: 2, text: 'Empty it?' }), []);
  expect(diagnosis).toMatchObject({ cause, summary: expect.stringContaining(named) });
});
