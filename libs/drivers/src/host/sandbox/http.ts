import { type IncomingMessage, request as plainRequest } from 'node:http';
import { request as secureRequest } from 'node:https';
import { pipeline, type Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import type { AllowedTargets } from '../../run-request.ts';
import { isAllowed, refusal } from '../../targets/allowed.ts';
import { guardedLookup } from '../../targets/lookup.ts';
import { readRequest, type ScriptRequest } from './http-request.ts';
import { type Limits, MEGABYTE } from './protocol.ts';

const MAX_REDIRECTS = 20;
const REDIRECTS = new Set([300, 301, 302, 303, 307, 308]);

export interface HttpRules {
  allowed: AllowedTargets;
  limits: Limits;
  withinMs: number;
  signal: AbortSignal;
}

interface ScriptResponse {
  ok: boolean;
  status: number;
  body: string;
  headers: Record<string, string>;
}

export function outOfTime(limits: Limits): string {
  return `One script's requests may take ${limits.httpMs / 1000} s in all. Check that the server answers.`;
}

function exchange(request: ScriptRequest, allowed: AllowedTargets, signal: AbortSignal): Promise<IncomingMessage> {
  const { method, body } = request;
  const url = new URL(request.url);
  const headers = { ...request.headers, ...(body !== undefined && { 'content-length': Buffer.byteLength(body) }) };
  const send = url.protocol === 'https:' ? secureRequest : plainRequest;
  return new Promise((resolve, reject) => {
    // No shared agent: a pooled socket would skip the lookup's check.
    const outgoing = send(url, { method, headers, signal, agent: false, lookup: guardedLookup(allowed) }, resolve);
    outgoing.on('error', reject).on('close', () => reject(new Error('the connection closed with no answer')));
    outgoing.end(body);
  });
}

function redirected(request: ScriptRequest, status: number, location: string): ScriptRequest {
  const url = new URL(location, request.url);
  const keepsBody = status >= 307 || request.method === 'HEAD';
  const dropped = [
    ...(url.origin === new URL(request.url).origin ? [] : ['authorization', 'cookie', 'host']),
    ...(keepsBody ? [] : ['content-type']),
  ];
  const headers = Object.fromEntries(Object.entries(request.headers).filter(([name]) => !dropped.includes(name)));
  return keepsBody ? { ...request, url: url.href, headers } : { url: url.href, method: 'GET', headers };
}

function decoded(bytes: Buffer, contentType = ''): string {
  try {
    return new TextDecoder(/charset="?([\w-]+)/i.exec(contentType)?.[1]).decode(bytes);
  } catch {
    return bytes.toString();
  }
}

async function read(answer: IncomingMessage, maxBytes: number): Promise<ScriptResponse> {
  const zipped = answer.headers['content-encoding'] === 'gzip';
  const stream: Readable = zipped ? pipeline(answer, createGunzip(), () => {}) : answer;
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > maxBytes) throw new Error(`the response is larger than ${maxBytes / MEGABYTE} MB. Ask for less.`);
    chunks.push(chunk);
  }
  const status = answer.statusCode ?? 0;
  const headers = Object.entries(answer.headersDistinct).map(([name, values = []]) => [name, values.join(',')]);
  const body = decoded(Buffer.concat(chunks), answer.headers['content-type']);
  return { ok: status >= 200 && status < 300, status, body, headers: Object.fromEntries(headers) };
}

async function follow(first: ScriptRequest, rules: HttpRules, signal: AbortSignal): Promise<ScriptResponse> {
  let request = first;
  for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
    if (!isAllowed(request.url, rules.allowed))
      throw new Error((hop ? 'it redirects, and ' : '') + refusal(request.url));
    const answer = await exchange(request, rules.allowed, signal);
    const { statusCode = 0, headers } = answer;
    if (!REDIRECTS.has(statusCode) || headers.location === undefined) return read(answer, rules.limits.bodyBytes);
    answer.destroy();
    request = redirected(request, statusCode, headers.location);
  }
  throw new Error(`it redirects more than ${MAX_REDIRECTS} times. Look for a loop on the server.`);
}

/** Does one call of a script's `http`. */
export async function sendRequest(data: unknown, rules: HttpRules): Promise<ScriptResponse> {
  const request = readRequest(data);
  if (!/^\s*https?:/i.test(request.url) || !URL.canParse(request.url))
    throw new Error(`http: "${request.url}" is not an http or https address. Check it and its variables.`);

  rules.signal.throwIfAborted();
  const stopping = new AbortController();
  const stop = (): void => stopping.abort();
  const timer = setTimeout(stop, rules.withinMs);
  rules.signal.addEventListener('abort', stop);
  try {
    return await follow(request, rules, stopping.signal);
  } catch (error) {
    const { message, code, syscall } = error as NodeJS.ErrnoException;
    const cause = syscall || !message ? `${code}. Check that the server is up and can be reached.` : message;
    const why = stopping.signal.aborted ? outOfTime(rules.limits) : cause;
    throw new Error(`${request.method} to ${new URL(request.url).origin} failed: ${why}`);
  } finally {
    clearTimeout(timer);
    rules.signal.removeEventListener('abort', stop);
  }
}
