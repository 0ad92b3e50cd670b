import { type ReactNode, useEffect } from 'react';
import { useBlocker } from 'react-router';
import { Dialog } from '../ui/dialog.tsx';
import { Button } from '../ui/form.tsx';

/** The state of a navigation that loses nothing. */
export const SAVED = 'saved';

/** While it is mounted, leaving the page has to be confirmed. */
export function LeaveGuard({ onLeave }: { onLeave(): void }): ReactNode {
  const blocker = useBlocker(({ currentLocation: from, nextLocation: to, historyAction }) => {
    const isSave = to.state === SAVED && historyAction === 'REPLACE';
    return !isSave && from.pathname !== to.pathname;
  });
  useEffect(() => {
    const warn = (event: Event): void => event.preventDefault();
    addEventListener('beforeunload', warn);
    return () => removeEventListener('beforeunload', warn);
  }, []);
  if (blocker.state !== 'blocked') return null;
  return (
    <Dialog title="Leave without saving?" onClose={blocker.reset}>
      <p>Your changes to this flow will be lost.</p>
      <div className="row end">
        <Button
          look="danger"
          onClick={() => {
            onLeave();
            blocker.proceed();
          }}
        >
          Leave
        </Button>
        <Button look="primary" onClick={blocker.reset}>
          Keep editing
        </Button>
      </div>
    </Dialog>
  );
}
