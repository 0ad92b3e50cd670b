import { type ReactElement, type ReactNode, useState } from 'react';
import { send } from '../api/http.ts';
import { useRequest } from '../api/queries.ts';
import { Dialog } from './dialog.tsx';
import { Button } from './form.tsx';
import { Icon } from './icon.tsx';
import { Failure } from './states.tsx';

const KEEP_MS = 60_000;

function saveFile(name: string, content: BlobPart): void {
  // Never under its own type: opened as a page, it would run on this origin.
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
}

type Source = { text: string } | { path: string };

/** Saves a text, or what a path under /api answers. A plain link could not send the token. */
export function Download({ name, children, ...source }: Source & { name: string; children: ReactNode }): ReactElement {
  const action = useRequest(async () =>
    saveFile(name, 'text' in source ? source.text : await (await send(source.path)).blob()),
  );
  return (
    <>
      <Button icon="download" busy={action.isPending} onClick={() => action.mutate()}>
        {children}
      </Button>
      {action.error && (
        <Dialog title="The download failed" onClose={action.reset}>
          <Failure error={action.error} />
        </Dialog>
      )}
    </>
  );
}

interface PickerProps {
  accept: string;
  onFile(file: File): void;
  children: ReactNode;
}

function FileInput({ accept, onFile }: Omit<PickerProps, 'children'>): ReactElement {
  return (
    <input
      type="file"
      className="unseen"
      accept={accept}
      onChange={({ target }) => {
        const file = target.files?.[0];
        if (file) onFile(file);
        // So that the same file can be chosen again once it is mended.
        target.value = '';
      }}
    />
  );
}

export function FileButton({ children, busy, ...input }: PickerProps & { busy: boolean }): ReactElement {
  return (
    <label className="button picker">
      <Icon name={busy ? 'busy' : 'upload'} />
      {children}
      <FileInput {...input} />
    </label>
  );
}

export function FileDrop({ children, ...input }: PickerProps): ReactElement {
  const [over, setOver] = useState(false);
  return (
    <label
      className={over ? 'picker drop over' : 'picker drop'}
      onDragOver={(event) => {
        event.preventDefault();
        setOver(true);
      }}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => {
        event.preventDefault();
        setOver(false);
        const file = event.dataTransfer.files[0];
        if (file) input.onFile(file);
      }}
    >
      <Icon name="upload" />
      {children}
      <FileInput {...input} />
    </label>
  );
}
