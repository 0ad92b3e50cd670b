import type { Session } from '@maestrosmith/contracts';
import { createContext, type ReactNode, useContext } from 'react';
import { Notice } from '../ui/states.tsx';

type Access = Pick<Session, 'projectId' | 'readOnly' | 'routes'>;

/** What the sign-in may do, as the gateway's own rules say. */
export const AccessContext = createContext<Access>({ readOnly: false, routes: [] });

export function useAccess(): Access {
  return useContext(AccessContext);
}

/** `route` is as the gateway's rules spell it, such as "POST /jobs/:id/retry". */
export function useMay(route: string): boolean {
  return useAccess().routes.includes(route);
}

interface AllowedProps {
  to: string;
  /** For a page's main part, which should not just be missing: what it is for, such as "generate flows". */
  purpose?: string;
  children: ReactNode;
}

/** Offers its children only to a sign-in that may call the route. */
export function Allowed({ to, purpose, children }: AllowedProps): ReactNode {
  if (useMay(to)) return children;
  return (
    purpose && <Notice tone="info" icon="lock">{`Your key may not ${purpose}. Sign in with one that may.`}</Notice>
  );
}
