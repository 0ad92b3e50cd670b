import { addUsage, type FileChange, type HealGroup, type HealResult, noUsage } from '@maestrosmith/contracts';
import { mergeTexts } from '@maestrosmith/flow';
import { groupBy } from '@maestrosmith/registry';
import { offered } from '../approval.ts';
import { approvalOf, diffOf } from '../changes.ts';
import { mergeChanges } from '../merge.ts';

function distinct(names: string[]): string[] {
  return [...new Set(names)];
}

export function withChanges(changes: FileChange[]): Pick<HealResult, 'changes' | 'diff' | 'approval'> {
  return { changes, diff: diffOf(changes), approval: changes.length > 0 ? approvalOf(changes) : undefined };
}

/** What the heals of several flows add up to. */
export function totalOf(
  results: HealResult[],
): Pick<HealResult, 'attempts' | 'refused' | 'rechecked' | 'regressions' | 'usage'> {
  return {
    attempts: Math.max(0, ...results.map(({ attempts }) => attempts)),
    refused: distinct(results.flatMap(({ refused }) => refused)),
    rechecked: distinct(results.flatMap(({ rechecked }) => rechecked)),
    regressions: distinct(results.flatMap(({ regressions }) => regressions)),
    usage: results.map((result) => result.usage).reduce(addUsage, noUsage('')),
  };
}

/** The same flows, with nothing on offer for them. */
export function leftToAPerson(
  { review: _review, bugReport: _report, fixes: _fixes, ...group }: HealGroup,
  why: string,
): HealGroup {
  return { ...group, ...withChanges([]), verdict: 'unresolved', explanation: `${why} ${group.diagnosis?.summary}` };
}

/** A flow's heal as one for each cause that it met, each made to the files as they are. Whole, where that cannot be. */
function byCause({ fixes = [], ...whole }: HealGroup): HealGroup[] {
  const original = new Map(whole.changes.map(({ file, before }) => [file, before]));
  const parts = fixes.map((fix, at) => ({
    ...whole,
    ...fix,
    usage: at === 0 ? whole.usage : noUsage(whole.usage.model),
    changes: fix.changes.map((change) => {
      const { file, before, after } = change;
      const text = original.get(file) ?? before;
      // This takes the earlier fixes out of it.
      return { ...change, before: text, after: mergeTexts(before, [text, after]) ?? text };
    }),
  }));
  const rebuilt = mergeChanges(parts.flatMap(({ changes }) => changes));
  return parts.length > 1 && rebuilt && diffOf(rebuilt) === diffOf(whole.changes) ? parts : [whole];
}

function joined(first: HealGroup, others: HealGroup[]): HealGroup {
  const all = [first, ...others];
  const flows = distinct(all.flatMap((each) => each.flows));
  const total = totalOf(all);
  const stopped = `## The flows that it stops\n\n${flows.map((flow) => `- ${flow}\n`).join('')}`;
  return offered({
    ...first,
    ...total,
    ...withChanges(mergeChanges(all.flatMap(({ changes }) => changes)) ?? []),
    flows,
    rechecked: total.rechecked.filter((flow) => !flows.includes(flow)),
    bugReport: first.bugReport && flows.length > 1 ? `${first.bugReport}\n${stopped}` : first.bugReport,
  });
}

/** Puts the heals of single flows together by cause. Any of the diffs can be written, in any order. */
export function groupByCause(heals: HealGroup[]): HealGroup[] {
  const taken: FileChange[] = [];
  const parts = heals.flatMap((heal) => {
    if (heal.verdict !== 'healed') return [heal];
    const own = byCause(heal);
    const changes = own.flatMap((part) => part.changes);
    const files = new Set(changes.map(({ file }) => file));
    if (!mergeChanges([...taken.filter(({ file }) => files.has(file)), ...changes]))
      return [leftToAPerson(heal, "Its fix collides with another flow's. Decide on that one, and heal again.")];
    taken.push(...changes);
    return own;
  });
  const causes = groupBy(parts, ({ verdict, diagnosis }) => `${verdict} ${diagnosis?.key ?? diagnosis?.summary}`);
  return [...causes.values()].flatMap(([first, ...others]) => (first ? joined(first, others) : []));
}
