import type { Database } from './database.ts';

export class ApiKeys {
  constructor(readonly db: Database) {}
}
