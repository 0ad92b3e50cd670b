import type { Timings } from '../src/timings.ts';

/** Chores look often. A lease is long, or a busy machine would make a worker look dead. */
export const timings: Timings = {
  leaseSeconds: 120,
  deviceScanMs: 500,
  lostJobsMs: 200,
  strandedJobsMs: 100,
  deadlinesMs: 100,
};
