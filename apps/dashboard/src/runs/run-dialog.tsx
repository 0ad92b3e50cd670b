import { type ReactElement, type ReactNode, useState } from 'react';
import { useStart } from '../jobs/start.ts';
import { Dialog } from '../ui/dialog.tsx';
import { Button, Form } from '../ui/form.tsx';
import { Failure } from '../ui/states.tsx';
import { useTargetForm } from './target-fields.tsx';

interface RunProps {
  label: string;
  /** What to run. The dialog adds where. */
  order: object;
  path?: string;
  variables?: string[];
  devicesOnly?: boolean;
  /** Further fields. */
  children?: ReactNode;
}

function RunForm({ order, path = '/maestro/flows/run', variables, devicesOnly, children }: RunProps): ReactElement {
  const { fields, read } = useTargetForm({ variables, devicesOnly });
  const start = useStart(() => ({ path, body: { ...order, ...read() } }));
  return (
    <Form onSubmit={() => start.mutate()}>
      {children}
      {fields}
      <Failure error={start.error} />
      <Button type="submit" look="primary" icon="run" busy={start.isPending}>
        Start the run
      </Button>
    </Form>
  );
}

export function RunButton({
  secondary,
  whyNot,
  ...run
}: RunProps & { secondary?: boolean; whyNot?: string }): ReactElement {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button
        look={secondary ? undefined : 'primary'}
        icon="run"
        disabled={whyNot !== undefined}
        title={whyNot}
        onClick={() => setOpen(true)}
      >
        {run.label}
      </Button>
      {open && (
        <Dialog title={run.label} onClose={() => setOpen(false)}>
          <RunForm {...run} />
        </Dialog>
      )}
    </>
  );
}
