/** The pauses between the turns of the chores that watch over jobs. Shorter ones cost more queries. */
export interface Timings {
  /** Looking for devices that have come or gone. */
  deviceScanMs: number;
  lostJobsMs: number;
  strandedJobsMs: number;
  deadlinesMs: number;
}

export const DEFAULT_TIMINGS: Timings = {
  deviceScanMs: 3000,
  lostJobsMs: 4000,
  strandedJobsMs: 3000,
  deadlinesMs: 5000,
};
