import type { AppliedImpact, ScriptImpact } from '@maestrosmith/contracts';
import type { ReactElement } from 'react';
import { call, flowPath } from '../api/http.ts';
import { useAction, useData } from '../api/queries.ts';
import { To } from '../shell/project.tsx';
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

export function BrokenFlows({ versions }: { versions: { projectId: string; from: string; to: string } }): ReactElement {
  const impact = useData<ScriptImpact>('/maestro/impact', versions);
  const apply = useAction(() => call<AppliedImpact>('/maestro/impact/apply', { body: versions }));
  const button = impact.data?.diff && (
    <Button look="primary" busy={apply.isPending} onClick={() => apply.mutate()}>
      Apply the renames
    </Button>
  );
  return (
    <Card title="Flows that this breaks" actions={button} flush>
      <Failure error={apply.error} />
      {apply.data && (
        <Notice tone="good" title={`${count(apply.data.stored.length, 'flow')} saved as a new version`}>
          {apply.data.skipped.length > 0 &&
            `Left alone, as they were saved meanwhile: ${apply.data.skipped.map(({ file }) => file).join(', ')}`}
        </Notice>
      )}
      <Loaded query={impact}>
        {({ affected, flowCount, diff, warnings }) => (
          <>
            <Warnings warnings={warnings} />
            {affected.length > 0 ? (
              <PagedTable label="Broken flows" rows={affected} columns={COLUMNS} />
            ) : (
              <Empty icon="passed" title="No flow is broken">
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
