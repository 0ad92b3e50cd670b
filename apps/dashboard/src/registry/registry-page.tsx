import type { JobSummary, ProjectSettings, RegistryIntake, SyncResult } from '@maestrosmith/contracts';
import type { ReactElement } from 'react';
import { NavLink, Outlet } from 'react-router';
import { call } from '../api/http.ts';
import { refresh, useAction, useData, usePage } from '../api/queries.ts';
import { pollingOf } from '../jobs/job-list.tsx';
import { To, useAddress, useProject } from '../shell/project.tsx';
import { FileButton } from '../ui/files.tsx';
import { Button } from '../ui/form.tsx';
import { count } from '../ui/format.ts';
import { Age, Card, Page } from '../ui/layout.tsx';
import { Empty, Failure, Loaded, Notice } from '../ui/states.tsx';
import { IntakeNotice } from './intake-notice.tsx';
import { useRegistryStatus } from './status.ts';

const TABS = { '/registry': 'Widgets', '/registry/changes': 'Changes', '/registry/coverage': 'Coverage' };

export function RegistryPage(): ReactElement {
  const [projectId, address] = [useProject(), useAddress()];
  const status = useRegistryStatus();
  const settings = useData<ProjectSettings>('/maestro/config', { projectId }).data;
  const lastSync = usePage<JobSummary>('/maestro/activity', { projectId, kind: 'sync', limit: 1 }, { every: pollingOf })
    .data?.data[0];
  // With a file it is an upload.
  const update = useAction(async (file: File | undefined) => {
    if (file)
      return call<RegistryIntake & { widgetCount: number }>('/maestro/registry', {
        method: 'PUT',
        query: { projectId },
        body: file,
      });
    const result = await call<SyncResult>('/maestro/sync', { body: { projectId } });
    if (!result.success) throw new Error(`The sync failed. ${result.error}`);
    await refresh();
    return result;
  });
  const registry = status.data?.cached ? status.data : undefined;
  const syncing = (update.isPending && !update.variables) || lastSync?.status === 'running';
  const failedSince =
    lastSync?.status === 'failed' && update.isIdle && lastSync.createdAt > (registry?.fetchedAt ?? '');
  const actions = (
    <>
      <FileButton accept=".json" busy={update.isPending && !syncing} onFile={update.mutate}>
        Upload a file
      </FileButton>
      {settings && !settings.gitlab ? (
        <To className="button primary" path="/settings">
          Connect GitLab
        </To>
      ) : (
        <Button look="primary" icon="sync" busy={syncing} onClick={() => update.mutate(undefined)}>
          Sync Registry
        </Button>
      )}
    </>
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
      <Failure error={update.error} />
      {update.data && <IntakeNotice intake={update.data} />}
      {failedSince && (
        <Notice tone="bad" title="The last sync failed">
          {lastSync.error?.message}
        </Notice>
      )}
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
