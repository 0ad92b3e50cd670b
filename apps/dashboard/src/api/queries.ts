import type { Page } from '@maestrosmith/contracts';
import {
  keepPreviousData,
  QueryClient,
  useMutation,
  type UseMutationResult,
  useQuery,
  type UseQueryResult,
} from '@tanstack/react-query';
import { useRef } from 'react';
import { call, type Query, send, statusOf } from './http.ts';

const REVISION = '/maestro/revision';
const REVISION_EVERY_MS = 2000;

export const queries = new QueryClient({
  defaultOptions: {
    // The gateway is often on this very machine, so being offline says nothing.
    queries: { networkMode: 'always', retry: (count, error) => count < 1 && statusOf(error) === 0 },
    mutations: { networkMode: 'always' },
  },
});

interface Reading<Data> {
  enabled?: boolean;
  /** Milliseconds between reads, while the tab is in view. */
  every?: number | ((data: Data | undefined) => number | undefined);
  /** Keeps the last answer in view while that of another path or query is read. */
  steady?: boolean;
}

function useAnswer<Data>(
  queryKey: unknown[],
  read: (signal: AbortSignal) => Promise<Data>,
  { enabled, every, steady }: Reading<Data>,
): UseQueryResult<Data> {
  return useQuery<Data>({
    queryKey,
    queryFn: ({ signal }) => read(signal),
    enabled,
    ...(steady && { placeholderData: keepPreviousData as never }),
    refetchInterval({ state }) {
      if ([401, 403, 404].includes(statusOf(state.error) ?? 0)) return false;
      return typeof every === 'function' ? every(state.data) : every;
    },
  });
}

export function useData<Data>(path: string, query?: Query, reading: Reading<Data> = {}): UseQueryResult<Data> {
  return useAnswer([path, query], (signal) => call<Data>(path, { query, signal }), reading);
}

export function usePage<Item>(
  path: string,
  query: Query,
  reading: Reading<Page<Item>> = {},
): UseQueryResult<Page<Item>> {
  const read = async (signal: AbortSignal): Promise<Page<Item>> => (await send(path, { query, signal })).json();
  return useAnswer([path, query, 'page'], read, { steady: true, ...reading });
}

/** Reads again whatever is in view. */
export function refresh(): Promise<void> {
  return queries.invalidateQueries({ predicate: ({ queryKey }) => queryKey[0] !== REVISION });
}

/** For a new sign-in, which may not see what the last one did. */
export function forgetAnswers(): Promise<void> {
  return queries.resetQueries();
}

/**
 * Refreshes the page whenever the project changes, whoever changed it. Says whether it has begun to watch: a change
 * before that would be missed by whatever had been read already.
 */
export function useFreshness(projectId: string): boolean {
  const queryKey = [REVISION, projectId];
  async function read(signal: AbortSignal): Promise<string> {
    const revision = await call<string>(REVISION, { query: { projectId }, signal });
    // Awaited, so that a project which keeps changing does not keep cutting off a slow read.
    if (revision !== (queries.getQueryData(queryKey) ?? revision)) await refresh();
    return revision;
  }
  return useAnswer(queryKey, read, { every: REVISION_EVERY_MS }).isFetched;
}

export type Action<Result = unknown, Input = void> = UseMutationResult<Result, Error, Input>;

/** A request that a press starts. Presses are dropped until it has ended, even those before the next redraw. */
export function useRequest<Result, Input = void>(
  act: (input: Input) => Promise<Result>,
  after?: () => Promise<void>,
): Action<Result, Input> {
  const busy = useRef(false);
  const mutation = useMutation({
    mutationFn: act,
    async onSettled() {
      await after?.();
      busy.current = false;
    },
  });
  const mutate: typeof mutation.mutate = (...given) => {
    if (busy.current) return;
    busy.current = true;
    mutation.mutate(...given);
  };
  return { ...mutation, mutate };
}

/** A change on the server. It ends once the page has been read again, so that nothing is offered twice. */
export function useAction<Result, Input = void>(act: (input: Input) => Promise<Result>): Action<Result, Input> {
  return useRequest(act, refresh);
}
