import { type ReactElement, useState } from 'react';
import { Link, useNavigate } from 'react-router';
import { queryString } from '../api/http.ts';
import { useData } from '../api/queries.ts';
import { Button, Form, TextField } from '../ui/form.tsx';
import { Failure } from '../ui/states.tsx';
import { useAccess } from './access.tsx';

const MOST_SHOWN = 50;

/** Takes any id, as a project exists from its first use. */
export function ProjectPicker({ onPicked }: { onPicked?: () => void }): ReactElement {
  const projects = useData<{ id: string }[]>('/maestro/projects');
  const [text, setText] = useState('');
  const navigate = useNavigate();
  const wanted = text.trim();
  const matches = (projects.data ?? []).filter(({ id }) => id.toLowerCase().includes(wanted.toLowerCase()));
  const { readOnly } = useAccess();
  const isNew = !readOnly && wanted !== '' && projects.data?.every(({ id }) => id !== wanted);
  const addressOf = (project: string): string => `/${queryString({ project })}`;
  function open(): void {
    void navigate(addressOf(wanted));
    onPicked?.();
  }
  return (
    <Form onSubmit={open}>
      <TextField
        label="Project name"
        hint={`A project holds one app's registry, flows and runs.${readOnly ? '' : ' A new name starts a new project.'}`}
        value={text}
        onValue={setText}
        required
        pattern=".*\S.*"
        maxLength={255}
        autoComplete="off"
      />
      <Failure error={projects.error} onRetry={projects.refetch} />
      {matches.length > 0 && (
        <ul className="picks" aria-label="Projects">
          {matches.slice(0, MOST_SHOWN).map(({ id }) => (
            <li key={id}>
              <Link className="nav-item" to={addressOf(id)} onClick={onPicked}>
                {id}
              </Link>
            </li>
          ))}
        </ul>
      )}
      <Button type="submit" look="primary">
        {isNew ? 'Start this project' : 'Open project'}
      </Button>
    </Form>
  );
}
