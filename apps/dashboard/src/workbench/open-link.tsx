import type { Verdict } from '@maestrosmith/contracts';
import type { ReactNode } from 'react';
import { Allowed } from '../shell/access.tsx';
import { To } from '../shell/project.tsx';

/** For a stored flow that has the steps of a case, and is not verified. */
export function WorkbenchLink({ id, verdict, steps }: { id: string; verdict: Verdict; steps: unknown[] }): ReactNode {
  if (verdict === 'verified' || steps.length === 0) return null;
  return (
    <Allowed to="POST /maestro/workbench/sessions">
      <To className="button" path="/workbench/case" query={{ key: id }}>
        Finish in the workbench
      </To>
    </Allowed>
  );
}
