import {
  flowRenameSchema,
  keySchema,
  projectRefSchema,
  pushedSuiteSchema,
  scriptSchema,
  suiteFilesSchema,
  suitePushSchema,
} from '@maestrosmith/contracts';
import { z } from 'zod';
import { archiveResponse, sendArchive } from '../archive.ts';
import type { App, GatewayContext } from '../context.ts';
import { data } from '../openapi.ts';
import { runTask } from '../tasks/index.ts';

const tags = ['Records'];
const ofFlow = { tags, params: z.object({ id: keySchema }), response: { 200: data(scriptSchema) } };
const terms = { doing: "Working on the project's suite" };
const bodyLimit = 32 * 1024 ** 2;

export function wholeSuiteRoutes(app: App, context: GatewayContext): void {
  const pull = (projectId: string): Promise<Map<string, string>> => runTask(context, 'pull', projectId, terms);

  app.delete(
    '/maestro/flows/:id',
    {
      schema: {
        ...ofFlow,
        summary: 'Take a flow out of the suite',
        description: 'Its versions stay, and it can be restored. It answers 409 while another flow calls it.',
      },
    },
    async ({ params: { id } }) => ({ data: await runTask(context, 'remove', id, terms) }),
  );

  app.post(
    '/maestro/flows/:id/restore',
    {
      schema: {
        ...ofFlow,
        summary: 'Put a removed flow back',
        description: 'With no name it gets its own, numbered if another flow has taken that.',
        body: flowRenameSchema.partial().nullish(),
      },
    },
    async ({ params: { id }, body }) => ({ data: await runTask(context, 'restore', { id, name: body?.name }, terms) }),
  );

  app.post(
    '/maestro/flows/:id/rename',
    {
      schema: {
        ...ofFlow,
        summary: "Change a flow's file name",
        description: 'The flows that call it are changed too. It answers 409 if the name is taken.',
        body: flowRenameSchema,
      },
    },
    async ({ params: { id }, body }) => ({ data: await runTask(context, 'rename', { id, name: body.name }, terms) }),
  );

  app.get(
    '/maestro/suite',
    {
      schema: {
        tags,
        summary: "A project's whole suite, as the files of a workspace",
        querystring: projectRefSchema,
        response: { 200: data(suiteFilesSchema) },
      },
    },
    async ({ query }) => ({ data: { files: Object.fromEntries(await pull(query.projectId)) } }),
  );

  app.get(
    '/maestro/suite.zip',
    {
      schema: {
        tags,
        summary: 'The same files, as an archive',
        querystring: projectRefSchema,
        response: archiveResponse,
      },
    },
    async ({ query }, reply) => sendArchive(reply, 'suite.zip', await pull(query.projectId)),
  );

  app.post(
    '/maestro/suite',
    {
      bodyLimit,
      schema: {
        tags,
        summary: 'Store what has changed in a folder since it was downloaded',
        description: 'A file that was also saved here since is merged, or else is a conflict and is not stored.',
        body: suitePushSchema,
        response: { 200: data(pushedSuiteSchema) },
      },
    },
    async ({ body }) => ({ data: await runTask(context, 'push', body, terms) }),
  );
}
