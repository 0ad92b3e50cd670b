import { ProjectFolder } from '@maestrosmith/project';
import { caseWith } from '@maestrosmith/testing/fake-app';
import { scratchFolder } from '@maestrosmith/testing/scratch';
import { expect, it, onTestFinished } from 'vitest';
import { type ToolName, TOOLS } from '../src/index.ts';
import { type Machine, Toolbox } from '../src/tools/toolbox.ts';
import { ENV, formApp } from './form-app.ts';

const SIGN_IN = { ...caseWith('Identify yourself => The club knows you'), id: 'C-1' };

function open(files: Record<string, string> = {}) {
  const form = formApp();
  const machine: Partial<Machine> = {
    project: new ProjectFolder(scratchFolder(files)),
    appId: () => 'club',
    variables: () => ENV,
    checkPlace: () => {},
    app: () => form.access,
    cases: () => form.kept.cases,
    workbench: async (what) => ({ setup: form.setupFor(what), closed: () => {} }),
    close: async () => {},
  };
  const toolbox = new Toolbox(machine as Machine);
  onTestFinished(() => toolbox.close());
  // oxlint-disable-next-line typescript/no-explicit-any -- results of every tool
  async function call(name: ToolName, args: object = {}): Promise<any> {
    const { inputSchema, outputSchema } = TOOLS[name];
    const context = { signal: new AbortController().signal, progress: () => {} };
    return outputSchema.parse((await toolbox.perform(name, inputSchema.parse(args), context)).result);
  }
  async function signIn() {
    await call('type_text', { element: 2, text: 'Ada' });
    await call('type_text', { element: 3, variable: 'PASSWORD' });
    return call('press', { element: 4 });
  }
  return { ...form, call, signIn };
}

it('fills in nameless fields by their numbers, and saves the session as a verified flow with no secret', async () => {
  const { call, kept } = open();
  expect((await call('inspect_screen', { device: 'phone' })).screen).toMatch(/^2 field .*@\d+,\d+\n3 field /m);
  await expect(call('save_flow', { title: 'Enter', expected: 'x' })).rejects.toThrow('Nothing was done');
  await call('type_text', { element: 2, text: 'Bob' });
  await call('type_text', { element: 2, text: 'Ada' });
  await call('type_text', { element: 3, text: ENV.PASSWORD });
  expect(await call('press', { text: 'enter' })).toMatchObject({
    screen: expect.stringMatching(/^1 text "Welcome, Ada" @/),
    changed: true,
  });
  expect(await call('save_flow', { title: 'Enter', expected: '"Welcome, Ada" is shown' })).toMatchObject({
    verdict: 'verified',
    file: 'enter.yaml',
  });
  expect(kept.cases[0]?.flow.yaml).toMatch(/inputText: .*\$\{PASSWORD\}[^]*assertVisible/);
  expect(JSON.stringify(kept)).not.toContain(ENV.PASSWORD);
});

it('saves no session whose expected result held before it, nor one over a file', async () => {
  const { call, kept } = open({ '.maestro/mine.yaml': 'appId: club\n---\n- back\n' });
  await call('inspect_screen', { device: 'phone' });
  await call('type_text', { element: 2, text: 'Ada' });
  await expect(call('save_flow', { title: 'Mine', expected: 'x' })).rejects.toThrow(
    '.maestro/mine.yaml exists already',
  );
  expect(await call('save_flow', { title: 'Type', expected: '"The Club" is shown' })).toMatchObject({
    phase: 'checks',
  });
  expect(kept).toEqual({ lessons: {}, cases: [] });
});

it('presses the element that was listed under a number, though the screen has changed since', async () => {
  const { call, app, device } = open();
  await call('inspect_screen', { device: 'phone' });
  app.banner = true;
  expect((await call('press', { element: 4 })).screen).toMatch(/^1 button "Offer"/);
  app.banner = false;
  expect((await call('press', { element: 1 })).failure).toContain('has left the screen');
  await expect(call('press', { element: 9 })).rejects.toThrow('it lists 4');
  expect(device.touches).toEqual(['Enter']);
  await call('gesture', { key: 'Enter' });
  await expect(call('gesture', { key: 'Enter', scroll: 'down' })).rejects.toThrow('Give one of');
  expect(device.received).toEqual(['key Enter']);
});

it('finishes a case, goes on from one of its steps, and teaches it to a second case', async () => {
  const { call, signIn } = open();
  await expect(call('go_on')).rejects.toThrow('Call verify_case');
  expect(await call('verify_case', { testCase: SIGN_IN, device: 'phone' })).toMatchObject({ phase: 'action' });
  await expect(call('save_flow', { title: 'Other' })).rejects.toThrow('A case is open');
  await call('press', { element: 4 });
  expect((await call('undo')).recorded).toBeUndefined();
  expect((await signIn()).recorded).toHaveLength(3);
  expect(await call('go_on')).toMatchObject({ phase: 'checks', questions: [{ text: 'The club knows you' }] });
  expect((await call('go_on')).failure).toMatch(/^(?!.*waive).*not answered/);
  expect((await call('check', { shows: 'Welcome, Bob' })).failure).toBeDefined();
  await call('check', { shows: 'Welcome, Ada' });
  expect(await call('go_on')).toMatchObject({ phase: 'done', verdict: 'verified' });
  expect((await call('teach_step', { wording: 'Identify yourself' })).taught).toHaveLength(1);
  expect(await call('go_on', { step: 1 })).toMatchObject({
    phase: 'action',
    screen: expect.stringContaining('The Club'),
  });

  const second = { ...caseWith('Identify yourself => "Welcome, Ada" is shown'), id: 'C-2' };
  expect(await call('verify_case', { testCase: second })).toMatchObject({ verdict: 'verified' });
  await expect(call('verify_case', { testCase: { ...second, id: 'C-1' } })).rejects.toThrow('has another case');
  await expect(call('verify_case', { case: 'C-9' })).rejects.toThrow('such as C-1, C-2');
});

it('gives the bug report of a case that the app contradicts, and takes no check in its place', async () => {
  const { call, signIn, app } = open();
  app.greets = false;
  await call('verify_case', { testCase: caseWith('Identify yourself => "Welcome, Ada" is shown'), device: 'phone' });
  await signIn();
  expect(await call('go_on')).toMatchObject({ phase: 'mismatch', bugReport: expect.stringContaining('Welcome, Ada') });
  expect((await call('check', { shows: 'The Club', stays: true })).failure).toContain('contradicts');
  expect(await call('save_flow')).toMatchObject({ verdict: 'mismatch' });
});

it('lets an agent neither reword a check away, nor call a lasting thing proof unless the case does', async () => {
  const { call, signIn } = open();
  const testCase = caseWith('Tap "Enter" and verify that "Welcome, Ada" is shown');
  await call('verify_case', { testCase, device: 'phone' });
  expect((await call('go_on', { step: 1, action: 'Tap "Enter"' })).failure).toContain('has to keep');

  await call('verify_case', { testCase: SIGN_IN });
  await signIn();
  await call('go_on');
  expect(await call('check', { absent: 'Gibberish', stays: true })).toMatchObject({
    failure: expect.stringContaining('does not say that anything stays'),
    questions: [{ text: 'The club knows you' }],
  });
});

it('lists a waived check with its verified case', async () => {
  const { call, signIn, kept } = open();
  await call('verify_case', { testCase: SIGN_IN, device: 'phone' });
  await signIn();
  await call('go_on');
  await call('save_flow');
  kept.lessons.amendments!['C-1']![0]!.answers = [{ text: 'The club knows you', checks: [], waiver: '' }];
  await call('verify_case', { case: 'C-1' });
  expect((await call('list_cases')).cases).toMatchObject([{ verdict: 'verified', notChecked: 'step 1' }]);
});
