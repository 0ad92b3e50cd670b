import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { createBrowserRouter } from 'react-router';
import { RouterProvider } from 'react-router/dom';
import { onOtherToken, takeTokenFromAddress } from './api/credentials.ts';
import { forgetAnswers, queries } from './api/queries.ts';
import { ROUTES } from './routes.tsx';
import { applyTheme, storedTheme } from './shell/theme.tsx';
import './styles/index.css';

takeTokenFromAddress();
onOtherToken(() => void forgetAnswers());
applyTheme(storedTheme());
createRoot(document.getElementById('root') ?? document.body).render(
  <QueryClientProvider client={queries}>
    <RouterProvider router={createBrowserRouter(ROUTES)} />
  </QueryClientProvider>,
);
