import { type Diagnosis, type FlowReport, MaestroSmithError, type RunEvent } from '@maestrosmith/contracts';
import { type FileTree, MARKER_CONDITION, relativeName } from '@maestrosmith/flow';
import { type AppAccess, screenOutline } from '@maestrosmith/runtime';
import { FlowSet } from '../flow-set.ts';
import { findCause } from './causes.ts';
import type { FailedRun, Finding, Knowledge } from './finding.ts';

export interface FlowToDiagnose extends Knowledge {
  tree: FileTree;
  /** Files are named relative to this folder. */
  root: string;
  file: string;
}

export interface Examination {
  report: FlowReport;
  /** Both are absent when the flow passed. */
  run?: FailedRun;
  finding?: Finding;
}

function failedRun(
  { failure, steps, file, incidents }: FlowReport,
  events: RunEvent[],
  known: Knowledge,
): FailedRun | undefined {
  const earlier = steps.filter(({ step }) => step < (failure?.at?.step ?? Infinity));
  return failure && { ...known, failure, earlier, incidents, events: events.filter(({ flow }) => flow === file) };
}

export function toDiagnosis({ report: { failure, status }, finding }: Examination): Diagnosis {
  const nothing = { step: null, evidence: [], elements: [], logs: [] };
  if (status === 'passed') return { cause: 'none', summary: 'The test passed.', ...nothing };
  if (!failure || !finding)
    return { cause: 'environment', summary: `The test was ${status}. Run it again.`, ...nothing };
  const { cause, summary, evidence, elements = failure.nearest } = finding;
  const { at, screenshot, screen, logs } = failure;
  return {
    cause,
    step: at ?? null,
    summary,
    evidence,
    elements,
    screenshot,
    tree: screen && screenOutline(screen),
    logs,
  };
}

/** Explains a run from its report alone. One that probed has more to go on. */
export function diagnoseReport(report: FlowReport, events: RunEvent[], known: Knowledge = {}): Diagnosis {
  const run = failedRun(report, events, known);
  return toDiagnosis({ report, finding: run && findCause(run) });
}

/** Runs a flow with a probe, and finds the cause if it fails. */
export async function examine({ tree, root, file, ...known }: FlowToDiagnose, app: AppAccess): Promise<Examination> {
  if (tree.kindOf(file) !== 'file') {
    const why = tree.kindOf(file) ? 'it is a folder. Name one flow' : 'it does not exist. Check the path';
    throw new MaestroSmithError('VALIDATION_ERROR', `Cannot read ${relativeName(root, file)}: ${why}.`);
  }
  const {
    flows: [report],
    events,
  } = await app.run({ tree, root, paths: [file], probe: true });
  if (!report || report.status === 'cancelled') throw new MaestroSmithError('JOB_CANCELLED', 'The run was cancelled.');
  const flows = new FlowSet(tree, root, file);
  const run = failedRun(report, events, { ...known, flowText: flows.main.flow.source });
  const failed = run?.failure.at && flows.commandAt(run.failure.at)?.command;
  if (run?.failure.kind === 'assertion' && failed?.args.text('condition') === MARKER_CONDITION) {
    const summary = 'The flow asserts ${false}, which no app can make true. Change that by hand, or with "edit".';
    return { report, run, finding: { cause: 'invalid_test', summary, evidence: [run.failure.message] } };
  }
  return { report, run, finding: run && findCause(run) };
}

export async function diagnoseFlow(flow: FlowToDiagnose, app: AppAccess): Promise<Diagnosis> {
  return toDiagnosis(await examine(flow, app));
}
