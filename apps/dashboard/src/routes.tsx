import type { RouteObject } from 'react-router';
import { App, Crash } from './shell/app.tsx';
import { Page } from './ui/layout.tsx';
import { Loading } from './ui/states.tsx';

export const ROUTES: RouteObject[] = [
  {
    Component: App,
    ErrorBoundary: Crash,
    hydrateFallbackElement: <Loading />,
    children: [
      { index: true, element: <Page title="Overview" /> },
      { path: '*', element: <Page title="Page not found" lead="Check the address, or choose a page from the menu." /> },
    ],
  },
];
