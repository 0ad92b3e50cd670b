import type { ListedTest } from '@maestrosmith/contracts';
import { type ReactElement, type ReactNode, useState } from 'react';
import { useData } from '../api/queries.ts';
import { RunButton } from '../runs/run-dialog.tsx';
import { Allowed } from '../shell/access.tsx';
import { To, useProject } from '../shell/project.tsx';
import { Select } from '../ui/form.tsx';
import { Page } from '../ui/layout.tsx';
import { Empty } from '../ui/states.tsx';
import { JobList } from './job-list.tsx';

export function JobsPage(): ReactElement {
  const empty = (
    <Empty icon="jobs" title="No jobs yet">
      Each sync, generated flow, batch, run and heal is listed here.
    </Empty>
  );
  return (
    <Page title="Jobs" lead="Everything that the service has done for this project.">
      <JobList title="All jobs" empty={empty} />
    </Page>
  );
}

function PatrolRun(): ReactNode {
  const projectId = useProject();
  const tests = useData<ListedTest[]>('/maestro/tests').data ?? [];
  const [picked, setPicked] = useState<string>();
  const patrolTest = picked ?? tests[0]?.name;
  if (patrolTest === undefined) return null;
  return (
    <RunButton label="Run a Patrol test" order={{ projectId, patrolTest }} secondary>
      <Select label="Test" value={patrolTest} onValue={setPicked}>
        {tests.map(({ name }) => (
          <option key={name}>{name}</option>
        ))}
      </Select>
    </RunButton>
  );
}

export function RunsPage(): ReactElement {
  const actions = (
    <Allowed to="POST /maestro/runs">
      <PatrolRun />
      <To path="/flows" className="button primary">
        Choose flows to run
      </To>
    </Allowed>
  );
  const empty = (
    <Empty icon="run" title="No runs yet">
      Run a flow in a browser or on a phone, and watch its steps here as they happen.
    </Empty>
  );
  return (
    <Page title="Runs" lead="Flows that were run against the app." actions={actions}>
      <JobList title="All runs" kind="run" empty={empty} />
    </Page>
  );
}

export function HealsPage(): ReactElement {
  const failed = (
    <To path="/runs" query={{ status: 'failed' }} className="button">
      See failed runs
    </To>
  );
  const empty = (
    <Empty icon="heal" title="No heals yet">
      When a run fails because the app has changed, open the run and choose Heal.
    </Empty>
  );
  return (
    <Page
      title="Heals"
      lead="Fixes for flows that the app has outgrown. None is stored until you approve it."
      actions={failed}
    >
      <JobList title="All heals" kind="heal" empty={empty} />
    </Page>
  );
}
