import path from 'node:path';
import { dartSdk } from '@maestrosmith/testing/devtools';
import { ROOT } from '@maestrosmith/testing/root';
import { describe, expect, it } from 'vitest';
import { generate } from '../../../apps/cli/test/verify-kit.ts';
import { type Build, serveBuild } from '../changed-apps.ts';
import { judge, type Judged } from '../judge.ts';
import { whyNoMaestro } from '../launch.ts';
import type { PageSize } from '../runners.ts';

const sdk = dartSdk();
const lack = whyNoMaestro();
if (lack && process.env.MAESTROSMITH_TEST_NEEDS_SERVERS) throw new Error(lack);
if (lack) console.warn(`Skipping the tests under the real Maestro. ${lack}`);

const AGREED = [{ there: { passed: true }, changed: [{ here: { passed: false }, there: { passed: false } }] }];

async function verifyAndJudge(build: Build, query: string, page: PageSize, steps: string[]): Promise<Judged[]> {
  const site = await serveBuild(build);
  const flags = ['--verify', `${site.origin}/${query}`, '--screen-size', `${page.width}x${page.height}`];
  const { json } = await generate([steps], ...flags).finally(() => site.close());
  expect(json).toMatchObject({ flows: [{ unresolved: [], verdict: 'verified' }] });
  const flows = (json as { flows: { yaml: string }[] }).flows.map(({ yaml }) => ({ name: 'flow', yaml }));
  return judge(build, flows, page, { derived: true, given: [] });
}

describe.skipIf(lack)('a verified flow passes under the real Maestro, and fails there on a changed app', () => {
  it('on the example', async () => {
    const build = { folder: path.join(ROOT, 'examples/bank/web'), script: 'app.js' };
    const judged = await verifyAndJudge(build, '', { width: 500, height: 860 }, [
      'Type 9876543210 into Mobile number and tap Get OTP => OTP screen shown',
      'Enter OTP 0000, then tap Verify => "Incorrect OTP" is shown',
    ]);
    expect(judged, JSON.stringify(judged)).toMatchObject(AGREED);
    expect(judged[0]?.changed[0]?.there.error).toContain('Incorrect OTP');
  });

  it.skipIf(!sdk)('on Dart DevTools', async () => {
    const build = { folder: path.join(sdk ?? '', 'bin/resources/devtools'), script: 'main.dart.js' };
    const judged = await verifyAndJudge(build, '?compiler=js', { width: 1280, height: 800 }, [
      'Open the app.',
      'Go to the performance tool, and check that it offers to open a saved file.',
      'Open Settings => "Use a dark theme" is shown',
    ]);
    expect(judged, JSON.stringify(judged)).toMatchObject(AGREED);
    expect(judged[0]?.changed[0]?.there.error).toContain('Use a dark theme');
  });
});
