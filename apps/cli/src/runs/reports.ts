import type { RunReport } from '@maestrosmith/contracts';
import { writeOutput } from '@maestrosmith/project';
import { csvReport, junitReport } from '@maestrosmith/runtime';
import { asLines, type Outcome, toJson } from '../terminal.ts';
import type { RunFolder } from './run-folder.ts';
import { summarise } from './summary.ts';

/** In a run's folder, beside its artifacts. */
export const REPORT_FILE = 'report.json';

export interface ReportOptions {
  out?: string;
  junit?: string;
  html?: string;
  csv?: string;
}

/** A passing run leaves no report behind, unless it was asked to. */
export function wantsReport({ html, out }: ReportOptions): boolean {
  return (html ?? out) !== undefined;
}

/** Writes a run's reports. `shown` is the same report as the terminal names its flows. */
export function deliver(report: RunReport, folder: RunFolder, options: ReportOptions, shown = report): Outcome {
  if (options.junit !== undefined) writeOutput(options.junit, junitReport(report));
  if (options.csv !== undefined) writeOutput(options.csv, csvReport(report));
  if (options.out !== undefined || report.shard) folder.write(REPORT_FILE, toJson(report));
  const html = wantsReport(options) || folder.exists ? folder.writeHtml(report, options.html) : undefined;
  return {
    ok: report.status === 'passed',
    json: { ...report, ...(folder.exists && { artifactsDir: folder.path }), html },
    text: asLines([...summarise(shown, folder), ...(html ? [`Report: ${html}`] : [])]),
  };
}
