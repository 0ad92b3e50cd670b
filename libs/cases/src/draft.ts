import type { TestCase } from '@maestrosmith/contracts';

/** A row of steps as it was written: each text may still hold a whole list. */
export interface StepRow {
  action: string;
  expected: string;
  data: string;
  /** The step's number, where a column or a label gives it. */
  number?: number;
}

/** A case as a format's reader found it, before lists are split and test data is placed. */
export interface Draft {
  place: string;
  id: string;
  title: string;
  /** Its title is only a description, and gives way to a real one. */
  described?: boolean;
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

export function textsOfDraft({ id, title, preconditions, rows, data, expected, tags }: Draft): string[] {
  const ofRows = rows.flatMap((row) => [row.action, row.expected, row.data]);
  return [id, title, ...preconditions, ...ofRows, ...data, ...expected, ...tags];
}

export function textsOfCase({ id = '', title = '', preconditions = '', steps, tags = [] }: TestCase): string[] {
  return [id, title, preconditions, ...steps.flatMap(({ action, expected }) => [action, expected]), ...tags];
}

export function hasSteps({ rows }: Draft): boolean {
  return rows.some(({ action }) => action !== '');
}
