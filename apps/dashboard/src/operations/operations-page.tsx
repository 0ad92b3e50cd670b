import type { Device, JobSummary, QueueState } from '@maestrosmith/contracts';
import { lazy, type ReactElement, Suspense } from 'react';
import { call, jobPath } from '../api/http.ts';
import { useAction, useData, usePage, useRequest } from '../api/queries.ts';
import { JobTable } from '../jobs/job-table.tsx';
import { useStatistics } from '../overview/statistics.ts';
import { Allowed, useMay } from '../shell/access.tsx';
import { To, useFilter, useProject } from '../shell/project.tsx';
import { Status } from '../ui/badge.tsx';
import { Button, Choice } from '../ui/form.tsx';
import { Card, Page } from '../ui/layout.tsx';
import { Empty, Failure, Loaded, Loading, Notice } from '../ui/states.tsx';
import { type Column, Detail, Pager, Table, usePaging } from '../ui/table.tsx';

const Charts = lazy(async () => ({ default: (await import('./charts.tsx')).Charts }));
const POLL = { every: 4000 };
const FAILURES_SHOWN = 10;
const PERIODS: Record<string, string> = { 7: '7 days', 14: '14 days', 30: '30 days', 90: '90 days' };

const named = (name: string, detail: string): ReactElement => (
  <>
    {name}
    <Detail>{detail}</Detail>
  </>
);

const QUEUE_COLUMNS: Column<QueueState>[] = [
  { head: 'Queue', look: 'main', cell: ({ label, service }) => named(label, service) },
  {
    head: 'Workers',
    look: 'fit',
    cell: ({ workers, paused }) =>
      paused ? (
        <Status status="paused" />
      ) : (
        <Status status={workers > 0 ? 'passed' : 'failed'} label={workers > 0 ? `${workers} alive` : 'None'} />
      ),
  },
  { head: 'Active', look: 'number', cell: ({ active }) => active },
  { head: 'Waiting', look: 'number', cell: ({ waiting }) => waiting },
];

const DEVICE_COLUMNS: Column<Device>[] = [
  {
    head: 'Device',
    look: 'main',
    cell: ({ id, name, runners }) => named(id === 'web' ? 'Browser' : id, `${name} on ${runners.join(', ')}`),
  },
  { head: 'In use', look: 'number', cell: ({ running, slots }) => `${running} of ${slots}` },
  { head: 'Waiting', look: 'number', cell: ({ queued }) => queued },
];

function FailedJobs(): ReactElement {
  const failures = usePage<JobSummary>('/maestro/failures', { projectId: useProject(), ...usePaging(FAILURES_SHOWN) });
  const mayRetry = useMay('POST /jobs/:id/retry');
  const retry = useAction((id: string) => call<{ jobId: string }>(jobPath(id, '/retry'), { method: 'POST' }));
  const button: Column<JobSummary> = {
    head: <span className="unseen">Action</span>,
    look: 'fit',
    cell: ({ id, title }) => (
      <Button aria-label={`Retry ${title}`} busy={retry.isPending} onClick={() => retry.mutate(id)}>
        Retry
      </Button>
    ),
  };
  return (
    <Card
      title="Failed jobs"
      note="Of this project. A retry is a new job with the same request, and takes this one off the list."
      flush
    >
      <Failure error={retry.error} />
      {retry.data && (
        <Notice tone="good">
          The job was queued again. <To path={jobPath(retry.data.jobId)}>Follow it</To>
        </Notice>
      )}
      <Loaded query={failures}>
        {({ data, total }) => (
          <>
            {total > 0 ? (
              <JobTable label="Failed jobs" jobs={data} extra={mayRetry ? button : undefined} />
            ) : (
              <Empty icon="passed" title="No failed jobs" />
            )}
            <Pager total={total} size={FAILURES_SHOWN} />
          </>
        )}
      </Loaded>
    </Card>
  );
}

function Trends(): ReactElement {
  const [asked, setDays] = useFilter('days', '14');
  const days = Object.hasOwn(PERIODS, asked) ? asked : '14';
  const statistics = useStatistics(Number(days));
  return (
    <>
      <Choice label="Period" value={days} options={PERIODS} onValue={setDays} />
      <Suspense fallback={<Loading />}>
        <Loaded query={statistics}>{(figures) => <Charts {...figures} />}</Loaded>
      </Suspense>
    </>
  );
}

function Queues(): ReactElement {
  const queues = useData<QueueState[]>('/queues', undefined, POLL);
  return (
    <Card title="Queues and workers" flush>
      <Loaded query={queues}>{(rows) => <Table label="Queues" rows={rows} columns={QUEUE_COLUMNS} />}</Loaded>
    </Card>
  );
}

export function OperationsPage(): ReactElement {
  const devices = useData<Device[]>('/maestro/devices', undefined, POLL);
  const board = useRequest(async () =>
    location.assign((await call<{ address: string }>('/queues/pass', { method: 'POST' })).address),
  );
  return (
    <Page
      title="Operations"
      lead="The project's trends and failures, and the queues and devices that all projects share."
      actions={
        <Allowed to="POST /queues/pass">
          <Button busy={board.isPending} onClick={() => board.mutate()}>
            Open Bull Board
          </Button>
        </Allowed>
      }
    >
      <Failure error={board.error} />
      <Trends />
      <FailedJobs />
      <div className="columns wide">
        <Allowed to="GET /queues">
          <Queues />
        </Allowed>
        <Card title="Devices" flush>
          <Loaded query={devices}>
            {(rows) =>
              rows.length > 0 ? (
                <Table label="Devices" rows={rows} columns={DEVICE_COLUMNS} />
              ) : (
                <Empty icon="warning" title="No devices">
                  Start a device-runner on a machine that has Chromium or a phone.
                </Empty>
              )
            }
          </Loaded>
        </Card>
      </div>
    </Page>
  );
}
