import { existsSync } from 'node:fs';
import path from 'node:path';
import { MaestroSmithError, type RunReport } from '@maestrosmith/contracts';
import type { RunControl, RunRequest } from '@maestrosmith/drivers';
import type { GatewayClient } from '../gateway/gateway-client.ts';
import type { Target } from '../runs/target.ts';
import type { Terminal } from '../terminal.ts';
import { isPatrolTest, locate, requestFor } from './project.ts';

export interface PatrolRun {
  target: Target & Pick<RunRequest, 'executor'>;
  terminal: Terminal;
  control: RunControl;
  gateway?: GatewayClient;
}

/** A test's name for a gateway. The runner has the project, and this machine may not. */
export function remoteName(file: string, terminal: Terminal): string {
  if (!existsSync(file)) return path.relative('.', file).replace(/\.dart$/, '');
  const { patrol, test } = locate(file, terminal);
  return patrol.find(test).name;
}

function starterOf(file: string, { target, terminal, control, gateway }: PatrolRun): () => Promise<RunReport> {
  if (gateway) {
    const request = requestFor(remoteName(file, terminal), target);
    return () => gateway.run(request, control);
  }
  const { patrol, test } = locate(file, terminal);
  const request = requestFor(patrol.find(test).name, target);
  return () => patrol.run(request, control);
}

export function joinReports(all: RunReport, { status, durationMs, flows, events }: RunReport): RunReport {
  return {
    ...all,
    status: all.status === 'passed' ? status : 'failed',
    durationMs: all.durationMs + durationMs,
    flows: [...all.flows, ...flows],
    events: [...all.events, ...events],
  };
}

/** One after another, in one report. Every name is checked before the first build starts. */
export async function runPatrolTests([file = '', ...others]: string[], work: PatrolRun): Promise<RunReport> {
  if (![file, ...others].every(isPatrolTest) || work.target.executor === 'maestro') {
    const message = 'Patrol tests run by themselves, with no flows and no --executor. Run the flows in another call.';
    throw new MaestroSmithError('VALIDATION_ERROR', message);
  }
  const first = starterOf(file, work);
  const rest = others.map((other) => starterOf(other, work));
  let all = await first();
  for (const start of rest) {
    if (work.control.signal.aborted) return { ...all, status: 'failed' };
    all = joinReports(all, await start());
  }
  return all;
}

/** For the summary. A file holds several tests. */
export function withTestNames(report: RunReport): RunReport {
  const flows = report.flows.map((flow) => ({ ...flow, file: `${flow.file}: ${flow.name}` }));
  return { ...report, flows };
}
