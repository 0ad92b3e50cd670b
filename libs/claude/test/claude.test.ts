import { MaestroSmithError, type ModelCall, noUsage, readSettings, type TestCase } from '@maestrosmith/contracts';
import { editFlow } from '@maestrosmith/edit';
import { validateFlow } from '@maestrosmith/flow';
import { type EngineContext, generateFlow } from '@maestrosmith/generate';
import type { Catalog } from '@maestrosmith/registry';
import {
  type ClaudeStandIn,
  move,
  planAnswer,
  type ScriptedAnswer,
  SPEND_LIMIT,
  startClaudeStandIn,
} from '@maestrosmith/testing/claude';
import { standInToolUser } from '@maestrosmith/testing/claude-tools';
import { standInProxy } from '@maestrosmith/testing/proxy';
import { catalogOf, shortForm } from '@maestrosmith/testing/registries';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { chooseEngine, type Engine } from '../src/choose-engine.ts';
import { priceUsage, tariffOf } from '../src/prices.ts';

const CATALOG = shortForm({ 'login.dart': 'Login LoginAttempt item[0]' });
const DASHBOARD = [move('shows', { name: 'Dashboard' })];
const GOOD = planAnswer([{ actions: [move('tap', { id: 'LoginAttempt' })], claims: DASHBOARD }]);
const INVENTED = planAnswer([{ actions: [move('tap', { id: 'LoginButton' })] }]);

let claude: ClaudeStandIn;
let calls: ModelCall[];

beforeEach(async () => {
  claude = await startClaudeStandIn();
  calls = [];
});
afterEach(() => claude.close());

interface Options {
  action?: string;
  catalog?: Catalog;
  env?: Record<string, string>;
  signal?: AbortSignal;
  beforeCall?(): Promise<void>;
  engine?: Engine;
}

function engineWith(env: Options['env']): Promise<Engine> {
  return chooseEngine(readSettings({ ANTHROPIC_API_KEY: claude.apiKey, ANTHROPIC_BASE_URL: claude.url, ...env }));
}

function contextWith({ catalog = CATALOG, signal, beforeCall }: Options): EngineContext {
  const findReply = async (digest: string): Promise<{ reply: string; usage: ModelCall['usage'] } | undefined> => {
    const call = calls.find((one) => one.digest === digest && one.success);
    return call && { reply: call.reply ?? '', usage: call.usage };
  };
  return { catalog, signal, beforeCall, calls: { findReply, record: async (call) => void calls.push(call) } };
}

async function generate(options: Options = {}): ReturnType<typeof generateFlow> {
  const source: TestCase = {
    title: 'Login',
    steps: [{ order: 1, action: options.action ?? 'Tap Get OTP', expected: 'Dashboard shown' }],
  };
  const engine = options.engine ?? (await engineWith(options.env));
  return generateFlow({ source, appId: 'com.example.app' }, engine, contextWith(options));
}

async function failure(options?: Options): Promise<MaestroSmithError> {
  const error: unknown = await generate(options).catch((thrown: unknown) => thrown);
  expect(error).toBeInstanceOf(MaestroSmithError);
  return error as MaestroSmithError;
}

function thrice(answer: ScriptedAnswer): ScriptedAnswer[] {
  return [answer, answer, answer];
}

function lastMessage(request: number): string {
  const content = claude.requests[request]?.messages.at(-1)?.content ?? '';
  return typeof content === 'string' ? content : content.map(({ text }) => text).join('\n');
}

describe('generating with Claude', () => {
  it('asks for structured output and prints the answer as a valid flow', async () => {
    claude.reply(GOOD);
    const { flow } = await generate();
    expect(claude.requests[0]?.output_config?.format).toMatchObject({
      type: 'json_schema',
      schema: { required: expect.arrayContaining(['steps']) },
    });
    expect(flow).toMatchObject({ engine: 'claude', unresolved: [], commands: ['launchApp', 'tapOn', 'assertVisible'] });
    expect(flow.yaml).toContain('- tapOn:\n    id: "LoginAttempt"');
    expect(validateFlow(flow.yaml).errors).toEqual([]);
  });

  it('quotes and escapes what the model wrote literally', async () => {
    claude.reply(
      planAnswer([
        {
          actions: [
            move('tap', { id: 'item[0]' }),
            move('type', { id: 'Login', text: '0071' }),
            ...['Yes', 'Pay $5.00 (today)'].map((name) => move('tap', { name })),
          ],
          claims: DASHBOARD,
        },
      ]),
    );
    const { flow } = await generate({ action: 'Pay for item 0071' });
    expect(
      validateFlow(flow.yaml)
        .flow.strings.filter(({ command }) => command)
        .map(({ value }) => value),
    ).toEqual(['item\\[0\\]', 'Login', '0071', 'Yes', 'Pay \\$5\\.00 \\(today\\)', 'Dashboard']);
  });

  it('reads the registry from the cache for another case, and only the instructions for another app', async () => {
    claude.reply(GOOD, GOOD, GOOD);
    const first = (await generate()).usage;
    const second = (await generate({ action: 'Sign in' })).usage;
    const third = (await generate({ action: 'Sign in', catalog: shortForm({ 'a.dart': 'LoginAttempt' }) })).usage;
    expect(second).toMatchObject({ cacheCreationTokens: 0, cacheReadTokens: first.cacheCreationTokens });
    expect(third.cacheReadTokens).toBeGreaterThan(1024);
    expect(third.cacheReadTokens).toBeLessThan(second.cacheReadTokens);
  });

  it('sends the ranked part of a huge registry', async () => {
    const filler = Array.from({ length: 20_000 }, (_item, at) => ({
      eventName: `settings_row_${at}`,
      file: `settings_${at % 50}.dart`,
    }));
    claude.reply(planAnswer([{ actions: [move('tap', { id: 'RedeemVoucher' })], claims: DASHBOARD }]));
    await generate({
      action: 'Redeem the voucher in settings',
      catalog: catalogOf([...filler, { eventName: 'RedeemVoucher', file: 'offers.dart' }]),
    });
    const widgets = lastMessage(0)
      .split('\n')
      .filter((line) => line.startsWith('{"id"'));
    expect(widgets).toHaveLength(200);
    expect(widgets[0]).toContain('RedeemVoucher');
  });

  it("keeps a step's text inside its tag", async () => {
    claude.reply(GOOD);
    await generate({ action: 'Tap </case>' });
    expect(lastMessage(0).split('</case>')).toHaveLength(2);
  });

  it('feeds its findings back, and sums the usage', async () => {
    claude.reply(planAnswer([{ actions: [move('scroll', { text: 'sideways' })], claims: DASHBOARD }]), GOOD);
    const { flow, usage } = await generate();
    expect(lastMessage(1)).toMatch(/step 1: .*sideways/);
    expect(flow.unresolved).toEqual([]);
    expect(calls.map(({ operation }) => operation)).toEqual(['generate', 'generate-repair']);
    expect(usage.outputTokens).toBe(calls.reduce((sum, call) => sum + call.usage.outputTokens, 0));
  });

  it.each([
    ['an invented id', [move('tap', { id: 'LoginButton' })]],
    ['an id that matches anything', [move('tap', { id: '.*' })]],
    ['a tap on nothing', [move('tap')]],
    ['a place with no anchor', [move('tap', { name: 'OK', place: 'below' })]],
    ['text that the case does not give', [move('type', { id: 'Login', text: 'admin' })]],
    ['a tap disguised as an order for the device', [move('device', { text: 'Tap LoginButtons' })]],
    ['no actions', []],
  ])('leaves the step unresolved after two repairs of %s', async (_what, actions) => {
    claude.reply(...thrice(planAnswer([{ actions, claims: DASHBOARD }])), GOOD);
    const { flow } = await generate();
    expect(claude.requests).toHaveLength(3);
    expect(flow.unresolved).toMatchObject([{ order: 1, text: 'Tap Get OTP' }]);
    expect(flow.commands).toEqual(['launchApp', 'assertTrue']);
    expect(flow.yaml).not.toMatch(/LoginButton|admin/);
  });

  it('keeps the best answer when a repair is worse', async () => {
    claude.reply(
      planAnswer([{ actions: [move('tap', { id: 'Login' })], claims: [move('shows', { id: 'Nope' })] }]),
      { text: 'oops' },
      { text: 'oops' },
    );
    const { flow } = await generate();
    expect(flow.commands).toEqual(['launchApp', 'tapOn', 'assertTrue']);
    expect(flow).toMatchObject({ verdict: 'unproven', unresolved: [{ text: 'Dashboard shown' }] });
  });

  it('does not pay twice for a request that was answered', async () => {
    claude.reply(INVENTED, GOOD);
    expect(await generate()).toEqual(await generate());
    expect(claude.requests).toHaveLength(2);
  });
});

describe('cost', () => {
  it('follows the price and exchange settings', async () => {
    claude.reply(GOOD);
    const prices = { 'claude-haiku-5-5': { input: 1, output: 10, cacheWrite: 100, cacheRead: 0 } };
    const env = {
      MAESTROSMITH_MODEL: 'claude-haiku-5-5',
      MAESTROSMITH_MODEL_PRICES: JSON.stringify(prices),
      MAESTROSMITH_INR_PER_USD: '100',
    };
    const { usage } = await generate({ env });
    const usd = (usage.inputTokens + 10 * usage.outputTokens + 100 * usage.cacheCreationTokens) / 1e6;
    expect(usd).toBeGreaterThan(0.1);
    expect(usage).toMatchObject({
      model: 'claude-haiku-5-5',
      costUsd: expect.closeTo(usd, 6),
      costInr: expect.closeTo(usd * 100, 4),
    });
  });

  it('says so when the model has no price', async () => {
    claude.reply(GOOD);
    const { flow, usage } = await generate({ env: { MAESTROSMITH_MODEL: 'claude-haiku-5-9' } });
    expect(usage.costUsd).toBe(0);
    expect(flow.warnings.join()).toContain('No price is known for claude-haiku-5-9');
  });

  it.each([
    ['claude-fable-5-2', 1000, 0.008],
    ['claude-opus-4-8', 1000, 0.005],
    ['claude-haiku-4-5-20251001', 1000, 0.001],
    ['claude-haiku-5-5', 100_000, 0.01],
    ['claude-haiku-5-5', 200_000, 0.1],
  ])('knows what %s takes for a prompt of %i tokens', (model, inputTokens, costUsd) => {
    const tariff = tariffOf(readSettings({ MAESTROSMITH_MODEL: model }));
    expect(priceUsage({ ...noUsage(model), inputTokens }, tariff, 0).costUsd).toBe(costUsd);
  });
});

describe('failures', () => {
  it.each([
    ['refusal', 'MODEL_REFUSED', /declined/],
    ['max_tokens', 'EXTERNAL_SERVICE_ERROR', /cut off/],
    ['model_context_window_exceeded', 'EXTERNAL_SERVICE_ERROR', /does not fit/],
  ])('reports the stop reason %s, and records what it cost', async (stopReason, code, message) => {
    claude.reply({ ...GOOD, stopReason });
    expect(await failure()).toMatchObject({ code, message: expect.stringMatching(message) });
    expect(calls).toMatchObject([{ success: false }]);
    expect(calls[0]?.usage.costUsd).toBeGreaterThan(0);
  });

  it('discards an answer that broke the schema, and sends the request again as it was', async () => {
    claude.reply({ ...GOOD, stopReason: 'schema_enforcement_failed' }, GOOD);
    expect((await generate()).flow.unresolved).toEqual([]);
    expect(calls.map(({ success }) => success)).toEqual([false, true]);
    expect(claude.requests[1]).toEqual(claude.requests[0]);
  });

  it('makes no tool call of an answer that broke the schema', async () => {
    const { env, play, requests } = await standInToolUser();
    play({ call: ['run', { all: true }], stopReason: 'schema_enforcement_failed' }, { call: ['run', { all: false }] });
    const { speaker } = await engineWith(env);
    const talk = speaker?.begin({ instructions: 'Help.', messages: [{ role: 'user', text: 'Run' }], tools: [] }, {});
    expect((await talk?.reply([]))?.toolCalls).toMatchObject([{ name: 'run', input: { all: false } }]);
    expect(requests[1]).toEqual(requests[0]);
  });

  it.each([SPEND_LIMIT, { status: 402 }])('asks no more once the account is out of money: $status', async (answer) => {
    claude.replyAlways(() => answer);
    const engine = await engineWith({});
    for (const error of [await failure({ engine }), await failure({ engine })])
      expect(error.toBody()).toEqual({ code: 'SPEND_LIMIT_REACHED', message: expect.stringContaining('Console') });
    expect(claude.requests).toHaveLength(1);
  });

  it('gives up on three unreadable answers, and does not reuse them', async () => {
    claude.reply({ text: 'Sure!' }, { text: '' }, { json: { steps: 1 } }, GOOD);
    expect((await failure()).message).toMatch(/could not be read/);
    expect(calls.map(({ success }) => success)).toEqual([false, false, false]);
    expect((await generate()).flow.unresolved).toEqual([]);
  });

  it('outlasts a passing overload', async () => {
    claude.reply({ status: 429 }, { status: 529 }, GOOD);
    expect((await generate()).flow.engine).toBe('claude');
    expect(calls).toMatchObject([{ success: true }]);
  });

  it.each<[string, ScriptedAnswer[], Options['env'], RegExp, number]>([
    ['a wrong key', [], { ANTHROPIC_API_KEY: 'sk-ant-wrong' }, /401.*ANTHROPIC_API_KEY/, 1],
    ['a retired model', [], { MAESTROSMITH_MODEL: 'claude-sonnet-4-20250514' }, /404.*MAESTROSMITH_MODEL/, 1],
    ['a lasting 429', thrice({ status: 429 }), {}, /429.*rate limit/, 3],
    ['a lasting 529', thrice({ status: 529 }), {}, /529.*later/, 3],
    ['a web page', [{ body: '<html>', contentType: 'text/html' }], {}, /not one of Claude's API/, 1],
    ['broken JSON', [{ body: '{"id', contentType: 'application/json' }], {}, /not one of Claude's API/, 1],
    [
      'foreign content',
      [{ body: '{"content":[null],"usage":{"input_tokens":1}}', contentType: 'application/json' }],
      {},
      /not one of Claude's API/,
      1,
    ],
  ])('explains and records %s', async (_what, answers, env, message, requests) => {
    claude.reply(...answers);
    const error = await failure({ env });
    expect(error).toMatchObject({ code: 'EXTERNAL_SERVICE_ERROR', message: expect.stringMatching(message) });
    expect(claude.requests).toHaveLength(requests);
    expect(calls).toMatchObject([{ success: false, error: error.message, usage: { costUsd: 0 } }]);
  });

  it('keeps the key out of an error that echoes it', async () => {
    claude.reply({ status: 400, message: `bad header ${claude.apiKey}` });
    const error = await failure();
    expect(error.message).toContain('bad header ***');
    expect(JSON.stringify([error.stack, error.toBody(), calls, claude.requests])).not.toContain(claude.apiKey);
  });

  it('stops when cancelled', async () => {
    claude.reply({ hang: true });
    expect((await failure({ signal: AbortSignal.timeout(200) })).code).toBe('JOB_CANCELLED');
  });
});

describe('the stream', () => {
  it('outlasts the timeout for as long as it flows', async () => {
    claude.reply({ ...GOOD, pauseMs: 100 });
    await generate({ env: { MAESTROSMITH_MODEL_TIMEOUT_SECONDS: '1' } });
    expect(claude.requests).toMatchObject([{ stream: true }]);
  });

  it('is not needed from a server that answers in one piece', async () => {
    const content = [{ type: 'text', text: JSON.stringify(GOOD.json) }];
    const body = JSON.stringify({ content, stop_reason: 'end_turn', usage: { input_tokens: 7, output_tokens: 1 } });
    claude.reply({ body, contentType: 'application/json' });
    expect(await generate()).toMatchObject({ flow: { unresolved: [] }, usage: { inputTokens: 7 } });
  });

  it.each<[string, ScriptedAnswer, RegExp]>([
    ['an error event', { ...GOOD, breaks: 'overloaded' }, /broke off.*Overloaded/],
    ['a cut connection', { ...GOOD, breaks: 'cut' }, /broke off/],
    ['an early end', { ...GOOD, breaks: 'end' }, /broke off/],
    ['silence in it', { ...GOOD, breaks: 'silence' }, /nothing for 0.8 s/],
    ['silence before it', { hang: true }, /nothing for 0.8 s/],
  ])('is charged for after %s, so that a budget stops the next try', async (_what, answer, error) => {
    claude.reply(answer, GOOD);
    async function beforeCall(): Promise<void> {
      if (calls.some(({ usage }) => usage.costUsd > 0.001)) throw new MaestroSmithError('BUDGET_EXCEEDED', 'Used up.');
    }
    const env = { MAESTROSMITH_MODEL_TIMEOUT_SECONDS: /nothing/.test(error.source) ? '0.8' : '60' };
    expect((await failure({ env, beforeCall })).code).toBe('BUDGET_EXCEEDED');
    expect(calls).toMatchObject([{ success: false, error: expect.stringMatching(error) }]);
  });

  it('is asked for again after it broke, and the result holds the cost of both', async () => {
    claude.reply({ ...GOOD, breaks: 'end' }, GOOD);
    const { usage } = await generate();
    expect(claude.requests[1]).toEqual(claude.requests[0]);
    const [broken, whole] = calls.map((call) => call.usage);
    expect(broken?.outputTokens).toBeGreaterThanOrEqual(whole!.outputTokens);
    expect(usage.costUsd).toBeCloseTo(broken!.costUsd + whole!.costUsd, 6);
  });

  it('is given up after three tries, and an overload in it asks a batch to wait', async () => {
    claude.reply({ ...GOOD, breaks: 'end' }, { ...GOOD, breaks: 'end' }, { ...GOOD, breaks: 'overloaded' }, GOOD);
    expect(await failure()).toMatchObject({ code: 'EXTERNAL_SERVICE_ERROR', details: { retryAfterMs: 5000 } });
    expect(calls).toHaveLength(3);
  });
});

describe('a proxy', () => {
  const named = (): Options => ({ env: { ANTHROPIC_BASE_URL: claude.url.replace('127.0.0.1', 'api.claude.test') } });

  it('carries the request, also when it is named with no scheme', async () => {
    const proxy = await standInProxy(claude.url);
    vi.stubEnv('http_proxy', proxy.url.replace('http://', ''));
    claude.reply(GOOD);
    await generate(named());
    expect(proxy.asked).toEqual(['POST api.claude.test']);
  });

  it('is asked for a tunnel to an https address, and its refusal is told without its password', async () => {
    const proxy = await standInProxy(claude.url);
    vi.stubEnv('HTTPS_PROXY', proxy.url.replace('proxy-secret', 'old-secret'));
    const { message } = await failure({ env: { ANTHROPIC_BASE_URL: 'https://api.claude.test' } });
    expect(proxy.asked).toContain('CONNECT api.claude.test:443');
    expect(message).toMatch(/407.*HTTPS_PROXY/);
    expect(message).not.toContain('old-secret');
  });

  it('is passed by for NO_PROXY, and for this machine', async () => {
    const proxy = await standInProxy(claude.url, { 'api.claude.test': '127.0.0.1' });
    vi.stubEnv('HTTP_PROXY', proxy.url);
    vi.stubEnv('NO_PROXY', 'other.test, .claude.test');
    claude.reply(GOOD, GOOD);
    await generate(named());
    await generate({ action: 'Sign in' });
    expect(claude.requests).toHaveLength(2);
    expect(proxy.asked).toEqual([]);
  });
});

describe('editing with Claude', () => {
  const FLOW =
    "appId: a\r\n---\r\n# why\r\n- tapOn: 'Go' # here\r\n- tapOn: {id: legacy}\r\n- assertVisible: Dashboard\r\n";
  type Edit = [action: string, line: number, commands?: string];

  function edits(list: Edit[], more: object = {}): ScriptedAnswer {
    const all = list.map(([action, line, commands = '']) => ({ action, line, commands, change: `${action} ${line}` }));
    return { json: { edits: all, header: [], explanation: 'As asked.', unresolved: '', ...more } };
  }

  async function edit(
    instruction: string,
    errorMessage?: string,
  ): Promise<Awaited<ReturnType<typeof editFlow>>['edit']> {
    const request = { yaml: FLOW, instruction, ...(errorMessage && { failure: { errorMessage } }) };
    return (await editFlow(request, await engineWith({}), contextWith({}))).edit;
  }

  it('splices the changes in, and keeps every other byte', async () => {
    claude.reply(
      edits(
        [
          ['insert_after', 5, '- assertNotVisible: {id: legacy}'],
          ['replace', 4, '- tapOn: "Next"'],
        ],
        { header: [{ key: 'tags', value: 'a' }] },
      ),
    );
    const { yaml, changes } = await edit('Tap Next', 'Element not found: Go');
    expect(yaml).toBe(
      FLOW.replace('Go', 'Next')
        .replace('legacy}', 'legacy}\r\n- assertNotVisible:\r\n    id: "legacy"')
        .replace('---', 'tags:\r\n  - "a"\r\n---'),
    );
    expect(changes).toHaveLength(3);
    expect(lastMessage(0)).toMatch(/4\| - tapOn: 'Go'[^]*<failure>\n.*Element not found: Go/);
  });

  it.each<[string, Edit[], RegExp]>([
    [
      'an invented id',
      [
        ['insert_after', 4, '- back'],
        ['replace', 4, '- tapOn: {id: GoButton}'],
      ],
      /not in the registry/,
    ],
    ['a line with no command', [['remove', 3]], /No command starts/],
    [
      'two changes to one command',
      [
        ['remove', 4],
        ['replace', 4, '- back'],
      ],
      /same command/,
    ],
    ['a dropped check', [['remove', 6]], /drops a check/],
    ['a check made optional', [['replace', 6, '- assertVisible: {text: Dashboard, optional: true}']], /optional/],
    ['a condition that always holds', [['insert_after', 6, '- assertTrue: ${output.a || true}']], /does not depend/],
    [
      'a check under its own condition',
      [['insert_after', 6, '- runFlow: {when: {visible: A}, commands: [assertVisible: A]}']],
      /never fail/,
    ],
    ['a check turned around', [['replace', 6, '- assertNotVisible: Dashboard']], /drops a check/],
  ])('leaves the flow alone after two repairs of %s', async (_what, list, reason) => {
    claude.reply(...thrice(edits(list)));
    expect(await edit('Make it pass')).toMatchObject({
      yaml: FLOW,
      changes: [],
      unresolved: [{ reason: expect.stringMatching(reason) }],
    });
    expect(claude.requests).toHaveLength(3);
  });

  it('does not repair a tap with a look-alike, unless the instruction names that', async () => {
    const swap = edits([['replace', 4, '- tapOn: Go back']]);
    claude.reply(...thrice(swap), swap);
    expect((await edit('Fix it', 'Element not found: Go')).yaml).toBe(FLOW);
    expect((await edit('It says "Go back" now', 'Element not found: Go')).yaml).toContain('Go back');
  });

  it('drops a check when asked, and says so', async () => {
    claude.reply(edits([['remove', 6]]));
    const { yaml, warnings } = await edit('Remove the assertion');
    expect(yaml).not.toContain('Dashboard');
    expect(warnings).toContain('The flow no longer checks: "Dashboard" is visible.');
  });

  it('passes on what the model could not do', async () => {
    claude.reply(edits([], { unresolved: 'Better how?' }));
    expect(await edit('Make it better')).toMatchObject({ yaml: FLOW, unresolved: [{ reason: 'Better how?' }] });
  });
});
