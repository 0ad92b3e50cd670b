import type { WorkbenchNews, WorkbenchOrder, WorkbenchView } from '@maestrosmith/contracts';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { useSearchParams } from 'react-router';
import { call, statusOf } from '../api/http.ts';
import { refresh } from '../api/queries.ts';
import type { AppChoice } from './app-choice.tsx';
import { API } from './place.tsx';

const RECONNECT_MS = 2000;
const sessionPath = (id: string): string => `${API}/sessions/${encodeURIComponent(id)}`;

export async function openSession(key: string, app: AppChoice): Promise<string> {
  return (await call<{ jobId: string }>(`${API}/sessions`, { body: { ...app, key } })).jobId;
}

/** One that is not reached ends by itself. */
export function closeSession(id: string): Promise<unknown> {
  return call(sessionPath(id), { method: 'DELETE' }).catch(() => undefined);
}

export function giveOrder(id: string, { revision }: WorkbenchView, order: WorkbenchOrder): Promise<unknown> {
  return call(`${sessionPath(id)}/orders`, { body: { revision, order } });
}

/** Each view, and last the end. While the gateway cannot be reached it gives that error, and tries again. */
export async function* newsOf(id: string, signal: AbortSignal): AsyncGenerator<WorkbenchNews | Error> {
  for (let after = -1; ;) {
    const news = await call<WorkbenchNews>(sessionPath(id), { query: { after }, signal }).catch((error: Error) =>
      statusOf(error) === 0 ? error : Promise.reject(error),
    );
    yield news;
    if (news instanceof Error) await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS));
    else if (news.isClosed) return;
    else after = news.view?.revision ?? after;
  }
}

export type Send = (order: WorkbenchOrder) => void;

export interface Session {
  view?: WorkbenchView;
  /** An order is on its way, or being carried out. */
  isBusy: boolean;
  isClosed: boolean;
  error: Error | null;
  send: Send;
}

/** Open for as long as it is mounted. Its id is in the address, so that a reload finds the app where it was. */
export function useSession(
  key: string,
  app: AppChoice | undefined,
  { mayResume, onNoApp }: { mayResume: boolean; onNoApp(): void },
): Session {
  const [params, setParams] = useSearchParams();
  const [view, setView] = useState<WorkbenchView>();
  const [isClosed, setClosed] = useState(false);
  const [error, setError] = useState<Error | null>(null);
  const [answered, setAnswered] = useState<number>();
  const id = useRef<string>(undefined);

  const follow = useEffectEvent(async (signal: AbortSignal): Promise<void> => {
    const earlier = mayResume && params.get('session');
    const news = earlier
      ? await call<WorkbenchNews>(sessionPath(earlier), { signal }).catch(() => undefined)
      : undefined;
    signal.throwIfAborted();
    const resumed = earlier && news && !news.isClosed ? earlier : undefined;
    if (resumed === undefined && !app) return onNoApp();
    const own = resumed ?? (await openSession(key, app ?? {}));
    if (signal.aborted) return void closeSession(own);
    id.current = own;
    setParams({ ...Object.fromEntries(params), session: own }, { replace: true, preventScrollReset: true });
    for await (const each of newsOf(own, signal)) {
      if (each instanceof Error) setError(each);
      else setError(each.error === undefined ? null : new Error(each.error));
      if (each instanceof Error || !each.view) continue;
      setView(each.view);
      if (each.view.phase === 'done') void refresh();
    }
    setClosed(true);
  });
  useEffect(() => {
    const leaving = new AbortController();
    follow(leaving.signal).catch((cause: Error) => {
      if (leaving.signal.aborted) return;
      setError(cause);
      setClosed(true);
    });
    return () => {
      leaving.abort();
      if (id.current !== undefined) void closeSession(id.current).then(refresh);
    };
  }, []);

  const isBusy = !isClosed && (!view || view.phase === 'working' || view.revision === answered);
  function send(order: WorkbenchOrder): void {
    if (isBusy || isClosed || !view || id.current === undefined) return;
    setAnswered(view.revision);
    giveOrder(id.current, view, order).catch((cause: Error) => {
      setError(cause);
      setAnswered(undefined);
    });
  }
  return { view, isBusy, isClosed, error, send };
}
