import type { FlowDetail, Script, ScriptVersion } from '@maestrosmith/contracts';
import { type ReactElement, useState } from 'react';
import { flowPath, jobPath } from '../api/http.ts';
import { useData } from '../api/queries.ts';
import { To } from '../shell/project.tsx';
import { Status } from '../ui/badge.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Button } from '../ui/form.tsx';
import { Age, Card } from '../ui/layout.tsx';
import { Loaded } from '../ui/states.tsx';
import { TextDiff } from './text-diff.tsx';

function Comparison({ id, text }: { id: string; text: string }): ReactElement {
  const script = useData<Script>(`/maestro/scripts/${id}`);
  return <Loaded query={script}>{({ name, code }) => <TextDiff name={name} before={code} after={text} />}</Loaded>;
}

/** Shows what leads from a stored version to `text`. */
export function CompareButton({ id, version, text }: ScriptVersion & { text: string }): ReactElement {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button look="quiet" aria-label={`Compare with version ${version}`} onClick={() => setOpen(true)}>
        Compare
      </Button>
      {open && (
        <Dialog title={`From version ${version} to the editor's text`} wide onClose={() => setOpen(false)}>
          <Comparison id={id} text={text} />
        </Dialog>
      )}
    </>
  );
}

export function History({ flow, text }: { flow: FlowDetail; text: string }): ReactElement {
  return (
    <div className="stack">
      <Card title="Recent runs" note="Of this version" flush>
        <ul className="side-list">
          {flow.runs.map(({ jobId, status, at }, number) => (
            <li key={number}>
              <To path={jobPath(jobId)} className="grow">
                <Age at={at} />
              </To>
              <Status status={status} />
            </li>
          ))}
          {flow.runs.length === 0 && <li className="muted">None</li>}
        </ul>
      </Card>
      <Card title="Versions" flush>
        <ul className="side-list">
          {flow.versions.map((stored) => (
            <li key={stored.id}>
              <div className="grow">
                <To path={flowPath(stored.id)} aria-current={stored.id === flow.id || undefined}>
                  Version {stored.version}
                </To>
                <p className="hint">
                  {stored.engine === 'manual' ? 'Editor' : `By ${stored.engine}`} · <Age at={stored.createdAt} />
                </p>
              </div>
              {(stored.id !== flow.id || text !== flow.code) && <CompareButton {...stored} text={text} />}
            </li>
          ))}
        </ul>
      </Card>
    </div>
  );
}
