import type { Diagnosis } from '@maestrosmith/contracts';
import { standingOf } from '@maestrosmith/contracts/verdicts';
import { type ReactElement, type ReactNode, useMemo } from 'react';
import { flowPath, jobPath } from '../api/http.ts';
import { hasEnded } from '../api/job-events.ts';
import { useData } from '../api/queries.ts';
import { useStart } from '../jobs/start.ts';
import type { JobView } from '../jobs/view.ts';
import { Allowed, useMay } from '../shell/access.tsx';
import { To } from '../shell/project.tsx';
import { Button } from '../ui/form.tsx';
import { count } from '../ui/format.ts';
import { Card } from '../ui/layout.tsx';
import { Meter } from '../ui/meter.tsx';
import { Failure, Loaded, Loading, Notice } from '../ui/states.tsx';
import { Pager, usePaging } from '../ui/table.tsx';
import { DiagnosisPanel } from './diagnosis.tsx';
import { FlowTimeline } from './flow-timeline.tsx';
import { WhereTimeWent } from './time-spent.tsx';
import { cutOff, sumOf, type TimelineFlow, timelineOfEvents, timelineOfReport } from './timeline.ts';

const FIRST = ['running', 'failed', 'flaky'];
const OPEN_AT_FIRST = 3;
const HEALABLE = ['selector_drift', 'ambiguous_selector', 'off_screen', 'covered'];

function EditLink({ origin, file }: Pick<JobView<'run'>, 'origin'> & { file: string }): ReactNode {
  const script = origin?.scripts.find((stored) => stored.file === file);
  return (
    script && (
      <To className="button" path={flowPath(script.scriptId)}>
        Open in editor
      </To>
    )
  );
}

function WhyFailed({ job, origin, file }: Omit<JobView<'run'>, 'events'> & { file: string }): ReactElement {
  const diagnoses = useData<(Diagnosis & { flow: string | null })[]>(jobPath(job.id, '/diagnosis'));
  const heal = useStart(() => ({ path: jobPath(job.id, '/heal'), body: { path: file } }));
  const mayHeal = useMay('POST /jobs/:id/heal');
  const actionsFor = ({ cause }: Diagnosis): ReactElement => (
    <div className="row actions">
      {mayHeal && !origin?.patrol && (
        <Button
          look={HEALABLE.includes(cause) ? 'primary' : undefined}
          icon="heal"
          busy={heal.isPending}
          onClick={() => heal.mutate()}
        >
          Heal
        </Button>
      )}
      <EditLink origin={origin} file={file} />
      <span className="hint">
        {origin?.patrol
          ? 'A Patrol test is healed where its files are, with "maestrosmith heal".'
          : mayHeal && 'Healing runs the flow on the app again.'}
      </span>
    </div>
  );
  return (
    <Loaded query={diagnoses}>
      {(all) => {
        const diagnosis = all.find(({ flow }) => flow === file);
        return (
          <>
            {diagnosis && <DiagnosisPanel jobId={job.id} diagnosis={diagnosis} actions={actionsFor(diagnosis)} />}
            <Failure error={heal.error} />
          </>
        );
      }}
    </Loaded>
  );
}

function HealAll({ jobId, failed }: { jobId: string; failed: number }): ReactElement {
  const heal = useStart(() => ({ path: jobPath(jobId, '/heal') }));
  return (
    <Allowed to="POST /jobs/:id/heal">
      <div className="row">
        <Button look="primary" icon="heal" busy={heal.isPending} onClick={() => heal.mutate()}>
          {`Heal ${failed} flows`}
        </Button>
        <span className="hint">You get one diff or bug report for each cause.</span>
      </div>
      <Failure error={heal.error} />
    </Allowed>
  );
}

/** In the place of a diagnosis, as there is nothing to heal. */
function NeverAutomated({ origin, file }: Pick<JobView<'run'>, 'origin'> & { file: string }): ReactElement {
  return (
    <Notice
      tone="warn"
      icon="unproven"
      title="Unproven: a step was never automated"
      actions={<EditLink origin={origin} file={file} />}
    >
      That says nothing about the app. Reword the case, or write the step's commands.
    </Notice>
  );
}

function rankOf(flow: TimelineFlow): number {
  const status = flow.flaky ? 'flaky' : flow.status;
  return FIRST.includes(status) ? FIRST.indexOf(status) : FIRST.length;
}

export function RunView({ job, origin, events }: JobView<'run'>): ReactNode {
  const { result, status, progress } = job;
  const flows = useMemo(() => {
    const all = result ? timelineOfReport(result) : timelineOfEvents(events);
    return (hasEnded(status) ? cutOff(all) : all).toSorted((a, b) => rankOf(a) - rankOf(b));
  }, [result, events, status]);
  const { limit, offset } = usePaging();
  if (flows.length === 0) return status === 'running' && <Loading>Starting the app…</Loading>;

  const [succeeded = 0, failed = 0, unproven = 0, flaky = 0, stale = 0] = [
    'passed',
    'failed',
    'unproven',
    'flaky',
    'stale',
  ].map((wanted) => flows.filter((flow) => standingOf(flow) === wanted).length);
  const total = Math.max(progress.total, flows.length);
  return (
    <>
      <div className="columns wide">
        {total > 1 && (
          <Card title="Result">
            <Meter label="Flows done" total={total} succeeded={succeeded + flaky + stale} failed={failed + unproven} />
            <p>{`${succeeded} passed${flaky > 0 ? `, ${flaky} flaky` : ''}${stale > 0 ? `, ${stale} stale` : ''} and ${failed} failed${unproven > 0 ? `, with ${unproven} unproven` : ''}, of ${count(total, 'flow')}`}</p>
            {result && failed > 1 && !origin?.patrol && <HealAll jobId={job.id} failed={failed} />}
          </Card>
        )}
        <Card title="Where the time went">
          <WhereTimeWent time={sumOf(flows.map(({ time }) => time))} />
        </Card>
      </div>
      {flows.slice(offset, offset + limit).map((flow, at) => (
        <FlowTimeline
          key={flow.file}
          jobId={job.id}
          flow={flow}
          open={total === 1 || (at < OPEN_AT_FIRST && rankOf(flow) < FIRST.length)}
        >
          {standingOf(flow) === 'unproven' ? (
            <NeverAutomated origin={origin} file={flow.file} />
          ) : (
            result && flow.status === 'failed' && <WhyFailed job={job} origin={origin} file={flow.file} />
          )}
        </FlowTimeline>
      ))}
      <Pager total={flows.length} />
    </>
  );
}
