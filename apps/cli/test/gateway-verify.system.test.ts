import { findChromium } from '@maestrosmith/drivers';
import { ChangingSite } from '@maestrosmith/testing/changing-site';
import { Deployment, TOKEN } from '@maestrosmith/testing/deployment';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { seeCards, SIGN_IN_PAGE, suiteOf, TEAMS_SIGN_IN } from './subflow-kit.ts';

const chromium = findChromium(process.env);
const env = { MAESTROSMITH_TOKEN: TOKEN };

const enteringOtp = (title: string, expected: string) => ({
  title,
  steps: ['Enter mobile number 9876543210 and tap Get OTP', { action: 'Enter OTP 0000, then tap Verify', expected }],
});

describe.skipIf(!chromium)('generate --verify --server', () => {
  let system: Deployment;
  let site: ChangingSite;

  beforeAll(async () => {
    site = await ChangingSite.open();
    system = await Deployment.start('embedded', {
      PATH: '/usr/bin:/bin',
      MAESTROSMITH_CHROMIUM: chromium!,
      MAESTROSMITH_ADB: `${import.meta.dirname}/no-adb`,
      MAESTROSMITH_ALLOWED_TARGETS: site.origin,
    });
  });
  afterAll(async () => {
    await system?.close();
    site.close();
  });

  it("sends the team's sub-flow along, and keeps the call to it", async () => {
    const { generate, text } = suiteOf([seeCards('One')], env, { 'out/subflows/logged_in.yaml': TEAMS_SIGN_IN });
    const result = await generate('--server', system.url, '--project', 'own', '--verify', site.add(SIGN_IN_PAGE).url);
    expect(result).toMatchObject({ status: 0, json: { flows: [{ verdict: 'verified' }] } });
    expect([text('one.yaml'), text('subflows/logged_in.yaml')]).toEqual([
      expect.stringContaining('- runFlow: "subflows/logged_in.yaml"'),
      TEAMS_SIGN_IN,
    ]);
    // The gateway's script could not run without it.
    const { files } = (await system.call('GET /api/maestro/suite?projectId=own')).body.data;
    expect(files['subflows/logged_in.yaml']).toBe(TEAMS_SIGN_IN);
  });

  it('tells a false case of the bank from a true one, and from one that it cannot check', async () => {
    const cases = [
      enteringOtp('True', '"Incorrect OTP" is shown'),
      enteringOtp('False', '"Account locked" is shown'),
      enteringOtp('Out of sight', 'An SMS is sent to the customer'),
    ];
    const { generate, text } = suiteOf(cases, env);
    const { status, json } = await generate('--server', system.url, '--project', 'bank', '--verify', site.origin);
    expect([status, json.flows]).toMatchObject([
      1,
      [
        { verdict: 'verified', mismatches: [], unresolved: [] },
        {
          verdict: 'mismatch',
          mismatches: [
            { order: 2, reason: expect.stringMatching(/"Account locked" is not on the screen.*"Resend OTP"/) },
          ],
          unresolved: [],
          steps: [{ verdict: 'verified' }, { verdict: 'mismatch' }],
        },
        { verdict: 'unproven', mismatches: [], unresolved: [{ order: 2, text: 'An SMS is sent to the customer' }] },
      ],
    ]);
    expect(json.flows[1].steps[1].screen).toMatchObject({
      elements: expect.arrayContaining([expect.objectContaining({ name: 'Resend OTP' })]),
      screenshot: expect.stringMatching(/step-2\.png$/),
    });
    expect(text('false.yaml')).toMatch(/(assertVisible|visible):[^#]*Account locked/);
  });
});
