import { appendFileSync, cpSync, existsSync, writeFileSync } from 'node:fs';
import { findChromium } from '@maestrosmith/drivers';
import { servePages } from '@maestrosmith/testing/pages';
import { describe, expect, it } from 'vitest';
import { LOGIN, seeCards, SIGN_IN_PAGE, suiteOf, TEAMS_SIGN_IN } from './subflow-kit.ts';
import { env } from './verify-kit.ts';

const FILE = 'subflows/logged_in.yaml';
const calling = (file: string) => expect.stringContaining(`- runFlow: "${file}"`);

it('takes a stub that was edited, but still fails, for one that is not written', async () => {
  const { folder, generate, text } = suiteOf([seeCards('One'), seeCards('Two')], env);
  await generate();
  appendFileSync(`${folder}/out/${FILE}`, '# Ask Ada.\n');
  const unproven = { verdict: 'unproven', unresolved: [{ reason: expect.stringContaining(FILE) }] };
  expect(await generate()).toMatchObject({ status: 1, json: { conflicts: [], flows: [unproven, unproven] } });
  expect(text(FILE)).toContain('Ask Ada');
});

it('uses the sub-flows that a team filled in before the upgrade, whatever would be generated for them now', async () => {
  const { folder, generate, text } = suiteOf([], env);
  cpSync(new URL('fixtures/workspace-with-filled-subflows', import.meta.url), folder, { recursive: true });
  const files = [FILE, 'subflows/logged_in_admin.yaml'];
  const theirs = files.map(text);
  const flows = [{}, ...files.flatMap((file) => [1, 2].map(() => ({ verdict: 'draft', yaml: calling(file) })))];
  for (const flags of [[], ['--overwrite']]) {
    expect(await generate(...flags)).toMatchObject({ status: 0, json: { conflicts: [], flows } });
    expect(files.map(text)).toEqual(theirs);
  }
});

describe.skipIf(!findChromium(env))('verifying a case that needs a sign-in', () => {
  const verified = { verdict: 'verified', yaml: calling(FILE) };

  it('is unproven with the stub, and verified once the team has filled that in', async () => {
    const { url } = await servePages(SIGN_IN_PAGE);
    const { folder, generate, text } = suiteOf([seeCards('One'), seeCards('Two')], env);
    await generate();
    const unproven = {
      verdict: 'unproven',
      unresolved: expect.arrayContaining([expect.objectContaining({ order: 0 })]),
    };
    expect(await generate('--verify', url)).toMatchObject({ status: 1, json: { flows: [unproven, unproven] } });

    writeFileSync(`${folder}/out/${FILE}`, TEAMS_SIGN_IN);
    expect(await generate('--verify', url)).toMatchObject({ status: 0, json: { flows: [verified, verified] } });
    expect([text('one.yaml'), text(FILE), existsSync(`${folder}/out/${FILE}.new`)]).toEqual([
      calling(FILE),
      TEAMS_SIGN_IN,
      false,
    ]);
  });

  it("signs in as the suite's own login case did, in the same run", async () => {
    const { url } = await servePages(SIGN_IN_PAGE);
    const { generate, text } = suiteOf([LOGIN, seeCards('One')], env);
    expect(await generate('--verify', url)).toMatchObject({
      status: 0,
      json: { flows: [{ verdict: 'verified' }, verified] },
    });
    expect(text(FILE)).toMatch(/a@b.co[^]*Sign in/);

    const proved = text('one.yaml');
    const signIn = text(FILE);
    await generate('--force');
    expect(text('one.yaml')).toBe(proved);
    expect(text(FILE)).toBe(signIn);
  });
});
