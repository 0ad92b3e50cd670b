import { type FlowReport, type NearMatch, notCheckedIn, type RunReport, standingOf } from '@maestrosmith/contracts';
import { describeTime, formatDuration } from '@maestrosmith/runtime';
import { count } from '../terminal.ts';
import type { RunFolder } from './run-folder.ts';

export function describeMatch({ id, text, role, reason }: NearMatch): string {
  return `${[role, text && JSON.stringify(text.slice(0, 100)), id && `id "${id}"`].filter(Boolean).join(' ')}: ${reason}`;
}

function describeFlow(flow: FlowReport, folder: RunFolder): string[] {
  const { file, durationMs, time, failure } = flow;
  const notChecked = notCheckedIn(flow);
  const spent = describeTime(time);
  const heading = [
    `${standingOf(flow).padEnd(6)}  ${file}  ${formatDuration(durationMs)}${spent && `  (${spent})`}`,
    ...(notChecked === undefined ? [] : [`  Not checked: ${notChecked}`]),
  ];
  if (!failure) return heading;
  const { at, message, nearest, screenshot } = failure;
  return [
    ...heading,
    `  ${at?.line === undefined ? '' : `${at.file}:${at.line}: `}${message}`,
    ...nearest.map((match) => `    near: ${describeMatch(match)}`),
    ...(screenshot ? [`  Screenshot: ${folder.fileOf(screenshot)}`] : []),
  ];
}

export function summarise({ flows, durationMs }: RunReport, folder: RunFolder): string[] {
  const tally = [...new Set(flows.map(standingOf))].map(
    (standing) => `${flows.filter((flow) => standingOf(flow) === standing).length} ${standing}`,
  );
  return [
    ...flows.flatMap((flow) => describeFlow(flow, folder)),
    `${count(flows.length, 'flow')} in ${formatDuration(durationMs)}: ${tally.join(', ')}.`,
  ];
}
