import { type ReactElement, useState } from 'react';
import { NavLink } from 'react-router';
import { storedToken } from '../api/credentials.ts';
import { Dialog } from '../ui/dialog.tsx';
import { Button } from '../ui/form.tsx';
import { Brand, Icon, type IconName } from '../ui/icon.tsx';
import { useAccess } from './access.tsx';
import { useAddress, useProject } from './project.tsx';
import { ProjectPicker } from './project-picker.tsx';
import { signOut } from './sign-in.tsx';
import { ThemeSwitch } from './theme.tsx';

const GROUPS: Record<string, [path: string, label: string, icon: IconName, needs?: string][]> = {
  '': [['/', 'Overview', 'overview']],
  Write: [
    ['/generate', 'Generate', 'generate', 'POST /maestro/generate'],
    ['/batches', 'Batches', 'batches'],
    ['/workbench', 'Workbench', 'pointer', 'POST /maestro/workbench/sessions'],
    ['/flows', 'Flows', 'flows'],
    ['/registry', 'Registry', 'registry'],
  ],
  Test: [
    ['/runs', 'Runs', 'run'],
    ['/heals', 'Heals', 'heal'],
  ],
  Manage: [
    ['/jobs', 'Jobs', 'jobs'],
    ['/operations', 'Operations', 'operations'],
    ['/settings', 'Settings', 'settings'],
  ],
};

/** `chat` is absent where the gateway has none. */
export function Sidebar({ chat }: { chat?: { open: boolean; toggle(): void } }): ReactElement {
  const [project, address] = [useProject(), useAddress()];
  const { projectId: own, readOnly, routes } = useAccess();
  const [picking, setPicking] = useState(false);
  const [unfolded, setUnfolded] = useState(false);
  return (
    <header className={unfolded ? 'sidebar unfolded' : 'sidebar'}>
      <div className="sidebar-top">
        <Brand />
        <Button
          look="quiet"
          icon="menu"
          aria-label="Menu"
          aria-expanded={unfolded}
          onClick={() => setUnfolded(!unfolded)}
        />
      </div>
      <button
        type="button"
        className="project-switch"
        aria-haspopup="dialog"
        disabled={own !== undefined}
        onClick={() => setPicking(true)}
      >
        <span className="grow">
          <small>{readOnly ? 'Project, read-only' : 'Project'}</small> <strong>{project}</strong>
        </span>
        <Icon name={own === undefined ? 'select' : 'lock'} />
      </button>
      {picking && (
        <Dialog title="Switch project" onClose={() => setPicking(false)}>
          <ProjectPicker onPicked={() => setPicking(false)} />
        </Dialog>
      )}
      <nav aria-label="Main" onClick={() => setUnfolded(false)}>
        {Object.entries(GROUPS).map(([group, links]) => (
          <div key={group}>
            {group && <p className="nav-group">{group}</p>}
            {links
              .filter(([, , , needs]) => needs === undefined || routes.includes(needs))
              .map(([path, label, icon]) => (
                <NavLink key={path} className="nav-item" to={address(path)} end={path === '/'}>
                  <Icon name={icon} />
                  {label}
                </NavLink>
              ))}
            {group === 'Test' && chat && (
              <button type="button" className="nav-item" aria-expanded={chat.open} onClick={chat.toggle}>
                <Icon name="chat" />
                Test Runner
              </button>
            )}
          </div>
        ))}
      </nav>
      <div className="sidebar-foot">
        <ThemeSwitch />
        <a className="nav-item" href="/docs">
          <Icon name="book" />
          API reference
        </a>
        {storedToken() !== undefined && (
          <button type="button" className="nav-item" onClick={() => void signOut()}>
            <Icon name="leave" />
            Sign out
          </button>
        )}
      </div>
    </header>
  );
}
