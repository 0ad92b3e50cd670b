import type { RecordedScreen } from './flow-records.ts';
import type { EngineName, Usage } from './flows.ts';
import type { LogLine, NearMatch, StepPlace } from './run-reports.ts';

/**
 * `none`: the test passed. `invalid_test`: the fault is in the test's own text, such as a script error. `unclear`: the app
 * has changed, and nothing shows whether that was meant.
 */
export type Cause =
  | 'none'
  | 'selector_drift'
  | 'ambiguous_selector'
  | 'off_screen'
  | 'covered'
  | 'timing'
  | 'app_bug'
  | 'unclear'
  | 'environment'
  | 'invalid_test';

/** Each cause as a page or the chat calls it. */
export const CAUSE_TITLES: Record<Cause, string> = {
  none: 'Nothing is wrong',
  selector_drift: 'An id or label has changed',
  ambiguous_selector: 'Several elements match',
  off_screen: 'The element is off screen',
  covered: 'Something is in the way',
  timing: 'The element came too late',
  app_bug: 'A bug in the app',
  unclear: 'The app has changed, by intent or not',
  environment: 'The device or a server is away',
  invalid_test: 'A fault in the test',
};

export interface ScreenDifference {
  kind: 'gone' | 'new' | 'changed';
  /** The element's index among those of the green screen. Absent for one that is `new`. */
  green?: number;
  /** The same for the red screen. Absent for one that is `gone`. */
  red?: number;
  /** In a sentence. */
  text: string;
}

/** A failed run beside the flow's last passing one, at the first step where they part. */
export interface Comparison {
  /** It may come before the step that failed. */
  step: StepPlace;
  green: RecordedScreen;
  red: RecordedScreen;
  differences: ScreenDifference[];
}

export interface Diagnosis {
  cause: Cause;
  /** Equal in flows that one change of the app breaks. It is to be compared, not read. */
  key?: string;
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
  /** Without what the last passing run logged too, and without fonts and pictures that did not load. */
  logs: LogLine[];
  /** Absent where the flow has no record of a passing run. */
  comparison?: Comparison;
  /** Texts that showed for a moment and had gone by the failure, such as a snackbar's. */
  messages?: string[];
}

export interface FileChange {
  /** As reports name it. */
  file: string;
  before: string;
  after: string;
  /** Which of the file's `inputText` commands, counted from 0, may type a secret. No diff shows those. */
  secretInputs?: number[];
}

/** One cause of a failure, and the edit that answers it. */
export interface Fix {
  diagnosis: Diagnosis;
  explanation: string;
  /** Each `before` is the text after the earlier fixes. */
  changes: FileChange[];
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
  /** With the verdict `healed`: the parts of `changes`, in order. */
  fixes?: Fix[];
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
