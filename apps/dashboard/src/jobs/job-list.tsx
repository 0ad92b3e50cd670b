import type { JobSummary } from '@maestrosmith/contracts';
import type { ReactElement } from 'react';
import { hasEnded } from '../api/job-events.ts';
import { usePage } from '../api/queries.ts';
import { useFilter, useProject } from '../shell/project.tsx';
import { asWords } from '../ui/format.ts';
import { Card } from '../ui/layout.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { FilterSelect, Pager, usePaging } from '../ui/table.tsx';
import { JobTable } from './job-table.tsx';

const KINDS = ['run', 'heal', 'diagnose', 'generate', 'edit', 'workbench', 'batch', 'estimate', 'sync'];
const STATUSES = ['queued', 'running', 'succeeded', 'failed', 'cancelled'];

/** For the progress of an open job. Its start and its end refresh the page by themselves. */
export function pollingOf(page: { data: JobSummary[] } | undefined): number | undefined {
  return page?.data.some(({ status }) => !hasEnded(status)) ? 1500 : undefined;
}

function optionsOf(names: string[]): [string, string][] {
  return names.map((name) => [name, asWords(name)]);
}

/** The project's jobs of one kind, or with none, of the kind that the user picks. */
export function JobList({ title, kind, empty }: { title: string; kind?: string; empty: ReactElement }): ReactElement {
  const [[pickedKind], [status]] = [useFilter('kind'), useFilter('status')];
  const filter = { kind: kind ?? (pickedKind || undefined), status: status || undefined };
  const query = { projectId: useProject(), ...filter, ...usePaging() };
  const jobs = usePage<JobSummary>('/maestro/activity', query, { every: pollingOf });
  const filters = (
    <>
      {!kind && <FilterSelect name="kind" label="Kind" all="Any kind" options={optionsOf(KINDS)} />}
      <FilterSelect name="status" label="Status" all="Any status" options={optionsOf(STATUSES)} />
    </>
  );
  const nothing = status || pickedKind ? <Empty icon="search" title="Nothing matches these filters" /> : empty;
  return (
    <Card title={title} actions={filters} flush>
      <Loaded query={jobs}>
        {({ data, total }) => (
          <>
            {total === 0 ? nothing : <JobTable label={title} jobs={data} showKind={!kind} />}
            <Pager total={total} />
          </>
        )}
      </Loaded>
    </Card>
  );
}
