import type { Diagnosis } from '@maestrosmith/contracts';
import type { RunControl } from '@maestrosmith/drivers';
import type { RegistryOptions } from '../gateway/gateway-client.ts';
import { showProgress } from '../runs/progress.ts';
import { RunFolder } from '../runs/run-folder.ts';
import { interruptionOf, readTarget, type Target, type TargetOptions } from '../runs/target.ts';
import type { Terminal } from '../terminal.ts';
import type { HistoryOptions } from './registry-history.ts';

export interface ExamineOptions extends TargetOptions, RegistryOptions, HistoryOptions {
  out?: string;
}

/** What diagnosing and healing both start from. */
export interface Examination {
  target: Target;
  terminal: Terminal;
  control: RunControl;
  folder: RunFolder;
}

export function examinationOf(options: ExamineOptions, terminal: Terminal): Examination {
  const folder = new RunFolder(options.out);
  const control = { signal: interruptionOf(terminal), emit: showProgress(terminal), saveArtifact: folder.saveArtifact };
  return { target: readTarget(options, terminal), terminal, control, folder };
}

/** With the screenshot as a file's path. */
export function onDisk(diagnosis: Diagnosis, folder: RunFolder): Diagnosis {
  return { ...diagnosis, screenshot: diagnosis.screenshot && folder.fileOf(diagnosis.screenshot) };
}
