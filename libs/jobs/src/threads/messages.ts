import { type ErrorBody, MaestroSmithError } from '@maestrosmith/contracts';
import type { StoreCall } from './lent-store.ts';

/** How a task or a call to the store ended. An error loses its class on the way between threads. */
export type Ending = { value: unknown } | { refusal: ErrorBody } | { failure: { message: string; stack?: string } };

export interface TaskOrder {
  /** The file that exports `tasks`. */
  file: string;
  name: string;
  input: unknown;
}

export type ToThread = TaskOrder | { call: number; ending: Ending };
export type FromThread = { call: number; asks: StoreCall } | { ending: Ending; heapBytes: number };

export async function endingOf(work: () => Promise<unknown>): Promise<Ending> {
  try {
    return { value: await work() };
  } catch (error) {
    if (error instanceof MaestroSmithError) return { refusal: error.toBody() };
    const { message, stack } = error instanceof Error ? error : new Error(String(error));
    return { failure: { message, stack } };
  }
}

export function valueOf(ending: Ending): unknown {
  if ('refusal' in ending) throw MaestroSmithError.from(ending.refusal);
  if ('failure' in ending) throw Object.assign(new Error(), ending.failure);
  return ending.value;
}
