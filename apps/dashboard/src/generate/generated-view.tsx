import type { ReactElement } from 'react';
import { flowPath } from '../api/http.ts';
import { StepMap } from '../flows/step-map.tsx';
import type { JobView } from '../jobs/view.ts';
import { LiveWork } from '../runs/live-work.tsx';
import { RunButton } from '../runs/run-dialog.tsx';
import { To } from '../shell/project.tsx';
import { Download } from '../ui/files.tsx';
import { formatUsd } from '../ui/format.ts';
import { Card } from '../ui/layout.tsx';

export function GeneratedView({ job, events }: JobView<'generate'>): ReactElement {
  if (!job.result) return <LiveWork job={job} events={events} />;
  const { name, yaml, scriptId, engine, usage, verified, variables, steps, warnings, unresolved } = job.result;
  const facts = [
    `Made by the ${engine} engine`,
    usage.costUsd > 0 && formatUsd(usage.costUsd),
    verified && 'verified on the app',
  ];
  const actions = (
    <>
      <Download name={name} text={yaml}>
        Download
      </Download>
      <To className="button" path={flowPath(scriptId)}>
        Open in editor
      </To>
      <RunButton label="Run" order={{ projectId: job.projectId, scriptIds: [scriptId] }} variables={variables} />
    </>
  );
  return (
    <Card title={name} note={facts.filter(Boolean).join(' · ')} actions={actions} flush>
      <StepMap steps={steps} warnings={warnings} unresolved={unresolved} />
    </Card>
  );
}
