// Puts what a flow did under the steps of its case, from the plain flow file alone.
import type { CaseStepReport, CaseStepStatus, FlowReport, StepReport } from '@maestrosmith/contracts';
import {
  type Command,
  type FlowFile,
  type FlowLibrary,
  LineIndex,
  markedText,
  type QuotedStep,
  quotedSteps,
  stepOfMarker,
  waivedSteps,
} from '@maestrosmith/flow';
import { isCheck } from './checks.ts';
import type { CheckedShot } from './shots.ts';

/** A loop can make thousands. The last are kept, as they have the failure. */
const MAX_CHECKS = 50;
const MAX_STEPS = 100;
const HOLDS_STEPS = new Set(['runFlow', 'repeat', 'retry']);

export interface CaseSource {
  library: FlowLibrary;
  flow: FlowFile;
  nameOf(file: string): string;
}

type Ran = Pick<FlowReport, 'status' | 'steps' | 'failure' | 'properties'>;
type Shown = (steps: StepReport[]) => Pick<CaseStepReport, 'checks' | 'shots'>;

/** Tells the checks among a run's steps by their places, so that it serves either executor. */
function checkTest({ library, flow, nameOf }: CaseSource): (step: StepReport) => boolean {
  const places = new Set<string>();
  const files = new Set([flow]);
  for (const file of files) {
    const lines = new LineIndex(file.flow.source);
    const later = new Map<Command['list'], Command>();
    for (const command of file.flow.allCommands.toReversed()) {
      const { line } = lines.positionOf(command.nameNode.start);
      if (isCheck(command, later.get(command.list))) places.add(`${command.name} ${nameOf(file.file)}:${line}`);
      later.set(command.list, command);
      const subflow = library.subflowOf(file, command);
      if (subflow) files.add(subflow);
    }
  }
  return ({ command, file, line }) => places.has(`${command} ${file}:${line}`);
}

function hasFailed({ failure }: Ran, steps: StepReport[]): boolean {
  return steps.some(({ step }) => step === failure?.at?.step);
}

/** For a flow that quotes no steps: each run of checks, after the last thing that was done. */
function unquoted(ran: Ran, isChecked: (step: StepReport) => boolean, shown: Shown): CaseStepReport[] {
  const runs: { done?: StepReport; checks: StepReport[] }[] = [{ checks: [] }];
  for (const step of ran.steps.filter(({ command }) => !HOLDS_STEPS.has(command))) {
    if (isChecked(step)) runs.at(-1)?.checks.push(step);
    else if (!/^(?:wait|extendedWait|take|hide)/.test(step.command)) runs.push({ done: step, checks: [] });
  }
  return runs
    .filter(({ checks }) => checks.length > 0)
    .slice(-MAX_STEPS)
    .map(({ done, checks }) => ({
      action: done ? `After ${done.description}` : 'At the start',
      expected: '',
      status: hasFailed(ran, checks)
        ? 'failed'
        : checks.some(({ status }) => status === 'passed')
          ? 'passed'
          : 'not_checked',
      ...shown(checks),
    }));
}

interface Part extends Pick<CaseStepReport, 'order' | 'action' | 'expected'> {
  /** The words of its waivers, and of its markers. */
  waived: string[];
  isWaived: boolean;
  marked: string[];
  /** Of its last command, or of its comment if it has none. */
  lastLine: number;
  steps: StepReport[];
}

function statusOf(ran: Ran, part: Part, reachedLine: number, hasHeld: boolean): CaseStepStatus {
  if (hasFailed(ran, part.steps)) return ran.failure?.kind === 'unproven' ? 'unproven' : 'failed';
  if (ran.status !== 'passed' && reachedLine <= part.lastLine) return 'not_run';
  if (part.marked.length > 0) return 'unproven';
  return part.isWaived || part.waived.length > 0 || (part.expected !== '' && !hasHeld) ? 'not_checked' : 'passed';
}

/** The preconditions, then each quoted step. */
function partsOf(
  { flow: { flow } }: CaseSource,
  ran: Ran,
  quoted: QuotedStep[],
): { parts: Part[]; reachedLine: number } {
  const lines = new LineIndex(flow.source);
  const head = flow.source.slice(0, lines.startOf(quoted[0]?.line ?? 1));
  const commented = (label: string): string[] =>
    [...head.matchAll(new RegExp(`^# ${label}:(.*)`, 'gm'))].map(([, text = '']) => text.trim());
  const waived = waivedSteps(ran.properties.notChecked);
  const setup: Part = {
    action: ['Preconditions', ...commented('Preconditions')].join(': '),
    expected: '',
    waived: commented('Not checked'),
    isWaived: false,
    marked: [],
    lastLine: 0,
    steps: [],
  };
  const parts = new Map(
    quoted.map((step): [QuotedStep, Part] => {
      const { order, action, expected, notChecked, line } = step;
      const isWaived = waived.includes(order);
      return [step, { order, action, expected, waived: notChecked, isWaived, marked: [], lastLine: line, steps: [] }];
    }),
  );
  const byLine = new Map<number, Part>();
  for (const command of flow.commands) {
    const { line } = lines.positionOf(command.nameNode.start);
    const marked = markedText(command);
    const above = quoted.findLast((step) => step.line < line);
    const isInStep = !above || line <= above.endLine;
    const owner = marked === undefined || isInStep ? above : stepOfMarker(marked, line, quoted);
    const part = (owner && parts.get(owner)) ?? setup;
    byLine.set(line, part);
    if (marked !== undefined) part.marked.push(marked);
    if (isInStep) part.lastLine = line;
  }
  let reachedLine = 0;
  let current: Part | undefined = setup;
  for (const step of ran.steps) {
    // A hook is a part of the set-up, until the flow's own commands have begun.
    if (step.depth === 0) current = byLine.get(step.line ?? 0) ?? (reachedLine === 0 ? setup : undefined);
    if (step.depth === 0 && byLine.has(step.line ?? 0))
      reachedLine = (step.line ?? 0) + Number(step.status !== 'failed');
    current?.steps.push(step);
  }
  return { parts: [setup, ...parts.values()], reachedLine };
}

export function caseStepsOf(source: CaseSource, ran: Ran, shots: CheckedShot[] = []): CaseStepReport[] {
  const isChecked = checkTest(source);
  const shown: Shown = (steps) => {
    const checks = steps.filter(isChecked).slice(-MAX_CHECKS);
    const isOwn = (step: number): boolean => checks.some((check) => check.step === step);
    return {
      checks: checks.map(({ step, description, status }) => ({ step, description, status })),
      shots: shots
        .filter((shot) => shot.steps.some(isOwn))
        .map(({ steps: _steps, ...shot }) => ({ ...shot, marks: shot.marks.filter(({ step }) => isOwn(step)) })),
    };
  };
  const quoted = quotedSteps(source.flow.flow.source);
  if (quoted.length === 0) return unquoted(ran, isChecked, shown);
  const { parts, reachedLine } = partsOf(source, ran, quoted);
  const reports = parts.map((part): CaseStepReport => {
    const { order, action, expected, steps } = part;
    const evidence = shown(steps);
    const status = statusOf(
      ran,
      part,
      reachedLine,
      evidence.checks.some((check) => check.status === 'passed'),
    );
    const notChecked = [...part.waived, ...part.marked];
    return {
      order,
      action,
      expected,
      status,
      ...(hasFailed(ran, steps) && { isFailing: true }),
      ...(notChecked.length > 0 && { notChecked }),
      ...evidence,
    };
  });
  // A launch alone is no precondition.
  const isTold = ({ order, action, status, checks }: CaseStepReport): boolean =>
    order !== undefined || action !== 'Preconditions' || checks.length > 0 || !['passed', 'not_run'].includes(status);
  return reports.filter(isTold);
}
