import type { JobOrigin, TestCase } from '@maestrosmith/contracts';
import { keepDraft, storedDraft } from '../api/drafts.ts';
import type { TargetDraft } from '../runs/target-fields.tsx';
import type { OptionsDraft } from './options.tsx';

export interface Draft {
  testCase: TestCase;
  description: string;
  warnings?: string[];
  /** The job whose case this is. */
  rewords?: { jobId: string; title: string };
}

export const FORM = 'generate';
export const CASE_DRAFT = `${FORM}.case`;
export const VERIFY_DRAFT = `${FORM}.verify`;
export const NO_STEP = { order: 0, action: '', expected: '' };
export const EMPTY_DRAFT: Draft = { testCase: { title: '', steps: [NO_STEP, NO_STEP, NO_STEP] }, description: '' };

/** A case or a description that came from elsewhere, ready to be added to. */
export function draftOf(source: TestCase | string, warnings?: string[]): Draft {
  if (typeof source === 'string') return { ...EMPTY_DRAFT, description: source };
  return { ...EMPTY_DRAFT, testCase: { ...source, steps: [...source.steps, NO_STEP] }, warnings };
}

export function holdsText({ description, testCase: { title, preconditions, steps } }: Draft): boolean {
  return [description, title, preconditions, ...steps.flatMap(({ action, expected }) => [action, expected])].some(
    Boolean,
  );
}

/** Whether the form holds a case that no job has yet. */
export function holdsOtherCase(project: string, jobId: string): boolean {
  const draft = storedDraft<Draft>(project, CASE_DRAFT);
  return draft !== undefined && draft.rewords?.jobId !== jobId && holdsText(draft);
}

/** Fills the form as it was when a job was sent. */
export function fillFormFrom(project: string, jobId: string, { source = '', title, options, target }: JobOrigin): void {
  keepDraft<Draft>(project, CASE_DRAFT, { ...draftOf(source), rewords: { jobId, title } });
  keepDraft<OptionsDraft>(project, `${FORM}.options`, options ?? {});
  keepDraft(project, VERIFY_DRAFT, target !== undefined);
  keepDraft<TargetDraft>(project, `${FORM}.target`, target ? { device: '', ...target } : {});
}
