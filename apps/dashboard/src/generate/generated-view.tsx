import type { ReactElement, ReactNode } from 'react';
import { flowPath } from '../api/http.ts';
import { hasEnded } from '../api/job-events.ts';
import { StepMap } from '../flows/step-map.tsx';
import type { JobView } from '../jobs/view.ts';
import { LiveWork } from '../runs/live-work.tsx';
import { RunButton } from '../runs/run-dialog.tsx';
import { Allowed } from '../shell/access.tsx';
import { To, useGo } from '../shell/project.tsx';
import { ConfirmButton } from '../ui/confirm.tsx';
import { Download } from '../ui/files.tsx';
import { formatUsd } from '../ui/format.ts';
import { Card } from '../ui/layout.tsx';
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

export function GeneratedView({ job, origin, events }: JobView<'generate'>): ReactElement {
  const reword = <Reword job={job} origin={origin} />;
  if (!job.result)
    return hasEnded(job.status) ? <div className="row">{reword}</div> : <LiveWork job={job} events={events} />;
  const { name, yaml, scriptId, engine, usage } = job.result;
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
    <Card title={name} note={facts.filter(Boolean).join(' · ')} actions={actions} flush>
      <StepMap flow={job.result} />
    </Card>
  );
}
