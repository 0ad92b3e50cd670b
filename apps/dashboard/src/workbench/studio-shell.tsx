import type { ReactElement } from 'react';
import { Link, Outlet, ScrollRestoration } from 'react-router';
import { ThemeSwitch } from '../shell/theme.tsx';
import { Brand } from '../ui/icon.tsx';
import { StudioContext } from './place.tsx';

/** `maestrosmith studio` has no projects and no other pages. */
export function StudioShell(): ReactElement {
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
