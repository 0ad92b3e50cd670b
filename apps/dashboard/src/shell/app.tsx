import type { Session } from '@maestrosmith/contracts';
import { type ReactElement, useEffect, useRef, useState } from 'react';
import { Link, Navigate, Outlet, ScrollRestoration, useLocation, useNavigation, useRouteError } from 'react-router';
import { queryString, signIn, statusOf } from '../api/http.ts';
import { useData, useFreshness } from '../api/queries.ts';
import { inTab, recall, remember } from '../api/storage.ts';
import { Dialog } from '../ui/dialog.tsx';
import { Button } from '../ui/form.tsx';
import { Failure, Loading } from '../ui/states.tsx';
import { AccessContext, useAccess, useMay } from './access.tsx';
import { ChatSlot } from './chat-slot.tsx';
import { ProjectContext } from './project.tsx';
import { ProjectPicker } from './project-picker.tsx';
import { Sidebar } from './sidebar.tsx';
import { Doorway, SignInForm, signOut } from './sign-in.tsx';

/** For an address that names no project: the last one that this browser used, or else the first there is. */
function FirstProject(): ReactElement {
  const { pathname, search } = useLocation();
  const own = useAccess().projectId;
  const projects = useData<{ id: string }[]>('/maestro/projects', undefined, { enabled: own === undefined });
  if (own === undefined && !projects.isFetched) return <Loading />;
  const ids = own === undefined ? projects.data?.map(({ id }) => id) : [own];
  const last = recall('project');
  const project = ids === undefined || ids.includes(last ?? '') ? last : ids[0];
  if (project) {
    const params = new URLSearchParams(search);
    params.set('project', project);
    return <Navigate replace to={`${pathname}?${params}`} />;
  }
  return (
    <Doorway title={ids ? 'Name your first project' : 'Which project?'}>
      <ProjectPicker />
    </Doorway>
  );
}

function OtherProject({ own }: { own: string }): ReactElement {
  return (
    <Doorway title="This key is for another project">
      <Link className="button primary" to={`/${queryString({ project: own })}`}>{`Open project ${own}`}</Link>
      <Button onClick={() => void signOut()}>Sign out</Button>
    </Doorway>
  );
}

function Workspace({ project, devMode }: { project: string; devMode: boolean }): ReactElement {
  const { pathname } = useLocation();
  const [chatOpen, setChatOpen] = useState(inTab.recall('chat-open') === undefined ? undefined : true);
  useEffect(() => inTab.remember('chat-open', chatOpen ? 'yes' : undefined), [chatOpen]);
  const hasChat = useMay('POST /agui') && devMode;
  const watching = useFreshness(project);
  const main = useRef<HTMLElement>(null);
  const shown = useRef(pathname);
  useEffect(() => remember('project', project), [project]);
  // As after a real page load, the next Tab starts at the new page.
  useEffect(() => {
    if (shown.current !== pathname) main.current?.focus({ preventScroll: true });
    shown.current = pathname;
  }, [pathname]);
  return (
    <ProjectContext value={project}>
      <div className="shell">
        <button type="button" className="button skip" onClick={() => main.current?.focus()}>
          Skip to content
        </button>
        <Sidebar chat={hasChat ? { open: chatOpen === true, toggle: () => setChatOpen(!chatOpen) } : undefined} />
        <main ref={main} tabIndex={-1} aria-busy={useNavigation().state === 'loading'}>
          {watching ? <Outlet key={project} /> : <Loading />}
        </main>
        {hasChat && chatOpen !== undefined && <ChatSlot open={chatOpen} onClose={() => setChatOpen(false)} />}
      </div>
      <ScrollRestoration />
    </ProjectContext>
  );
}

export function App(): ReactElement {
  const { data: session, error, errorUpdatedAt, refetch } = useData<Session>('/session');
  const project = new URLSearchParams(useLocation().search).get('project');
  const [dismissedAt, setDismissedAt] = useState(0);
  // A query with no data forgets its error while it is read again, which would empty a half-filled form.
  const [wasRefused, setWasRefused] = useState(false);
  const refused = statusOf(error) === 401;
  if (refused && !wasRefused) setWasRefused(true);
  useEffect(() => {
    const check = (): void => void refetch({ cancelRefetch: false });
    signIn.addEventListener('refused', check);
    return () => signIn.removeEventListener('refused', check);
  }, [refetch]);

  if (!session) {
    if (!error && !wasRefused) return <Loading />;
    return (
      <Doorway title={wasRefused ? 'Sign in' : 'The dashboard cannot start'}>
        {wasRefused ? <SignInForm /> : <Failure error={error} onRetry={refetch} />}
        {statusOf(error) === 403 && <Button onClick={() => void signOut()}>Sign out</Button>}
      </Doorway>
    );
  }
  const own = session.projectId ?? project;
  return (
    <AccessContext value={session}>
      {!project && <FirstProject />}
      {project &&
        own &&
        (own === project ? <Workspace project={project} devMode={session.devMode} /> : <OtherProject own={own} />)}
      {/* Over the page, so that unsaved work outlives a sign-in that has run out. */}
      {refused && dismissedAt !== errorUpdatedAt && (
        <Dialog title="Sign in again" onClose={() => setDismissedAt(errorUpdatedAt)}>
          <SignInForm />
        </Dialog>
      )}
    </AccessContext>
  );
}

export function Crash(): ReactElement {
  const error = useRouteError();
  return (
    <Doorway title="This page could not be shown">
      <Failure error={error instanceof Error ? error : new Error(String(error))} />
      <p>The gateway may be away, or may have been upgraded since this tab was opened.</p>
      <Button look="primary" onClick={() => location.reload()}>
        Reload
      </Button>
    </Doorway>
  );
}
