import type { ProjectSettings } from '@maestrosmith/contracts';
import { type ReactElement, useState } from 'react';
import { ApiError, call, queryString, send } from '../api/http.ts';
import { useAction, useData } from '../api/queries.ts';
import { useRegistryStatus } from '../registry/status.ts';
import { To, useProject } from '../shell/project.tsx';
import { Badge } from '../ui/badge.tsx';
import { Button, Check, Form, TextField } from '../ui/form.tsx';
import { Card, Page } from '../ui/layout.tsx';
import { Failure, Loaded, Notice } from '../ui/states.tsx';

const NEW_SOURCE = {
  host: 'https://gitlab.com',
  projectId: '',
  branch: 'main',
  jobName: '',
  artifactPath: 'maestro_registry.json',
};

function GitLabCard({ settings }: { settings: ProjectSettings }): ReactElement {
  const projectId = useProject();
  const registry = useRegistryStatus().data;
  const [source, setSource] = useState({ ...NEW_SOURCE, ...settings.gitlab, accessToken: '' });
  const [typedAppId, setAppId] = useState(settings.defaultAppId);
  const [enabled, setEnabled] = useState(settings.enabled);
  const defaultAppId = typedAppId ?? registry?.appId ?? '';
  const save = useAction(async () => {
    const gitlab = Object.fromEntries(Object.entries(source).map(([name, value]) => [name, value.trim() || undefined]));
    await call('/maestro/config', { method: 'PATCH', body: { projectId, config: { enabled, defaultAppId, gitlab } } });
    setSource((latest) => ({ ...latest, accessToken: '' }));
  });
  const problems = save.error instanceof ApiError ? save.error.problems : [];
  const field = (
    name: keyof typeof source,
  ): Pick<Parameters<typeof TextField>[0], 'value' | 'onValue' | 'problem' | 'required'> => ({
    value: source[name],
    onValue: (value) => setSource({ ...source, [name]: value }),
    problem: problems.find((problem) => problem.field === `config.gitlab.${name}`)?.message,
    required: name !== 'accessToken' || !settings.gitlab,
  });
  const tokenHint = settings.gitlab
    ? 'One is stored. Leave this empty to keep it.'
    : 'With the scope read_api. It is stored encrypted.';
  return (
    <Card title="GitLab" note="The registry is fetched from an artifact of the branch's latest successful pipeline.">
      <Form onSubmit={() => save.mutate()} onChange={() => save.isSuccess && save.reset()}>
        <div className="columns wide">
          <TextField label="GitLab address" type="url" {...field('host')} />
          <TextField
            label="Access token"
            type="password"
            autoComplete="new-password"
            hint={tokenHint}
            {...field('accessToken')}
          />
          <TextField
            label="GitLab project"
            hint="Its number, or its path such as mobile/bank"
            {...field('projectId')}
          />
          <TextField label="Branch" {...field('branch')} />
          <TextField label="CI job" hint="The job that runs maestrosmith extract" {...field('jobName')} />
          <TextField label="Artifact path" {...field('artifactPath')} />
          <TextField
            label="Default app id"
            hint="New flows launch this app"
            required
            value={defaultAppId}
            onValue={setAppId}
          />
        </div>
        <Check checked={enabled} onValue={setEnabled}>
          Sync is on
        </Check>
        <Failure error={save.error} />
        {save.isSuccess && (
          <Notice
            tone="good"
            title="Settings saved"
            actions={
              <To className="button" path="/registry">
                Go to the registry
              </To>
            }
          />
        )}
        <div className="row end">
          <Button type="submit" look="primary" busy={save.isPending}>
            Save settings
          </Button>
        </div>
      </Form>
    </Card>
  );
}

function WebhookCard({ hasWebhook }: ProjectSettings): ReactElement {
  const projectId = useProject();
  const change = useAction(async (on: boolean) => {
    const secret = [...crypto.getRandomValues(new Uint8Array(24))]
      .map((byte) => byte.toString(16).padStart(2, '0'))
      .join('');
    await send(
      '/maestro/webhook',
      on ? { method: 'PUT', body: { projectId, secret } } : { method: 'DELETE', query: { projectId } },
    );
    return on ? secret : undefined;
  });
  const shown = { readOnly: true, onValue: () => {} };
  return (
    <Card
      title="Webhook"
      note="Syncs by itself when a pipeline succeeds. In GitLab, add it for pipeline events."
      actions={<Badge tone={hasWebhook ? 'good' : 'plain'}>{hasWebhook ? 'On' : 'Off'}</Badge>}
    >
      <TextField label="URL" value={`${location.origin}/webhooks/gitlab${queryString({ projectId })}`} {...shown} />
      {change.data && (
        <TextField
          label="Secret token"
          hint="Copy it into GitLab now. It is not shown again."
          value={change.data}
          {...shown}
        />
      )}
      <Failure error={change.error} />
      <div className="row end">
        {hasWebhook && (
          <Button look="danger" busy={change.isPending} onClick={() => change.mutate(false)}>
            Turn off
          </Button>
        )}
        <Button busy={change.isPending} onClick={() => change.mutate(true)}>
          {hasWebhook ? 'Replace the secret' : 'Make a secret'}
        </Button>
      </div>
    </Card>
  );
}

export function SettingsPage(): ReactElement {
  const settings = useData<ProjectSettings>('/maestro/config', { projectId: useProject() });
  return (
    <Page title="Settings" lead="Where this project's registry comes from.">
      <Loaded query={settings}>
        {(stored) => (
          <>
            <GitLabCard settings={stored} />
            <WebhookCard {...stored} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
