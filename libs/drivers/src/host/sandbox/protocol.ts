import type { MessagePort } from 'node:worker_threads';
import type { ScriptScope } from '@maestrosmith/runtime';

export interface Limits {
  /** For one evaluation, without its waits for `http`. */
  scriptMs: number;
  /** How long after that a script that could not be interrupted is ended with its thread. */
  graceMs: number;
  /** For all the requests of one evaluation. */
  httpMs: number;
  memoryBytes: number;
  stackBytes: number;
  resultChars: number;
  /** For a request and for a response. */
  bodyBytes: number;
  /** For one evaluation. */
  logLines: number;
  logLineChars: number;
}

export const MEGABYTE = 1024 * 1024;

export const LIMITS: Limits = {
  scriptMs: 10_000,
  graceMs: 2000,
  httpMs: 300_000,
  memoryBytes: 128 * MEGABYTE,
  stackBytes: MEGABYTE,
  resultChars: 1_000_000,
  bodyBytes: 10 * MEGABYTE,
  logLines: 1000,
  logLineChars: 10_000,
};

export interface ThreadData {
  limits: Limits;
  /** The paths of the two QuickJS packages. */
  corePath: string;
  variantPath: string;
  /** QuickJS as a `WebAssembly.Module`. */
  compiled: object;
  /** JavaScript that gives the guest's entry point. */
  guestSource: string;
  /** An answer to a call is posted here, and then `answered` is set. */
  answers: MessagePort;
  answered: Int32Array;
}

export interface Evaluation extends Omit<ScriptScope, 'log'> {
  source: string;
}

export type Service = 'http' | 'faker';
export type Answer = { value: unknown } | { error: string };

export type Outcome =
  { text: string } | { thrown: string; stack: string } | { limit: 'time' | 'memory' | 'result'; stack?: string };

/** `json` comes from the script's side, and is not to be trusted. */
export type ThreadMessage =
  | { type: 'ready' }
  | { type: 'log'; json: string }
  | { type: 'call'; service: Service; json: string }
  | { type: 'done'; json: string };
