import {
  caseIdOf,
  failingStepOf,
  type FlowReport,
  notCheckedIn,
  type RunReport,
  standingOf,
} from '@maestrosmith/contracts';

/** Without it Excel reads the file in the machine's own encoding. */
const BYTE_ORDER_MARK = '\uFEFF';
/** Where a spreadsheet would start a formula. In some countries a semicolon parts the cells, whatever the quotes. */
const FORMULA_START = /(^|[;\t])(?=\s*[=+\-@＝＋－＠])/g;

/** A flow that passed with a check left out is not told as passed: a test manager would close its case. */
function resultOf(flow: FlowReport): string {
  return flow.status === 'passed' && notCheckedIn(flow) !== undefined ? 'not checked' : standingOf(flow);
}

/** The row of a flaky flow says how it failed. */
function lastFailed(flow: FlowReport): FlowReport {
  return (flow.flaky && flow.failedAttempts?.at(-1)) || flow;
}

const COLUMNS: Record<string, (flow: FlowReport, report: RunReport) => string | number | undefined> = {
  'Case ID': caseIdOf,
  Title: ({ name }) => name,
  Result: resultOf,
  'Failed step': (flow) => failingStepOf(lastFailed(flow))?.order,
  Action: (flow) => failingStepOf(lastFailed(flow))?.action,
  Expected: (flow) => failingStepOf(lastFailed(flow))?.expected,
  Actual: (flow) => lastFailed(flow).error,
  'Not checked': notCheckedIn,
  Seconds: ({ durationMs }) => durationMs / 1000,
  Started: ({ startedAt }) => startedAt,
  Device: (_flow, { device }) => device,
  Flow: ({ file }) => file,
  Attempts: ({ attempts = 1 }) => attempts,
};

function cellOf(value: string | number | undefined): string {
  if (typeof value !== 'string' || value === '') return String(value ?? '');
  return `"${value.toWellFormed().replace(FORMULA_START, "$1'").replaceAll('"', '""')}"`;
}

/** One row for each flow, by its case's id. */
export function csvReport(report: RunReport): string {
  const rows = report.flows.map((flow) => Object.values(COLUMNS).map((column) => cellOf(column(flow, report))));
  return BYTE_ORDER_MARK + [Object.keys(COLUMNS), ...rows].map((cells) => `${cells.join(',')}\r\n`).join('');
}
