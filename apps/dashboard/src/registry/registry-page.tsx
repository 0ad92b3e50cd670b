import type { Job, ProjectSettings, RegistryIntake } from '@maestrosmith/contracts';
import type { ReactElement } from 'react';
import { NavLink, Outlet, useMatch } from 'react-router';
import { call, conflictOf } from '../api/http.ts';
import { hasEnded } from '../api/job-events.ts';
import { useAction, useData } from '../api/queries.ts';
import { wordsOf } from '../api/words.ts';
import { Allowed } from '../shell/access.tsx';
import { To, useAddress, useProject } from '../shell/project.tsx';
import { FileButton } from '../ui/files.tsx';
import { Button } from '../ui/form.tsx';
import { count } from '../ui/format.ts';
import { Age, Card, Page } from '../ui/layout.tsx';
import { Empty, Failure, Loaded, Notice } from '../ui/states.tsx';
import { BrokenNotice } from './broken-flows.tsx';
import { IntakeNotice } from './intake-notice.tsx';
import { useRegistryStatus } from './status.ts';

const TABS = { '/registry': 'Widgets', '/registry/changes': 'Changes', '/registry/coverage': 'Coverage' };

export function RegistryPage(): ReactElement {
  const [projectId, address] = [useProject(), useAddress()];
  const status = useRegistryStatus();
  const settings = useData<ProjectSettings>('/maestro/config', { projectId }).data;
  // The job is the news, whether this page, another or the webhook started it.
  const lastSync = useData<Job<'sync'>[]>('/jobs', { projectId, kind: 'sync', limit: 1 }).data?.[0];
  const upload = useAction(({ file, force }: { file: File; force?: 'true' }) =>
    call<RegistryIntake & { widgetCount: number; fetchedAt: string }>('/maestro/registry', {
      method: 'PUT',
      query: { projectId, force },
      body: file,
    }),
  );
  const sync = useAction(() => call('/maestro/sync', { body: { projectId }, headers: { prefer: 'respond-async' } }));
  const onChanges = useMatch('/registry/changes') !== null;
  const registry = status.data?.cached ? status.data : undefined;
  const syncing = sync.isPending || (lastSync !== undefined && !hasEnded(lastSync.status));
  const failure =
    lastSync?.status === 'failed' && lastSync.createdAt > (registry?.fetchedAt ?? '') ? lastSync.error : undefined;
  const intake = [upload.data, lastSync?.result].find((news) => news && news.fetchedAt === registry?.fetchedAt);
  const lastError = (upload.submittedAt > sync.submittedAt ? upload : sync).error;
  const refusal = conflictOf<{ reason: string }>(lastError, 'reason');
  const replace = (
    <Button look="danger" onClick={() => upload.variables && upload.mutate({ ...upload.variables, force: 'true' })}>
      Replace it anyway
    </Button>
  );
  const actions = (
    <Allowed to="PUT /maestro/registry">
      <FileButton accept=".json" busy={upload.isPending} onFile={(file) => upload.mutate({ file })}>
        Upload a file
      </FileButton>
      {settings && !settings.gitlab ? (
        <To className="button primary" path="/settings">
          Connect GitLab
        </To>
      ) : (
        <Button look="primary" icon="sync" busy={syncing} onClick={() => sync.mutate()}>
          Sync Registry
        </Button>
      )}
    </Allowed>
  );
  const facts = registry && (
    <div className="facts">
      <span>{registry.appId}</span>
      <span>version {registry.version}</span>
      <span>{count(registry.widgetCount, 'widget')}</span>
      <span>
        updated <Age at={registry.fetchedAt} />
      </span>
    </div>
  );
  return (
    <Page title="Registry" lead={facts ?? "The ids that the app's widgets expose."} actions={actions}>
      {refusal ? (
        <Notice tone="bad" title="The current registry stays" actions={replace}>
          The file was refused: {refusal.reason}.
        </Notice>
      ) : (
        <Failure error={lastError} />
      )}
      {lastSync?.status === 'queued' && (
        <Notice tone="info" icon="waiting">
          The sync waits for a worker. <To path="/operations">Operations</To> shows which are running.
        </Notice>
      )}
      {failure && (
        <Notice tone="bad" title="The last sync failed">
          {wordsOf(failure)}
        </Notice>
      )}
      {intake && !failure && !lastError && !syncing && <IntakeNotice intake={intake} />}
      {registry && !onChanges && <BrokenNotice />}
      <Loaded query={status}>
        {({ cached }) =>
          cached ? (
            <>
              <nav className="tabs" aria-label="Registry">
                {Object.entries(TABS).map(([path, label]) => (
                  <NavLink key={path} to={address(path)} end>
                    {label}
                  </NavLink>
                ))}
              </nav>
              <Outlet />
            </>
          ) : (
            <Card>
              <Empty icon="registry" title="No registry yet">
                Sync it from GitLab, or upload the file that <code>maestrosmith extract</code> makes from the app's
                source.
              </Empty>
            </Card>
          )
        }
      </Loaded>
    </Page>
  );
}
