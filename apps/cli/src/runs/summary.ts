import type { FlowReport, NearMatch, RunReport } from '@maestrosmith/contracts';
import { describeTime, formatDuration } from '@maestrosmith/runtime';
import { count } from '../terminal.ts';
import type { RunFolder } from './run-folder.ts';

export function describeMatch({ id, text, role, reason }: NearMatch): string {
  return `${[role, text && JSON.stringify(text.slice(0, 100)), id && `id "${id}"`].filter(Boolean).join(' ')}: ${reason}`;
}

function describeFlow({ status, file, durationMs, time, failure }: FlowReport, folder: RunFolder): string[] {
  const spent = describeTime(time);
  const heading = `${status.padEnd(6)}  ${file}  ${formatDuration(durationMs)}${spent && `  (${spent})`}`;
  if (!failure) return [heading];
  const { at, message, nearest, screenshot } = failure;
  return [
    heading,
    `  ${at?.line === undefined ? '' : `${at.file}:${at.line}: `}${message}`,
    ...nearest.map((match) => `    near: ${describeMatch(match)}`),
    ...(screenshot ? [`  Screenshot: ${folder.fileOf(screenshot)}`] : []),
  ];
}

export function summarise({ flows, durationMs }: RunReport, folder: RunFolder): string[] {
  const tally = [...new Set(flows.map(({ status }) => status))].map(
    (status) => `${flows.filter((flow) => flow.status === status).length} ${status}`,
  );
  return [
    ...flows.flatMap((flow) => describeFlow(flow, folder)),
    `${count(flows.length, 'flow')} in ${formatDuration(durationMs)}: ${tally.join(', ')}.`,
  ];
}
