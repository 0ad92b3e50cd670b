import { appendFileSync, cpSync, existsSync, writeFileSync } from 'node:fs';
import { findChromium } from '@maestrosmith/drivers';
import { servePages } from '@maestrosmith/testing/pages';
import { describe, expect, it } from 'vitest';
import { cli } from './cli.ts';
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

it("leaves no flow of another sheet calling a sub-flow that now has somebody else's steps", async () => {
  const sheet = (button: string) => [
    { id: 'T', title: `Add a task by ${button}`, steps: ['Enter "Tea" in Task', `Tap "${button}"`] },
    ...['One', 'Two'].map((title) => seeCards(`${title} ${button}`, 'A task "Milk" exists')),
  ];
  const { folder, generate, text } = suiteOf(sheet('Save'), env, { 'admin.json': JSON.stringify(sheet('Add')) });
  const withCalled = (name: string): string => text(name).replace(/subflows\/\w+\.yaml/g, text);
  await generate();
  expect(text('one_save.yaml')).toContain('subflows/');
  await cli(folder, ['generate', '@/admin.json', '--app-id', 'bank', '--out', '@/out']);
  expect(withCalled('one_add.yaml')).toMatch(/tapOn:\s.*Add/);
  expect(withCalled('one_save.yaml')).toMatch(/tapOn:\s.*Save/);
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
    const { folder, generate, text } = suiteOf([LOGIN, seeCards('One')], env);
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

    // Neither a guess at another login nor the want of one takes the place of what was proved.
    const guess = { ...LOGIN, title: 'Login', steps: ['Enter eve in Nickname', 'Tap Go'] };
    await cli(folder, ['suite', 'remove', '@/out/valid_login.yaml']);
    for (const cases of [[seeCards('One')], [guess, seeCards('One')]]) {
      writeFileSync(`${folder}/cases.json`, JSON.stringify(cases));
      expect((await generate()).json.flows.at(-1)).toMatchObject(verified);
      expect(text(FILE)).toBe(signIn);
    }
  });
});
