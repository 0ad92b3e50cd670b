// The same pages serve a project on a gateway and the one workspace of `maestrosmith studio`.
import type { QueuedCase, StudioQueue, SuiteQueue } from '@maestrosmith/contracts';
import type { UseQueryResult } from '@tanstack/react-query';
import { createContext, useContext } from 'react';
import { queryString } from '../api/http.ts';
import { useData } from '../api/queries.ts';
import { useAddress, useProject } from '../shell/project.tsx';

export const API = '/maestro/workbench';
export const StudioContext = createContext(false);

export interface Place {
  isStudio: boolean;
  /** Absent in the studio. */
  projectId?: string;
  queueAddress: string;
  caseAddress(key: string): string;
}

export function usePlace(): Place {
  const isStudio = useContext(StudioContext);
  const projectId = useProject();
  const address = useAddress();
  if (isStudio)
    return { isStudio, queueAddress: '/studio', caseAddress: (key) => `/studio/case${queryString({ key })}` };
  return {
    isStudio,
    projectId,
    queueAddress: address('/workbench'),
    caseAddress: (key) => address('/workbench/case', { key }),
  };
}

export function useQueue(): UseQueryResult<SuiteQueue & Partial<StudioQueue>> {
  return useData(`${API}/queue`, { projectId: usePlace().projectId });
}

export function labelOf({ caseId, title }: Pick<QueuedCase, 'caseId' | 'title'>): string {
  return caseId === undefined ? title : `${caseId}: ${title}`;
}

/** In the order in which they are best taken up: mismatches may be bugs, and the commonest cause frees most. */
export function openCases({ cases, causes }: SuiteQueue): QueuedCase[] {
  const byKey = new Map(cases.map((each) => [each.key, each]));
  const ordered = [
    ...cases.filter(({ verdict }) => verdict === 'mismatch'),
    ...causes.flatMap(({ keys }) => keys.flatMap((key) => byKey.get(key) ?? [])),
    ...cases.filter(({ verdict }) => verdict !== 'verified'),
  ];
  return [...new Set(ordered)];
}
