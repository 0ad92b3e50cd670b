// Which command of a run is which of a record. Neither lines nor files count, so a record outlives edits.
import type { FlowTrace, RecordedCommand } from '@maestrosmith/contracts';

interface Run {
  commands: RecordedCommand[];
  screens: FlowTrace['screens'];
}

/** More than any number of titles, which only choose among commands of one text. */
const SAME_TEXT = 1000;

/** For each command of a run, the index of the same one in a record. Both keep their order, and the earliest wins a tie. */
export function pairCommands(run: Run, record: Run): (number | undefined)[] {
  const titleOf = ({ screens }: Run, { screen = -1 }: RecordedCommand): string | undefined => screens[screen]?.title;
  const worthOf = (own: number, other: number): number => {
    const mine = run.commands[own];
    const theirs = record.commands[other];
    if (!mine || mine.key !== theirs?.key) return -Infinity;
    return SAME_TEXT + Number(titleOf(run, mine) === titleOf(record, theirs));
  };
  const width = record.commands.length + 1;
  const table = new Int32Array((run.commands.length + 1) * width);
  const best = (own: number, other: number): number => table[own * width + other] ?? 0;
  const paired = (own: number, other: number): number => worthOf(own, other) + best(own + 1, other + 1);
  for (let own = run.commands.length - 1; own >= 0; own--)
    for (let other = record.commands.length - 1; other >= 0; other--)
      table[own * width + other] = Math.max(paired(own, other), best(own + 1, other), best(own, other + 1));

  const pairs: (number | undefined)[] = run.commands.map(() => undefined);
  for (let own = 0, other = 0; own < run.commands.length && other < record.commands.length;) {
    if (paired(own, other) === best(own, other)) pairs[own++] = other++;
    else if (best(own + 1, other) === best(own, other)) own++;
    else other++;
  }
  return pairs;
}
