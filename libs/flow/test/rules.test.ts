import { Catalog, toRegistry } from '@maestrosmith/registry';
import { describe, expect, it } from 'vitest';
import {
  applyEdits,
  checkPaths,
  type LintSettings,
  memoryPath,
  memoryTree,
  type Rule,
  RULES,
  validateFlow,
} from '../src/index.ts';

const HEADER = 'appId: a.b\n---\n';
const catalog = new Catalog(
  toRegistry(
    {
      appId: 'a.b',
      widgets: [
        { eventName: 'LoginAttempt', file: 'login.dart', label: 'Get OTP', kind: 'button' },
        { eventName: 'Greeting', file: 'home.dart', label: 'Hello', kind: 'text' },
        { eventName: 'Remove', file: 'cart.dart', line: 4, screen: 'Cart' },
        { eventName: 'Remove', file: 'cart.dart', line: 9, screen: 'Cart' },
        { eventName: 'Help', file: 'cart.dart', reachesSemantics: false },
        { eventName: 'Back', file: 'cart.dart', screen: 'Cart' },
        { eventName: 'Back', file: 'login.dart', screen: 'Login' },
        ...['pay.all', 'pay_all', 'pay.now'].map((eventName) => ({ eventName, file: 'pay.dart' })),
        { eventName: 'card_${i}', file: 'home.dart', pattern: 'card_.*' },
      ],
    },
    'test',
  ),
);

const whole = (text: string) => (text.startsWith('- ') ? HEADER + text : text);
const rulesOf = (text: string, settings: LintSettings = {}) =>
  validateFlow(whole(text), { settings })
    .diagnostics.map(({ rule }) => rule)
    .join(' ');
const check = (text: string) =>
  checkPaths(memoryTree({ 'flow.yaml': whole(text) }), [memoryPath('flow.yaml')], { catalog }).files[0]!;
const documented = Object.entries<Rule>(RULES).filter(([, { example }]) => example);

describe('the manual', () => {
  it.each(documented)('shows an example that breaks %s, and is mended if it says so', (name, { example, fix }) => {
    const { diagnostics, source, fixes } = check(example!);
    expect(diagnostics.map(({ rule }) => rule)).toContain(name);
    expect(check(applyEdits(source, fixes)).diagnostics.some(({ rule }) => rule === name)).toBe(fix === undefined);
  });
});

it.each([
  // YAML, as SnakeYAML reads it
  ['- tapOn: "a\nb"', ''],
  ['- tapOn: {\nid: "a"\n}', ''],
  ['- tapOn: "a"#note', ''],
  ['- tapOn: a\t# note', ''],
  ['appId: a\r---\r- back\r', ''],
  ['\uFEFF---\nappId: a\n---\n[]', ''],
  ['- tapOn:\t"a"', 'yaml-syntax'],
  ['- back\n\t\n- back', 'yaml-syntax'],
  ['- tapOn: { text: Sure? }', 'yaml-syntax'],
  ['- openLink: "https:\\/\\/a"', 'yaml-syntax'],
  ['- tapOn: *Save*', 'yaml-syntax'],
  ['- back # \u0007', 'yaml-syntax'],
  ['- tapOn: "a\n- back\n- scroll', 'yaml-syntax'],
  ['- tapon: a\n- inputText: a: b\n- inputText: 007', 'unknown-command yaml-syntax retyped-value'],
  ['- back\n---\n- [', 'extra-document'],
  ['- back\n---\n# the end\n', ''],
  // Grammar
  ['appId: a\n---\n', 'missing-commands'],
  ['appId:\n---\n[]', 'missing-key'],
  ['appId: ""\ntags:\n---\n[]', ''],
  ['appId: a\nenv:\n  A:\n---\n[]', 'missing-key'],
  ['appId: a\nenv:\n  A: [1]\n---\n[]', 'wrong-type'],
  ['- scroll: { direction: DOWN }', 'unknown-key'],
  ['- scroll: DOWN', 'wrong-type'],
  ['- setLocation: { lat: 1, lng: 2 }', 'missing-key missing-key unknown-key unknown-key'],
  ['- eraseText: ${N}', 'wrong-type'],
  ['- eraseText: 1.5', 'wrong-type'],
  ['- eraseText: { charactersToErase: 1.5 }', ''],
  ['- assertTrue: { condition: "${1}", optional: }', 'missing-key'],
  ['- waitForAnimationToEnd: 500', 'wrong-type'],
  ['- inputRandomText: 5', 'wrong-type'],
  ['- inputText: 99999999999999999999', 'wrong-type'],
  ['- tapOn: 12:30.5', 'wrong-type'],
  ['- takeScreenshot: 1', 'wrong-type'],
  ['- swipe: UP', 'wrong-type'],
  ['- swipe: { direction: Up }', 'invalid-value'],
  ['- swipe: { start: "10%,10%", end: "10,10" }', 'invalid-value'],
  ['- swipe: { direction: UP, from: a, speed: 1 }', 'unknown-key'],
  ['- tapOn: { id: a, enabled: "yes" }', 'wrong-type'],
  ['- tapOn: { traits: [text] }', 'wrong-type'],
  ['- tapOn: { id: a, when: { true: "${1}" } }', 'unknown-key'],
  ['- addMedia: a.png', 'wrong-type'],
  ['- openBrowser: a', 'unknown-command'],
  ['- extendedWaitUntil: { timeout: 1 }', 'missing-key'],
  ['- runFlow: { file: a, commands: [back] }', 'conflicting-keys'],
  ['- swipe: { direction: UP, duration: 400.5 }', 'wrong-type'],
  ['- swipe: { direction: UP, from: }', 'missing-key'],
  ['- swipe: { direction: UP, optional: "yes", waitToSettleTimeoutMs: 1s }', 'malformed-value malformed-value'],
  ['- swipe: { direction: UP, from: a, optional: "yes" }', 'wrong-type'],
  ['- setOrientation: { orientation: PORTRAIT, optional: maybe }', 'malformed-value'],
  ['- assertTrue: { condition: "${1}", optional: "true" }', 'wrong-type'],
  ['- assertTrue: { condition: "${1}", optional: yes }', ''],
  // Values
  ['- tapOn:\n    id: a\n    text: #5', 'cut-by-comment'],
  ['- tapOn:\n    id:pay', 'malformed-value'],
  ['- tapOn: "id:pay"\n- tapOn: Time:now', ''],
  ['- takeScreenshot: ../a\n- startRecording: a/\n- takeScreenshot: a/../b', 'malformed-value malformed-value'],
  ['- inputText: +15551234567\n- inputText: 1.50\n- tapOn: Yes', 'retyped-value retyped-value retyped-value'],
  ['- inputText: 089\n- inputText: 1234\n- tapOn: True\n- tapOn: 12:30\n- tapOn: "007"', ''],
  ['- tapOn: Pay #note', ''],
  ['- tapOn: { id: a, index: first }', 'malformed-value'],
  ['- tapOn: { point: "50.5%,120%" }', 'malformed-value'],
  ['- extendedWaitUntil: { visible: a, timeout: 10s }', 'malformed-value'],
  ['- extendedWaitUntil: { visible: a, timeout: 10_000 }', ''],
  ['- waitForAnimationToEnd: { timeout: 10_000 }', 'malformed-value'],
  ['- launchApp: { permissions: { camera: alow } }', 'malformed-value'],
  ['- setAirplaneMode: not-enabled', 'malformed-value'],
  ['appId: a\njsEngine: rhino\n---\n[]', 'malformed-value'],
  // Keys that do nothing
  ['appId: a\nonFlowstart: [back]\n---\n[]', 'ignored-key'],
  ['- inputText: { text: a, optional: true }', 'ignored-key'],
  ['- assertVisible: { id: a, repeat: 2 }', 'ignored-key'],
  ['- doubleTapOn: { id: a, repeat: 2, delay: 1 }', 'ignored-key'],
  ['- tapOn: { below: { id: a, childOf: b } }', 'ignored-key'],
  ['- swipe: { direction: UP, from: { id: a, point: "1,1" } }', ''],
  ['- assertVisible: {}\n- tapOn: { point: "1,1" }', 'empty-selector'],
  ['- runFlow:\n    when:\n    commands: [back]', 'ignored-key'],
  ['appId: a\nenv: { output: 1 }\n---\n[]', 'ignored-key'],
  // Expressions
  ['- assertTrue: |\n    ${output.a == 1}\n', 'constant-condition'],
  ['- assertTrue: |-\n    ${output.a == 1}\n', ''],
  ['- runFlow: { when: { true: " ${output.a} " }, commands: [back] }', ''],
  ['- assertTrue: ${output.a} ${output.b}', 'constant-condition'],
  ['- inputText: ${output.a', 'unevaluated-script'],
  ['- evalScript: ${output.a = new SyntaxError(new Float64Array(1))}', ''],
  ['- repeat: { while: { platform: iOS, label: a }, commands: [scroll] }', 'endless-repeat'],
  ['- retry: { maxRetries: 5.0, commands: [back] }', 'malformed-value'],
  ["- assertTrue: ${output.price == '$5'}", 'constant-condition'],
  ['- assertTrue: ${output.a} == 1', 'constant-condition'],
  ['- runFlow: { when: { true: 1 == 2 }, commands: [back] }', 'constant-condition'],
  ['- assertTrue: false\n- assertTrue: ${output.a == 1}', ''],
  ['- inputText: \'{"k":"${output.a}"}\'', 'script-syntax'],
  ['- inputText: \\${A}', ''],
  ['- tapOn: { id: a, point: "${output.p}" }', 'unevaluated-script'],
  ['- repeat: { times: many, commands: [back] }', 'endless-repeat'],
  ['- repeat: { while: { visible: a }, commands: [back] }', ''],
  // Variables
  ['- inputText: ${A}\n- inputText: ${A + B.c}', 'undefined-variable undefined-variable'],
  ["- inputText: ${A || 'x'}\n- assertTrue: ${typeof B !== 'undefined'}\n- inputText: ${B}", ''],
  ['- evalScript: ${output.a = [1].map((n) => n + Math.PI + MAESTRO_SHARD_ID)}', ''],
  ['appId: ${APP}\nenv:\n  A: 1\n  IN: ${IN}\n---\n- inputText: ${A}${IN}', ''],
  ['appId: a\nenv:\n  A: 1\n  B: ${A}\n---\n[]', 'undefined-variable'],
  ['- runFlow: { env: { A: 1 }, commands: [inputText: "${A}"] }', ''],
  ['- runFlow: { env: { A: 1 }, when: { true: "${A}" }, commands: [back] }', 'undefined-variable'],
  ['- extractTextWithAI: { query: a, outputVariable: B }\n- inputText: ${B}', ''],
  ['- launchApp: { arguments: { a: "${A}" } }', 'undefined-variable'],
  // Platforms
  [
    'url: http://a\n---\n- tapOn: { id: a, checked: true }\n- pressKey: Tab\n- pressKey: enter',
    'wrong-platform wrong-platform',
  ],
  ['- launchApp\n- assertVisible: a\n- hideKeyboard', 'no-keyboard'],
  ['- inputText: a\n- hideKeyboard\n- back', ''],
])('judges %j', (text, rules) => expect(rulesOf(text)).toBe(rules));

it.each([
  ['- launchApp:\n  clearState: true', 'Indent it under launchApp'],
  ['- tapOn: a\n  optional: true', 'with the value under "text"'],
  ['- tapOn:"a"', 'a colon and a space'],
  ['- tapOn "a"', 'a colon and a space'],
  ['- tapOn: { id:a }', 'a colon and a space'],
  ['- tapOn:\n    - id: a', 'Write it as in'],
  ['- runFlow:\n    when:\n    visible: a\n    commands: [back]', 'Move it under "when"'],
  ['- scrollUntilVisible: { id: a }', 'Move it under "element"'],
  ['- scrollUntilVisible: { element: { id: a, direction: UP } }', 'key of scrollUntilVisible'],
  ['- extendedWaitUntil: { visible: { id: a, timeout: 5 } }', 'key of extendedWaitUntil'],
  ['- inputText: { value: a }', 'Did you mean "text"'],
  ['- inputText: null', 'Write "null"'],
  ['- inputText: #123', 'starts a comment'],
  ['- pressKey: ${K}', 'Variables are not expanded'],
  ['- runScript: { file: a.js, env: { A: "${A}" } }', 'list it under "variables"'],
  ['appId: a\n---\ntapOn: a', 'Start each command with "- "'],
])('says how to mend %j', (text, advice) => {
  const { errors, warnings } = validateFlow(whole(text));
  expect([...errors, ...warnings].join('\n')).toContain(advice);
});

it.each([
  ['- tapOn: { id: "item_[12]" }', 0],
  ['- tapOn: { id: "(login)" }', 0],
  ['- tapOn: { id: "zoom_x+" }', 0],
  ['- tapOn: ".*$5"', 1],
  ['- tapOn: ".*(a"', 1],
  ['appId: a\nURL: http://a\n---\n[]', 0],
  ['appId: a\nAPP_ID: b\n---\n[]', 0],
  ['appId: a\nTags: smoke\n---\n[]', 0],
  ['appId: a\nTags: [smoke]\n---\n[]', 1],
  ['appid: a\n---\n[]', 1],
  ['- launchApp: { clear_state: true, clearstate: false }', 1],
])('fixes %j only where that cannot break it', (text, count) => {
  expect(validateFlow(whole(text)).fixes).toHaveLength(count);
});

describe('patterns', () => {
  it.each([
    'id: price(usd)',
    'id: item_*',
    'id: a+b',
    'id: search?q=1',
    'text: .*$5.00',
    'text: Price (USD).*',
    'text: .*Are you sure?',
    'text: .*(a',
    'text: .* +91.*',
  ])('warns of %s', (key) => expect(rulesOf(`- tapOn:\n    ${key}`)).toBe('unescaped-pattern'));

  it.each([
    'id: com.app:id/ok',
    'id: row_[0-9]+',
    'id: a(b',
    'id: item\\[0\\]',
    'id: ^a$',
    'id: tab_(a|b)',
    'text: Price (USD)',
    'text: .*[Ss]ign in.*',
    'text: .*\\d+ items?',
    'text: (?i).*ok',
    'text: Hi (.*)',
    'text: Name *',
  ])('leaves %s alone', (key) => expect(rulesOf(`- tapOn:\n    ${key}`)).toBe(''));
});

describe('against a registry', () => {
  it.each([
    ['id: loginattempt', ''],
    ['id: Login.*', ''],
    ['id: card_7', ''],
    ['id: card_\\d+', ''],
    ['id: "row_${output.n}"', ''],
    ['id: Back', ''],
    ['id: pay.now', ''],
    ['id: pay.all', 'unescaped-pattern'],
    ['id: Remove\n    index: 1', ''],
    ['id: Logout.*', 'unknown-id'],
    ['id: card.7', ''],
    ['id: car.s.7', 'unknown-id'],
    ['id: c.*d..*', ''],
  ])('judges %j', (keys, rules) => {
    expect(
      check(`- tapOn:\n    ${keys}`)
        .diagnostics.map(({ rule }) => rule)
        .join(' '),
    ).toBe(rules);
  });

  it.each([
    ['- assertVisible: Get OTP', 'prefer-id'],
    ['- tapOn: { id: LoginAttempt }\n- assertVisible: Get OTP', ''],
    ['- tapOn: { id: LoginAttempt }\n- tapOn: Get OTP', 'prefer-id'],
    ['- tapOn: { id: LoginAttempt }\n- assertVisible: Hello', 'prefer-id'],
  ])("advises no control's id for what may be the next screen's title: %j", (text, rules) => {
    expect(
      check(text)
        .diagnostics.map(({ rule }) => rule)
        .join(' '),
    ).toBe(rules);
  });

  it('gives every finding its place and its remedy', () => {
    const { diagnostics } = check('- tapOnn: a\n- tapOn:\n    txt: a\n- tapOn:\n    id: LoginAtempt');
    expect(
      diagnostics.map(({ line, column, message }) => [line, column, /Did you mean "(.*)"/.exec(message)?.[1]]),
    ).toEqual([
      [3, 3, 'tapOn'],
      [5, 5, 'text'],
      [7, 9, 'LoginAttempt'],
    ]);
  });

  it('is not hung by a pattern that backtracks', () => {
    const widgets = [{ eventName: `${'a'.repeat(500)}!` }, { eventName: 'x', pattern: '(a+)+b' }];
    const { warnings } = validateFlow(`${HEADER}- tapOn: { id: "${'a'.repeat(99)}" }\n- tapOn: { id: "c|(a*)*c" }`, {
      catalog: new Catalog(toRegistry({ appId: '', widgets }, 'test')),
    });
    expect(warnings[0]).toContain('No widget');
  });
});

describe('turning a rule off', () => {
  it.each([
    ['- inputText: 007 # maestrosmith-disable-line retyped-value -- octal is meant\n- inputText: 007', 'retyped-value'],
    ['- back\n# maestrosmith-disable-next-line\n- inputText: 007', ''],
    [
      '- inputText: 007\n- takeScreenshot: a.png\n# maestrosmith-disable retyped-value, no-keyboard',
      'double-extension',
    ],
    ['- newCommand # maestrosmith-disable-line', 'unknown-command'],
    ['- newCommand # maestrosmith-disable-line unknown-command', ''],
    ['- inputText: "# maestrosmith-disable"\n- inputText: 007', 'retyped-value'],
  ])('follows the comment in %j', (text, rules) => expect(rulesOf(text)).toBe(rules));

  it("follows the project's settings", () => {
    const flow = 'appId: a\nenv:\n  USER: demo\n---\n- inputText: 007\n- inputText: ${PIN}\n- back';
    expect(rulesOf(flow, { rules: { 'retyped-value': 'off' }, variables: ['PIN', 'USER'], platform: 'ios' })).toBe(
      'shadowed-variable wrong-platform',
    );
    expect(validateFlow(flow, { settings: { rules: { 'retyped-value': 'error' } } }).valid).toBe(false);
  });

  it('does not let an engine hide an error', () => {
    expect(validateFlow(`${HEADER}- bogus # maestrosmith-disable-line unknown-command`).valid).toBe(false);
  });
});
