import type { Page } from '@maestrosmith/contracts';
import {
  keepPreviousData,
  QueryClient,
  useMutation,
  type UseMutationResult,
  useQuery,
  type UseQueryResult,
} from '@tanstack/react-query';
import { call, type Query, send, statusOf } from './http.ts';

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
  return queries.invalidateQueries();
}

export type Action<Result = unknown, Input = void> = UseMutationResult<Result, Error, Input>;

/** A change on the server. Whatever is in view is read again after it, also after a refusal. */
export function useAction<Result, Input = void>(act: (input: Input) => Promise<Result>): Action<Result, Input> {
  return useMutation({ mutationFn: act, onSettled: () => void refresh() });
}
