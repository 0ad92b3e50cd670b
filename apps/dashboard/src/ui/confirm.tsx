import { type ComponentProps, type ReactElement, useState } from 'react';
import { Dialog } from './dialog.tsx';
import { Button } from './form.tsx';

interface ConfirmProps extends Pick<ComponentProps<typeof Button>, 'look' | 'busy'> {
  label: string;
  /** What would be lost. With nothing to lose, nothing is asked. */
  loss: string | false;
  onConfirm(): void;
}

/** A button for what cannot be undone. */
export function ConfirmButton({ label, loss, onConfirm, look, busy = false }: ConfirmProps): ReactElement {
  const [asking, setAsking] = useState(false);
  function confirm(): void {
    setAsking(false);
    onConfirm();
  }
  return (
    <>
      <Button look={look} busy={busy} onClick={loss ? () => setAsking(true) : onConfirm}>
        {label}
      </Button>
      {asking && (
        <Dialog title={`${label}?`} onClose={() => setAsking(false)}>
          <p>{loss}</p>
          <div className="row end">
            <Button look="danger" busy={busy} onClick={confirm}>
              {label}
            </Button>
            <Button look="primary" onClick={() => setAsking(false)}>
              Keep it
            </Button>
          </div>
        </Dialog>
      )}
    </>
  );
}
