import type { FlowReport, RunReport, Screen } from '@maestrosmith/contracts';
import type { RunControl } from '@maestrosmith/drivers';
import type { FileTree } from '@maestrosmith/flow';
import type { Patrol, PatrolRequest } from './runner/patrol.ts';

/** What a fresh launch of the app showed. */
export interface PatrolFindings {
  /** Whether it got to the point of failure. If not, the rest is about an earlier screen. */
  reached: boolean;
  notes: string[];
  screenshot?: string;
  screen?: Screen;
  tree?: string;
  errors: string[];
}

/** A Flutter project and its Patrol tests, which are named by their files, relative to the project. */
export interface PatrolAccess {
  project: string;
  tree: FileTree;
  tests(): string[];
  run(test: string): Promise<RunReport>;
  postMortem(report: RunReport, flow: FlowReport): Promise<PatrolFindings>;
  /** Reports come masked. This is for what is read from source files. */
  mask(text: string): string;
}

/** `request` holds what every test is run with. */
export function accessTo(patrol: Patrol, tree: FileTree, request: PatrolRequest, control: RunControl): PatrolAccess {
  return {
    project: patrol.project,
    tree,
    tests: () => patrol.tests().map(({ file }) => file),
    run: (test) => patrol.run({ ...request, test }, control),
    postMortem: (report, flow) => patrol.postMortem(request, report, control, flow),
    mask: (text) => patrol.mask(request, text),
  };
}
