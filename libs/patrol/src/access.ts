import type { FlowReport, RunReport, Screen } from '@maestrosmith/contracts';
import type { FileTree } from '@maestrosmith/flow';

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
