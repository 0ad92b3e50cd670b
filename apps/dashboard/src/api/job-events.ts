import { eventsIn } from '@maestrosmith/client/event-stream';
import type { JobEvent } from '@maestrosmith/contracts';
import { useEffect, useState } from 'react';
import { jobPath, send, statusOf } from './http.ts';

const RECONNECT_MS = 1500;
/** A busy run tells of many steps a second, and the page need not be drawn for each. */
const REDRAW_MS = 100;
const LAST = ['succeeded', 'failed', 'cancelled'];

export function hasEnded(status: string): boolean {
  return LAST.includes(status);
}

interface Listener {
  onEvent(event: JobEvent): void;
  onConnected(connected: boolean): void;
}

/** Follows a job to its end, across lost connections. */
async function follow(id: string, { onEvent, onConnected }: Listener, signal: AbortSignal): Promise<void> {
  let lastId = '0';
  while (!signal.aborted) {
    try {
      const { body, status } = await send(jobPath(id, '/events'), { headers: { 'last-event-id': lastId }, signal });
      onConnected(true);
      if (status === 204 || !body) return;
      for await (const { id: eventId = lastId, event } of eventsIn<JobEvent>(body)) {
        lastId = eventId;
        onEvent(event);
        if (hasEnded(event.type)) return;
      }
    } catch (error) {
      if (signal.aborted || [403, 404].includes(statusOf(error) ?? 0)) return;
    }
    onConnected(false);
    await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS));
  }
}

export interface Following {
  events: JobEvent[];
  connected: boolean;
}

/** The events of a job so far. A component that calls this is keyed by the job's id. */
export function useJobEvents(id: string, enabled = true): Following {
  const [events, setEvents] = useState<JobEvent[]>([]);
  const [connected, setConnected] = useState(true);
  useEffect(() => {
    if (!enabled) return;
    const stop = new AbortController();
    const all: JobEvent[] = [];
    let timer: ReturnType<typeof setTimeout> | undefined;
    function onEvent(event: JobEvent): void {
      all.push(event);
      timer ??= setTimeout(() => {
        timer = undefined;
        setEvents([...all]);
      }, REDRAW_MS);
    }
    void follow(id, { onEvent, onConnected: setConnected }, stop.signal);
    return () => {
      stop.abort();
      clearTimeout(timer);
    };
  }, [id, enabled]);
  return { events, connected };
}
