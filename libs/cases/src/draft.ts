/** A row of steps as it was written: each text may still hold a whole list. */
export interface StepRow {
  action: string;
  expected: string;
  data: string;
}

/** A case as a format's reader found it, before lists are split and test data is placed. */
export interface Draft {
  place: string;
  id: string;
  title: string;
  preconditions: string[];
  rows: StepRow[];
  /** Test data and expected results that were given for the whole case. */
  data: string[];
  expected: string[];
  tags: string[];
  /** Its lists are known to be numbered alike, as a test manager writes them. */
  paired?: boolean;
  /** Each row is one step, and may be a check alone, as in Gherkin. */
  exact?: boolean;
}

export function newDraft(place: string, known: Partial<Draft> = {}): Draft {
  return { place, id: '', title: '', preconditions: [], rows: [], data: [], expected: [], tags: [], ...known };
}

export function hasSteps({ rows }: Draft): boolean {
  return rows.some(({ action }) => action !== '');
}
