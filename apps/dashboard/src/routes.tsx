import type { ComponentType } from 'react';
import { Outlet, type RouteObject } from 'react-router';
import { OverviewPage } from './overview/overview-page.tsx';
import { Allowed } from './shell/access.tsx';
import { App, Crash } from './shell/app.tsx';
import { Page } from './ui/layout.tsx';
import { Loading } from './ui/states.tsx';
import { StudioShell } from './workbench/studio-shell.tsx';

/** A page whose code is fetched on the first visit. */
function later<Name extends string>(
  path: string,
  name: Name,
  load: () => Promise<Record<NoInfer<Name>, ComponentType>>,
): RouteObject {
  return { path, lazy: async () => ({ Component: (await load())[name] }) };
}

const REGISTRY = {
  ...later('registry', 'RegistryPage', () => import('./registry/registry-page.tsx')),
  children: [
    later('', 'WidgetsTab', () => import('./registry/widgets-tab.tsx')),
    later('changes', 'ChangesTab', () => import('./registry/changes-tab.tsx')),
    later('coverage', 'CoverageTab', () => import('./registry/coverage-tab.tsx')),
  ],
} as RouteObject;

const workbenchAt = (path: string): RouteObject[] => [
  later(path, 'QueuePage', () => import('./workbench/queue-page.tsx')),
  later(`${path}/case`, 'CasePage', () => import('./workbench/case-page.tsx')),
];

/** The gateway lists the first part of each path too, so that a reload finds the page. */
export const ROUTES: RouteObject[] = [
  {
    Component: App,
    ErrorBoundary: Crash,
    hydrateFallbackElement: <Loading />,
    children: [
      { index: true, Component: OverviewPage },
      later('generate', 'GeneratePage', () => import('./generate/generate-page.tsx')),
      later('batches', 'BatchesPage', () => import('./generate/batches-page.tsx')),
      later('flows', 'FlowsPage', () => import('./flows/flows-page.tsx')),
      later('flows/:id', 'FlowPage', () => import('./flows/flow-page.tsx')),
      {
        element: (
          <Allowed to="POST /maestro/workbench/sessions" purpose="use the workbench">
            <Outlet />
          </Allowed>
        ),
        children: workbenchAt('workbench'),
      },
      REGISTRY,
      later('runs', 'RunsPage', () => import('./jobs/list-pages.tsx')),
      later('heals', 'HealsPage', () => import('./jobs/list-pages.tsx')),
      later('jobs', 'JobsPage', () => import('./jobs/list-pages.tsx')),
      ...['jobs', 'runs', 'heals', 'batches', 'generate'].map((section) =>
        later(`${section}/:id`, 'JobPage', () => import('./jobs/job-page.tsx')),
      ),
      later('operations', 'OperationsPage', () => import('./operations/operations-page.tsx')),
      later('settings', 'SettingsPage', () => import('./settings/settings-page.tsx')),
      { path: '*', element: <Page title="Page not found" lead="Check the address, or choose a page from the menu." /> },
    ],
  },
  {
    Component: StudioShell,
    ErrorBoundary: Crash,
    hydrateFallbackElement: <Loading />,
    children: workbenchAt('studio'),
  },
];
