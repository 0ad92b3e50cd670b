import type { TestCase } from '@maestrosmith/contracts';
import type { ReactElement } from 'react';
import { flowPath } from '../api/http.ts';
import { StepMap } from '../flows/step-map.tsx';
import type { JobView } from '../jobs/view.ts';
import { LiveWork } from '../runs/live-work.tsx';
import { RunButton } from '../runs/run-dialog.tsx';
import { To, useGo } from '../shell/project.tsx';
import { Download } from '../ui/files.tsx';
import { Button } from '../ui/form.tsx';
import { formatUsd } from '../ui/format.ts';
import { Card } from '../ui/layout.tsx';
import { draftOf, drafts } from './drafts.ts';

export function GeneratedView({ job, origin, events }: JobView<'generate'>): ReactElement {
  const go = useGo();
  if (!job.result) return <LiveWork job={job} events={events} />;
  const { name, yaml, scriptId, engine, usage, variables } = job.result;
  const facts = [`Made by the ${engine} engine`, usage.costUsd > 0 && formatUsd(usage.costUsd)];
  function reword(source: TestCase | string): void {
    drafts.set(job.projectId, draftOf(source));
    go('/generate', { way: typeof source === 'string' ? 'description' : undefined });
  }
  const source = origin?.source;
  const actions = (
    <>
      {source && <Button onClick={() => reword(source)}>Reword the case</Button>}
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
      <StepMap flow={job.result} />
    </Card>
  );
}
