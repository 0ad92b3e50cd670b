import {
  type Diagnosis,
  type FlowRecord,
  type FlowReport,
  MaestroSmithError,
  type RunEvent,
} from '@maestrosmith/contracts';
import { type FileTree, MARKER_CONDITION, relativeName } from '@maestrosmith/flow';
import { type AppAccess, screenOutline } from '@maestrosmith/runtime';
import { type Mended, Runs } from '../compare/runs.ts';
import { FlowSet } from '../flow-set.ts';
import { type Check, type FailedRun, type Finding, firstOf, type Knowledge, soughtName } from './finding.ts';
import { otherEffect } from './same-effect.ts';
import { beforeTheScreen, browserDialog, faultsOutOfSight, late, newsIn } from './symptoms.ts';
import { causeWithRecord } from './with-record.ts';
import { causeWithoutRecord } from './without-record.ts';

export interface FlowToDiagnose extends Knowledge {
  tree: FileTree;
  /** Files are named relative to this folder. */
  root: string;
  file: string;
}

/** For the trial of a fix: the record that the unmended flow had, and what the fixes have changed. */
export interface Mending {
  record?: FlowRecord;
  mended: Mended[];
}

export interface Examination {
  report: FlowReport;
  /** Absent when the flow passed. */
  run?: FailedRun;
  /** A trial that passed has one too, if it did not do what the last passing run did. */
  finding?: Finding;
}

const assertsFalse: Check = ({ failure: { kind, at, message }, flows }) => {
  const command = at && flows?.commandAt(at)?.command;
  if (kind !== 'assertion' || command?.args.text('condition') !== MARKER_CONDITION) return undefined;
  const summary = 'The flow asserts ${false}, which no app can make true. Change that by hand, or with "edit".';
  return { cause: 'invalid_test', subject: `${at?.file}:${at?.line}`, summary, evidence: [message] };
};

/** `trustSelectors`: another match was tried and did not help, so ambiguity is ruled out. */
export function findCause(run: FailedRun, trustSelectors = false): Finding {
  const finding =
    firstOf(run, [assertsFalse, beforeTheScreen, late, browserDialog, causeWithRecord]) ??
    causeWithoutRecord(run, trustSelectors);
  if (finding.cause === 'invalid_test') return finding;
  return { ...finding, evidence: [...new Set([...finding.evidence, ...faultsOutOfSight(run)])] };
}

function examineReport(
  report: FlowReport,
  events: RunEvent[],
  known: Pick<FailedRun, 'catalog' | 'history' | 'flows'>,
  mending?: Mending,
): Examination {
  const { failure, steps, file, incidents } = report;
  const record = mending?.record ?? report.lastGreen;
  const runs = record && new Runs(record, report, mending?.mended, known.flows);
  const earlier = steps.filter(({ step }) => step < (failure?.at?.step ?? Infinity));
  const own = events.filter(({ flow }) => flow === file);
  const run = failure && { ...known, failure, earlier, incidents, events: own, record, runs };
  return { report, run, finding: (mending && runs && otherEffect(runs)) || (run && findCause(run)) };
}

export function toDiagnosis({ report: { failure, status }, run, finding }: Examination): Diagnosis {
  const nothing = { step: null, evidence: [], elements: [], logs: [] };
  if (!finding)
    return status === 'passed'
      ? { cause: 'none', summary: 'The test passed.', ...nothing }
      : {
          cause: 'environment',
          key: `environment ${status}`,
          summary: `The test was ${status}. Run it again.`,
          ...nothing,
        };
  const { cause, subject, summary, evidence, elements = failure?.nearest ?? [], comparison } = finding;
  const sought = failure?.sought ? soughtName(failure) : failure?.at?.description;
  return {
    cause,
    key: `${cause} ${subject ?? sought}`,
    step: failure?.at ?? comparison?.step ?? null,
    summary,
    evidence,
    elements,
    screenshot: finding.screenshot ?? failure?.screenshot,
    tree: failure?.screen && screenOutline(failure.screen),
    logs: run ? newsIn(run) : [],
    comparison,
    messages: failure?.glimpses?.flatMap(({ texts }) => texts),
  };
}

/** Explains a run from its report alone. One that probed has more to go on. */
export function diagnoseReport(report: FlowReport, events: RunEvent[], known: Knowledge = {}): Diagnosis {
  return toDiagnosis(examineReport(report, events, known));
}

/** Runs a flow with a probe, and finds the cause if it fails. */
export async function examine(
  { tree, root, file, ...known }: FlowToDiagnose,
  app: AppAccess,
  mending?: Mending,
): Promise<Examination> {
  if (tree.kindOf(file) !== 'file') {
    const why = tree.kindOf(file) ? 'it is a folder. Name one flow' : 'it does not exist. Check the path';
    throw new MaestroSmithError('VALIDATION_ERROR', `Cannot read ${relativeName(root, file)}: ${why}.`);
  }
  const {
    flows: [report],
    events,
  } = await app.run({ tree, root, paths: [file], probe: true });
  if (!report || report.status === 'cancelled') throw new MaestroSmithError('JOB_CANCELLED', 'The run was cancelled.');
  return examineReport(report, events, { ...known, flows: new FlowSet(tree, root, file) }, mending);
}

export async function diagnoseFlow(flow: FlowToDiagnose, app: AppAccess): Promise<Diagnosis> {
  return toDiagnosis(await examine(flow, app));
}
