import type { Timings } from '../src/timings.ts';

/** Only how often a chore looks. When it gives a worker up stays as it is, or a busy machine would fail the tests. */
export const timings: Timings = { deviceScanMs: 500, lostJobsMs: 200, strandedJobsMs: 100, deadlinesMs: 100 };
