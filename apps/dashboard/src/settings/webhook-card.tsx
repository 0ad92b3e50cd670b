import type { ProjectSettings } from '@maestrosmith/contracts';
import type { ReactElement } from 'react';
import { queryString, send } from '../api/http.ts';
import { useAction } from '../api/queries.ts';
import { randomText } from '../api/random.ts';
import { Allowed } from '../shell/access.tsx';
import { useProject } from '../shell/project.tsx';
import { Badge } from '../ui/badge.tsx';
import { ConfirmButton } from '../ui/confirm.tsx';
import { TextField } from '../ui/form.tsx';
import { Card } from '../ui/layout.tsx';
import { Failure } from '../ui/states.tsx';

const LOSS = 'The secret that GitLab has stops working at once. No pipeline syncs until you give GitLab a new one.';

export function WebhookCard({ hasWebhook }: ProjectSettings): ReactElement {
  const projectId = useProject();
  const change = useAction(async (on: boolean) => {
    const secret = randomText();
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
      <Allowed to="PUT /maestro/webhook">
        <div className="row end">
          {hasWebhook && (
            <ConfirmButton
              look="danger"
              label="Turn off"
              loss={LOSS}
              busy={change.isPending}
              onConfirm={() => change.mutate(false)}
            />
          )}
          <ConfirmButton
            label={hasWebhook ? 'Replace the secret' : 'Make a secret'}
            loss={hasWebhook && LOSS}
            busy={change.isPending}
            onConfirm={() => change.mutate(true)}
          />
        </div>
      </Allowed>
    </Card>
  );
}
