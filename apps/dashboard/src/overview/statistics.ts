import type { DayFigures, Statistics } from '@maestrosmith/contracts';
import type { UseQueryResult } from '@tanstack/react-query';
import { useData } from '../api/queries.ts';
import { useProject } from '../shell/project.tsx';

export type Totals = Omit<DayFigures, 'day'>;

export function useStatistics(days: number): UseQueryResult<Statistics> {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  return useData('/maestro/statistics', { projectId: useProject(), days, timeZone }, { steady: true });
}

export function totalsOf(days: DayFigures[]): Totals {
  const sum = (name: keyof Totals): number => days.reduce((total, day) => total + day[name], 0);
  return { passed: sum('passed'), failed: sum('failed'), modelCalls: sum('modelCalls'), costUsd: sum('costUsd') };
}

/** In percent, rounded down, so that 100 means that nothing failed. */
export function passRate({ passed, failed }: Totals): number | undefined {
  return passed + failed === 0 ? undefined : Math.floor((100 * passed) / (passed + failed));
}
