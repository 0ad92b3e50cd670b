import {
  editedFlowSchema,
  editRequestSchema,
  generatedFlowSchema,
  generateRequestSchema,
  usageSchema,
  validateRequestSchema,
} from '@maestrosmith/contracts';
import { analyseSelectors, commandNames, commandReference, validateFlow } from '@maestrosmith/flow';
import { z } from 'zod';
import type { App, GatewayContext } from '../context.ts';
import { acceptedSchema, answerWithJob, jobHeadersSchema } from '../job-requests.ts';
import { data } from '../openapi.ts';

const tags = ['Flows'];
const texts = z.array(z.string());
const NO_REGISTRY = 'This project has no registry, so ids were not checked. Sync or upload one.';

const verdictSchema = z.object({
  valid: z.boolean(),
  errors: texts,
  warnings: texts,
  diagnostics: z.array(
    z.object({ rule: z.string(), severity: z.string(), line: z.number(), column: z.number(), message: z.string() }),
  ),
  appId: z.string().optional(),
  commands: texts,
  selectorAnalysis: z
    .object({ totalSelectors: z.number(), idBased: z.number(), textBased: z.number(), warnings: texts })
    .optional()
    .describe('Present when projectId was sent'),
});
const commandSchema = z.object({ name: z.string(), description: z.string(), example: z.string(), keys: texts });

function withUsageBeside<Result extends { usage: unknown }>({
  usage,
  ...rest
}: Result): { data: Omit<Result, 'usage'>; usage: Result['usage'] } {
  return { data: rest, usage };
}

export function flowRoutes(app: App, context: GatewayContext): void {
  app.post(
    '/maestro/generate',
    {
      schema: {
        tags,
        summary: 'Turn a test case or a description into a flow, and store it as a script',
        headers: jobHeadersSchema,
        body: generateRequestSchema,
        response: {
          200: z.object({ data: generatedFlowSchema.extend({ scriptId: z.string() }), usage: usageSchema }),
          202: acceptedSchema,
        },
      },
    },
    (request, reply) => {
      const input = request.body;
      return answerWithJob(
        context,
        request,
        reply,
        { kind: 'generate', projectId: input.options.projectId, input },
        withUsageBeside,
      );
    },
  );

  app.post(
    '/maestro/edit',
    {
      schema: {
        tags,
        summary: 'Change a flow as an instruction says',
        headers: jobHeadersSchema,
        body: editRequestSchema,
        response: {
          200: z.object({ data: editedFlowSchema.extend({ scriptId: z.string().optional() }), usage: usageSchema }),
          202: acceptedSchema,
        },
      },
    },
    (request, reply) => {
      const input = request.body;
      return answerWithJob(
        context,
        request,
        reply,
        { kind: 'edit', projectId: input.projectId, input },
        withUsageBeside,
      );
    },
  );

  app.post(
    '/maestro/validate',
    {
      schema: {
        tags,
        summary: 'Check a flow, and its selectors against the registry',
        description: 'An invalid flow answers 200 with valid false.',
        body: validateRequestSchema,
        response: { 200: data(verdictSchema) },
      },
    },
    async ({ body: { yaml, projectId } }) => {
      const catalog = projectId === undefined ? undefined : await context.registries.catalogOf(projectId);
      const validation = validateFlow(yaml, { catalog });
      const { flow, ...verdict } = validation;
      const selectorAnalysis = projectId === undefined ? undefined : analyseSelectors(validation);
      if (!catalog) selectorAnalysis?.warnings.unshift(NO_REGISTRY);
      // TestForge's dashboard shows `warnings` and not the analysis.
      const warnings = [...new Set([...verdict.warnings, ...(selectorAnalysis?.warnings ?? [])])];
      return {
        data: {
          ...verdict,
          warnings,
          appId: flow.header?.text('appId'),
          commands: commandNames(flow),
          selectorAnalysis,
        },
      };
    },
  );

  app.get(
    '/maestro/commands',
    { schema: { tags, summary: "Maestro's commands", response: { 200: data(z.array(commandSchema)) } } },
    async () => ({ data: commandReference() }),
  );
}
