import type { EngineName, Usage } from './flows.ts';
import type { LogLine, NearMatch, StepPlace } from './run-reports.ts';

/** `none`: the test passed. `invalid_test`: the fault is in the test's own text, such as a script error. */
export type Cause =
  | 'none'
  | 'selector_drift'
  | 'ambiguous_selector'
  | 'off_screen'
  | 'covered'
  | 'timing'
  | 'app_bug'
  | 'environment'
  | 'invalid_test';

export interface Diagnosis {
  cause: Cause;
  /** The step that failed. */
  step: StepPlace | null;
  /** The cause, and what to do, in a sentence or two. */
  summary: string;
  /** The observations that lead to the cause. */
  evidence: string[];
  /** The elements that it is about: those that matched, or nearly did. */
  elements: NearMatch[];
  /** The name of an artifact. */
  screenshot?: string;
  /** The screen, or the widget tree, as an outline. */
  tree?: string;
  logs: LogLine[];
}

export interface FileChange {
  /** As reports name it. */
  file: string;
  before: string;
  after: string;
}

export interface HealResult {
  /** `passed`: nothing was wrong. `healed`: the diff makes it pass. */
  verdict: 'passed' | 'healed' | 'app_bug' | 'unresolved';
  /** A unified diff. Empty unless the verdict is `healed`. */
  diff: string;
  /** Whether the diff is in the files. */
  applied: boolean;
  /** Fixes that were tried. */
  attempts: number;
  explanation: string;
  changes: FileChange[];
  /** Names this diff on these versions of the files. An approval has to quote it. */
  approval?: string;
  /** Of the failure that the verdict is about. */
  diagnosis?: Diagnosis;
  /** Proposals that the rules refused, each with the reason. */
  refused: string[];
  /** The other tests that were run again, and those of them that the fix broke. */
  rechecked: string[];
  regressions: string[];
  /** Markdown for a developer, with the verdict `app_bug`. */
  bugReport?: string;
  engine: EngineName;
  usage: Usage;
}
