import type { Box, Failure, FlowReport, RunEvent, RunReport, Screen } from '@maestrosmith/contracts';
import type { FileTree } from '@maestrosmith/flow';

export interface Performed {
  failure?: Failure;
  /** Once the commands have had their effect and nothing moves. Secrets in it are masked. */
  screen: Screen;
  /** Such as a selector that matched several elements, or a tap that changed nothing. */
  warnings: string[];
}

export interface PerformOptions {
  /** The sub-flows and scripts that the commands call, by path. */
  files?: Record<string, string>;
  /** A tap on a control of one of these labels or ids fails, and is not sent. */
  neverTouch?: string[];
}

/** An app that stays open between commands. */
export interface LiveApp {
  /** Takes a YAML list of commands. An empty text only looks. */
  perform(commands: string, options?: PerformOptions): Promise<Performed>;
  /** A PNG with these boxes numbered and secrets blanked, if the app allows screenshots. */
  picture(boxes: Box[]): Promise<Uint8Array | undefined>;
  /** Saves that picture, and gives the artifact's name. */
  numberedScreenshot(boxes: Box[], name: string): Promise<string | undefined>;
  close(): Promise<void>;
}

/** A flow that brings a live app to where its commands are to start. */
export interface FirstFlow {
  tree: FileTree;
  /** Absolute, in `tree`. */
  file: string;
  /** For messages. */
  name: string;
}

export interface Trial {
  tree: FileTree;
  /** Absolute, in `tree`. */
  paths: string[];
  /** Reports name files relative to this folder. */
  root: string;
  probe?: boolean;
  neverTouch?: string[];
}

/**
 * One target with its variables, here or behind a queue. A phone does one thing at a time, so close a live app before
 * a run. Everything rejects once the work is cancelled.
 */
export interface AppAccess {
  /** A new session. Nothing is launched until a command does it. `appId` may be a web address. */
  open(appId: string): Promise<LiveApp>;
  run(trial: Trial): Promise<RunReport>;
}

/** The same app, which tells of each flow that it has run. */
export function tellingOfRuns(app: AppAccess, tell: (flow: FlowReport) => void): AppAccess {
  return {
    open: (appId) => app.open(appId),
    async run(trial) {
      const report = await app.run(trial);
      for (const flow of report.flows) tell(flow);
      return report;
    },
  };
}

/** The same app, on which no run presses these controls. */
export function neverTouching(app: AppAccess, neverTouch: string[] = []): AppAccess {
  if (neverTouch.length === 0) return app;
  return { open: (appId) => app.open(appId), run: (trial) => app.run({ ...trial, neverTouch }) };
}

/** A report whose artifacts have been moved into a folder. */
export function withArtifactsIn(folder: string, report: RunReport): RunReport {
  const moved = <Shot extends { screenshot?: string }>(shot: Shot): Shot => ({
    ...shot,
    screenshot: shot.screenshot && `${folder}/${shot.screenshot}`,
  });
  const movedFlow = ({ artifacts, failure, caseSteps, failedAttempts, ...flow }: FlowReport): FlowReport => ({
    ...flow,
    artifacts: artifacts.map((artifact) => ({ ...artifact, name: `${folder}/${artifact.name}` })),
    failure: failure && { ...moved(failure), glimpses: failure.glimpses?.map(moved) },
    caseSteps: caseSteps?.map((step) => ({ ...step, shots: step.shots.map(moved) })),
    failedAttempts: failedAttempts?.map(movedFlow),
  });
  const events = report.events.map((event) => withArtifactIn(folder, event));
  return { ...report, flows: report.flows.map(movedFlow), events };
}

export function withArtifactIn(folder: string, event: RunEvent): RunEvent {
  return event.type === 'artifact' ? { ...event, name: `${folder}/${event.name}` } : event;
}
