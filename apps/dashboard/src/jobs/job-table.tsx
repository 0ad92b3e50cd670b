import type { Cause, JobSummary } from '@maestrosmith/contracts';
import type { ReactElement } from 'react';
import { jobPath } from '../api/http.ts';
import { wordsOf } from '../api/words.ts';
import { CAUSES } from '../runs/causes.ts';
import { To } from '../shell/project.tsx';
import { Badge, Status } from '../ui/badge.tsx';
import { asWords, formatMs, formatNumber } from '../ui/format.ts';
import { Age } from '../ui/layout.tsx';
import { type Column, Detail, Table } from '../ui/table.tsx';

type Standing = Pick<JobSummary, 'kind' | 'status' | 'outcome' | 'progress'>;

/** A job that succeeded may still have bad news. */
export function JobStatus({ kind, status, outcome, progress }: Standing): ReactElement {
  if (status !== 'succeeded') return <Status status={status} />;
  if (progress?.failed) return <Status status="warned" label={`${formatNumber(progress.failed)} failed`} />;
  if (kind === 'diagnose' && outcome) {
    const [words, tone] = CAUSES[outcome as Cause];
    return <Badge tone={tone}>{words}</Badge>;
  }
  if (progress?.flaky) return <Status status="flaky" label={`Passed, ${progress.flaky} flaky`} />;
  return <Status status={kind === 'run' ? 'passed' : (outcome ?? status)} />;
}

export function durationOf({
  startedAt,
  finishedAt,
}: Pick<JobSummary, 'startedAt' | 'finishedAt'>): string | undefined {
  return startedAt && finishedAt ? formatMs(Date.parse(finishedAt) - Date.parse(startedAt)) : undefined;
}

function detailOf({ status, error, target, progress }: JobSummary): string | undefined {
  if (status === 'failed' && error) return wordsOf(error);
  if (status === 'running' && progress && progress.total > 1)
    return `${formatNumber(progress.succeeded + progress.failed)} done`;
  return target?.url ?? target?.device;
}

interface JobTableProps {
  label: string;
  jobs: JobSummary[];
  showKind?: boolean;
  extra?: Column<JobSummary>;
}

export function JobTable({ label, jobs, showKind = true, extra }: JobTableProps): ReactElement {
  return (
    <Table
      label={label}
      rows={jobs}
      keyOf={({ id }) => id}
      columns={[
        { head: 'Status', look: 'fit', cell: (job) => <JobStatus {...job} /> },
        showKind && { head: 'Kind', look: 'fit minor muted', cell: ({ kind }) => asWords(kind) },
        {
          head: 'Subject',
          look: 'main',
          cell: (job) => (
            <>
              <To path={jobPath(job.id)}>{job.title.trim() || 'Untitled'}</To>
              <Detail>{detailOf(job)}</Detail>
            </>
          ),
        },
        { head: 'Took', look: 'number minor muted', cell: durationOf },
        { head: 'Started', look: 'number minor muted', cell: ({ createdAt }) => <Age at={createdAt} /> },
        extra ?? false,
      ]}
    />
  );
}
