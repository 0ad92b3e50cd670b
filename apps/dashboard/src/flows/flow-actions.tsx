import type { ListedFlow } from '@maestrosmith/contracts';
import { type ReactElement, useState } from 'react';
import { call, flowPath } from '../api/http.ts';
import { useAction } from '../api/queries.ts';
import { Allowed } from '../shell/access.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Button, Form, TextField } from '../ui/form.tsx';
import { Failure } from '../ui/states.tsx';

type Flow = Pick<ListedFlow, 'id' | 'name'>;

function RenameDialog({ id, name, onClose }: Flow & { onClose(): void }): ReactElement {
  const [wanted, setWanted] = useState(name);
  const rename = useAction(async () => {
    await call(`/maestro${flowPath(id)}/rename`, { body: { name: wanted.trim() } });
    onClose();
  });
  return (
    <Dialog title={`Rename ${name}`} onClose={onClose}>
      <Form onSubmit={() => rename.mutate()}>
        <TextField label="File name" hint="Flows that call it are changed too." value={wanted} onValue={setWanted} />
        <Failure error={rename.error} />
        <div className="row end">
          <Button type="submit" look="primary" busy={rename.isPending}>
            Rename
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}

function Move({ label, name, act }: { label: string; name: string; act(): Promise<unknown> }): ReactElement {
  const action = useAction(act);
  return (
    <>
      <Button look="quiet" aria-label={`${label} ${name}`} busy={action.isPending} onClick={() => action.mutate()}>
        {label}
      </Button>
      {action.error && (
        <Dialog title={`${label} ${name}`} onClose={action.reset}>
          <Failure error={action.error} />
        </Dialog>
      )}
    </>
  );
}

/** Removing asks nothing, since it can be undone. */
export function FlowActions({ id, name }: Flow): ReactElement {
  const [renaming, setRenaming] = useState(false);
  return (
    <Allowed to="DELETE /maestro/flows/:id">
      <Button look="quiet" aria-label={`Rename ${name}`} onClick={() => setRenaming(true)}>
        Rename
      </Button>
      <Move label="Remove" name={name} act={() => call(`/maestro${flowPath(id)}`, { method: 'DELETE' })} />
      {renaming && <RenameDialog id={id} name={name} onClose={() => setRenaming(false)} />}
    </Allowed>
  );
}

export function RestoreButton({ id, name }: Flow): ReactElement {
  return (
    <Allowed to="POST /maestro/flows/:id/restore">
      <Move label="Restore" name={name} act={() => call(`/maestro${flowPath(id)}/restore`, { body: {} })} />
    </Allowed>
  );
}
