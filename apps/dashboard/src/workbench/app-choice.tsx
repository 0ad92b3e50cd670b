// Where the workbench reaches the app. The studio was told on its command line.
import type { WorkbenchRequest } from '@maestrosmith/contracts';
import { type ReactElement, useState } from 'react';
import { storedToken } from '../api/credentials.ts';
import { recall, remember } from '../api/storage.ts';
import { useTargetForm } from '../runs/target-fields.tsx';
import { Button, Form, TextField } from '../ui/form.tsx';
import { Failure } from '../ui/states.tsx';
import { usePlace } from './place.tsx';

export type AppChoice = Partial<Pick<WorkbenchRequest, 'projectId' | 'target' | 'viewport' | 'env'>>;

interface Remembered extends AppChoice {
  /** Their values may be secret, so they last only as long as the page. */
  variables: string[];
}

const SIZE = '(\\d{3,4})\\s*[x×]\\s*(\\d{3,4})';
const chosen = new Map<string, AppChoice>();
/** Whoever signs in next does not get the last one's variables. */
const choiceKey = (projectId = ''): string => `${storedToken()} ${projectId}`;

function remembered(projectId: string): Remembered | undefined {
  return JSON.parse(recall(`workbench:${projectId}`) ?? 'null') ?? undefined;
}

export function useAppChoice(): [AppChoice | undefined, (app: AppChoice) => void] {
  const { projectId } = usePlace();
  const [app, setApp] = useState((): AppChoice | undefined => {
    if (projectId === undefined) return {};
    const { variables, ...last } = remembered(projectId) ?? { variables: undefined };
    return chosen.get(choiceKey(projectId)) ?? (variables?.length === 0 ? last : undefined);
  });
  function choose({ env = {}, ...rest }: AppChoice): void {
    remember(`workbench:${projectId}`, JSON.stringify({ ...rest, variables: Object.keys(env) }));
    chosen.set(choiceKey(projectId), { ...rest, env });
    setApp({ ...rest, env });
  }
  return [app, choose];
}

export function AppForm({ label, onChosen }: { label: string; onChosen(app: AppChoice): void }): ReactElement {
  const { projectId = '' } = usePlace();
  const [last] = useState(() => remembered(projectId));
  const { fields, read } = useTargetForm('workbench', { variables: last?.variables, target: last?.target });
  const [size, setSize] = useState(last?.viewport ? `${last.viewport.width}x${last.viewport.height}` : '');
  const [error, setError] = useState<Error | null>(null);
  function submit(): void {
    const [width, height] = new RegExp(SIZE).exec(size)?.slice(1).map(Number) ?? [];
    try {
      onChosen({ projectId, ...read(), viewport: width && height ? { width, height } : undefined });
    } catch (cause) {
      setError(cause as Error);
    }
  }
  return (
    <Form onSubmit={submit}>
      {fields}
      <TextField
        label="Screen size"
        hint="Optional, for a browser. A phone's is about 390x844."
        placeholder="1280x800"
        pattern={SIZE}
        value={size}
        onValue={setSize}
      />
      <Failure error={error} />
      <Button type="submit" look="primary" icon="run">
        {label}
      </Button>
    </Form>
  );
}
