import type { CaseResult, Progress } from '@maestrosmith/contracts';
import { otherWarnings, placeOfStep, shortfallsOf, VERDICTS } from '@maestrosmith/contracts/verdicts';
import { type ReactElement, useState } from 'react';
import { flowPath } from '../api/http.ts';
import { hasEnded } from '../api/job-events.ts';
import { usePage } from '../api/queries.ts';
import { wordsOf } from '../api/words.ts';
import { useStart } from '../jobs/start.ts';
import type { JobView } from '../jobs/view.ts';
import { Allowed } from '../shell/access.tsx';
import { To, useFilter } from '../shell/project.tsx';
import { Status } from '../ui/badge.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Download } from '../ui/files.tsx';
import { Button, Form } from '../ui/form.tsx';
import { asWords, count, formatNumber, formatUsd } from '../ui/format.ts';
import { Card, Figure } from '../ui/layout.tsx';
import { Meter } from '../ui/meter.tsx';
import { Empty, Failure, Loaded } from '../ui/states.tsx';
import { type Column, Detail, FilterSelect, Pager, Table, usePaging } from '../ui/table.tsx';
import { BudgetField } from './new-batch.tsx';

const STATUSES = {
  pending: 'Pending',
  generated: 'Generated',
  cached: 'Unchanged',
  kept: 'Kept',
  failed: 'Failed',
  cancelled: 'Cancelled',
};

function mostPressing(result: CaseResult): string | undefined {
  const [first] = shortfallsOf(result);
  if (first) return `${placeOfStep(first.order, result.steps)}: ${first.reason}`;
  return result.error ? wordsOf(result.error) : result.warnings[0];
}

const COLUMNS: Column<CaseResult>[] = [
  { head: 'Status', look: 'fit', cell: ({ status }) => <Status status={status} label={STATUSES[status]} /> },
  { head: 'Id', look: 'fit minor muted', cell: ({ caseId }) => caseId },
  {
    head: 'Case',
    look: 'main',
    cell: (result) => (
      <>
        {result.scriptId ? (
          <To path={flowPath(result.scriptId)} query={{ view: 'steps' }}>
            {result.title}
          </To>
        ) : (
          result.title
        )}
        <Detail>{mostPressing(result)}</Detail>
      </>
    ),
  },
  { head: 'Verdict', look: 'fit', cell: ({ verdict }) => verdict && <Status status={verdict} /> },
  { head: 'Warnings', look: 'number minor muted', cell: (result) => otherWarnings(result).length || undefined },
];

function RetryButton({ job }: Pick<JobView<'batch'>, 'job'>): ReactElement {
  const [open, setOpen] = useState(false);
  const [budget, setBudget] = useState('');
  const retry = useStart(() => ({
    path: `/maestro/batches/${job.id}/retry`,
    body: { budgetUsd: budget === '' ? undefined : Number(budget) },
  }));
  return (
    <Allowed to="POST /maestro/batches/:id/retry">
      <Button icon="sync" onClick={() => setOpen(true)}>
        Retry the rest
      </Button>
      {open && (
        <Dialog title="Retry the cases that have no flow" onClose={() => setOpen(false)}>
          <Form onSubmit={() => retry.mutate()}>
            <p>
              With no new budget, the retry gets the same as this batch had. A malformed case has to be fixed and sent
              again.
            </p>
            <BudgetField value={budget} onValue={setBudget} />
            <Failure error={retry.error} />
            <Button type="submit" look="primary" busy={retry.isPending}>
              Retry
            </Button>
          </Form>
        </Dialog>
      )}
    </Allowed>
  );
}

export function BatchView({ job, events }: JobView<'batch'>): ReactElement {
  const { id, result } = job;
  const ended = hasEnded(job.status);
  const [status] = useFilter('status');
  const query = { status: status || undefined, ...usePaging() };
  const cases = usePage<CaseResult>(`/maestro/batches/${id}/cases`, query, { every: ended ? undefined : 1500 });
  const told = events.findLast((event) => 'progress' in event) as { progress: Progress } | undefined;
  const progress = ended || !told ? job.progress : told.progress;
  const actions = ended && (
    <>
      {progress.succeeded < progress.total && <RetryButton job={job} />}
      {progress.succeeded > 0 && (
        <>
          <Download name="workspace.zip" path={`/maestro/batches/${id}/workspace.zip`}>
            Download workspace
          </Download>
          <To className="button primary" path="/flows">
            Go to flows
          </To>
        </>
      )}
    </>
  );
  return (
    <>
      <Card
        title="Progress"
        note={`${formatNumber(progress.succeeded + progress.failed)} of ${count(progress.total, 'case')} done`}
        actions={actions}
      >
        <Meter label="Cases done" {...progress} />
      </Card>
      {result && (
        <dl className="figures">
          {(['generated', 'cached', 'kept', 'failed'] as const).map((name) => (
            <Figure key={name} label={STATUSES[name]} value={formatNumber(result[name])} />
          ))}
          <Figure label="Model cost" value={formatUsd(result.usage.costUsd)} />
        </dl>
      )}
      {result?.verdicts && (
        <dl className="figures">
          {VERDICTS.map((verdict) => (
            <Figure key={verdict} label={asWords(verdict)} value={formatNumber(result.verdicts[verdict])} />
          ))}
        </dl>
      )}
      <Card
        title="Cases"
        actions={<FilterSelect name="status" label="Status" all="Any status" options={Object.entries(STATUSES)} />}
        flush
      >
        <Loaded query={cases}>
          {({ data, total }) => (
            <>
              {total === 0 ? (
                <Empty icon="search" title="No case has this status" />
              ) : (
                <Table label="Cases" rows={data} columns={COLUMNS} keyOf={({ index }) => index} />
              )}
              <Pager total={total} />
            </>
          )}
        </Loaded>
      </Card>
    </>
  );
}
