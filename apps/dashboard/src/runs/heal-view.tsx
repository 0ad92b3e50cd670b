import type { HealGroup, HealRecord } from '@maestrosmith/contracts';
import type { ReactElement, ReactNode } from 'react';
import { call, flowPath, jobPath } from '../api/http.ts';
import { type Action, useAction } from '../api/queries.ts';
import { useStart } from '../jobs/start.ts';
import type { JobView } from '../jobs/view.ts';
import { Allowed } from '../shell/access.tsx';
import { To } from '../shell/project.tsx';
import type { Tone } from '../ui/badge.tsx';
import { Diff } from '../ui/diff.tsx';
import { Download } from '../ui/files.tsx';
import { Button } from '../ui/form.tsx';
import { count, formatUsd } from '../ui/format.ts';
import { Card, Code } from '../ui/layout.tsx';
import { Failure, Notice, Warnings } from '../ui/states.tsx';
import { DiagnosisPanel, Fold } from './diagnosis.tsx';
import { LiveWork } from './live-work.tsx';

type HealJob = JobView<'heal'>['job'];
type Outcome = Omit<HealGroup, 'flows'>;

const VERDICTS: Record<HealRecord['verdict'], { ofOne: string; ofGroup: string; tone: Tone }> = {
  passed: { ofOne: 'The flow passed, so there is nothing to heal', ofGroup: 'Passed', tone: 'good' },
  healed: { ofOne: 'A fix was found, and the flow passed with it', ofGroup: 'A fix', tone: 'good' },
  app_bug: { ofOne: 'This looks like a bug in the app, so the flow was left alone', ofGroup: 'A bug', tone: 'bad' },
  unresolved: { ofOne: 'No safe fix was found', ofGroup: 'No safe fix', tone: 'warn' },
};

function notStoredOf(job: HealJob, { changes }: Outcome): string[] {
  return changes.flatMap(({ file }) => (job.result?.notStored?.includes(file) ? file : []));
}

function useDecision(job: HealJob, { approval }: Outcome): Action<void, 'approve' | 'reject'> {
  return useAction(async (decision: 'approve' | 'reject') => {
    await call(`/maestro/heals/${job.id}/${decision}`, { body: { approval } });
  });
}

interface ProposalProps {
  job: HealJob;
  heal: Outcome;
  title: string;
  /** What to do once it is approved. */
  next?: ReactNode;
  children?: ReactNode;
}

function Proposal({ job, heal, title, next, children }: ProposalProps): ReactElement {
  const { review, changes, rechecked, attempts, engine, usage } = heal;
  const decide = useDecision(job, heal);
  const notStored = notStoredOf(job, heal);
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
      <Allowed to="POST /maestro/heals/:id/approve">
        {review === 'pending' && (
          <Button look="danger" busy={decide.isPending} onClick={() => decide.mutate('reject')}>
            Reject
          </Button>
        )}
        {review === 'pending' && notStored.length === 0 && (
          <Button look="primary" busy={decide.isPending} onClick={() => decide.mutate('approve')}>
            Approve
          </Button>
        )}
      </Allowed>
    </>
  );
  return (
    <Card title={title} note={facts.filter(Boolean).join(' · ')} actions={actions}>
      <Failure error={decide.error} />
      {review === 'approved' && (
        <Notice tone="good" title="Approved" actions={next}>
          {`The fix is stored in ${changes.map(({ file }) => file).join(', ')}.`}
        </Notice>
      )}
      {review === 'rejected' && (
        <Notice tone="plain" title="Rejected">
          Nothing was changed.
        </Notice>
      )}
      {review === 'pending' && notStored.length > 0 && (
        <Notice tone="info">
          {`Not stored here: ${notStored.join(', ')}. Apply the patch where the flows are kept.`}
        </Notice>
      )}
      {children}
      <Diff patch={heal.diff} />
    </Card>
  );
}

function Objections({ heal }: { heal: Outcome }): ReactElement {
  return (
    <>
      <Warnings title="Fixes that the safety rules refused" warnings={heal.refused} />
      <Warnings title="Flows that the fix would have broken" warnings={heal.regressions} />
    </>
  );
}

function ReportDownload({ report }: { report: string }): ReactElement {
  return (
    <Download name="bug-report.md" text={report}>
      Download
    </Download>
  );
}

function Cause({ job, group, number }: { job: HealJob; group: HealGroup; number: number }): ReactElement {
  const { verdict, flows, explanation, diagnosis, bugReport } = group;
  const title = `${number}. ${VERDICTS[verdict].ofGroup} ${verdict === 'app_bug' ? 'that stops' : 'for'} ${count(flows.length, 'flow')}`;
  const panel = diagnosis && <DiagnosisPanel jobId={job.id} diagnosis={diagnosis} />;
  const lead = (
    <div className="stack tight">
      {explanation !== diagnosis?.summary && <p className="prose">{explanation}</p>}
      <p className="muted prose">{flows.join(', ')}</p>
      <Objections heal={group} />
    </div>
  );
  if (verdict === 'healed')
    return (
      <Proposal job={job} heal={group} title={title}>
        {lead}
        <details className="fold">
          <summary>Diagnosis</summary>
          {panel}
        </details>
      </Proposal>
    );
  return (
    <Card title={title} actions={bugReport && <ReportDownload report={bugReport} />}>
      {lead}
      {panel}
      <Fold title="Bug report" text={bugReport} />
    </Card>
  );
}

type HealProps = Omit<JobView<'heal'>, 'events'> & { heal: HealRecord };

function RunAgain({ runId }: { runId: string }): ReactElement {
  const run = useStart(() => ({ path: jobPath(runId, '/retry') }));
  return (
    <Allowed to="POST /jobs/:id/retry">
      <Failure error={run.error} />
      <Button look="primary" icon="run" busy={run.isPending} onClick={() => run.mutate()}>
        Run again
      </Button>
    </Allowed>
  );
}

function ManyFlows({ job, origin, heal, groups }: HealProps & { groups: HealGroup[] }): ReactElement {
  const decide = useDecision(job, heal);
  const waiting = groups.filter(({ review }) => review === 'pending');
  const actions = (
    <>
      {waiting.length > 1 && waiting.every((group) => notStoredOf(job, group).length === 0) && (
        <Allowed to="POST /maestro/heals/:id/approve">
          <Button busy={decide.isPending} onClick={() => decide.mutate('approve')}>
            {`Approve ${waiting.length} fixes`}
          </Button>
        </Allowed>
      )}
      {origin?.runId && groups.some(({ applied }) => applied) && <RunAgain runId={origin.runId} />}
    </>
  );
  return (
    <>
      <Notice tone={VERDICTS[heal.verdict].tone} title={heal.explanation} actions={actions} />
      <Failure error={decide.error} />
      {groups.map((group, at) => (
        <Cause key={at} job={job} group={group} number={at + 1} />
      ))}
    </>
  );
}

function RunHealed({ job, scriptId }: { job: HealJob; scriptId: string }): ReactElement {
  const run = useStart(() => ({
    path: '/maestro/flows/run',
    body: { projectId: job.projectId, scriptIds: [scriptId], like: job.id },
  }));
  return (
    <>
      <Failure error={run.error} />
      <To className="button" path={flowPath(scriptId)}>
        Open in editor
      </To>
      <Allowed to="POST /maestro/flows/run">
        <Button look="primary" icon="run" busy={run.isPending} onClick={() => run.mutate()}>
          Run the healed flow
        </Button>
      </Allowed>
    </>
  );
}

function OneFlow({ job, heal }: HealProps): ReactElement {
  const { verdict, explanation, healedScriptId, diagnosis, bugReport } = heal;
  const next = healedScriptId && <RunHealed job={job} scriptId={healedScriptId} />;
  return (
    <>
      <Notice tone={VERDICTS[verdict].tone} title={VERDICTS[verdict].ofOne}>
        {explanation}
      </Notice>
      <Objections heal={heal} />
      {verdict === 'healed' && <Proposal job={job} heal={heal} title="Proposed fix" next={next} />}
      {diagnosis && (
        <Card title="Diagnosis">
          <DiagnosisPanel jobId={job.id} diagnosis={diagnosis} />
        </Card>
      )}
      {bugReport && (
        <Card title="Bug report" actions={<ReportDownload report={bugReport} />} flush>
          <Code>{bugReport}</Code>
        </Card>
      )}
    </>
  );
}

export function HealView({ job, origin, events }: JobView<'heal'>): ReactElement {
  const heal = job.result;
  if (!heal) return <LiveWork job={job} events={events} />;
  if (heal.groups) return <ManyFlows job={job} origin={origin} heal={heal} groups={heal.groups} />;
  return <OneFlow job={job} origin={origin} heal={heal} />;
}
