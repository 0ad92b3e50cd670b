import { FLOW_RECORD_VERSION, type FlowRecord, type FlowReport } from '@maestrosmith/contracts';

/** What is to be kept of a run. Only one that passed has a record. */
export function recordOf({ status, trace }: FlowReport): FlowRecord | undefined {
  if (status !== 'passed' || !trace) return undefined;
  const commands = trace.commands.map(({ step: _step, failed: _failed, green: _green, ...command }) => command);
  return { version: FLOW_RECORD_VERSION, commands, screens: trace.screens };
}
