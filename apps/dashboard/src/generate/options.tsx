import type { ProjectSettings } from '@maestrosmith/contracts';
import type { ReactElement } from 'react';
import { useDraft } from '../api/drafts.ts';
import { useData } from '../api/queries.ts';
import { useRegistryStatus } from '../registry/status.ts';
import { To, useProject } from '../shell/project.tsx';
import { Check, Select, TextField } from '../ui/form.tsx';
import { Notice } from '../ui/states.tsx';

export interface OptionsDraft {
  appId?: string;
  engine?: string;
  includeAssertions?: boolean;
}

interface OptionsForm {
  fields: ReactElement;
  options: { projectId: string; appId: string; engine: string | undefined; includeAssertions: boolean };
}

/** What one flow and a batch are both generated with. */
export function useOptionsForm(form: string): OptionsForm {
  const projectId = useProject();
  const registry = useRegistryStatus().data;
  const settings = useData<ProjectSettings>('/maestro/config', { projectId }).data;
  const [chosen, setChosen] = useDraft<OptionsDraft>(`${form}.options`, {});
  const change = (part: OptionsDraft): void => setChosen({ ...chosen, ...part });
  const { engine = '', includeAssertions = true } = chosen;
  const appId = chosen.appId ?? settings?.defaultAppId ?? registry?.appId ?? '';
  const fields = (
    <>
      {registry?.cached === false && (
        <Notice tone="warn" title="This project has no registry">
          Flows will find widgets by their text, which breaks more easily. <To path="/registry">Add a registry</To>
        </Notice>
      )}
      <div className="columns">
        <TextField
          label="App id"
          placeholder="com.example.app"
          required
          maxLength={255}
          value={appId}
          onValue={(value) => change({ appId: value })}
        />
        <Select label="Engine" value={engine} onValue={(value) => change({ engine: value })}>
          <option value="">Claude if it is set up, else rules</option>
          <option value="rules">Rules (free, no network)</option>
          <option value="claude">Claude</option>
        </Select>
      </div>
      <Check checked={includeAssertions} onValue={(value) => change({ includeAssertions: value })}>
        Check the expected results
      </Check>
    </>
  );
  return { fields, options: { projectId, appId: appId.trim(), engine: engine || undefined, includeAssertions } };
}
