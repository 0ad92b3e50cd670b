import { getEventListeners } from 'node:events';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import type { ScriptScope } from '@maestrosmith/runtime';
import { describe, expect, it, onTestFinished } from 'vitest';
import { FAKER_CALLS } from '../src/host/sandbox/datafaker.ts';
import { LIMITS, type Limits, MEGABYTE } from '../src/host/sandbox/protocol.ts';
import { WorkerSandbox } from '../src/host/sandbox/sandbox.ts';
import { localServer } from './local-server.ts';

function open(limits: Partial<Limits> = {}, origins: string[] = []) {
  const stop = new AbortController();
  const sandbox = new WorkerSandbox({ origins, loopback: false }, stop.signal, { ...LIMITS, ...limits });
  onTestFinished(() => sandbox.close());
  const logs: string[] = [];
  const run = (source: string, scope: Partial<ScriptScope> = {}, name?: string) =>
    sandbox.evaluate(source, { variables: {}, platform: 'web', log: (line) => logs.push(line), ...scope }, name);
  return { run, logs, stop, sandbox };
}

describe('scripts', () => {
  it('turns values to text', async () => {
    const { run } = open();
    const sources = ['1 + 1', '"a\\0😀"', 'null', 'TYPO', 'TYPO || 0.5', '[1, "a"]', '({ a: { b: [] } })', 'let x'];
    const texts = ['2', 'a\0😀', 'null', 'undefined', '0.5', '(2)[1, "a"]', '{a: {b: []}}', 'undefined'];
    expect(await Promise.all(sources.map((source) => run(source)))).toEqual(texts);
  });

  it('keeps output, and nothing else', async () => {
    const { run } = open();
    await run('var a = 1; const b = 2; function c() {} d = 4; output.f = () => a + b + d', { variables: { N: '1' } });
    expect(await run('[a, b, c, d, N].join("")')).toBe('');
    expect(await run('const b = 5; d = 1; output.f() + b')).toBe('9');
  });

  it("has Maestro's globals, which variables cannot replace", async () => {
    const { run, logs } = open();
    const scope = { variables: { N: '1', output: 'x', json: 'x' }, copiedText: 'copy' };
    const source =
      'console.log(N + 1, typeof output, json("[3]")[0], relativePoint(0.131, 1), maestro.copiedText, maestro.platform)';
    await run(source, scope);
    expect(logs).toEqual(['11 object 3 14%,100% copy web']);
  });

  it('is strict, runs promises, and has nothing of Node', async () => {
    const { run } = open();
    await expect(run('with ({}) {}')).rejects.toThrow('SyntaxError');
    await run('Promise.resolve(1).then((one) => { output.late = one })');
    expect(await run('output.late')).toBe('1');
    expect(await run('[process, require, fetch, callHost, http.get.constructor("return process")()].join("")')).toBe(
      '',
    );
  });

  it('names the script, line and cause', async () => {
    const { run } = open();
    await run('\noutput.help = () => {\n  throw new Error("no user");\n}', {}, 'lib.js');
    await expect(run('output.help()', {}, 'a.js')).rejects.toThrow(
      'The script a.js failed in lib.js:3: Error: no user',
    );
    await expect(run('1;\nlet = = 2', {}, 'b.js')).rejects.toThrow('The script b.js:2 failed: SyntaxError');
    await expect(run('\n\njson("\\n".repeat(1001) + "{")', {}, 'c.js')).rejects.toThrow('c.js:3 failed: SyntaxError');
    await expect(run('USER.name')).rejects.toMatchObject({
      kind: 'script',
      message: "The expression ${USER.name} failed: TypeError: cannot read property 'name' of undefined",
    });
  });
});

describe('limits', () => {
  it.each([
    'for (;;) try { for (;;); } catch {}',
    '/(a+)+b/.test("a".repeat(60))',
    '(function again() { Promise.resolve().then(again) })()',
    '({ get a() { for (;;); } })',
    'Array(2 ** 32 - 1).includes(1)',
    'for (;;) faker.number().digit()',
  ])('stops %s', async (source) => {
    await expect(open({ scriptMs: 100, graceMs: 100 }).run(source)).rejects.toThrow('ran for more than 0.1 s');
  });

  it('keeps output after an endless loop', async () => {
    const { run } = open({ scriptMs: 500, graceMs: 60_000 });
    await expect(run('output.id = 7;\nwhile (true) {}', {}, 'a.js')).rejects.toThrow(/a\.js.* ran for more/);
    expect(await run('output.id')).toBe('7');
  });

  it.each([
    'const all = []; for (;;) all.push("x".repeat(1e5) + all.length)',
    'for (let a; ; ) a = { a }',
    'new ArrayBuffer(1e9)',
  ])('bounds the memory of %s', async (source) => {
    const { run } = open({ memoryBytes: 32 * MEGABYTE, scriptMs: 60_000 });
    await expect(run(source)).rejects.toThrow('more than 32 MB');
    await expect(run('1')).rejects.toThrow('the sandbox was stopped');
  });

  it('bounds the stack, the result and the log, and goes on', async () => {
    const { run, logs } = open({ logLines: 3 });
    await expect(run('(function f() { f() })()')).rejects.toThrow('nest too deeply');
    await expect(run('json("[".repeat(1e6))')).rejects.toThrow('nest too deeply');
    await expect(run('"x".repeat(2e6)')).rejects.toThrow('more than 1000000 characters');
    expect(await run('(function f(n) { console.log(n); return n && f(n - 1) + 1 })(1000)')).toBe('1000');
    expect(logs).toEqual(['1000', '999', '998']);
  });

  it('stops on abort, with its reason, and leaves no listener', async () => {
    const { run, stop } = open({ scriptMs: 600_000 });
    const reason = new Error('cancelled');
    await expect(run('console.log(); for (;;);', { log: () => stop.abort(reason) })).rejects.toBe(reason);
    await expect(run('1')).rejects.toBe(reason);

    const other = open();
    await other.run('1');
    await other.sandbox.close();
    expect(getEventListeners(other.stop.signal, 'abort')).toEqual([]);
  });
});

describe('http', () => {
  const echo = () =>
    localServer(async (request, response) => {
      const [, status, to] = /^\/(\d+)\?(.*)/.exec(request.url ?? '') ?? [];
      if (status) return void response.writeHead(Number(status), { location: to }).end();
      const { method, headers } = request;
      response
        .writeHead(201, { 'X-Many': ['a', 'b'] })
        .end(JSON.stringify({ method, headers, body: await text(request) }));
    });

  it('sends and answers as Maestro does', async () => {
    const { origin } = await echo();
    const { run } = open({}, [origin]);
    await run(`output.r = http.request('${origin}', { method: 'PATCH', headers: { 'X-N': 1 }, body: 'é' })`);
    expect(await run('const { ok, status, headers } = output.r; [ok, status, headers["x-many"]].join(" ")')).toBe(
      'true 201 a,b',
    );
    expect(JSON.parse(await run('output.r.body'))).toMatchObject({
      method: 'PATCH',
      headers: { 'x-n': '1' },
      body: 'é',
    });
    expect(await run(`json(http.post('${origin}', { multipartForm: { a: 1 } }).body).body`)).toContain(
      'name="a"\r\n\r\n1\r\n',
    );
    await expect(run(`http.post('${origin}', { body: {} })`)).rejects.toThrow('Use JSON.stringify');
    await expect(run(`http.post('${origin}')`)).rejects.toThrow('must have a body');
    await expect(run('http.get(BASE + "/a")')).rejects.toThrow('"undefined/a" is not an http');
  });

  it('checks each hop, and keeps credentials to their origin', async () => {
    const [app, second, other] = [await echo(), await echo(), await echo()];
    const { run } = open({}, [app.origin, second.origin]);
    const post = (path: string) =>
      run(`http.post('${app.origin}/${path}', { body: 'b', headers: { Authorization: 't' } }).body`);
    expect(JSON.parse(await post('307?/'))).toMatchObject({
      method: 'POST',
      body: 'b',
      headers: { authorization: 't' },
    });
    expect(await post(`302?${second.origin}`)).toMatch(/^\{"method":"GET"(?!.*authorization)/);
    await expect(post(`302?${other.origin}`)).rejects.toThrow(`it redirects, and ${other.origin} is not an allowed`);
    await expect(run(`http.get('${other.origin}')`)).rejects.toThrow('MAESTROSMITH_ALLOWED_TARGETS');
    expect(other.connections()).toBe(0);
  });

  it('bounds a response as unpacked', async () => {
    const zipped = gzipSync(Buffer.alloc(2 * MEGABYTE));
    const { origin } = await localServer((_, response) =>
      response.writeHead(200, { 'content-encoding': 'gzip' }).end(zipped),
    );
    await expect(open({ bodyBytes: MEGABYTE }, [origin]).run(`http.get('${origin}')`)).rejects.toThrow(
      'larger than 1 MB',
    );
  });

  it("waits on the requests' time, not the script's", async () => {
    const { origin } = await localServer(() => {});
    const { run } = open({ scriptMs: 1000, graceMs: 0, httpMs: 1500 }, [origin]);
    const source = `try { http.get('${origin}') } catch (error) { for (let i = 0; i < 2e4; i++); error.message }`;
    expect(await run(source)).toContain('may take 1.5 s in all');
  });

  it('drops a request on abort', async () => {
    const reason = new Error('cancelled');
    const { origin } = await localServer(() => stop.abort(reason));
    const { run, stop } = open({}, [origin]);
    await expect(run(`http.get('${origin}')`)).rejects.toBe(reason);
  });
});

describe('faker', () => {
  it('answers every call that it lists', async () => {
    const { run } = open();
    for (const call of FAKER_CALLS) {
      const args = call.includes('.') && call !== 'options.option' ? '' : '"a"';
      expect(await run(`faker.${call.replace('.', '().')}(${args})`), call).not.toMatch(/^$|undefined|NaN/);
    }
  });

  it('takes arguments and expressions', async () => {
    const { run } = open();
    expect(await run('faker.number().numberBetween(4, 5) + 1')).toBe('5');
    expect(await run(`faker.expression("#{Name.first_name}/#{number.numberBetween '1' '10'}")`)).toMatch(
      /^\D+\/[1-9]$/,
    );
    expect(await run('faker.bothify("??-##") + faker.regexify("[A-C]{3}\\\\d(x|y)")')).toMatch(
      /^[a-z]{2}-\d\d[A-C]{3}\d[xy]$/,
    );
    expect(await run('faker.internet().password(4, 4, true, true)')).toMatch(/^(?=.*[A-Z])(?=.*\W)(?=.*\d).{4}$/);
  });

  it('says what it lacks or refuses', async () => {
    const { run } = open();
    await expect(run('faker.pokemon().name()')).rejects.toThrow('faker.pokemon() is not available');
    await expect(run('faker.name().firstname()')).rejects.toThrow('Did you mean faker.name().firstName()?');
    await expect(run('faker.lorem().words(1e9)')).rejects.toThrow('count from 0 to 1000');
    await expect(run('faker.regexify("a{999999999}")')).rejects.toThrow('at most 1000');
  });
});
