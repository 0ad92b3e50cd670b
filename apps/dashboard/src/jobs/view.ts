import type { Job, JobEvent, JobKind, JobOrigin } from '@maestrosmith/contracts';

/** What the page of a job hands to the view of its kind. */
export interface JobView<Kind extends JobKind> {
  job: Job<Kind>;
  origin: JobOrigin | undefined;
  /** Only of a job that was open while the page was. */
  events: JobEvent[];
}
