import {
  configChangeSchema,
  MaestroSmithError,
  projectRefSchema,
  projectSettingsSchema,
  statisticsFilterSchema,
  statisticsSchema,
} from '@maestrosmith/contracts';
import { z } from 'zod';
import type { App, GatewayContext } from '../context.ts';
import { data } from '../openapi.ts';
import type { RunHistory } from './run-history.ts';
import { byDay, DAY_MS, flakyFlows } from './statistics.ts';

const tags = ['Projects'];

export function projectRoutes(app: App, { store, vault, now }: GatewayContext, history: RunHistory): void {
  const settings = { 200: data(projectSettingsSchema) };

  /** A stored token goes only to the host that it was given for, or whoever may change settings could read it. */
  async function storedToken(projectId: string, host: string): Promise<string> {
    const stored = (await store.projects.config(projectId, vault))?.gitlab;
    if (stored?.host === host) return stored.accessToken;
    const message = stored ? 'Enter the access token again, as the host has changed.' : 'Enter an access token.';
    throw new MaestroSmithError('VALIDATION_ERROR', message, [{ field: 'config.gitlab.accessToken', message }]);
  }

  app.get(
    '/maestro/projects',
    { schema: { tags, summary: 'The projects', response: { 200: data(z.array(z.object({ id: z.string() }))) } } },
    async () => ({ data: await store.overview.projects() }),
  );

  app.get(
    '/maestro/config',
    {
      schema: {
        tags,
        summary: "A project's settings, less its secrets",
        querystring: projectRefSchema,
        response: settings,
      },
    },
    async ({ query }) => ({ data: await store.overview.settings(query.projectId) }),
  );

  app.patch(
    '/maestro/config',
    {
      schema: {
        tags,
        summary: "Change a project's settings",
        description:
          'What is left out stays, and null removes it. With no token the stored one stays, unless the host changes.',
        body: configChangeSchema,
        response: settings,
      },
    },
    async ({ body: { projectId, config } }) => {
      const gitlab = config.gitlab && {
        ...config.gitlab,
        accessToken: config.gitlab.accessToken ?? (await storedToken(projectId, config.gitlab.host)),
      };
      await store.projects.saveConfig(projectId, { ...config, gitlab }, vault);
      return { data: await store.overview.settings(projectId) };
    },
  );

  app.get(
    '/maestro/revision',
    {
      schema: {
        tags,
        summary: "A text that changes whenever the project's jobs, scripts, registry or settings do",
        querystring: projectRefSchema,
        response: { 200: data(z.string()) },
      },
    },
    async ({ query }) => ({ data: await store.overview.revision(query.projectId) }),
  );

  app.get(
    '/maestro/statistics',
    {
      schema: {
        tags,
        summary: 'Passed and failed flows and model cost by day, and the flaky flows',
        querystring: statisticsFilterSchema,
        response: { 200: data(statisticsSchema) },
      },
    },
    async ({ query }) => {
      const since = (days: number): Date => new Date(now().getTime() - days * DAY_MS);
      // A day more, for one that the clocks made longer.
      const days = byDay(await store.overview.trends.since(query.projectId, since(query.days + 1)), query, now());
      const from = since(query.days).toISOString();
      return { data: { days, flaky: flakyFlows((await history.of(query.projectId)).filter(({ at }) => at >= from)) } };
    },
  );
}
