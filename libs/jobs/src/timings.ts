export interface Timings {
  /** A worker that is silent for so long is taken for dead. */
  leaseSeconds: number;
  /** This and the rest are the pauses between the turns of a chore. Shorter ones cost more queries. */
  deviceScanMs: number;
  lostJobsMs: number;
  strandedJobsMs: number;
  deadlinesMs: number;
}

export const DEFAULT_TIMINGS: Timings = {
  leaseSeconds: 6,
  deviceScanMs: 3000,
  lostJobsMs: 4000,
  strandedJobsMs: 3000,
  deadlinesMs: 5000,
};
