import {
  type Diagnosis,
  type Failure,
  type FlowReport,
  MaestroSmithError,
  type RunReport,
} from '@maestrosmith/contracts';
import { MASK, neverTouchMessage, Secrets } from '@maestrosmith/runtime';
import type { PatrolAccess } from './access.ts';
import type { PostMortem } from './runner/post-mortem.ts';
import { explain } from './causes.ts';
import { forbiddenPress } from './never-touch.ts';
import { RunRecord } from './runner/run-record.ts';
import { type Drift, type Missing, searchSource } from './successors.ts';

const LOG_LINES = 50;
const NO_OUTPUT = { emit() {}, async saveArtifact() {} };

export interface Investigation {
  diagnosis: Diagnosis;
  flow?: FlowReport;
  drift?: Drift;
  unsure?: boolean;
}

/** The report of a test that is not run, as it would press a control under `neverTouch`. */
export async function refusedRun(access: PatrolAccess, test: string): Promise<RunReport | undefined> {
  const found = await forbiddenPress(access, test, access.neverTouch(test));
  if (!found) return undefined;
  const message = `${test} was not run, because of ${found.place}. ${neverTouchMessage(found.entry)}`;
  const record = new RunRecord({ name: test, file: test, tags: [], titles: [] }, NO_OUTPUT, new Secrets());
  return record.finish({ fault: message, kind: 'forbidden' }, undefined);
}

/** A run that was stopped says nothing about the test. */
export async function runToItsEnd(access: PatrolAccess, test: string): Promise<RunReport> {
  const report = (await refusedRun(access, test)) ?? (await access.run(test));
  if (report.flows.some(({ status }) => status === 'cancelled'))
    throw new MaestroSmithError('JOB_CANCELLED', `The run of ${test} was cancelled.`);
  return report;
}

function soughtBy({ sought, at }: Failure, { steps }: FlowReport): Missing | undefined {
  const value = sought?.id ?? sought?.text;
  // A finder with an ancestor or an index may have failed on that part.
  if (value === undefined || sought?.narrowed || value.includes(MASK)) return undefined;
  const taps = steps
    .filter(({ command, status }) => command === 'tap' && status === 'passed')
    .map(({ description }) => description);
  const actedOn = /^(?:tap|longPress|enterText)$/.test(at?.command ?? '');
  return { kind: sought?.id === undefined ? 'text' : 'key', value, actedOn, taps };
}

export async function investigate(access: PatrolAccess, report: RunReport): Promise<Investigation> {
  const flow = report.flows.find(({ status }) => status === 'failed');
  if (!flow) {
    const summary = 'The test passed.';
    return { diagnosis: { cause: 'none', step: null, summary, evidence: [], elements: [], logs: [] } };
  }
  const failure = flow.failure ?? { kind: 'device', message: flow.error ?? 'The run failed.', nearest: [], logs: [] };
  const neverRan = ['device', 'invalid_flow', 'forbidden'].includes(failure.kind);
  const found: PostMortem = neverRan
    ? { reached: false, notes: [], errors: [] }
    : await access.postMortem(report, flow);
  const sought = soughtBy(failure, flow);
  const screen = failure.screen ?? (found.reached ? found.screen : undefined);
  const inSource = sought && !screen && failure.kind === 'not_found' ? await searchSource(access, sought) : undefined;
  const runtimeErrors = found.errors;
  const {
    evidence = [],
    elements = [],
    drift,
    unsure,
    ...verdict
  } = explain({ failure, sought, screen, inSource, runtimeErrors });
  const diagnosis: Diagnosis = {
    ...verdict,
    step: failure.at ?? null,
    evidence: [
      `"${flow.name}" failed: ${failure.message}`,
      ...evidence,
      ...runtimeErrors.slice(0, 3).map((error) => `A fresh launch had this runtime error: ${error}`),
      ...found.notes,
    ],
    elements,
    screenshot: found.screenshot,
    tree: found.tree,
    logs: failure.logs.slice(-LOG_LINES),
  };
  return { diagnosis, flow, drift, unsure };
}

/** Explains a test's first failure. It runs the test, unless the report of a run is given. */
export async function diagnosePatrol(access: PatrolAccess, test: string, report?: RunReport): Promise<Diagnosis> {
  return (await investigate(access, report ?? (await runToItsEnd(access, test)))).diagnosis;
}
