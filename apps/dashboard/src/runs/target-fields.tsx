import type { Device, JobSummary, Target } from '@maestrosmith/contracts';
import { type ReactElement, useState } from 'react';
import { useData, usePage } from '../api/queries.ts';
import { useProject } from '../shell/project.tsx';
import { Select, TextArea, TextField } from '../ui/form.tsx';
import { Notice } from '../ui/states.tsx';
import { readVariables } from './variables.ts';

const ADDRESS = '';

interface Options {
  variables?: string[];
  /** Patrol serves the app itself. */
  devicesOnly?: boolean;
  /** To start from, in the place of the last run's. */
  target?: Target;
}

interface TargetForm {
  fields: ReactElement;
  /** Throws for variables that cannot be read. */
  read(): { target: Target; env: Record<string, string> };
}

/** Where to reach the app, and with which variables. It starts from the project's last run. */
export function useTargetForm({ variables = [], devicesOnly, target }: Options = {}): TargetForm {
  const devices = useData<Device[]>('/maestro/devices').data;
  const last = usePage<JobSummary>('/maestro/activity', { projectId: useProject(), kind: 'run', limit: 1 }).data
    ?.data[0];
  const [picked, setPicked] = useState<string>();
  const [typed, setTyped] = useState<string>();
  const [text, setText] = useState(variables.map((name) => `${name}=`).join('\n'));
  const usual =
    devices?.find(({ id }) => id === (target ?? last?.target)?.device) ?? (devicesOnly ? devices?.[0] : undefined);
  const device = picked ?? usual?.id ?? ADDRESS;
  const url = typed ?? (target ?? last?.target)?.url ?? '';
  const fields = (
    <>
      {devices?.length === 0 && (
        <Notice tone="warn">No runner has a browser or a phone now, so nothing can be run.</Notice>
      )}
      <Select label="Run on" value={device} onValue={setPicked}>
        {!devicesOnly && <option value={ADDRESS}>A browser, at an address</option>}
        {devices?.map(({ id, name }) => (
          <option key={id} value={id}>
            {id !== 'web' ? `${name} (${id})` : devicesOnly ? 'A browser' : "A browser, at the flow's own url"}
          </option>
        ))}
      </Select>
      {device === ADDRESS && (
        <TextField
          label="Address of the app"
          type="url"
          placeholder="http://127.0.0.1:8080/"
          required
          value={url}
          onValue={setTyped}
        />
      )}
      <TextArea
        label="Variables"
        hint="Optional. One NAME=value a line. They are stored encrypted, and secret ones are masked."
        className="mono"
        rows={Math.max(2, variables.length)}
        spellCheck={false}
        autoComplete="off"
        value={text}
        onValue={setText}
      />
    </>
  );
  return { fields, read: () => ({ target: device === ADDRESS ? { url } : { device }, env: readVariables(text) }) };
}
