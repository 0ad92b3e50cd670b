import type { ReactElement } from 'react';

export function ChatPane({ projectId }: { projectId: string }): ReactElement {
  return <p className="card-body">The Test Runner for {projectId} is not in this build.</p>;
}
