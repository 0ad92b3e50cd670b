import type { ChatTest } from '@maestrosmith/contracts';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chooseAmong, chooseTests } from '../src/chat/choose-tests.ts';
import { readRequests } from '../src/chat/read-requests.ts';
import { chooseTarget } from '../src/chat/targets.ts';

const flow = (id: string, name: string, ...tags: string[]): ChatTest => ({ id, name, kind: 'maestro', tags });
const patrol = (id: string, ...tags: string[]): ChatTest => ({ id, name: id, kind: 'patrol', tags });
const TESTS = [
  patrol('settings_test', 'no-auth'),
  patrol('auth/login_test', 'auth'),
  patrol('no_chat_test'),
  flow('.maestro/login.yaml', 'Sign in', 'smoke', 'no-auth'),
  flow('.maestro/terms.yaml', 'Terms and conditions', 'smoke'),
  flow('script:tc_7.yaml', 'Pay by card', 'e2e'),
];
const ALL = '0 1 2 3 4 5';

/** Each request as "verb: what", with tests as their places in the list. */
function read(message: string): string {
  const requests = readRequests(message, ['web', 'emulator-5554']).map((request) => {
    if (!('subject' in request) || request.verb === 'list' || !request.verb) return `${request.verb}`;
    const choice = chooseTests(request.subject, TESTS);
    const places = (tests: ChatTest[]) => tests.map((each) => TESTS.indexOf(each)).join(' ');
    const what =
      'tests' in choice
        ? places(choice.tests)
        : 'ambiguous' in choice
          ? `${places(choice.ambiguous)}?`
          : 'refers' in choice
            ? request.verb === 'run'
              ? choice.refers
              : 'it'
            : `unknown${choice.near ? ` ${choice.near}` : ''}`;
    return `${request.verb}: ${what}${request.place ? ` @${request.place}` : ''}`;
  });
  return requests.join('; ');
}

const MEANINGS: Record<string, string[]> = {
  list: [
    'What tests are available?',
    'list tests',
    'Show me all the tests',
    'which tests do we have',
    'What can I run?',
    'tests',
    'Hi, what Patrol tests exist?',
    'how many flows are there',
  ],
  'run: 0': [
    'Run the settings test',
    'run settings',
    'Please run settings_test.',
    'Could you execute the Settings test for me?',
    'run patrol_test/settings_test.dart',
    'test the settings',
    'run "settings"',
    'rerun the settings test again',
    'Let’s run the settings screen test',
    'run the test for settings',
  ],
  'run: 0 3': [
    'Run all no-auth tests',
    'run the no auth tests',
    'run tests tagged no_auth',
    'run everything with the tag no-auth',
    'run @no-auth',
    'run noauth tests',
    'run no-auth',
    'run settings and login.yaml',
  ],
  'run: 1': ['run all auth tests', 'run the patrol login test', 'run login_test'],
  'run: 1 3?': ['run the login test'],
  'run: 1 3': ['run all login tests'],
  'run: 3 4': ['run the smoke tests', 'run smoke suite'],
  'run: 4': ['run terms and conditions', 'run all smoke tests except login'],
  'run: 0 4': ['run the settings and terms tests'],
  'run: 5': ['run pay by card', 'run TC-7', 'run all e2e tests'],
  'run: 0 1 2': ['run all Patrol tests'],
  [`run: ${ALL}`]: ['run all tests', 'Run everything', 'run the tests', 'run them all', 'run the whole suite'],
  'run: last': ['run it again', 'again', 'rerun', 'retry that', 'try again', 'run those tests again'],
  'run: failed': ['rerun the failed tests', 'run the failing ones again'],
  'run: nothing': ['run', 'run a test'],
  'run: unknown': [
    'run the chat test',
    'run the billing test',
    'run all billing tests',
    'run settings; rm -rf /',
    'run $(reboot)',
    'run ../../x_test.dart',
    'run settings and billing',
    'run all tests except billing',
    'run all auth tests not settings',
    'run 🙂 tests',
  ],
  'run: unknown settings_test': ['run the setings test'],
  'run: 0 @emulator-5554': ['run settings on emulator-5554'],
  'run: 4 @http://127.0.0.1:8080/a?b=1': ['run terms against http://127.0.0.1:8080/a?b=1.'],
  'run: 0 @web': ['run settings in the browser'],
  'diagnose: it': [
    'Why did it fail?',
    'why',
    'what went wrong',
    'What happened?',
    'diagnose',
    'explain the failure',
    'why is it failing',
    "Why didn't it pass?",
    'Can you tell me why the test failed?',
    'why did that fail',
  ],
  'diagnose: 0': [
    'why did the settings test fail',
    "what's wrong with settings?",
    'debug settings_test',
    'why does settings keep failing?',
  ],
  'fix: it': [
    'Fix it',
    'please fix that',
    'heal',
    'Can you repair the test?',
    'make it pass',
    'suggest a fix',
    'fix the failing test',
    'ok, fix it please!',
  ],
  'fix: 0': ['fix the settings test', 'get settings green again', 'fix the broken settings test'],
  'run: 0; fix: it': ['run settings and fix it if it fails', 'Run settings. If it fails, fix it.'],
  undefined: ["don't run the settings test", 'do not fix it', 'how do I run a test'],
  help: ['hello', 'help', 'do not list and run them'],
};

test.each(Object.entries(MEANINGS))('reads "%s"', (meaning, wordings) => {
  expect(Object.fromEntries(wordings.map((text) => [text, read(text)]))).toEqual(
    Object.fromEntries(wordings.map((text) => [text, meaning])),
  );
});

test('takes a number, an ordinal or a kind as the answer to a question', () => {
  const offered = [TESTS[1]!, TESTS[3]!];
  for (const answer of ['2', 'the second one', 'last', 'the maestro one'])
    expect(chooseAmong(answer, offered)).toEqual({ tests: [TESTS[3]] });
  expect([chooseAmong('both', offered), chooseAmong('3', offered)]).toMatchObject([
    { tests: offered },
    { unknown: '3' },
  ]);
});

test('does not choose a test whose name has the words the other way round', () => {
  const tests = [flow('a.yaml', 'Convert INR to USD')];
  expect(chooseTests('inr to usd', tests)).toEqual({ tests });
  expect(chooseTests('usd to inr', tests)).toMatchObject({ unknown: 'usd to inr' });
});

test('chooses nothing but listed tests, whatever is typed', () => {
  fc.assert(
    fc.property(fc.constantFrom('run ', 'fix ', 'why ', ''), fc.string({ unit: 'binary' }), (verb, text) => {
      expect(read(verb + text)).not.toMatch(/^\w+: [\d ]*-1/);
    }),
    { seed: 1 },
  );
});

test('never picks among several phones, nor gives Patrol an address', () => {
  const [native, url] = [{ kind: 'maestro', forWeb: false } as const, 'http://127.0.0.1:1'];
  expect(chooseTarget(native, { phones: ['a'], origins: [url] })).toEqual({ device: 'a' });
  expect(chooseTarget(native, { phones: ['a', 'b'], origins: [url] })).toBeUndefined();
  expect(chooseTarget(native, { phones: [], origins: [url] })).toEqual({ url });
  expect(chooseTarget({ ...native, forWeb: true }, { phones: ['a'], origins: [], remembered: { url } })).toEqual({
    device: 'web',
  });
  expect(chooseTarget({ ...native, kind: 'patrol' }, { phones: [], origins: [], asked: { url } })).toEqual({
    device: 'web',
  });
});
