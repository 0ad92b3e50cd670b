import type { Answer, Evaluation, Limits, Outcome, Service } from './protocol.ts';

// These functions run inside QuickJS, from their source text. They may use nothing from outside their own bodies.

type Show = (value: unknown) => string;
type CallHost = (service: Service | 'log', json: string) => string;

/** Text as GraalJS shows a value, which for an object is not what `String` gives. */
function show(result: unknown): string {
  const [maxDepth, maxItems] = [3, 20];
  const listed = (items: string[], count: number): string =>
    [...items, ...(count > maxItems ? ['...'] : [])].join(', ');
  const shown = (value: unknown, depth: number): string => {
    if (typeof value === 'string') return depth === 0 ? value : JSON.stringify(value);
    if (typeof value !== 'object' || value === null || value instanceof Error || value instanceof RegExp)
      return String(value);
    if (value instanceof Date) return value.toJSON() ?? 'Invalid Date';
    if (Array.isArray(value)) {
      const { length } = value;
      if (length > 0 && (depth >= maxDepth || (depth > 0 && length > maxItems))) return `Array(${length})`;
      const items = value.slice(0, maxItems).map((item) => shown(item, depth + 1));
      return `${depth === 0 && length > 1 ? `(${length})` : ''}[${listed(items, length)}]`;
    }
    if (depth >= maxDepth) return '{...}';
    const entries = Object.entries(value);
    const items = entries.slice(0, maxItems).map(([key, item]) => `${key}: ${shown(item, depth + 1)}`);
    return `{${listed(items, entries.length)}}`;
  };
  return shown(result, 0);
}

/** Defines Maestro's globals, besides `output` and `maestro`. */
function defineHelpers(callHost: CallHost, limits: Limits, fakerCalls: string[]): void {
  const { parse, stringify } = JSON;
  const ask = (service: Service, question: unknown): unknown => {
    const json = stringify(question);
    if (json.length > limits.bodyBytes) throw new Error(`${service} takes at most ${limits.bodyBytes} characters.`);
    const answer = parse(callHost(service, json)) as Answer;
    if ('error' in answer) throw new Error(answer.error);
    return answer.value;
  };

  const send = (method?: string) => (url: unknown, options?: { method?: unknown }) =>
    ask('http', { ...options, url, method: method ?? options?.method ?? 'GET' });
  const log = (...values: unknown[]): void =>
    void callHost('log', stringify(values.map(String).join(' ').slice(0, limits.logLineChars)));

  // Any name can be called, so that the host can say which ones it lacks.
  const providers = new Set(fakerCalls.filter((call) => call.includes('.')).map((call) => call.split('.')[0]));
  const fakerAt = (prefix: string): object =>
    new Proxy(
      {},
      {
        get: (target, name) => {
          if (typeof name === 'symbol' || name in target || name === 'toJSON') return Reflect.get(target, name);
          return (...args: unknown[]) =>
            prefix === '' && providers.has(name) ? fakerAt(`${name}.`) : ask('faker', { call: prefix + name, args });
        },
      },
    );

  Object.assign(globalThis, {
    http: { get: send('GET'), post: send('POST'), put: send('PUT'), delete: send('DELETE'), request: send() },
    faker: fakerAt(''),
    console: { log, info: log, debug: log, warn: log, error: log },
    json: (text: string): unknown => parse(text),
    relativePoint: (x: number, y: number): string => `${Math.ceil(x * 100)}%,${Math.ceil(y * 100)}%`,
  });
}

/** Gives the function that runs one evaluation, from JSON to JSON. */
function evaluator(run: (source: string) => unknown, toText: Show, limits: Limits): (json: string) => string {
  const { parse, stringify } = JSON;
  const maestro: Record<string, unknown> = {};
  Object.assign(globalThis, { output: {}, maestro });
  const permanent = new Set(Object.getOwnPropertyNames(globalThis));
  // Every name seems to exist, so an unknown one is undefined and `${USER || 'demo'}` works.
  Object.setPrototypeOf(globalThis, new Proxy(Object.prototype, { has: () => true }));
  let lastCopied: string | undefined;

  const outcomeOf = ({ source, variables, platform, copiedText }: Evaluation): Outcome => {
    for (const name of Object.getOwnPropertyNames(globalThis))
      if (!permanent.has(name)) Reflect.deleteProperty(globalThis, name);
    for (const [name, value] of Object.entries(variables))
      if (!permanent.has(name))
        Reflect.defineProperty(globalThis, name, { value, writable: true, enumerable: true, configurable: true });
    maestro.platform = platform;
    // What a script wrote there lasts until the next copy.
    if (copiedText !== lastCopied) maestro.copiedText = lastCopied = copiedText;
    try {
      const text = toText(run(source));
      return text.length > limits.resultChars ? { limit: 'result' } : { text };
    } catch (error) {
      // QuickJS throws null when it has no room left for an error.
      if (error === null || (error instanceof Error && error.message === 'out of memory')) return { limit: 'memory' };
      const stack = error instanceof Error ? String(error.stack) : '';
      return { thrown: toText(error).slice(0, limits.logLineChars), stack: stack.slice(0, limits.logLineChars) };
    }
  };
  return (json) => stringify(outcomeOf(parse(json) as Evaluation));
}

/** tsx wraps functions in calls of this helper. */
export const NAME_HELPER = 'const __name = (value) => value;';

/** A function that takes `CallHost` and gives the evaluator. */
export function guestSource(limits: Limits, fakerCalls: string[]): string {
  // A strict, direct eval keeps declarations to itself and gives the last statement's value. It sees no name of ours.
  return `((run) => (callHost) => {
    'use strict';
    ${NAME_HELPER}
    const limits = ${JSON.stringify(limits)};
    (${defineHelpers})(callHost, limits, ${JSON.stringify(fakerCalls)});
    return (${evaluator})(run, ${show}, limits);
  })(function () { 'use strict'; return eval(arguments[0]); })`;
}
