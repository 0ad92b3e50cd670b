import type { JobKind } from '@maestrosmith/contracts';
import type { ReactNode } from 'react';
import { flowPath } from '../api/http.ts';
import { Estimate } from '../generate/new-batch.tsx';
import { BrokenNotice } from '../registry/broken-flows.tsx';
import { IntakeNotice } from '../registry/intake-notice.tsx';
import { DiagnosisPanel } from '../runs/diagnosis.tsx';
import { LiveWork } from '../runs/live-work.tsx';
import { To } from '../shell/project.tsx';
import { Card, Code } from '../ui/layout.tsx';
import { Lines, Loading, Warnings } from '../ui/states.tsx';
import type { JobView } from './view.ts';

export function PlainView({ job: { status, result } }: JobView<JobKind>): ReactNode {
  if (!result) return status === 'running' && <Loading>Working…</Loading>;
  return (
    <Card title="Result" flush>
      <Code>{JSON.stringify(result, null, 2)}</Code>
    </Card>
  );
}

export function SyncView(view: JobView<'sync'>): ReactNode {
  if (!view.job.result?.success) return <PlainView {...view} />;
  return (
    <>
      <IntakeNotice intake={view.job.result} />
      <BrokenNotice />
    </>
  );
}

export function EstimateView(view: JobView<'estimate'>): ReactNode {
  return view.job.result ? <Estimate estimate={view.job.result} halfPrice={false} /> : <PlainView {...view} />;
}

export function EditView(view: JobView<'edit'>): ReactNode {
  const { result } = view.job;
  if (!result) return <PlainView {...view} />;
  const open = result.scriptId && (
    <To className="button" path={flowPath(result.scriptId)}>
      Open in editor
    </To>
  );
  return (
    <Card title="The edited flow" actions={open}>
      <Lines lines={result.changes} />
      <Warnings title="Not carried out" warnings={result.unresolved.map(({ text, reason }) => `${text}: ${reason}`)} />
      <Warnings warnings={result.warnings} />
      <Code>{result.yaml}</Code>
    </Card>
  );
}

export function DiagnoseView({ job, events }: JobView<'diagnose'>): ReactNode {
  if (!job.result) return <LiveWork job={job} events={events} />;
  return (
    <Card title="Diagnosis">
      <DiagnosisPanel jobId={job.id} diagnosis={job.result} />
    </Card>
  );
}
