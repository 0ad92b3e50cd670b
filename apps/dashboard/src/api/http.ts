import type { ErrorBody, FieldProblem } from '@maestrosmith/contracts';
import { authHeaders } from './credentials.ts';
import { problemsOf, wordsOf } from './words.ts';

export type Query = Record<string, string | number | undefined>;

export interface Call {
  method?: string;
  query?: Query;
  /** A file is sent as it is, and anything else as JSON. */
  body?: unknown;
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

export class ApiError extends Error {
  /** 0 where the gateway did not answer. */
  readonly status: number;
  readonly problems: FieldProblem[];
  readonly details: unknown;

  constructor(status: number, message: string, problems: FieldProblem[] = [], details?: unknown) {
    super(message);
    this.status = status;
    this.problems = problems;
    this.details = details;
  }
}

export function statusOf(error: unknown): number | undefined {
  return error instanceof ApiError ? error.status : undefined;
}

/** The details of a 409, if they have this field. */
export function conflictOf<Details extends object>(error: unknown, field: keyof Details): Details | undefined {
  const details = error instanceof ApiError && error.status === 409 ? error.details : undefined;
  return details instanceof Object && field in details ? (details as Details) : undefined;
}

/** Fires "refused" when the gateway no longer takes the sign-in. */
export const signIn = new EventTarget();

export function queryString(query: Query = {}): string {
  const given = Object.entries(query).flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]]));
  return given.length > 0 ? `?${new URLSearchParams(given)}` : '';
}

async function refusalOf(response: Response): Promise<ApiError> {
  const { error } = (await response.json().catch(() => ({}))) as { error?: ErrorBody };
  if (error?.message !== undefined)
    return new ApiError(response.status, wordsOf(error), problemsOf(error), error.details);
  return new ApiError(response.status, `The gateway, or a proxy before it, answered ${response.status}. Try again.`);
}

/** Calls a path under /api, signed in. Anything but success is thrown. */
export async function send(path: string, { method, query, body, headers, signal }: Call = {}): Promise<Response> {
  const isJson = body !== undefined && !(body instanceof Blob);
  const type = isJson ? 'application/json' : 'application/octet-stream';
  const response = await fetch(`/api${path}${queryString(query)}`, {
    method: method ?? (body === undefined ? 'GET' : 'POST'),
    headers: { ...authHeaders(), ...(body !== undefined && { 'content-type': type }), ...headers },
    body: isJson ? JSON.stringify(body) : body,
    signal,
  }).catch((error: unknown) => {
    throw signal?.aborted ? error : new ApiError(0, 'The gateway cannot be reached. Check that it is running.');
  });
  if (response.ok) return response;
  if (response.status === 401 && path !== '/session') signIn.dispatchEvent(new Event('refused'));
  throw await refusalOf(response);
}

/** The `data` of an answer. */
export async function call<Data>(path: string, options?: Call): Promise<Data> {
  return ((await (await send(path, options)).json()) as { data: Data }).data;
}

export function jobPath(id: string, rest = ''): string {
  return `/jobs/${encodeURIComponent(id)}${rest}`;
}

export function flowPath(id: string): string {
  return `/flows/${encodeURIComponent(id)}`;
}

export function artifactPath(jobId: string, name: string): string {
  return jobPath(jobId, `/artifacts/${name.split('/').map(encodeURIComponent).join('/')}`);
}
