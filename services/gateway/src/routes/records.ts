import {
  type JudgedScript,
  judgedScriptSchema,
  keySchema,
  MaestroSmithError,
  pageSchema,
  type Script,
  usageSchema,
} from '@maestrosmith/contracts';
import { standingOfScript } from '@maestrosmith/suite/record';
import { z } from 'zod';
import { accountsOf } from '../accounts.ts';
import type { App, GatewayContext } from '../context.ts';
import { data, page } from '../openapi.ts';

const tags = ['Records'];
const projectPageSchema = pageSchema.extend({ projectId: keySchema });
const modelCallSchema = usageSchema.extend({
  id: z.string(),
  jobId: z.string(),
  userId: z.string().nullable(),
  operation: z.string(),
  success: z.boolean(),
  error: z.string().nullable(),
  createdAt: z.string(),
});

export function recordRoutes(app: App, context: GatewayContext): void {
  const { store } = context;

  async function judged(scripts: Script[]): Promise<JudgedScript[]> {
    const descended = await store.scripts.withDescent(scripts);
    const accountOf = await accountsOf(context, scripts[0]?.projectId ?? '', descended);
    return descended.map((each) => {
      const { edited, healed, made, ...script } = each;
      return { ...script, verdict: accountOf(each).verdict, standing: standingOfScript({ edited, healed, made }) };
    });
  }

  app.get(
    '/maestro/scripts',
    {
      schema: {
        tags,
        summary: 'Stored flows, with every version, newest first',
        querystring: projectPageSchema.extend({
          testCaseId: keySchema.optional(),
          current: z.stringbool().optional().describe('Only the newest version of each flow in the suite'),
        }),
        response: { 200: page(judgedScriptSchema) },
      },
    },
    async ({ query }) => {
      const { data: scripts, total } = await store.scripts.list(query);
      return { data: await judged(scripts), total };
    },
  );

  app.get(
    '/maestro/scripts/:id',
    {
      schema: {
        tags,
        summary: 'One stored flow',
        params: z.object({ id: keySchema }),
        response: { 200: data(judgedScriptSchema) },
      },
    },
    async ({ params: { id } }) => {
      const stored = await store.scripts.get(id);
      const [script] = await judged(stored ? [stored] : []);
      if (!script)
        throw new MaestroSmithError('NOT_FOUND', `There is no script ${id}. /api/maestro/scripts lists them.`);
      return { data: script };
    },
  );

  app.get(
    '/maestro/usage',
    {
      schema: {
        tags,
        summary: 'Model calls, failed ones too, newest first',
        querystring: projectPageSchema,
        response: { 200: page(modelCallSchema) },
      },
    },
    ({ query }) => store.modelCalls.list(query),
  );
}
