// What the app did out of sight that it did not do in the last green run.
import type { AppRequest, CommandEffect, FlowRecord, FlowTrace, LogLine } from '@maestrosmith/contracts';
import { hasFailed, withoutNumbers } from '@maestrosmith/runtime';

export function describeRequest({ method, url, outcome, status }: AppRequest): string {
  return `${method} ${url} ${outcome === 'answered' ? `was answered with ${status}` : 'got no answer'}`;
}

function requestsIn({ commands }: FlowRecord | FlowTrace): AppRequest[] {
  return commands.flatMap(({ effect }) => effect?.requests ?? []);
}

const addressOf = ({ method, url }: AppRequest): string => `${method} ${withoutNumbers(url)}`;

/** Whether the green run had the same failure. Which command it comes with is a matter of timing. */
export function failedThenToo(record: FlowRecord | undefined, request: AppRequest): boolean {
  return (record ? requestsIn(record) : []).some(
    (old) => addressOf(old) === addressOf(request) && hasFailed(old) && old.status === request.status,
  );
}

export function wasLoggedThenToo(record: FlowRecord | undefined, text: string): boolean {
  // A record keeps the start of an error's first line, with no origin.
  const gistOf = (error: string): string => withoutNumbers(error.replace(/^Uncaught |\w+:\/\/[^/\s]+/g, ''));
  const errors = record?.commands.flatMap(({ effect }) => effect?.errors ?? []) ?? [];
  return errors.some((error) => error !== '' && gistOf(text).startsWith(gistOf(error).slice(0, 120)));
}

/** Whether a line may bear on a failure. A font that does not load fails in passing runs too. */
export function isNews(record: FlowRecord | undefined, { request, level, text }: LogLine): boolean {
  if (request) return (request.kind === 'data' || request.url.startsWith('/')) && !failedThenToo(record, request);
  return level !== 'error' || !wasLoggedThenToo(record, text);
}

/** What an input sent or stored. Reading is no deed. */
function deedsOf(effect: CommandEffect | undefined): string[] {
  const sent = effect?.requests?.filter(
    ({ kind, method }) => kind === 'data' && !/^(?:GET|HEAD|OPTIONS)$/.test(method),
  );
  return [
    ...(sent ?? []).map((request) => `sends ${addressOf(request)}`),
    ...(effect?.writes ?? []).map((place) => `writes to ${withoutNumbers(place)}`),
  ];
}

/** The deeds of one input that another run has nowhere. */
export function deedsLackingIn({ commands }: FlowRecord | FlowTrace, effect: CommandEffect | undefined): string[] {
  const done = new Set(commands.flatMap((command) => deedsOf(command.effect)));
  return deedsOf(effect).filter((deed) => !done.has(deed));
}
