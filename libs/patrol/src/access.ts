import type { FlowReport, RunReport } from '@maestrosmith/contracts';
import type { RunControl } from '@maestrosmith/drivers';
import type { FileTree } from '@maestrosmith/flow';
import type { Patrol, PatrolRequest } from './runner/patrol.ts';
import type { PostMortem } from './runner/post-mortem.ts';

/** A Flutter project and its Patrol tests, which are named by their files, relative to the project. */
export interface PatrolAccess {
  project: string;
  tree: FileTree;
  tests(): string[];
  neverTouch(test: string): string[];
  run(test: string): Promise<RunReport>;
  postMortem(report: RunReport, flow: FlowReport): Promise<PostMortem>;
  /** Reports come masked. This is for what is read from source files. */
  mask(text: string): string;
}

/** `request` holds what every test is run with. */
export function accessTo(patrol: Patrol, tree: FileTree, request: PatrolRequest, control: RunControl): PatrolAccess {
  return {
    project: patrol.project,
    tree,
    tests: () => patrol.tests().map(({ file }) => file),
    neverTouch: (test) => patrol.neverTouch(request, test),
    run: (test) => patrol.run({ ...request, test }, control),
    postMortem: (report, flow) => patrol.postMortem(request, report, control, flow),
    mask: (text) => patrol.mask(request, text),
  };
}
