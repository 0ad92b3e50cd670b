import type { FlowChoice } from '@maestrosmith/contracts';
import { useQuery } from '@tanstack/react-query';
import { type ReactElement, type ReactNode, useState } from 'react';
import { call } from '../api/http.ts';
import { useStart } from '../jobs/start.ts';
import { Allowed } from '../shell/access.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Button, Form, Select } from '../ui/form.tsx';
import { Failure } from '../ui/states.tsx';
import { useTargetForm } from './target-fields.tsx';

interface RunProps {
  label: string;
  /** What to run. The dialog adds where. */
  order: Partial<FlowChoice> & { projectId: string; patrolTest?: string };
  /** Further fields. */
  children?: ReactNode;
}

function pathOf({ patrolTest }: RunProps['order']): string {
  return patrolTest === undefined ? '/maestro/flows/run' : '/maestro/runs';
}

function RunForm({ order, children }: RunProps): ReactElement {
  const isPatrol = order.patrolTest !== undefined;
  const { data: variables } = useQuery({
    queryKey: ['variables', order],
    queryFn: ({ signal }) => call<string[]>('/maestro/flows/variables', { body: order, signal }),
    enabled: !isPatrol,
  });
  const form = isPatrol ? 'patrol' : 'run';
  const { fields, read } = useTargetForm(form, { variables, devicesOnly: isPatrol });
  const [retries, setRetries] = useState('0');
  const start = useStart(
    () => ({ path: pathOf(order), body: { ...order, ...read(), retries: Number(retries) } }),
    form,
  );
  return (
    <Form onSubmit={() => start.mutate()}>
      {children}
      {fields}
      {!isPatrol && (
        <Select label="Retries of a failed flow" value={retries} onValue={setRetries}>
          {['None', 'One', 'Two', 'Three'].map((words, times) => (
            <option key={words} value={times}>
              {words}
            </option>
          ))}
        </Select>
      )}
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
    <Allowed to={`POST ${pathOf(run.order)}`}>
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
    </Allowed>
  );
}
