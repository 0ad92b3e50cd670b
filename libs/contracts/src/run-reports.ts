import type { CaseStepReport } from './case-steps.ts';
import type { AppRequest, FlowRecord, FlowTrace } from './flow-records.ts';
import type { Box, Role, Screen } from './screens.ts';

/** Where a flow's time can go. */
export const TIME_USES = ['launching', 'finding', 'settling', 'retrying', 'acting', 'asserting', 'scripts'] as const;
export type TimeUse = (typeof TIME_USES)[number];
export type TimeSpent = Partial<Record<TimeUse, number>>;

export type StepStatus = 'passed' | 'failed' | 'warned' | 'skipped';
export type FlowStatus = 'passed' | 'failed' | 'cancelled' | 'skipped';

export interface StepPlace {
  /** From 1, in the order in which the flow's steps started. */
  step: number;
  /** 0 for a command of the flow itself, and 1 more inside each `runFlow`, `repeat` and `retry`. */
  depth: number;
  command: string;
  /** As the flow spells it, so `${...}` is not expanded. */
  description: string;
  file: string;
  line?: number;
}

export interface StepReport extends StepPlace {
  status: StepStatus;
  /** Since the flow's start. */
  startMs: number;
  durationMs: number;
  /** Without that of the steps inside it. */
  time: TimeSpent;
  error?: string;
}

export interface LogLine {
  /** Since the flow's start. */
  atMs: number;
  /** `network` is a request that failed, and `script` is the flow's own `console.log`. */
  source: 'app' | 'network' | 'script' | 'driver';
  level: 'info' | 'warning' | 'error';
  text: string;
  /** For `network`. */
  request?: AppRequest;
}

/** What an app on the web did outside its screen: it threw an uncaught exception, or opened a dialog of the browser. */
export interface Incident {
  kind: 'exception' | 'alert' | 'confirm' | 'prompt' | 'beforeunload' | 'file_chooser';
  /** The last step that sent input before it. */
  step: number;
  /** Since the flow's start. */
  atMs: number;
  /** Its message. */
  text: string;
  stack?: string;
  /** For a `confirm` or a `prompt`. One that no step answered was cancelled. */
  answer?: 'accepted' | 'cancelled' | 'unanswered';
}

/** An element that a selector almost matched. */
export interface NearMatch {
  id?: string;
  text?: string;
  role?: Role;
  box: Box;
  /** The texts beside it, which tell one row's button from another's. */
  beside?: string;
  /** Why it is listed. */
  reason: string;
}

export type FailureKind =
  | 'not_found'
  | 'still_visible'
  | 'not_tappable'
  | 'assertion'
  /** The flow reached the marker of a step that was never automated. That says nothing about the app. */
  | 'unproven'
  | 'input'
  /** Text was typed while no field had focus. */
  | 'no_focus'
  | 'refused'
  /** The tap was not sent, as its control is under `neverTouch`. */
  | 'forbidden'
  | 'script'
  | 'invalid_flow'
  | 'unsupported'
  | 'app_crashed'
  | 'device';

/** The element that a failed step looked for, with `${...}` expanded. */
export interface Sought {
  id?: string;
  text?: string;
  /** Whether the selector has other keys too. */
  narrowed: boolean;
  /** The whole selector, in Maestro's keys. */
  selector?: Record<string, unknown>;
}

/** What a probing run learnt of a missing element after the failure. */
export interface Probe {
  /** It came by itself, this long after the step gave up. */
  lateByMs?: number;
  /** It came into view by scrolling this way. */
  foundBy?: 'UP' | 'DOWN' | 'LEFT' | 'RIGHT';
  /** The screens that scrolling showed. */
  views: { towards: 'UP' | 'DOWN' | 'LEFT' | 'RIGHT'; screen: Screen }[];
}

/** Texts that came after an input and had gone by the time of the failure, such as a snackbar's. */
export interface Glimpse {
  /** The step of that input. */
  step: number;
  /** Since the flow's start. */
  atMs: number;
  texts: string[];
  screen: Screen;
  /** The name of an artifact. Absent if they went before a picture could be taken. */
  screenshot?: string;
}

export interface Failure {
  kind: FailureKind;
  message: string;
  at?: StepPlace;
  nearest: NearMatch[];
  sought?: Sought;
  screen?: Screen;
  /** The screen that the last input was sent to. */
  earlierScreen?: Screen;
  probe?: Probe;
  /** From a probing run: the screens on which the last taps were aimed, oldest first. */
  tapScreens?: { step: number; screen: Screen }[];
  /** Oldest first. */
  glimpses?: Glimpse[];
  /** The step of the last tap, if that changed nothing on the screen. */
  deadTap?: number;
  /** The name of an artifact. */
  screenshot?: string;
  /** The last lines before the failure. */
  logs: LogLine[];
}

export interface Artifact {
  /** A relative path, unique in its run. */
  name: string;
  contentType: 'image/png' | 'video/mp4' | 'application/json';
  step?: number;
  /** It shows where a check held, and the flow did not ask for it. */
  ofCheck?: true;
}

export interface FlowReport {
  file: string;
  name: string;
  tags: string[];
  properties: Record<string, string>;
  status: FlowStatus;
  startedAt: string;
  durationMs: number;
  error?: string;
  failure?: Failure;
  steps: StepReport[];
  /** The same, under the steps of its case. Absent for a Patrol test, and for a flow that did not start. */
  caseSteps?: CaseStepReport[];
  time: TimeSpent;
  warnings: string[];
  /** Absent when there were none. Each is among the warnings too. */
  incidents?: Incident[];
  artifacts: Artifact[];
  /** What each command touched, saw and caused. The `maestro` executor gives none. */
  trace?: FlowTrace;
  /** For a flow that failed: the record of its last passing run, if the run was given one. */
  lastGreen?: FlowRecord;
  /** How often it was run. The rest of the report is of the last time. Absent in the reports of earlier releases. */
  attempts?: number;
  /** It failed, and then passed when it was run again. */
  flaky?: boolean;
  /** Its case has changed since it was made, so a pass says nothing of the case as that is now. */
  stale?: boolean;
  /** The earlier attempts that failed, oldest first, with their evidence. */
  failedAttempts?: FlowReport[];
}

/** Why a tap that changed nothing was not sent again. */
export type WithheldReason =
  | 'not-requested'
  | 'unsafe-control'
  | 'unknown-control'
  | 'app-activity'
  | 'no-evidence'
  | 'target-gone'
  | 'already-repeated';

export interface InteractionFigures {
  /** The step whose input this is about. */
  step: number;
  /** Touches for a retry, and captures for a settle. */
  attempts: number;
  durationMs: number;
  message: string;
}

export type FlowEvent =
  /** With `again`, all that was told of this flow before is of an earlier attempt. */
  | { type: 'flow_started'; name: string; again?: true }
  | ({ type: 'step_started' } & StepPlace)
  | ({ type: 'step_finished' } & StepReport)
  | ({
      type: 'interaction_no_change_retry' | 'interaction_settled' | 'interaction_settle_timeout';
    } & InteractionFigures)
  | ({ type: 'interaction_retry_withheld'; reason: WithheldReason } & InteractionFigures)
  | { type: 'warning'; step?: number; message: string; candidates?: NearMatch[] }
  | { type: 'log'; step?: number; message: string }
  | ({ type: 'artifact' } & Artifact)
  | { type: 'flow_finished'; name: string; status: FlowStatus; durationMs: number; error?: string; flaky?: true };

/** `flow` is the file of the flow that is running. */
export type RunEvent = FlowEvent & { flow: string; at: string };

export interface RunReport {
  status: 'passed' | 'failed';
  device: string;
  startedAt: string;
  durationMs: number;
  flows: FlowReport[];
  events: RunEvent[];
  /** Of a run of one shard. `index` counts from 1. `files` and `digest` are those of the whole suite. */
  shard?: { index: number; count: number; files: string[]; digest: string };
  /** Of merged shards: why they do not add up to one run of the suite. With any, the run has failed. */
  faults?: string[];
}
