import { TIME_USES, type TimeSpent, type TimeUse } from '@maestrosmith/contracts';

/** "900 ms", "2.1 s", "3 min 5 s". */
export function formatDuration(ms: number): string {
  if (Math.round(ms) < 1000) return `${Math.round(ms)} ms`;
  const tenths = Math.round(ms / 100);
  if (tenths < 600) return `${(tenths / 10).toFixed(1)} s`;
  const seconds = Math.round(ms / 1000);
  return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

/** The uses that took any time, largest first. */
export function largestUses(time: TimeSpent): { use: TimeUse; ms: number }[] {
  return TIME_USES.map((use) => ({ use, ms: time[use] ?? 0 }))
    .filter(({ ms }) => ms >= 0.5)
    .sort((a, b) => b.ms - a.ms);
}

/** "finding 2.1 s, launching 900 ms". Empty if nothing took any time. */
export function describeTime(time: TimeSpent): string {
  return largestUses(time)
    .map(({ use, ms }) => `${use} ${formatDuration(ms)}`)
    .join(', ');
}
