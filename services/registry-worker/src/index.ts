import { MaestroSmithError } from '@maestrosmith/contracts';
import { type Infrastructure, type Handler, startWorker } from '@maestrosmith/jobs';
import type { Service } from '@maestrosmith/queue';
import { Vault } from '@maestrosmith/store';
import { prepareRegistryIntake } from '@maestrosmith/suite/record';
import { fetchRegistry } from './gitlab/artifact.ts';
import { runTask } from './tasks.ts';

export interface RegistryWorkerOptions {
  /** Whether GitLab may be on this machine. */
  allowLoopback?: boolean;
}

export function startRegistryWorker(
  infrastructure: Infrastructure,
  { allowLoopback = false }: RegistryWorkerOptions = {},
): Promise<Service> {
  const { settings, store, now } = infrastructure;
  const vault = Vault.of(settings, 'it decrypts GitLab tokens');
  const policy = { allowLoopback, allowedHosts: settings.MAESTROSMITH_ALLOWED_GITLAB_HOSTS };
  const timeoutMs = settings.MAESTROSMITH_GITLAB_TIMEOUT_SECONDS * 1000;

  const sync: Handler<'sync'> = async ({ projectId }, { signal }) => {
    // Before the settings are read, so that a sync with older settings cannot outrank one with newer.
    const arrival = await store.registries.begin(projectId, now());
    const config = await store.projects.config(projectId, vault);
    if (!config) {
      const message = `Project ${projectId} has no GitLab configuration. Save one, or upload a registry.`;
      throw new MaestroSmithError('SYNC_FAILED', message);
    }
    if (!config.enabled) {
      throw new MaestroSmithError(
        'SYNC_FAILED',
        `Sync is disabled for project ${projectId}. Enable it in the project's GitLab settings.`,
      );
    }
    const fetched = await fetchRegistry(config.gitlab, { policy, timeoutMs, signal, now });
    const registry = { ...fetched, appId: fetched.appId || config.defaultAppId };
    const save = await prepareRegistryIntake(
      store,
      registry,
      arrival,
      {
        statedAppId: fetched.appId,
        refuse({ kind, reason }) {
          const upload = `PUT /api/maestro/registry?projectId=${encodeURIComponent(projectId)}&force=true`;
          const message = `GitLab's registry was refused, and the last one stays: ${reason}. Check the GitLab project, branch and job in the settings, and what that job extracts. If it is right, upload its artifact once with ${upload}.`;
          return new MaestroSmithError('SYNC_FAILED', message, { refused: kind });
        },
      },
      (question) => runTask(infrastructure, 'compare', question, { doing: 'Comparing the registries', signal }),
    );
    return async (tx) => ({
      success: true,
      widgetCount: registry.widgetCount,
      version: registry.version,
      fetchedAt: arrival.fetchedAt.toISOString(),
      ...(await save(tx)),
    });
  };
  return startWorker(infrastructure, 'sync', { sync }, infrastructure.logger.child({ service: 'registry-worker' }));
}
