// A run as its test case sees it. The dashboard bundles this file, so it imports only types.
import type { RecordedElement } from './flow-records.ts';
import type { FlowReport, StepReport } from './run-reports.ts';
import type { Box } from './screens.ts';

/** `not_checked`: it ran, and some of what it expects was waived or has no assertion. */
export type CaseStepStatus = 'passed' | 'failed' | 'unproven' | 'not_checked' | 'not_run';

/** The screen on which some checks held. */
export interface Shot {
  width: number;
  height: number;
  /** The element that each check matched. `step` is the check's, among the flow's steps. */
  marks: { step: number; box: Box }[];
  /** The name of an artifact. */
  screenshot?: string;
  /** The screen's texts and controls, where no screenshot was taken. */
  sketch?: RecordedElement[];
}

/** A step that the flow quotes in a `# Step` comment. In a flow with none, it is a run of checks with what led to them. */
export interface CaseStepReport {
  /** Absent for the preconditions, and in a flow that quotes no steps. */
  order?: number;
  action: string;
  expected: string;
  status: CaseStepStatus;
  /** The flow failed in this step, which it quotes. */
  isFailing?: true;
  /** The words of what was waived or never automated, where the flow has them. */
  notChecked?: string[];
  checks: Pick<StepReport, 'step' | 'description' | 'status'>[];
  shots: Shot[];
}

type Case = Partial<Pick<FlowReport, 'properties' | 'caseSteps'>>;

export function caseIdOf({ properties }: Case): string | undefined {
  return properties?.testCaseId || undefined;
}

/** The quoted step at which a flow stopped. */
export function failingStepOf({ caseSteps = [] }: Case): CaseStepReport | undefined {
  return caseSteps.find(({ isFailing }) => isFailing);
}

/** The names of the artifacts that its steps show. */
export function picturesOf({ caseSteps = [] }: Case): string[] {
  return caseSteps.flatMap(({ shots }) => shots.flatMap(({ screenshot }) => screenshot ?? []));
}

export function wordsOf({ names: [name], id, value }: RecordedElement): string {
  return [name ?? id, value].filter(Boolean).join(': ');
}

/** A box in percent of its screen, so that it stays in place at any size and pixel density. */
export function placeOn(
  screen: Pick<Box, 'width' | 'height'>,
  box: Box,
): Record<'left' | 'top' | 'width' | 'height', string> {
  const percent = (part: number, whole: number): string => `${(whole > 0 ? (100 * part) / whole : 0).toFixed(2)}%`;
  return {
    left: percent(box.x, screen.width),
    top: percent(box.y, screen.height),
    width: percent(box.width, screen.width),
    height: percent(box.height, screen.height),
  };
}

/** Checks that matched one element share its mark. They count from 1. */
export function numberedMarks({ checks }: CaseStepReport, { marks }: Shot): { numbers: string; box: Box }[] {
  const byPlace = new Map<string, { numbers: string; box: Box }>();
  for (const { step, box } of marks) {
    const place = JSON.stringify(box);
    const number = checks.findIndex((check) => check.step === step) + 1;
    byPlace.set(place, { box, numbers: [byPlace.get(place)?.numbers, number].filter(Boolean).join(',') });
  }
  return [...byPlace.values()];
}
