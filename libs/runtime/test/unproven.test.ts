import { FakeDevice } from '@maestrosmith/testing/fake-device';
import { expect, it } from 'vitest';
import { htmlReport, junitReport } from '../src/index.ts';

const MARKER = '- assertTrue: { condition: "${false}", label: "Scan <b> for \\\\${ten}" }';

it('fails at a marker as unproven, in every report', async () => {
  const { report, status, failure } = await new FakeDevice().run(
    '- runFlow: sub.yaml',
    {},
    { 'sub.yaml': `appId: app\n---\n${MARKER}` },
  );
  expect([status, failure?.kind, failure?.message]).toEqual([
    'failed',
    'unproven',
    'unproven: this step was never automated: Scan <b> for ${ten}',
  ]);
  const [html, junit] = [htmlReport(report, () => undefined), junitReport(report)];
  expect(html).toContain('<h1>1 of 1 flow unproven</h1>');
  expect(junit).toMatch(/failures="1"[^]*<failure type="unproven">unproven: this step was never automated/);
  expect(html + junit).not.toMatch(/Assertion is false|<b> for/);
});

it('takes a check that a person wrote for an assertion', async () => {
  const { failure } = await new FakeDevice().run('- assertTrue: { condition: "false", label: Enough }');
  expect(failure?.kind).toBe('assertion');
});

it('shows waived checks as not checked', async () => {
  const { report } = await new FakeDevice().run('appId: app\nproperties:\n  notChecked: "steps 2, 3"\n---\n- back');
  for (const text of [htmlReport(report, () => undefined), junitReport(report)])
    expect(text).toContain('Not checked: steps 2, 3');
});
