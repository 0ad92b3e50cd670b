import { lazy, type ReactElement, Suspense } from 'react';
import { storedToken } from '../api/credentials.ts';
import { Button } from '../ui/form.tsx';
import { Loading } from '../ui/states.tsx';
import { useProject } from './project.tsx';

const ChatPane = lazy(async () => ({ default: (await import('../chat/pane.tsx')).ChatPane }));

/** Closing only hides it, so that a conversation goes on. */
export function ChatSlot({ open, onClose }: { open: boolean; onClose(): void }): ReactElement {
  const projectId = useProject();
  return (
    <aside className="chat-slot" aria-label="Test Runner" hidden={!open}>
      <div className="card-head">
        <h2 className="grow">Test Runner</h2>
        <Button look="quiet" icon="close" aria-label="Close the Test Runner" onClick={onClose} />
      </div>
      <Suspense fallback={<Loading />}>
        {/* A conversation is that of one sign-in. */}
        <ChatPane key={JSON.stringify([projectId, storedToken()])} projectId={projectId} />
      </Suspense>
    </aside>
  );
}
