import type { Failure } from '@maestrosmith/contracts';
import type { FlowFile, FlowLibrary } from '@maestrosmith/flow';
import type { Catalog } from '@maestrosmith/registry';
import type { FlowLog } from './flow-log.ts';
import type { RecallRecord } from './record/record-of.ts';
import type { Starts } from './starts.ts';

export interface FlowOptions {
  /** `-e` values, and the shell's `MAESTRO_*` ones. */
  env: Record<string, string>;
  /** Takes the place of the flow's own `url` or `appId`. */
  url?: string;
  /** `repeat` sends a lost tap again where that is safe, `report` only says so, and `ignore` does not look. */
  lostTaps: 'repeat' | 'report' | 'ignore';
  /** Tells more about which controls are safe to tap again. */
  catalog?: Catalog;
  /** After a missing element has failed the flow, waits and scrolls a little more to see where it is. */
  probe?: boolean;
  /** A tap on a control of one of these labels or ids fails, and is not sent. */
  neverTouch?: string[];
  /** Whether to note what each command touches, sees and causes. By default true. */
  tracing?: boolean;
  /** Somebody may look at the report of a passing run, so the screens of its checks are kept. */
  pictures?: boolean;
  /** How often a failed flow is run again, from a clean start. By default 0. */
  retries?: number;
}

export interface FlowJob {
  library: FlowLibrary;
  flow: FlowFile;
  options: FlowOptions;
  /** Shared by the flows of a run. */
  starts?: Starts;
  /** How many more bytes the pictures of the run's checks may have. */
  room?: { bytes: number };
  lastGreen?: RecallRecord;
  /** A file's name in reports. */
  nameOf(file: string): string;
}

/** Runs flows, one at a time, in one session with a browser or a device. */
export interface Executor {
  /** Gives the failure, if the flow failed. Rejects only when the run is cancelled. */
  execute(job: FlowJob, log: FlowLog): Promise<Failure | undefined>;
  close(): Promise<void>;
}
