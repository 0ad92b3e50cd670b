import type { JobSummary, ListedFlow } from '@maestrosmith/contracts';
import type { ReactElement, ReactNode } from 'react';
import { usePage } from '../api/queries.ts';
import { pollingOf } from '../jobs/job-list.tsx';
import { JobTable } from '../jobs/job-table.tsx';
import { useRegistryStatus } from '../registry/status.ts';
import { Allowed } from '../shell/access.tsx';
import { To, useProject } from '../shell/project.tsx';
import { StatusIcon } from '../ui/badge.tsx';
import { count, formatNumber, formatUsd } from '../ui/format.ts';
import { Icon } from '../ui/icon.tsx';
import { Age, Card, Figure, Page } from '../ui/layout.tsx';
import { Empty, Failure, Loaded } from '../ui/states.tsx';
import { passRate, totalsOf, useStatistics } from './statistics.ts';

const DAYS = 14;
const UNKNOWN = '–';
const FIRST_STEPS = [
  ['Add the registry', "It lists the ids of the app's widgets, so that flows never guess one.", '/registry', 'Add it'],
  ['Generate flows', 'Write a test case, or drop a spreadsheet of them.', '/generate', 'Generate'],
  ['Run them', 'In a browser or on a phone. A failure is explained, and can be healed.', '/flows', 'Choose flows'],
] as const;

function FirstSteps({ done }: { done: boolean[] }): ReactNode {
  if (done.every(Boolean)) return null;
  return (
    <Card title="Get started" flush>
      <ol className="checklist">
        {FIRST_STEPS.map(([title, text, path, action], at) => (
          <li key={path}>
            {done[at] ? <StatusIcon status="passed" /> : <span className="step-number">{at + 1}</span>}
            <div className="grow">
              <strong>{title}</strong>
              <p className="muted">{text}</p>
            </div>
            {!done[at] && (
              <To path={path} className={at === done.indexOf(false) ? 'button primary' : 'button'}>
                {action}
              </To>
            )}
          </li>
        ))}
      </ol>
    </Card>
  );
}

export function OverviewPage(): ReactElement {
  const projectId = useProject();
  const [registry, statistics] = [useRegistryStatus(), useStatistics(DAYS)];
  const flows = usePage<ListedFlow>('/maestro/flows', { projectId, limit: 1 });
  const runs = usePage<JobSummary>('/maestro/activity', { projectId, kind: 'run', limit: 1 }).data;
  const heals = usePage<JobSummary>('/maestro/activity', { projectId, kind: 'heal', limit: 20 }).data;
  const recent = usePage<JobSummary>('/maestro/activity', { projectId, limit: 8 }, { every: pollingOf });
  const waiting = heals?.data.filter(({ outcome }) => outcome === 'needs_review') ?? [];
  const totals = statistics.data && totalsOf(statistics.data.days);
  const rate = totals && passRate(totals);
  const generate = (
    <Allowed to="POST /maestro/generate">
      <To className="button primary" path="/generate">
        <Icon name="generate" />
        Generate a flow
      </To>
    </Allowed>
  );
  return (
    <Page title="Overview" lead={projectId} actions={generate}>
      {!recent.error && <Failure error={registry.error ?? flows.error ?? statistics.error} />}
      {registry.data && flows.data && runs && (
        <Allowed to="POST /maestro/generate">
          <FirstSteps done={[registry.data.cached, flows.data.total > 0, runs.total > 0]} />
        </Allowed>
      )}
      <dl className="figures">
        <Figure
          label="Flows"
          value={flows.data ? formatNumber(flows.data.total) : UNKNOWN}
          note={statistics.data && `${statistics.data.flaky.length} flaky`}
        />
        <Figure
          label={`Pass rate, ${DAYS} days`}
          value={rate === undefined ? UNKNOWN : `${rate}%`}
          note={totals && `${formatNumber(totals.passed)} passed, ${formatNumber(totals.failed)} failed`}
        />
        <Figure
          label="Widgets"
          value={registry.data?.cached ? formatNumber(registry.data.widgetCount) : UNKNOWN}
          note={
            registry.data &&
            (registry.data.cached ? (
              <>
                updated <Age at={registry.data.fetchedAt} />
              </>
            ) : (
              'No registry'
            ))
          }
        />
        <Figure
          label={`Model cost, ${DAYS} days`}
          value={totals ? formatUsd(totals.costUsd) : UNKNOWN}
          note={totals && count(totals.modelCalls, 'call')}
        />
      </dl>
      {waiting.length > 0 && (
        <Card title="Fixes that wait for review" flush>
          <JobTable label="Heals to review" jobs={waiting} showKind={false} />
        </Card>
      )}
      <Card title="Recent activity" actions={<To path="/jobs">All jobs</To>} flush>
        <Loaded query={recent}>
          {({ data }) =>
            data.length > 0 ? (
              <JobTable label="Recent jobs" jobs={data} />
            ) : (
              <Empty icon="jobs" title="Nothing has happened yet" />
            )
          }
        </Loaded>
      </Card>
    </Page>
  );
}
