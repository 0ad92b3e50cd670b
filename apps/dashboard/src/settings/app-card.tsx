import type { ProjectSettings } from '@maestrosmith/contracts';
import type { ReactElement } from 'react';
import { useDraft } from '../api/drafts.ts';
import { useAction } from '../api/queries.ts';
import { useRegistryStatus } from '../registry/status.ts';
import { useMay } from '../shell/access.tsx';
import { useProject } from '../shell/project.tsx';
import { Button, Form, TextField } from '../ui/form.tsx';
import { Card } from '../ui/layout.tsx';
import { Failure, Notice } from '../ui/states.tsx';
import { changeSettings } from './change.ts';

export function AppCard({ defaultAppId }: ProjectSettings): ReactElement {
  const projectId = useProject();
  const mayChange = useMay('PATCH /maestro/config');
  const [typed, setTyped] = useDraft<string | undefined>('settings.appId', undefined);
  const appId = typed ?? defaultAppId ?? '';
  const save = useAction(() => changeSettings(projectId, { defaultAppId: appId.trim() || null }));
  return (
    <Card title="App">
      <Form onSubmit={() => save.mutate(undefined, { onSuccess: () => setTyped(undefined) })}>
        <TextField
          label="Default app id"
          hint="New flows launch this app. With none, they launch that of the registry."
          placeholder={useRegistryStatus().data?.appId}
          disabled={!mayChange}
          value={appId}
          onValue={setTyped}
        />
        <Failure error={save.error} />
        {save.isSuccess && typed === undefined && <Notice tone="good" title="App id saved" />}
        {mayChange && (
          <div className="row end">
            <Button type="submit" busy={save.isPending}>
              Save the app id
            </Button>
          </div>
        )}
      </Form>
    </Card>
  );
}
