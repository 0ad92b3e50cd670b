import fc from 'fast-check';
import { expect, it } from 'vitest';
import { wordsOf } from '../src/api/words.ts';
import { warningsByStep } from '../src/flows/steps.ts';
import { cutOff, timelineOfEvents } from '../src/runs/timeline.ts';
import { readVariables } from '../src/runs/variables.ts';

const SEEDED = { seed: 8, numRuns: 200 };

it('puts a warning at its step, and loses none that names no step here', () => {
  const steps = [{ order: 1, action: 'a', expected: '', yaml: '' }];
  expect([...warningsByStep(['Step 1: odd', 'Step 12: gone', 'No registry'], steps)]).toEqual([
    [1, ['odd']],
    [undefined, ['Step 12: gone', 'No registry']],
  ]);
});

it('keeps the value of a variable as it was typed', () => {
  const value = fc.string({ minLength: 1 });
  fc.assert(
    fc.property(value, (typed) => void expect(readVariables(`\n PIN =${typed}\r\nEMPTY=`)).toEqual({ PIN: typed })),
    SEEDED,
  );
  expect(() => readVariables('A=1\nhunter2')).toThrow(/^Line 2 of the variables is not NAME=value\.$/);
});

it('tells apart flows that run side by side, notes retries, and leaves nothing running after a break', () => {
  const event = (flow: string, type: string, rest = {}) => ({ flow, type, at: '', ...rest }) as never;
  const flows = timelineOfEvents([
    event('a', 'flow_started', { name: 'A' }),
    event('b', 'flow_started', { name: 'B' }),
    event('a', 'step_started', { step: 1 }),
    event('b', 'step_started', { step: 1 }),
    event('a', 'step_finished', { step: 1, status: 'passed', time: { acting: 5 } }),
    event('a', 'interaction_no_change_retry', { step: 1, message: 'Sent again' }),
    event('a', 'flow_finished', { name: 'A', status: 'passed' }),
  ]);
  expect(cutOff(flows)).toMatchObject([
    { status: 'passed', steps: [{ status: 'passed' }], time: { acting: 5 }, notes: [{ step: 1, kind: 'retry' }] },
    { status: 'cancelled', steps: [{ status: 'cancelled' }], notes: [] },
  ]);
});

it('shows a flow that is run again once, as its last attempt', () => {
  const event = (type: string, rest = {}) => ({ flow: 'a', type, at: '', ...rest }) as never;
  const flows = timelineOfEvents([
    event('flow_started'),
    event('flow_finished', { status: 'failed' }),
    event('flow_started', { again: true }),
    event('flow_finished', { status: 'passed', flaky: true }),
  ]);
  expect(flows).toMatchObject([{ status: 'passed', flaky: true }]);
});

it("tells an error in the pages' words, by its code and fields", () => {
  const fields = ['config.gitlab.host', 'options.projectId', 'testCase.steps.1.expected', 'options.appId', 'env.a.B'];
  const details = fields.map((field) => ({ field, message: 'is wrong' }));
  expect(wordsOf({ code: 'VALIDATION_ERROR', message: 'Validation failed', details }).split('\n')).toEqual(
    ['GitLab address', 'Project name', 'Expected result 2', 'App id', 'Variables'].map((label) => `${label}: is wrong`),
  );
  expect(wordsOf({ code: 'FORBIDDEN', message: 'Send that as "projectId".' })).not.toContain('projectId');
  expect(wordsOf({ code: 'SYNC_FAILED', message: 'GitLab answered 404.' })).toBe('GitLab answered 404.');
});
