import { guardLabel, takeVariables } from '@maestrosmith/contracts';
import { Workbench } from '@maestrosmith/generate';
import { caseWith } from '@maestrosmith/testing/fake-app';
import fc from 'fast-check';
import { expect, it, onTestFinished } from 'vitest';
import type { Speaker } from '../src/index.ts';
import { type Ending, fakeChat, STOP } from './fake-gateway.ts';
import { formApp } from './form-app.ts';

const flow = (commands = ''): string => `url: http://127.0.0.1:1/\n---\n- launchApp\n${commands}`;
const THREE = { cart: flow(), login: flow(), pay: flow() };
const [OLD, NEW] = ['http://127.0.0.1:8080', 'http://127.0.0.1:9090'];

it('runs no stored sub-flow as a test of its own', async () => {
  const chat = fakeChat({
    sign_in: 'appId: shop\n---\n- tapOn: Sign in\n',
    home: flow(),
    pay: flow('- runFlow: home.yaml\n- runFlow:\n    file: ./sign_in.yaml\n'),
  });
  await chat.say(`Run all stored tests on ${OLD}`);
  expect(chat.jobs.map(({ body }) => body.scriptId)).toEqual(['pay', 'home']);
});

it.each([
  [[`Run it again on ${NEW}`]],
  [[`Run it again, but on the new address ${NEW}`]],
  [['Run it again on 127.0.0.1:9090 instead']],
  [[`Use ${NEW} and run it again`]],
  [[NEW, 'Did it pass?', 'Run it again']],
  [[`use ${NEW}`, 'Rerun the failed tests', 'again']],
])('runs again at a new address: %j', async (messages) => {
  const chat = fakeChat(THREE, () => 'Not found');
  for (const message of [`Run pay on ${OLD}`, ...messages]) await chat.say(message);
  expect(chat.jobs[0]?.body).toMatchObject({ scriptId: 'pay', target: { url: NEW } });
});

it("does not move a test to the address of another's run", async () => {
  const chat = fakeChat(THREE, (name) => (name === 'pay' ? 'Not found' : undefined));
  for (const message of [`Run pay on ${OLD}`, OLD, `Run cart on ${NEW}`, 'Rerun the failed tests'])
    await chat.say(message);
  expect(chat.jobs[0]?.body).toMatchObject({ scriptId: 'pay', target: { url: OLD } });
});

it('asks for the variables that a flow lacks, takes them, and shows their values nowhere', async () => {
  const guards = ['PIN', 'USER'].map((name) => `- assertTrue:\n    condition: x\n    label: ${guardLabel(name)}\n`);
  const ending: Ending = (_name, { env }) => (env?.PIN ? undefined : 'Assertion is false: Pass -e PIN=...');
  const chat = fakeChat({ login: flow(guards.join('')) }, ending);
  expect(await chat.say('Run login')).toMatch(/^(?![^]*-e )[^]*Needs the variable PIN[^]*Give me PIN and USER/);
  expect(await chat.say('PIN=hunter22, USER="Ada Byron"')).toContain('1 passed');
  await chat.say('Run login with PIN=hunter33');
  expect(chat.jobs.slice(0, 2).map(({ body }) => body.env)).toEqual([
    { PIN: 'hunter33', USER: 'Ada Byron' },
    { PIN: 'hunter22', USER: 'Ada Byron' },
  ]);
  await chat.say('Run nothing with PIN=hunter44');
  expect(JSON.stringify(chat.shown)).not.toMatch(/hunter|Byron/);
});

it("takes a run's stored variables to its own target, and to no other", async () => {
  const options: { env?: Record<string, string> } = { env: { PIN: 'hunter22' } };
  const chat = fakeChat(THREE, undefined, { options });
  await chat.say(`Run login on ${OLD}`);
  delete options.env;
  await chat.say('Run it again');
  await chat.say(`Run it again on ${NEW}`);
  expect(chat.jobs.map(({ body }) => body.env)).toEqual([{}, { PIN: 'hunter22' }, { PIN: 'hunter22' }]);
});

it("gives the model a variable's name and the chat's tools, with no argument that writes", async () => {
  const openings: Parameters<Speaker['begin']>[0][] = [];
  const speaker: Speaker = {
    begin: (opening) => (openings.push(opening), { reply: async () => ({ text: 'Yes.', toolCalls: [] }) }),
  };
  await fakeChat(THREE, undefined, { model: { speaker, context: {} } }).say('Log in with PIN=hunter22');
  expect(openings[0]?.messages).toEqual([{ role: 'user', text: 'Log in with PIN=•••' }]);
  const heal = openings[0]?.tools.find(({ name }) => name === 'propose_fix');
  expect(Object.keys(heal?.schema.shape ?? {})).toEqual(['test', 'url', 'device']);
});

it('takes any quoted value whole, and none from an address', () => {
  const values = fc.string({ unit: 'grapheme', minLength: 1 }).filter((value) => !value.includes('"'));
  fc.assert(
    fc.property(values, (value) => {
      expect(takeVariables(`run it with KEY="${value}" on ${NEW}/?a=1&b=2`)).toEqual({
        text: `run it with KEY=••• on ${NEW}/?a=1&b=2`,
        env: { KEY: value },
      });
    }),
    { seed: 1 },
  );
});

it('says how far a stopped run came, and starts nothing after it', async () => {
  const chat = fakeChat(THREE, (name) => (name === 'login' ? STOP : undefined));
  expect(await chat.say('Run all stored tests, then run about')).toMatch(
    /^Stopped\.[^]*1 passed, 1 cancelled, 1 skipped/,
  );
  expect(chat.jobs.map(({ status }) => status)).toEqual(['cancelled', 'succeeded']);
  expect(chat.shown).toContainEqual(expect.objectContaining({ status: 'incomplete' }));
});

it('answers a question about results from the record, and runs nothing for it', async () => {
  const chat = fakeChat(THREE, (name) => (name === 'pay' ? 'Not found' : undefined));
  expect(await chat.say('Did it pass?')).toContain('No test has run');
  await chat.say('Run cart and pay');
  for (const question of [
    'Did it pass?',
    'did they all pass',
    'How did it go?',
    'How many failed?',
    'What was the result?',
  ])
    expect(await chat.say(question), question).toContain('1 passed, 1 failed.');
  expect(await chat.say('Is the cart test green?')).toMatch(/^✓ cart.*\n1 passed\.$/);
  expect(await chat.say('Did login pass?')).toBe('Not run in this conversation: script:login.yaml.');
  expect(chat.jobs).toHaveLength(2);
});

it('speaks of no code, field or schema', async () => {
  const chat = fakeChat(THREE, () => 'Not found');
  await chat.say('Run pay');
  expect(await chat.say('Why?')).toBe('script:pay.yaml failed. An id or label has changed.\nIt is "pay" now.');
  expect(await chat.say('Run pay on http://[x')).toMatch(/^That is no address/);
  expect(await chat.say(`Use project ${'a'.repeat(1900)}`)).toBe('No project can have that name.');
});

it("offers a project's key neither another project nor a fix to files", async () => {
  const chat = fakeChat(THREE, () => 'Not found', { projectIsFixed: true, mayWriteFiles: false });
  expect(await chat.say('help')).not.toContain('Use project');
  await chat.say('Run about');
  expect(chat.shown).toContainEqual(expect.objectContaining({ status: 'failed', mayFix: false }));
  expect(await chat.say('Fix it')).toContain('sign in with a key for all projects');
});

it('lets the model finish a stored case over two turns, and words the verdict itself', async () => {
  const moves: ([string, object] | undefined)[] = [
    ['verify_case', { case: 'C-1', url: OLD, screenSize: '390x844' }],
    ['type_text', { element: 2, text: 'Ada' }],
    undefined,
    ['type_text', { element: 3, variable: 'PASSWORD' }],
    ['press', { element: 4 }],
    ['go_on', {}],
  ];
  const reply = async () => {
    const [name, input] = moves.shift() ?? [];
    return { text: '', toolCalls: name ? [{ id: name, name, input }] : [] };
  };
  const chat = fakeChat({}, undefined, { model: { speaker: { begin: () => ({ reply }) }, context: {} } });
  const testCase = { ...caseWith('Identify yourself => "Welcome, Ada" is shown'), id: 'C-1' };
  const bench = new Workbench(formApp().setupFor({ key: 'k', testCase }));
  onTestFinished(() => bench.close());
  const opened: object[] = [];
  chat.routes.more = async (route, body) => {
    if (route.includes('/workbench/queue')) return { data: { cases: [{ key: 'k', caseId: 'C-1' }] } };
    if (route.endsWith('/sessions')) return { data: { jobId: `${opened.push(body)}` } };
    if (route.endsWith('/sessions/1/orders')) return bench.send(body.order, body.revision);
    return route.includes('/sessions/1?') ? { data: { view: await bench.settled() } } : undefined;
  };
  expect(await chat.say(`Finish C-1 on ${OLD}`)).toBe('');
  expect(await chat.say('Go on')).toBe('C-1 is verified. Its flow is stored as a_case.yaml.');
  expect(opened).toMatchObject([{ key: 'k', target: { url: OLD }, viewport: { width: 390, height: 844 } }]);
});
