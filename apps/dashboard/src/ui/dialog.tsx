import { type ReactElement, type ReactNode, useEffect, useId, useRef } from 'react';
import { Button } from './form.tsx';

interface DialogProps {
  title: string;
  wide?: boolean;
  onClose(): void;
  children: ReactNode;
}

/** Open for as long as it is mounted. The browser keeps the focus inside, and Escape closes it. */
export function Dialog({ title, wide, onClose, children }: DialogProps): ReactElement {
  const ref = useRef<HTMLDialogElement>(null);
  const id = useId();
  useEffect(() => {
    const opener = document.activeElement;
    ref.current?.showModal();
    ref.current?.querySelector<HTMLElement>('input, textarea, select')?.focus();
    return () => void (opener instanceof HTMLElement && opener.focus());
  }, []);
  return (
    <dialog ref={ref} className={wide ? 'dialog wide' : 'dialog'} aria-labelledby={id} onClose={onClose}>
      <div className="card-head">
        <h2 id={id} className="grow">
          {title}
        </h2>
        <Button look="quiet" icon="close" aria-label="Close" onClick={onClose} />
      </div>
      <div className="card-body">{children}</div>
    </dialog>
  );
}
