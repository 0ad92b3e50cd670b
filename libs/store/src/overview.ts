import type { Database } from './database.ts';

/** Reads for the dashboard. */
export class Overview {
  constructor(readonly db: Database) {}
}
