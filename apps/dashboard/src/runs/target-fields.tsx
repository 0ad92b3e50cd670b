import type { Device, JobSummary, Target } from '@maestrosmith/contracts';
import { type ReactElement, useState } from 'react';
import { useDraft } from '../api/drafts.ts';
import { useData, usePage } from '../api/queries.ts';
import { useProject } from '../shell/project.tsx';
import { Select, TextArea, TextField } from '../ui/form.tsx';
import { Notice } from '../ui/states.tsx';
import { readVariables } from './variables.ts';

const ADDRESS = '';

/** What was chosen of a target. The variables are never kept, as they may be passwords. */
export type TargetDraft = Partial<Record<'device' | 'url', string>>;

interface Options {
  /** The names to ask for. */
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
export function useTargetForm(form: string, { variables = [], devicesOnly, target }: Options = {}): TargetForm {
  const devices = useData<Device[]>('/maestro/devices').data;
  const last = usePage<JobSummary>('/maestro/activity', { projectId: useProject(), kind: 'run', limit: 1 }).data
    ?.data[0];
  const [chosen, setChosen] = useDraft<TargetDraft>(`${form}.target`, {});
  const [typedText, setText] = useState<string>();
  const text = typedText ?? variables.map((name) => `${name}=`).join('\n');
  // A phone that was chosen before a reload may have gone since.
  const picked = chosen.device === ADDRESS ? ADDRESS : devices?.find(({ id }) => id === chosen.device)?.id;
  const usual =
    devices?.find(({ id }) => id === (target ?? last?.target)?.device) ?? (devicesOnly ? devices?.[0] : undefined);
  const device = picked ?? usual?.id ?? ADDRESS;
  const url = chosen.url ?? (target ?? last?.target)?.url ?? '';
  const fields = (
    <>
      {devices?.length === 0 && (
        <Notice tone="warn">No runner has a browser or a phone now, so nothing can be run.</Notice>
      )}
      <Select label="Run on" value={device} onValue={(id) => setChosen({ ...chosen, device: id })}>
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
          onValue={(typed) => setChosen({ ...chosen, url: typed })}
        />
      )}
      <TextArea
        label="Variables"
        hint="Optional. One NAME=value a line. They are stored encrypted, and secret ones are masked."
        className="mono"
        rows={Math.min(Math.max(2, variables.length), 8)}
        spellCheck={false}
        autoComplete="off"
        value={text}
        onValue={setText}
      />
    </>
  );
  return { fields, read: () => ({ target: device === ADDRESS ? { url } : { device }, env: readVariables(text) }) };
}
