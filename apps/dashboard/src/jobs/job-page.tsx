import type { Job, JobKind, JobOrigin } from '@maestrosmith/contracts';
import { type ComponentType, type ReactElement, useEffect, useState } from 'react';
import { Navigate, useLocation, useParams } from 'react-router';
import { call, flowPath, jobPath } from '../api/http.ts';
import { hasEnded, useJobEvents } from '../api/job-events.ts';
import { refresh, useAction, useData } from '../api/queries.ts';
import { wordsOf } from '../api/words.ts';
import { BatchView } from '../generate/batch-view.tsx';
import { GeneratedView } from '../generate/generated-view.tsx';
import { HealView } from '../runs/heal-view.tsx';
import { RunView } from '../runs/run-view.tsx';
import { Allowed } from '../shell/access.tsx';
import { To, useAddress, useProject } from '../shell/project.tsx';
import { Download } from '../ui/files.tsx';
import { Button } from '../ui/form.tsx';
import { asWords } from '../ui/format.ts';
import { Age, Page } from '../ui/layout.tsx';
import { Failure, Loading, Notice } from '../ui/states.tsx';
import { durationOf, JobStatus } from './job-table.tsx';
import { DiagnoseView, EditView, EstimateView, PlainView, SyncView } from './small-views.tsx';
import { useStart } from './start.ts';
import type { JobView } from './view.ts';

const VIEWS: { [Kind in JobKind]?: ComponentType<JobView<Kind>> } = {
  run: RunView,
  heal: HealView,
  diagnose: DiagnoseView,
  generate: GeneratedView,
  edit: EditView,
  batch: BatchView,
  sync: SyncView,
  estimate: EstimateView,
};
/** The part of the menu that a job's page is under. /jobs/ID leads there. */
const SECTIONS: Partial<Record<JobKind, string>> = {
  run: 'runs',
  heal: 'heals',
  batch: 'batches',
  generate: 'generate',
};
const POLL_MS = 2000;
const LATE_REPORT_MS = 30_000;

function isSettled({ status, kind, result, startedAt, finishedAt = '' }: Job): boolean {
  // A cancelled run gets its report once its runner has stopped.
  const awaitsReport = status === 'cancelled' && kind === 'run' && startedAt !== undefined && !result;
  return hasEnded(status) && !(awaitsReport && Date.now() - Date.parse(finishedAt) < LATE_REPORT_MS);
}

function outcomeOf({ result }: Job): string | undefined {
  if (result && 'mismatches' in result) return result.verdict;
  if (result && 'unresolved' in result && result.unresolved.length > 0) return 'unresolved';
  if (!result || !('diff' in result)) return undefined;
  return result.review === 'pending' ? 'needs_review' : (result.review ?? result.verdict);
}

function OpenedJob({ job }: { job: Job }): ReactElement {
  const { id, kind, status, error, result } = job;
  const origin = useData<JobOrigin>(jobPath(id, '/origin')).data;
  const [wasOpen] = useState(!hasEnded(status));
  const { events, connected } = useJobEvents(id, wasOpen);
  const lastStatus = events.findLast(({ type }) => type === 'running' || hasEnded(type))?.type;
  useEffect(() => void (lastStatus && refresh()), [lastStatus]);
  const cancel = useAction(() => call(jobPath(id), { method: 'DELETE' }));
  const retry = useStart(() => ({ path: jobPath(id, '/retry') }));

  const View = (VIEWS[kind] ?? PlainView) as ComponentType<JobView<JobKind>>;
  const list = SECTIONS[kind] ?? 'jobs';
  const target = origin?.target?.url ?? origin?.target?.device;
  const script = kind === 'run' && status === 'succeeded' && origin?.scripts.find(({ file }) => file === origin.title);
  const took = durationOf(job);
  const actions = hasEnded(status) ? (
    <>
      {script && (
        <To className="button" path={flowPath(script.scriptId)}>
          Open in editor
        </To>
      )}
      {kind === 'run' && result && (
        <>
          <Download name="report.html" path={jobPath(id, '/report.html')}>
            Report
          </Download>
          <Download name="junit.xml" path={jobPath(id, '/junit.xml')}>
            JUnit
          </Download>
          <Download name="results.csv" path={jobPath(id, '/results.csv')}>
            CSV
          </Download>
        </>
      )}
      {kind !== 'batch' && kind !== 'workbench' && (kind === 'run' || status !== 'succeeded') && (
        <Allowed to="POST /jobs/:id/retry">
          <Button
            icon="sync"
            title="With the same target and variables, and the newest versions of stored flows"
            busy={retry.isPending}
            onClick={() => retry.mutate()}
          >
            {kind === 'run' ? 'Run again' : 'Retry'}
          </Button>
        </Allowed>
      )}
    </>
  ) : (
    <Allowed to="DELETE /jobs/:id">
      <Button look="danger" busy={cancel.isPending} onClick={() => cancel.mutate()}>
        Cancel
      </Button>
    </Allowed>
  );
  const facts = (
    <div className="facts">
      <span>{asWords(kind)}</span>
      {target && <span>{target}</span>}
      <Age at={job.createdAt} />
      {took && <span>took {took}</span>}
      {origin?.runId && <To path={jobPath(origin.runId)}>The failed run</To>}
      {origin?.retryId && <To path={jobPath(origin.retryId)}>Its retry</To>}
    </div>
  );
  return (
    <Page
      title={origin?.title.trim() || asWords(kind)}
      parent={<To path={`/${list}`}>{asWords(list)}</To>}
      badge={
        <span role="status">
          <JobStatus {...job} outcome={outcomeOf(job)} />
        </span>
      }
      lead={facts}
      actions={actions}
    >
      <Failure error={cancel.error ?? retry.error} />
      {!connected && !hasEnded(status) && <Notice tone="warn">Live updates broke off. Connecting again…</Notice>}
      {status === 'queued' && (
        <Notice tone="info" icon="waiting">
          Waiting for a worker. <To path="/operations">Operations</To> shows which are running.
        </Notice>
      )}
      {status === 'cancelled' && <Notice tone="plain">This job was cancelled.</Notice>}
      {status === 'failed' && error && error.code !== 'RUN_FAILED' && (
        <Notice tone="bad" title="The job failed">
          {wordsOf(error)}
        </Notice>
      )}
      <View job={job} origin={origin} events={events} />
    </Page>
  );
}

export function JobPage(): ReactElement {
  const { id = '' } = useParams();
  const { pathname } = useLocation();
  const [project, address] = [useProject(), useAddress()];
  const {
    data: job,
    error,
    refetch,
  } = useData<Job>(jobPath(id), undefined, {
    every: (known) => (known && isSettled(known) ? undefined : POLL_MS),
  });
  if (!job) return <Page title="Job">{error ? <Failure error={error} onRetry={refetch} /> : <Loading />}</Page>;
  // The steps and files of a part are its parent's.
  const home = job.parentId ? jobPath(job.parentId) : `/${SECTIONS[job.kind] ?? 'jobs'}/${encodeURIComponent(id)}`;
  if (pathname !== home || job.projectId !== project)
    return <Navigate replace to={address(home, { project: job.projectId })} />;
  return <OpenedJob key={id} job={job} />;
}
