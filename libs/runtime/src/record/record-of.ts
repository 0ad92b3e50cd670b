// What is kept of a passing run, and when that takes the place of what was kept before.
import {
  type Box,
  FLOW_RECORD_VERSION,
  type FlowRecord,
  type FlowReport,
  type RecordedCommand,
  type RecordedScreen,
} from '@maestrosmith/contracts';
import { hasFailed } from './effects.ts';

/** A target that has moved less is in the same place. */
const SAME_PLACE_PX = 8;
/** Numbers, and the ids that apps make up. */
const VARYING = /[\w-]*\d[\w-]*/g;

/** Gives the record of a flow's last passing run on a platform. Throws for one that cannot be read. */
export type RecallRecord = (platform: string) => FlowRecord | undefined | Promise<FlowRecord | undefined>;

export function withoutNumbers(text: string): string {
  return text.replace(VARYING, '0');
}

/** Only a run that passed has a record. A flaky pass has none: what its failed attempt left behind may be on its screens. */
export function recordOf({ status, flaky, trace }: FlowReport): FlowRecord | undefined {
  if (status !== 'passed' || flaky || !trace) return undefined;
  const commands = trace.commands.map(({ step: _step, failed: _failed, green: _green, ...command }) => command);
  return { version: FLOW_RECORD_VERSION, commands, screens: trace.screens };
}

/** Which texts and answers have come by the next input is a matter of timing. Which controls there are is not. */
function gistOf({ screens }: FlowRecord, { target, screen = -1, effect }: RecordedCommand): string {
  const controlsOn = ({ elements }: RecordedScreen): unknown[] =>
    elements.filter(({ role }) => role !== 'text').map(({ role, id, names }) => [role, id, names[0]]);
  const on = effect && target && screens[screen];
  const requests = effect?.requests?.filter(({ kind }) => kind === 'data').map(({ method, url }) => `${method} ${url}`);
  const gist = [
    [target?.role, target?.names[0], target?.id, target?.icon],
    on && [target.row, on.title, on.route, on.popup, controlsOn(on)],
    [...new Set(requests?.map(withoutNumbers))],
    [...new Set(effect?.writes?.map(withoutNumbers))],
  ];
  return withoutNumbers(JSON.stringify(gist));
}

function isNear(a: Box | undefined, b: Box | undefined): boolean {
  return !a || !b || Math.hypot(a.x - b.x, a.y - b.y) <= SAME_PLACE_PX;
}

/**
 * What a later failure would be blamed on, were it missing from the record. Each may miss one run by its timing, so only
 * a new one counts.
 */
function suspectsIn(
  { commands, screens }: FlowRecord,
  seenOn: (command: RecordedCommand) => (number | undefined)[],
): string[] {
  const texts = commands
    .flatMap(seenOn)
    .flatMap((at = -1) => screens[at]?.elements.flatMap(({ names }) => names) ?? []);
  const faults = commands.flatMap(({ effect }) => [
    ...(effect?.errors ?? []),
    ...(effect?.requests?.filter(hasFailed).map(({ url, outcome }) => `${url} ${outcome}`) ?? []),
  ]);
  return [...texts, ...faults].map(withoutNumbers);
}

/** Whether a new record tells nothing that the old one does not, apart from times, numbers and the luck of a capture. */
function saysTheSame(old: FlowRecord, fresh: FlowRecord): boolean {
  const known = new Set(suspectsIn(old, ({ screen, after }) => [screen, after]));
  return (
    suspectsIn(fresh, ({ screen }) => [screen]).every((suspect) => known.has(suspect)) &&
    old.commands.length === fresh.commands.length &&
    fresh.commands.every((command, at) => {
      const was = old.commands[at];
      if (was?.key !== command.key || gistOf(old, was) !== gistOf(fresh, command)) return false;
      return !command.effect || isNear(was.target?.box, command.target?.box);
    })
  );
}

/** The record of a run that passed and saw something new. One that cannot be read is replaced. */
export async function recordToKeep(
  report: FlowReport,
  recall: RecallRecord,
): Promise<{ platform: string; record: FlowRecord } | undefined> {
  const record = recordOf(report);
  if (!report.trace || !record?.commands.length) return undefined;
  const { platform } = report.trace;
  const old = await Promise.resolve(platform)
    .then(recall)
    .catch(() => undefined);
  return old && saysTheSame(old, record) ? undefined : { platform, record };
}

/** A trace is long, and one of a flow that passed is of no use once its record is kept. */
export function withoutPassedTraces<Report extends { flows: FlowReport[] }>(report: Report): Report {
  const flows = report.flows.map((flow) => (flow.status === 'failed' ? flow : { ...flow, trace: undefined }));
  return { ...report, flows };
}
