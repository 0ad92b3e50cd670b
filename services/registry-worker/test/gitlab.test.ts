import { MAX_REGISTRY_BYTES } from '@maestrosmith/registry';
import { BANK_REGISTRY } from '@maestrosmith/testing/bank';
import { answer, type GitLabStandIn, startGitLabStandIn } from '@maestrosmith/testing/gitlab';
import { standInProxy } from '@maestrosmith/testing/proxy';
import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { fetchRegistry, nextHop } from '../src/gitlab/artifact.ts';
import { refusalOf } from '../src/gitlab/hosts.ts';

const OPEN = { allowLoopback: true, allowedHosts: [] };
const CLOSED = { allowLoopback: false, allowedHosts: [] };

describe('fetching the artifact', () => {
  let gitlab: GitLabStandIn;
  let waits: number[];
  const fetchWith = (changes = {}, options = {}) =>
    fetchRegistry(
      { ...gitlab.config, ...changes },
      { policy: OPEN, timeoutMs: 60_000, wait: async (ms) => void waits.push(ms), ...options },
    );

  beforeEach(async () => {
    gitlab = await startGitLabStandIn(BANK_REGISTRY);
    waits = [];
  });
  afterEach(() => gitlab.close());

  it('encodes each part of the address, and only once', async () => {
    expect((await fetchWith()).widgetCount).toBe(8);
    expect(
      (await fetchWith({ projectId: 'mobile%2Fapps%2Fbank', artifactPath: `./${gitlab.config.artifactPath}` }))
        .widgetCount,
    ).toBe(8);
  });

  it.each([
    [{ accessToken: 'wrong' }, /401.*wrong, expired or revoked/],
    [{ projectId: '7' }, /404.*no project "7"/],
    [{ branch: 'main' }, /"main" has a wholly successful pipeline/],
    [{ artifactPath: 'other.json' }, /404 page not found.*do not hold "other.json"/],
  ])('names the cause for %j, and asks only once', async (changes, message) => {
    await expect(fetchWith(changes)).rejects.toThrow(message);
    expect(gitlab.requests).toHaveLength(1);
  });

  it.each([
    [
      answer(403, { error: 'insufficient_scope', error_description: 'Higher privileges needed' }),
      /Higher privileges.*read_api/,
    ],
    [answer(429, 'Retry later', { 'retry-after': '3000' }), /429 \(Retry later\).*in 3000 s/],
    [answer(500, 'Bad token glpat-stand-in-7Hq2'), /500 \(Bad token \*\*\*\)/],
    [answer(200, '<!DOCTYPE html><title>Sign in</title>'), /HTML page/],
    [answer(200, '{"appId": "a", "widgets": ['), /not valid JSON/],
    [answer(200, { appId: 'a' }), /not a registry.*widgets/],
    [answer(200, Buffer.alloc(MAX_REGISTRY_BYTES + 1, ' ')), /too large/],
  ])('explains bad answer %#', async (responder, message) => {
    gitlab.reply(responder);
    await expect(fetchWith()).rejects.toThrow(message);
    expect(waits).toEqual([]);
  });

  it('waits as long as Retry-After says, backs off without it, and gives up after two retries', async () => {
    gitlab.reply(answer(429, 'Retry later', { 'retry-after': '2' }), answer(502, '<html>'));
    expect((await fetchWith()).version).toBe('abc123def');
    expect(waits).toEqual([2000, 500]);
    gitlab.reply(answer(503, ''), answer(503, ''), answer(503, ''));
    await expect(fetchWith()).rejects.toThrow('GitLab answered 503. Try again later.');
  });

  it('waits for RateLimit-Reset after a 429 with no Retry-After, and after nothing else', async () => {
    const now = () => new Date(1_000_000);
    const resetAt = (seconds: number) => ({ 'ratelimit-reset': String(seconds) });
    gitlab.reply(answer(429, 'Retry later', resetAt(1003)), answer(503, '', resetAt(4000)));
    await fetchWith({}, { now });
    expect(waits).toEqual([3000, 500]);
    gitlab.reply(answer(429, 'Retry later', resetAt(4000)));
    await expect(fetchWith({}, { now })).rejects.toThrow(/in 3000 s/);
  });

  it('tells a download that broke off from a server that is away', async () => {
    gitlab.reply((response) =>
      response.writeHead(200, { 'content-length': 99 }).write('{', () => response.socket?.end()),
    );
    await expect(fetchWith()).rejects.toThrow(/download from GitLab broke off/);
  });

  it('blames no token for a refusal after a redirect, and quotes no signed address', async () => {
    const cdn = await startGitLabStandIn(null);
    onTestFinished(() => cdn.close());
    gitlab.reply(answer(302, '', { location: `${cdn.url}/file?signature=s3cret` }));
    cdn.reply(answer(403, 'Expired: /file?signature=s3cret'));
    const message = await fetchWith().catch((error: Error) => error.message);
    expect(message).toContain(`redirected to ${cdn.url}, which answered 403`);
    expect(message).not.toMatch(/s3cret|token/);
  });

  it('gives up on a body that never ends', async () => {
    gitlab.reply((response) => response.writeHead(200).write('{'));
    await expect(fetchWith({}, { timeoutMs: 200 })).rejects.toThrow(/timed out/);
  });

  it('follows redirects, with the token for its own origin alone', async () => {
    const cdn = await startGitLabStandIn(null);
    onTestFinished(() => cdn.close());
    gitlab.reply(answer(302, '', { location: '/moved' }), answer(302, '', { location: `${cdn.url}/file?signature=s` }));
    cdn.reply(answer(200, BANK_REGISTRY));
    expect((await fetchWith()).widgetCount).toBe(8);
    expect([...gitlab.requests, ...cdn.requests].map(({ headers }) => 'private-token' in headers)).toEqual([
      true,
      true,
      false,
    ]);
  });

  it('goes through the proxy, but for NO_PROXY', async () => {
    const { host } = gitlab.config;
    const proxy = await standInProxy(host, { 'inside.test': '127.0.0.1' });
    vi.stubEnv('HTTP_PROXY', proxy.url);
    vi.stubEnv('HTTPS_PROXY', proxy.url.replace('proxy-secret', 'old-secret'));
    vi.stubEnv('NO_PROXY', 'inside.test');
    for (const name of ['outside.test', 'inside.test'])
      expect((await fetchWith({ host: host.replace('127.0.0.1', name) })).widgetCount).toBe(8);
    await expect(fetchWith({ host: 'https://outside.test' })).rejects.toThrow(/407.*HTTPS_PROXY/);
    expect(proxy.asked).toEqual(['GET outside.test', 'CONNECT outside.test:443']);
  });

  it('does not ask the proxy for a name that resolves to a refused address', async () => {
    const proxy = await standInProxy(gitlab.config.host, { 'sly.test': '127.0.0.1' });
    vi.stubEnv('HTTP_PROXY', proxy.url);
    const host = gitlab.config.host.replace('127.0.0.1', 'sly.test');
    await expect(fetchWith({ host }, { policy: CLOSED })).rejects.toThrow(/loopback/);
    expect(proxy.asked).toEqual([]);
  });

  it('stops at a loop of redirects, and at a step down from https', async () => {
    gitlab.reply(...Array.from({ length: 6 }, () => answer(302, '', { location: '/again' })));
    await expect(fetchWith()).rejects.toThrow(/more than 5 times/);
    expect(() => nextHop(new URL('https://gitlab.test/a'), 'http://cdn.test/?signature=s')).toThrow(
      'from https to http://cdn.test, which',
    );
  });

  it.each(['127.0.0.1', 'localhost'])('does not connect to %s unless it is allowed', async (name) => {
    const host = gitlab.config.host.replace('127.0.0.1', name);
    await expect(fetchWith({ host }, { policy: CLOSED })).rejects.toThrow(
      /loopback.*MAESTROSMITH_ALLOWED_GITLAB_HOSTS/,
    );
    expect(gitlab.requests).toEqual([]);
    expect((await fetchWith({ host }, { policy: { ...CLOSED, allowedHosts: [`${name}:80`] } })).widgetCount).toBe(8);
  });
});

describe('the host policy', () => {
  it.each(['169.254.10.1', 'fe80::1', '::ffff:a9fe:a01'])('never allows the link-local %s', (address) => {
    expect(refusalOf('gitlab.test', address, { allowLoopback: true, allowedHosts: ['gitlab.test'] })?.message).toMatch(
      /link-local/,
    );
  });

  it('allows a private address behind a name, and a bare one only when listed', () => {
    expect(refusalOf('gitlab.test', '10.1.2.3', CLOSED)).toBeUndefined();
    expect(refusalOf('10.1.2.3', '10.1.2.3', OPEN)?.message).toMatch(/private/);
    expect(refusalOf('10.1.2.3', '10.1.2.3', { ...CLOSED, allowedHosts: ['10.1.2.3'] })).toBeUndefined();
  });
});
