import { validateRequestSchema } from '@maestrosmith/contracts';
import {
  analyseSelectors,
  applyEdits,
  checkPaths,
  commandNames,
  commandReference,
  configJsonSchema,
  flowJsonSchema,
  lintSettingsSchema,
  memoryPath,
  memoryTree,
  validateFlow,
  type Validation,
} from '@maestrosmith/flow';
import type { Catalog } from '@maestrosmith/registry';
import { z } from 'zod';
import type { App, GatewayContext } from '../context.ts';
import { data } from '../openapi.ts';

const tags = ['Flows'];
const FILES_UNCHECKED = 'The files that this flow names were not checked. Send them in "files".';
const texts = z.array(z.string());
const NO_REGISTRY = 'This project has no registry, so ids were not checked. Sync or upload one.';

const verdictSchema = z.object({
  valid: z.boolean(),
  errors: texts,
  warnings: texts,
  diagnostics: z.array(
    z.object({
      rule: z.string(),
      severity: z.string(),
      line: z.number(),
      column: z.number(),
      message: z.string(),
      endLine: z.number(),
      endColumn: z.number(),
      fixable: z.boolean(),
    }),
  ),
  fixedYaml: z.string().optional().describe('The flow with the safe fixes applied, if there are any'),
  appId: z.string().optional(),
  commands: texts,
  selectorAnalysis: z
    .object({ totalSelectors: z.number(), idBased: z.number(), textBased: z.number(), warnings: texts })
    .optional()
    .describe('Present when projectId was sent'),
});
const commandSchema = z.object({ name: z.string(), description: z.string(), example: z.string(), keys: texts });

const requestSchema = validateRequestSchema.extend({ settings: lintSettingsSchema.default({}) });

function validate({ yaml, path, files, settings }: z.infer<typeof requestSchema>, catalog?: Catalog): Validation {
  if (files) {
    const tree = memoryTree({ ...files, [memoryPath(path)]: yaml });
    const [checked] = checkPaths(tree, [memoryPath(path)], { catalog, settingsFor: () => settings }).files;
    if (checked?.flow) return { ...checked, flow: checked.flow };
  }
  const validation = validateFlow(yaml, { catalog, settings });
  if (validation.flow.strings.some(({ spec }) => spec.means?.endsWith('File')))
    validation.warnings.push(FILES_UNCHECKED);
  return validation;
}

/** Routes that answer from the Maestro format itself, with no job. */
export function formatRoutes(app: App, context: GatewayContext): void {
  app.post(
    '/maestro/validate',
    {
      schema: {
        tags,
        summary: 'Check a flow, and its selectors against the registry',
        description: 'An invalid flow answers 200 with valid false.',
        body: requestSchema,
        response: { 200: data(verdictSchema) },
      },
    },
    async ({ body }) => {
      const { yaml, projectId } = body;
      const catalog = projectId === undefined ? undefined : await context.registries.catalogOf(projectId);
      const validation = validate(body, catalog);
      const { flow, valid, errors, diagnostics, fixes } = validation;
      const selectorAnalysis = projectId === undefined ? undefined : analyseSelectors(validation);
      if (!catalog) selectorAnalysis?.warnings.unshift(NO_REGISTRY);
      return {
        data: {
          valid,
          errors,
          // TestForge's dashboard shows `warnings` and not the analysis.
          warnings: [...new Set([...validation.warnings, ...(selectorAnalysis?.warnings ?? [])])],
          diagnostics,
          fixedYaml: fixes.length > 0 ? applyEdits(yaml, fixes) : undefined,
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

/** Open to all, as editors cannot sign in. */
export function schemaRoutes(app: App): void {
  const open = { tags, security: [] };
  app.get('/schemas/flow.json', { schema: { ...open, summary: 'The JSON Schema of a flow' } }, flowJsonSchema);
  app.get('/schemas/config.json', { schema: { ...open, summary: "That of a workspace's config" } }, configJsonSchema);
}
