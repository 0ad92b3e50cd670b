import type { ProjectSettings } from '@maestrosmith/contracts';
import { type ReactElement, useState } from 'react';
import { useData } from '../api/queries.ts';
import { useRegistryStatus } from '../registry/status.ts';
import { To, useProject } from '../shell/project.tsx';
import { Check, Select, TextField } from '../ui/form.tsx';
import { Notice } from '../ui/states.tsx';

interface OptionsForm {
  fields: ReactElement;
  options: { projectId: string; appId: string; engine: string | undefined; includeAssertions: boolean };
}

/** What one flow and a batch are both generated with. */
export function useOptionsForm(): OptionsForm {
  const projectId = useProject();
  const registry = useRegistryStatus().data;
  const settings = useData<ProjectSettings>('/maestro/config', { projectId }).data;
  const [typed, setTyped] = useState<string>();
  const [engine, setEngine] = useState('');
  const [includeAssertions, setIncludeAssertions] = useState(true);
  const appId = typed ?? settings?.defaultAppId ?? registry?.appId ?? '';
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
          onValue={setTyped}
        />
        <Select label="Engine" value={engine} onValue={setEngine}>
          <option value="">Claude if it is set up, else rules</option>
          <option value="rules">Rules (free, no network)</option>
          <option value="claude">Claude</option>
        </Select>
      </div>
      <Check checked={includeAssertions} onValue={setIncludeAssertions}>
        Check the expected results
      </Check>
    </>
  );
  return { fields, options: { projectId, appId: appId.trim(), engine: engine || undefined, includeAssertions } };
}
