import { MaestroSmithError } from '@maestrosmith/contracts';

export interface Answer {
  result: object;
  /** PNG. */
  images?: Uint8Array[];
}

/** One call of a tool. */
export interface Call {
  signal: AbortSignal;
  progress(message: string): void;
}

/** The message says what to do next. */
export function wrongCall(message: string): MaestroSmithError {
  return new MaestroSmithError('VALIDATION_ERROR', message);
}
