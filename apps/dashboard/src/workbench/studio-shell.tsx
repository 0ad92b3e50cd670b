import { type ReactElement, useEffect, useState } from 'react';
import { Link, Outlet, ScrollRestoration } from 'react-router';
import { signIn } from '../api/http.ts';
import { Doorway } from '../shell/sign-in.tsx';
import { ThemeSwitch } from '../shell/theme.tsx';
import { Brand } from '../ui/icon.tsx';
import { StudioContext } from './place.tsx';

/** `maestrosmith studio` has no projects and no other pages. */
export function StudioShell(): ReactElement {
  const [isRefused, setRefused] = useState(false);
  useEffect(() => {
    const refuse = (): void => setRefused(true);
    // The address that is pasted in differs only after its "#", which loads no page.
    const reload = (): void => location.reload();
    signIn.addEventListener('refused', refuse);
    addEventListener('hashchange', reload);
    return () => {
      signIn.removeEventListener('refused', refuse);
      removeEventListener('hashchange', reload);
    };
  }, []);
  if (isRefused)
    return (
      <Doorway title="Open the studio's own address">
        <p>
          <code>maestrosmith studio</code> prints an address that ends in <code>#token=…</code>, and a new one at each
          start. Open all of it.
        </p>
      </Doorway>
    );
  return (
    <StudioContext value>
      <div className="shell studio">
        <header className="studio-bar">
          <Link to="/studio">
            <Brand />
          </Link>
          <ThemeSwitch />
        </header>
        <main tabIndex={-1}>
          <Outlet />
        </main>
      </div>
      <ScrollRestoration />
    </StudioContext>
  );
}
