import type { AppliedImpact, ScriptImpact } from '@maestrosmith/contracts';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { call, flowPath } from '../api/http.ts';
import { useAction, useData } from '../api/queries.ts';
import { Allowed } from '../shell/access.tsx';
import { To, useProject } from '../shell/project.tsx';
import { Badge } from '../ui/badge.tsx';
import { Diff } from '../ui/diff.tsx';
import { Button } from '../ui/form.tsx';
import { count } from '../ui/format.ts';
import { Card } from '../ui/layout.tsx';
import { Empty, Failure, Loaded, Notice, Warnings } from '../ui/states.tsx';
import { type Column, Detail, PagedTable } from '../ui/table.tsx';

const COLUMNS: Column<ScriptImpact['affected'][number]>[] = [
  {
    head: 'Flow',
    look: 'main',
    cell: ({ scriptId, file, breaks }) => (
      <>
        <To path={flowPath(scriptId)}>{file}</To>
        {breaks.map(({ line, message }, at) => (
          <Detail key={at}>{`Line ${line}: ${message}`}</Detail>
        ))}
      </>
    ),
  },
  {
    head: 'Fix',
    look: 'fit',
    cell: ({ mended }) => <Badge tone={mended ? 'good' : 'warn'}>{mended ? 'By renaming' : 'By hand'}</Badge>,
  },
];

/** Against the current registry, whichever version a flow was written for. */
function useBrokenFlows(): UseQueryResult<ScriptImpact> {
  return useData('/maestro/impact', { projectId: useProject() });
}

export function BrokenNotice(): ReactNode {
  const broken = useBrokenFlows().data?.affected.length ?? 0;
  const link = (
    <To className="button" path="/registry/changes">
      See which
    </To>
  );
  return (
    broken > 0 && <Notice tone="warn" title={`The current registry breaks ${count(broken, 'flow')}`} actions={link} />
  );
}

export function BrokenFlows(): ReactElement {
  const projectId = useProject();
  const impact = useBrokenFlows();
  const apply = useAction(() => call<AppliedImpact>('/maestro/impact/apply', { body: { projectId } }));
  const button = impact.data?.diff && (
    <Allowed to="POST /maestro/impact/apply">
      <Button look="primary" busy={apply.isPending} onClick={() => apply.mutate()}>
        Apply the renames
      </Button>
    </Allowed>
  );
  return (
    <Card
      title="Flows that the current registry breaks"
      note="Whichever version they were written for"
      actions={button}
      flush
    >
      <Failure error={apply.error} />
      {apply.data && !impact.data?.diff && (
        <Notice tone="good" title={`${count(apply.data.stored.length, 'flow')} saved as a new version`}>
          {apply.data.skipped.length > 0 &&
            `Left alone, as they were saved meanwhile: ${apply.data.skipped.map(({ file }) => file).join(', ')}`}
        </Notice>
      )}
      <Loaded query={impact}>
        {({ affected, flowCount, diff, warnings }) => (
          <>
            <Warnings title="In doubt" warnings={warnings} />
            {affected.length > 0 ? (
              <PagedTable label="Broken flows" rows={affected} columns={COLUMNS} />
            ) : (
              <Empty
                icon={warnings.length > 0 ? 'warning' : 'passed'}
                title={warnings.length > 0 ? 'No flow is known to be broken' : 'No flow is broken'}
              >
                {count(flowCount, 'flow')} checked.
              </Empty>
            )}
            {diff && (
              <details className="fold card-foot">
                <summary>What the renames would change</summary>
                <Diff patch={diff} />
              </details>
            )}
          </>
        )}
      </Loaded>
    </Card>
  );
}
