import type { RegistryIntake } from '@maestrosmith/contracts';
import type { ReactElement } from 'react';
import { To } from '../shell/project.tsx';
import { count } from '../ui/format.ts';
import { Notice } from '../ui/states.tsx';

/** What a sync or an upload did. It says nothing of flows, which an earlier one may have broken. */
export function IntakeNotice({ intake }: { intake: Partial<RegistryIntake> & { widgetCount: number } }): ReactElement {
  const { versionId, previousVersionId, superseded, changes, widgetCount } = intake;
  if (superseded)
    return <Notice tone="info">A later registry had arrived first. This one is kept among the versions.</Notice>;
  const title = `The registry has ${count(widgetCount, 'widget')}`;
  if (!previousVersionId) return <Notice tone="info" title={title} />;
  if (previousVersionId === versionId)
    return (
      <Notice tone="info" title={title}>
        Nothing has changed.
      </Notice>
    );
  const { unchanged: _unchanged, ...counts } = changes ?? {};
  const summary = Object.entries(counts).flatMap(([what, number]) => (number ? `${String(number)} ${what}` : []));
  const link = (
    <To className="button" path="/registry/changes" query={{ from: previousVersionId, to: versionId }}>
      See what changed
    </To>
  );
  return (
    <Notice tone="info" title={title} actions={link}>
      {`${summary.join(', ') || 'No id has changed'}.`}
    </Notice>
  );
}
