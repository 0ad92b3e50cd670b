import type { HealRecord } from '@maestrosmith/contracts';
import type { ReactElement } from 'react';
import { call, flowPath } from '../api/http.ts';
import { refresh, useAction } from '../api/queries.ts';
import { useStart } from '../jobs/start.ts';
import type { JobView } from '../jobs/view.ts';
import { To } from '../shell/project.tsx';
import type { Tone } from '../ui/badge.tsx';
import { Diff } from '../ui/diff.tsx';
import { Download } from '../ui/files.tsx';
import { Button } from '../ui/form.tsx';
import { count, formatUsd } from '../ui/format.ts';
import { Card, Code } from '../ui/layout.tsx';
import { Failure, Notice, Warnings } from '../ui/states.tsx';
import { DiagnosisPanel } from './diagnosis.tsx';
import { LiveWork } from './live-work.tsx';

const VERDICTS: Record<HealRecord['verdict'], [string, Tone]> = {
  passed: ['The flow passed, so there is nothing to heal', 'good'],
  healed: ['A fix was found, and the flow passed with it', 'good'],
  app_bug: ['This looks like a bug in the app, so the flow was left alone', 'bad'],
  unresolved: ['No safe fix was found', 'warn'],
};

function Proposal({ job, heal }: Pick<JobView<'heal'>, 'job'> & { heal: HealRecord }): ReactElement {
  const { review, approval, scriptId, healedScriptId, rechecked, attempts, engine, usage } = heal;
  const decide = useAction(async (decision: 'approve' | 'reject') => {
    await call(`/maestro/heals/${job.id}/${decision}`, { body: { approval } });
    await refresh();
  });
  const run = useStart(() => ({
    path: '/maestro/flows/run',
    body: { projectId: job.projectId, scriptIds: [healedScriptId], like: job.id },
  }));
  const facts = [
    `${count(attempts, 'attempt')} by the ${engine} engine`,
    usage.costUsd > 0 && formatUsd(usage.costUsd),
    rechecked.length > 0 && `${count(rechecked.length, 'other flow')} checked again`,
  ];
  const actions = (
    <>
      <Download name="heal.patch" text={heal.diff}>
        Patch
      </Download>
      {review === 'pending' && (
        <Button look="danger" busy={decide.isPending} onClick={() => decide.mutate('reject')}>
          Reject
        </Button>
      )}
      {review === 'pending' && scriptId && (
        <Button look="primary" busy={decide.isPending} onClick={() => decide.mutate('approve')}>
          Approve
        </Button>
      )}
    </>
  );
  const next = healedScriptId && (
    <>
      <To className="button" path={flowPath(healedScriptId)}>
        Open in editor
      </To>
      <Button look="primary" icon="run" busy={run.isPending} onClick={() => run.mutate()}>
        Run the healed flow
      </Button>
    </>
  );
  return (
    <Card title="Proposed fix" note={facts.filter(Boolean).join(' · ')} actions={actions}>
      <Failure error={decide.error ?? run.error} />
      {review === 'approved' && (
        <Notice tone="good" title="Approved" actions={next}>
          The fix is stored as a new version of the flow.
        </Notice>
      )}
      {review === 'rejected' && (
        <Notice tone="plain" title="Rejected">
          The flow stays as it was.
        </Notice>
      )}
      {review === 'pending' && !scriptId && (
        <Notice tone="info">
          This flow came with its run, and is not stored here. Apply the patch where it is kept.
        </Notice>
      )}
      <Diff patch={heal.diff} />
    </Card>
  );
}

export function HealView({ job, events }: JobView<'heal'>): ReactElement {
  const heal = job.result;
  if (!heal) return <LiveWork job={job} events={events} />;
  const [title, tone] = VERDICTS[heal.verdict];
  return (
    <>
      <Notice tone={tone} title={title}>
        {heal.explanation}
      </Notice>
      <Warnings title="Fixes that the safety rules refused" warnings={heal.refused} />
      <Warnings title="Flows that the fix would have broken" warnings={heal.regressions} />
      {heal.verdict === 'healed' && <Proposal job={job} heal={heal} />}
      {heal.diagnosis && (
        <Card title="Diagnosis">
          <DiagnosisPanel jobId={job.id} diagnosis={heal.diagnosis} />
        </Card>
      )}
      {heal.bugReport && (
        <Card
          title="Bug report"
          actions={
            <Download name="bug-report.md" text={heal.bugReport}>
              Download
            </Download>
          }
          flush
        >
          <Code>{heal.bugReport}</Code>
        </Card>
      )}
    </>
  );
}
