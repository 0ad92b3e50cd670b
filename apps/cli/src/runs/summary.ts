import {
  caseIdOf,
  type FlowReport,
  type NearMatch,
  notCheckedIn,
  type RunReport,
  standingOf,
} from '@maestrosmith/contracts';
import { describeFailingStep, describeIncident, describeTime, formatDuration } from '@maestrosmith/runtime';
import { count } from '../terminal.ts';
import type { RunFolder } from './run-folder.ts';

const MAX_INCIDENTS = 5;

export function describeMatch({ id, text, role, reason }: NearMatch): string {
  return `${[role, text && JSON.stringify(text.slice(0, 100)), id && `id "${id}"`].filter(Boolean).join(' ')}: ${reason}`;
}

function describeFailedAttempts({ failedAttempts = [] }: FlowReport, folder: RunFolder): string[] {
  return failedAttempts.flatMap(({ failure, error }, at) => [
    `  Failed attempt ${at + 1}: ${failure?.at?.line === undefined ? '' : `${failure.at.file}:${failure.at.line}: `}${error}`,
    ...(failure?.screenshot ? [`    Screenshot: ${folder.fileOf(failure.screenshot)}`] : []),
  ]);
}

function describeFlow(flow: FlowReport, folder: RunFolder): string[] {
  const { file, durationMs, time, failure, incidents = [] } = flow;
  const untold = incidents.filter((incident) => !failure?.message.includes(describeIncident(incident)));
  const notChecked = notCheckedIn(flow);
  const caseId = caseIdOf(flow);
  const spent = describeTime(time);
  const heading = [
    `${standingOf(flow).padEnd(6)}  ${file}  ${caseId ? `${caseId}  ` : ''}${formatDuration(durationMs)}${spent && `  (${spent})`}`,
    ...(notChecked === undefined ? [] : [`  Not checked: ${notChecked}`]),
    ...untold.slice(0, MAX_INCIDENTS).map((incident) => `  Step ${incident.step}: ${describeIncident(incident)}`),
    ...(untold.length > MAX_INCIDENTS ? [`  And ${untold.length - MAX_INCIDENTS} more.`] : []),
    ...describeFailedAttempts(flow, folder),
  ];
  if (!failure) return heading;
  const { at, message, nearest, screenshot, glimpses = [] } = failure;
  return [
    ...heading,
    ...describeFailingStep(flow).map((line) => `  ${line}`),
    `  ${at?.line === undefined ? '' : `${at.file}:${at.line}: `}${message}`,
    ...nearest.map((match) => `    near: ${describeMatch(match)}`),
    ...(screenshot ? [`  Screenshot: ${folder.fileOf(screenshot)}`] : []),
    ...glimpses.flatMap((each) =>
      each.screenshot ? `  After step ${each.step}: ${folder.fileOf(each.screenshot)}` : [],
    ),
  ];
}

export function summarise({ flows, durationMs, faults = [] }: RunReport, folder: RunFolder): string[] {
  const tally = [...new Set(flows.map(standingOf))].map(
    (standing) => `${flows.filter((flow) => standingOf(flow) === standing).length} ${standing}`,
  );
  return [
    ...flows.flatMap((flow) => describeFlow(flow, folder)),
    flows.length === 0
      ? 'No flow was to be run.'
      : `${count(flows.length, 'flow')} in ${formatDuration(durationMs)}: ${tally.join(', ')}.`,
    ...(faults.length > 0 ? ['Failed, as the shards do not add up to one run:'] : []),
    ...faults.map((fault) => `  ${fault}`),
  ];
}
