import type { HealGroup, HealRecord } from '@maestrosmith/contracts';
import { pendingIn } from '@maestrosmith/heal';
import { describeDiagnosis } from '@maestrosmith/runtime';
import { count } from '../terminal.ts';

export function diffLines(diff: string): string[] {
  return diff === '' ? [] : diff.trimEnd().split(/\r?\n/);
}

function describeOne(heal: Omit<HealGroup, 'flows'>): string[] {
  const { verdict, explanation, applied, diff, diagnosis, rechecked, approval, bugReportFile } = heal;
  if (diff === '')
    return [
      `${verdict}: ${explanation}`,
      ...(diagnosis ? describeDiagnosis(diagnosis).slice(1) : []),
      ...(bugReportFile ? [`Report for a developer: ${bugReportFile}`] : []),
    ];
  const next = verdict === 'healed' ? 'To apply this very diff' : 'It is untried. To write and try this very diff';
  return [
    ...diffLines(diff),
    `${verdict}: ${explanation}`,
    ...(rechecked.length > 0 ? [`Run again, with no regression: ${rechecked.join(', ')}`] : []),
    applied ? 'The change is applied.' : `Nothing was written. ${next}, add --approve ${approval}`,
  ];
}

export function describeHeal(heal: HealRecord): string[] {
  const { groups, explanation, approval } = heal;
  if (!groups) return describeOne(heal);
  const waiting = pendingIn(heal).length;
  return [
    ...groups.flatMap((group, at) => [
      `Cause ${at + 1} of ${groups.length}, in ${count(group.flows.length, 'flow')}: ${group.flows.join(', ')}`,
      ...describeOne(group),
      '',
    ]),
    explanation,
    ...(waiting > 1 ? [`To apply all ${waiting} diffs that wait, add --approve ${approval}`] : []),
  ];
}
