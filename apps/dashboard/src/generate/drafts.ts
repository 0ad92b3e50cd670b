import type { TestCase } from '@maestrosmith/contracts';

export interface Draft {
  testCase: TestCase;
  description: string;
  warnings?: string[];
}

export const NO_STEP = { order: 0, action: '', expected: '' };
export const EMPTY_DRAFT: Draft = { testCase: { title: '', steps: [NO_STEP, NO_STEP, NO_STEP] }, description: '' };

/** What is in the form, by project, so that it outlives a look at another page. Not stored: it may hold passwords. */
export const drafts = new Map<string, Draft>();

/** A case or a description that came from elsewhere, ready to be added to. */
export function draftOf(source: TestCase | string, warnings?: string[]): Draft {
  if (typeof source === 'string') return { ...EMPTY_DRAFT, description: source };
  return { ...EMPTY_DRAFT, testCase: { ...source, steps: [...source.steps, NO_STEP] }, warnings };
}
