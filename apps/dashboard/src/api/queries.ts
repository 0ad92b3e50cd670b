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

interface Reading {
  enabled?: boolean;
  /** Milliseconds between reads, while the tab is in view. */
  every?: number;
}

function optionsOf({ enabled, every }: Reading): object {
  const refetchInterval = ({ state }: { state: { error: unknown } }): number | undefined =>
    [401, 403, 404].includes(statusOf(state.error) ?? 0) ? undefined : every;
  return { enabled, refetchInterval };
}

export function useData<Data>(path: string, query?: Query, reading: Reading = {}): UseQueryResult<Data> {
  return useQuery({
    queryKey: [path, query],
    ...optionsOf(reading),
    queryFn: ({ signal }) => call<Data>(path, { query, signal }),
  });
}

/** A page of a list. The last one stays in view while the next is read. */
export function usePage<Item>(path: string, query: Query, reading: Reading = {}): UseQueryResult<Page<Item>> {
  return useQuery({
    queryKey: [path, query],
    ...optionsOf(reading),
    queryFn: async ({ signal }) => (await send(path, { query, signal })).json() as Promise<Page<Item>>,
    placeholderData: keepPreviousData,
  });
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
