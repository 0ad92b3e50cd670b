import type { ReactElement, ReactNode } from 'react';
import { flowPath } from '../api/http.ts';
import { hasEnded } from '../api/job-events.ts';
import { StepMap } from '../flows/step-map.tsx';
import { useStart } from '../jobs/start.ts';
import type { JobView } from '../jobs/view.ts';
import { LiveWork } from '../runs/live-work.tsx';
import { RunButton } from '../runs/run-dialog.tsx';
import { Allowed } from '../shell/access.tsx';
import { To, useGo } from '../shell/project.tsx';
import { ConfirmButton } from '../ui/confirm.tsx';
import { Download } from '../ui/files.tsx';
import { Button } from '../ui/form.tsx';
import { formatUsd } from '../ui/format.ts';
import { Card } from '../ui/layout.tsx';
import { Failure, Notice } from '../ui/states.tsx';
import { WorkbenchLink } from '../workbench/open-link.tsx';
import { fillFormFrom, holdsOtherCase } from './drafts.ts';

function Reword({ job, origin }: Omit<JobView<'generate'>, 'events'>): ReactNode {
  const go = useGo();
  if (!origin?.source) return null;
  const reword = (): void => {
    fillFormFrom(job.projectId, job.id, origin);
    go('/generate', { way: typeof origin.source === 'string' ? 'description' : undefined });
  };
  const loss =
    holdsOtherCase(job.projectId, job.id) && 'The form holds another case, which was never sent. It will be lost.';
  return (
    <Allowed to="POST /maestro/generate">
      <ConfirmButton label="Reword the case" loss={loss} onConfirm={reword} />
    </Allowed>
  );
}

function KeptNotice({ job, origin }: Omit<JobView<'generate'>, 'events'>): ReactNode {
  const { source, options, target } = origin ?? {};
  const input =
    typeof source === 'string'
      ? { inputMethod: 'description', description: source }
      : { inputMethod: 'test_case', testCase: source };
  const body = { ...input, target, rewords: job.id, options: { ...options, overwrite: true } };
  const replace = useStart(() => ({ path: '/maestro/generate', body, headers: { prefer: 'respond-async' } }));
  const { kept, offer } = job.result ?? {};
  if (!kept) return null;
  const actions = offer && (
    <>
      <Download name={offer.name} text={offer.yaml}>
        Download the new one
      </Download>
      <Allowed to="POST /maestro/generate">
        <Button busy={replace.isPending} onClick={() => replace.mutate()}>
          Replace it
        </Button>
      </Allowed>
    </>
  );
  return (
    <>
      <Notice tone="warn" title="The stored flow was kept" actions={actions}>
        {kept.reason}
      </Notice>
      <Failure error={replace.error} />
    </>
  );
}

export function GeneratedView({ job, origin, events }: JobView<'generate'>): ReactElement {
  const reword = <Reword job={job} origin={origin} />;
  if (!job.result)
    return hasEnded(job.status) ? <div className="row">{reword}</div> : <LiveWork job={job} events={events} />;
  const { name, yaml, scriptId, engine, usage, kept } = job.result;
  // The notice says it, with a button.
  const warnings = job.result.warnings.filter((warning) => !kept || !warning.includes(kept.reason));
  const facts = [`Made by the ${engine} engine`, usage.costUsd > 0 && formatUsd(usage.costUsd)];
  const actions = (
    <>
      {reword}
      <WorkbenchLink {...job.result} id={scriptId} />
      <Download name={name} text={yaml}>
        Download
      </Download>
      <To className="button" path={flowPath(scriptId)}>
        Open in editor
      </To>
      <RunButton label="Run" order={{ projectId: job.projectId, scriptIds: [scriptId] }} />
    </>
  );
  return (
    <>
      <KeptNotice job={job} origin={origin} />
      <Card title={name} note={facts.filter(Boolean).join(' · ')} actions={actions} flush>
        <StepMap flow={{ ...job.result, warnings }} />
      </Card>
    </>
  );
}
