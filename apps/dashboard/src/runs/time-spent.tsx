import type { TimeSpent } from '@maestrosmith/contracts';
import type { ReactElement } from 'react';
import { asWords, formatMs } from '../ui/format.ts';

function usesOf(time: TimeSpent): [use: string, ms: number][] {
  return Object.entries(time)
    .filter(([, ms]) => ms >= 0.5)
    .sort(([, a], [, b]) => b - a);
}

export function describeUses(time: TimeSpent): string {
  return usesOf(time)
    .map(([use, ms]) => `${use} ${formatMs(ms)}`)
    .join(', ');
}

export function TimeParts({ time }: { time: TimeSpent }): ReactElement[] {
  return usesOf(time).map(([use, ms]) => <span key={use} className={`use ${use}`} style={{ flexGrow: ms }} />);
}

export function WhereTimeWent({ time }: { time: TimeSpent }): ReactElement {
  return (
    <>
      <div className="meter uses" aria-hidden>
        <TimeParts time={time} />
      </div>
      <ul className="legend">
        {usesOf(time).map(([use, ms]) => (
          <li key={use}>
            <span className={`use ${use}`} />
            {asWords(use)} <span className="muted">{formatMs(ms)}</span>
          </li>
        ))}
      </ul>
    </>
  );
}
