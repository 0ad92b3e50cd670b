import type { ProjectSettings } from '@maestrosmith/contracts';
import type { ReactElement } from 'react';
import { useData } from '../api/queries.ts';
import { useProject } from '../shell/project.tsx';
import { Page } from '../ui/layout.tsx';
import { Loaded } from '../ui/states.tsx';
import { AppCard } from './app-card.tsx';
import { GitLabCard } from './gitlab-card.tsx';
import { WebhookCard } from './webhook-card.tsx';

export function SettingsPage(): ReactElement {
  const settings = useData<ProjectSettings>('/maestro/config', { projectId: useProject() });
  return (
    <Page title="Settings" lead="The project's app, and where its registry comes from.">
      <Loaded query={settings}>
        {(stored) => (
          <>
            <AppCard {...stored} />
            <GitLabCard settings={stored} />
            <WebhookCard {...stored} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
