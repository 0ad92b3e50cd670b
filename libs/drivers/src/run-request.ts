import type { FileTree, Platform } from '@maestrosmith/flow';
import type { FlowFilter, FlowOptions, RecallRecord, RunOutput } from '@maestrosmith/runtime';

/** Which addresses a run's pages and scripts may reach. */
export type AllowedTargets = 'any' | { origins: string[]; loopback: boolean };

export interface RunnerSetup {
  /** For `PATH`, `ANDROID_HOME` and the `MAESTROSMITH_*` settings. */
  env: Record<string, string | undefined>;
  allowed: AllowedTargets;
  /** Shows the browser's window. */
  headed?: boolean;
}

export interface DeviceInfo {
  /** What `--device` takes. The browser is `web`. */
  id: string;
  platform: Platform;
  name: string;
}

export interface RunRequest extends Partial<Omit<FlowOptions, 'tracing'>>, FlowFilter {
  tree: FileTree;
  /** Flows, and folders that are planned as Maestro plans a workspace. Absolute, in `tree`. */
  paths: string[];
  /** Reports name files relative to this folder. */
  root: string;
  /** The record of a flow's last passing run. `file` is absolute, in `tree`. */
  lastGreen?(file: string, platform: string): ReturnType<RecallRecord>;
  /** By default the browser for a web flow, and else the only device. */
  device?: string;
  /** Variables that are secret whatever their names look like. */
  secrets?: string[];
  /** `maestro` hands each flow to the real Maestro CLI. */
  executor?: 'builtin' | 'maestro';
  /** How many browsers run flows side by side. By default one for each core. */
  parallel?: number;
  /** The id of the run that this is a part of. Its parts may take over each other's wiped tabs. */
  partOf?: string;
  /** The browser's size. By default 1280x800. */
  viewport?: { width: number; height: number };
}

export interface RunControl extends RunOutput {
  /** Stops the run at once. Its report then has `cancelled` flows. */
  signal: AbortSignal;
}

/** Where and how to run, apart from what. */
export type RunTarget = Omit<RunRequest, 'tree' | 'paths' | 'root' | keyof FlowFilter>;
