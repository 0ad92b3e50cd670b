import type { ReactElement } from 'react';
import { JobList } from '../jobs/job-list.tsx';
import { Allowed } from '../shell/access.tsx';
import { Page } from '../ui/layout.tsx';
import { Empty } from '../ui/states.tsx';
import { NewBatch } from './new-batch.tsx';

export function BatchesPage(): ReactElement {
  return (
    <Page title="Batches" lead="Generate a whole suite at once. Sent again, only the cases that changed are made anew.">
      <Allowed to="POST /maestro/batches" purpose="start a batch">
        <NewBatch />
      </Allowed>
      <JobList title="Earlier batches" kind="batch" empty={<Empty icon="batches" title="No batches yet" />} />
    </Page>
  );
}
