import type { UseQueryResult } from '@tanstack/react-query';
import { useData } from '../api/queries.ts';
import { useProject } from '../shell/project.tsx';

export type RegistryStatus =
  | { cached: false; appId?: undefined }
  | { cached: true; version: string; widgetCount: number; fetchedAt: string; appId: string };

export function useRegistryStatus(): UseQueryResult<RegistryStatus> {
  return useData('/maestro/registry', { projectId: useProject() });
}
