import type { ListedFlow, Script } from '@maestrosmith/contracts';
import { type ReactElement, useDeferredValue, useState } from 'react';
import { call, flowPath, jobPath, queryString } from '../api/http.ts';
import { useAction, usePage } from '../api/queries.ts';
import { RunButton } from '../runs/run-dialog.tsx';
import { Allowed, useMay } from '../shell/access.tsx';
import { To, useFilter, useGo, useProject } from '../shell/project.tsx';
import { Status } from '../ui/badge.tsx';
import { Download, FileButton } from '../ui/files.tsx';
import { Button, Choice } from '../ui/form.tsx';
import { asWords, count, formatNumber } from '../ui/format.ts';
import { Age, Card, Page } from '../ui/layout.tsx';
import { Empty, Failure, Loaded } from '../ui/states.tsx';
import { type Column, Pager, Search, Table, usePaging } from '../ui/table.tsx';
import { FlowActions, RestoreButton } from './flow-actions.tsx';

const COLUMNS: Column<ListedFlow>[] = [
  { head: 'Flow', look: 'main', cell: ({ id, name }) => <To path={flowPath(id)}>{name}</To> },
  {
    head: 'Verdict',
    look: 'fit',
    cell: ({ id, verdict }) => (
      <To path={flowPath(id)} query={{ view: 'steps' }}>
        <Status status={verdict} />
      </To>
    ),
  },
  { head: 'Standing', look: 'fit minor', cell: ({ standing }) => asWords(standing) },
  { head: 'Case', look: 'fit minor muted', cell: ({ testCaseId }) => testCaseId },
  {
    head: 'Last run',
    look: 'fit',
    cell: ({ lastRun }) =>
      lastRun ? (
        <To path={jobPath(lastRun.jobId)}>
          <Status status={lastRun.status} />
        </To>
      ) : (
        <span className="muted">No recent run</span>
      ),
  },
  { head: 'Version', look: 'number minor muted', cell: ({ version }) => version },
  { head: 'Saved', look: 'number minor muted', cell: ({ createdAt }) => <Age at={createdAt} /> },
];

const ACTIONS: Column<ListedFlow> = {
  head: <span className="unseen">Actions</span>,
  look: 'fit',
  cell: (flow) => (flow.removed ? <RestoreButton {...flow} /> : <FlowActions {...flow} />),
};

function selectionColumn(
  flows: ListedFlow[],
  chosen: string[],
  setChosen: (ids: string[]) => void,
): Column<ListedFlow> {
  const box = (label: string, ids: string[]): ReactElement => (
    <input
      type="checkbox"
      aria-label={label}
      checked={ids.length > 0 && ids.every((id) => chosen.includes(id))}
      onChange={({ target }) =>
        setChosen([...chosen.filter((id) => !ids.includes(id)), ...(target.checked ? ids : [])])
      }
    />
  );
  return {
    head: box(
      'Select this page',
      flows.map(({ id }) => id),
    ),
    look: 'fit',
    cell: ({ id, name }) => box(`Select ${name}`, [id]),
  };
}

export function FlowsPage(): ReactElement {
  const [projectId, go] = [useProject(), useGo()];
  const query = useDeferredValue(useFilter('q')[0]).trim();
  const [show, setShow] = useFilter('show', 'suite');
  const isRemoved = show === 'removed';
  const removed = isRemoved ? 'true' : undefined;
  const flows = usePage<ListedFlow>('/maestro/flows', { projectId, query, removed, ...usePaging() });
  const [chosen, setChosen] = useState<string[]>([]);
  const upload = useAction(async (file: File) => {
    const body = { projectId, name: file.name, code: await file.text() };
    go(flowPath((await call<Script>('/maestro/flows', { body })).id));
  });
  const mayRun = useMay('POST /maestro/flows/run') && !isRemoved;
  const mayChange = useMay('DELETE /maestro/flows/:id');
  const total = flows.data?.total ?? 0;
  const actions = (
    <>
      <Download name="suite.zip" path={`/maestro/suite.zip${queryString({ projectId })}`}>
        Download the suite
      </Download>
      <Allowed to="POST /maestro/flows">
        <FileButton accept=".yaml,.yml" busy={upload.isPending} onFile={upload.mutate}>
          Import YAML
        </FileButton>
        <To className="button" path="/generate">
          Generate a flow
        </To>
      </Allowed>
    </>
  );
  const toolbar = (
    <>
      <Search label="Search by name or case id" />
      <Choice
        label="Show"
        value={isRemoved ? 'removed' : 'suite'}
        options={{ suite: 'In the suite', removed: 'Removed' }}
        onValue={(next) => {
          setChosen([]);
          setShow(next);
        }}
      />
      {chosen.length > 0 && (
        <Button look="quiet" onClick={() => setChosen([])}>
          Clear selection
        </Button>
      )}
      {chosen.length > 0 ? (
        <RunButton label={`Run ${formatNumber(chosen.length)} selected`} order={{ projectId, scriptIds: chosen }} />
      ) : (
        total > 0 &&
        !isRemoved && (
          <RunButton label={`Run ${total > 1 ? 'all ' : ''}${count(total, 'flow')}`} order={{ projectId, query }} />
        )
      )}
    </>
  );
  const empty = query ? (
    <Empty icon="search" title="No flow matches this search" />
  ) : isRemoved ? (
    <Empty icon="flows" title="No flow has been removed" />
  ) : (
    <Empty
      icon="flows"
      title="No flows yet"
      action={
        <Allowed to="POST /maestro/batches">
          <To className="button primary" path="/batches">
            Start from a spreadsheet
          </To>
        </Allowed>
      }
    >
      Generate one from a test case, or a whole suite from a spreadsheet.
    </Empty>
  );
  return (
    <Page title="Flows" lead="The project's suite: the newest version of each flow." actions={actions}>
      <Failure error={upload.error} />
      <Card actions={toolbar} flush>
        <Loaded query={flows}>
          {({ data }) => (
            <>
              {total === 0 ? (
                empty
              ) : (
                <Table
                  label="Flows"
                  rows={data}
                  keyOf={({ id }) => id}
                  columns={[mayRun && selectionColumn(data, chosen, setChosen), ...COLUMNS, mayChange && ACTIONS]}
                />
              )}
              <Pager total={total} />
            </>
          )}
        </Loaded>
      </Card>
    </Page>
  );
}
