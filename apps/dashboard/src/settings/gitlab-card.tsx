import type { GitLabSource, ProjectSettings } from '@maestrosmith/contracts';
import { type ComponentProps, type ReactElement, useState } from 'react';
import { useDraft } from '../api/drafts.ts';
import { ApiError } from '../api/http.ts';
import { useAction } from '../api/queries.ts';
import { useMay } from '../shell/access.tsx';
import { To, useProject } from '../shell/project.tsx';
import { ConfirmButton } from '../ui/confirm.tsx';
import { Button, Check, Form, TextField } from '../ui/form.tsx';
import { Card } from '../ui/layout.tsx';
import { Failure, Notice } from '../ui/states.tsx';
import { changeSettings } from './change.ts';

const NEW_SOURCE = {
  host: 'https://gitlab.com',
  projectId: '',
  branch: 'main',
  jobName: '',
  artifactPath: 'maestro_registry.json',
};

export function GitLabCard({ settings }: { settings: ProjectSettings }): ReactElement {
  const projectId = useProject();
  const mayChange = useMay('PATCH /maestro/config');
  const [typed, setTyped] = useDraft<Partial<GitLabSource & { enabled: boolean }>>('settings.gitlab', {});
  const [accessToken, setAccessToken] = useState('');
  const { enabled, ...source } = {
    ...NEW_SOURCE,
    ...settings.gitlab,
    enabled: settings.enabled,
    ...typed,
    accessToken,
  };
  const save = useAction(() => {
    const gitlab = Object.fromEntries(Object.entries(source).map(([name, value]) => [name, value.trim() || undefined]));
    return changeSettings(projectId, { enabled, gitlab });
  });
  const disconnect = useAction(() => changeSettings(projectId, { gitlab: null }));
  function showStored(): void {
    setTyped({});
    setAccessToken('');
  }
  const problems = save.error instanceof ApiError ? save.error.problems : [];
  const field = (name: keyof typeof source): Omit<ComponentProps<typeof TextField>, 'label'> => ({
    value: source[name],
    onValue: name === 'accessToken' ? setAccessToken : (value) => setTyped({ ...typed, [name]: value }),
    problem: problems.find((problem) => problem.field === `config.gitlab.${name}`)?.message,
    required: name !== 'accessToken' || !settings.gitlab,
    disabled: !mayChange,
  });
  const tokenHint = settings.gitlab
    ? 'One is stored. Leave this empty to keep it.'
    : 'With the scope read_api. It is stored encrypted.';
  return (
    <Card title="GitLab" note="The registry is fetched from an artifact of the branch's latest successful pipeline.">
      <Form
        onSubmit={() => save.mutate(undefined, { onSuccess: showStored })}
        onChange={() => save.isSuccess && save.reset()}
      >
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
        </div>
        <Check checked={enabled} disabled={!mayChange} onValue={(on) => setTyped({ ...typed, enabled: on })}>
          Sync is on
        </Check>
        <Failure error={save.error ?? disconnect.error} />
        {save.isSuccess && settings.gitlab && (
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
        {mayChange && (
          <div className="row end">
            {settings.gitlab && (
              <ConfirmButton
                look="danger"
                label="Disconnect GitLab"
                loss="These settings and the access token are deleted, and no more syncs are made. The registry stays."
                busy={disconnect.isPending}
                onConfirm={() => disconnect.mutate(undefined, { onSuccess: showStored })}
              />
            )}
            <Button type="submit" look="primary" busy={save.isPending}>
              Save settings
            </Button>
          </div>
        )}
      </Form>
    </Card>
  );
}
