import { validateRequestSchema } from '@maestrosmith/contracts';
import {
  analyseSelectors,
  applyEdits,
  checkPaths,
  commandNames,
  lintSettingsSchema,
  memoryPath,
  memoryTree,
  validateFlow,
  type Validation,
} from '@maestrosmith/flow';
import type { Surroundings } from '@maestrosmith/jobs';
import type { Catalog } from '@maestrosmith/registry';
import { z } from 'zod';

const FILES_UNCHECKED = 'The files that this flow names were not checked. Send them in "files".';
const texts = z.array(z.string());
const NO_REGISTRY = 'This project has no registry, so ids were not checked. Sync or upload one.';

export const verdictSchema = z.object({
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

export const requestSchema = validateRequestSchema.extend({ settings: lintSettingsSchema.default({}) });

function check({ yaml, path, files, settings }: z.infer<typeof requestSchema>, catalog?: Catalog): Validation {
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

export async function validate(
  body: z.infer<typeof requestSchema>,
  { store, catalogAt }: Surroundings,
): Promise<z.infer<typeof verdictSchema>> {
  const { yaml, projectId } = body;
  const catalog = projectId === undefined ? undefined : await catalogAt(await store.registries.current(projectId));
  const validation = check(body, catalog);
  const { flow, valid, errors, diagnostics, fixes } = validation;
  const selectorAnalysis = projectId === undefined ? undefined : analyseSelectors(validation);
  if (!catalog) selectorAnalysis?.warnings.unshift(NO_REGISTRY);
  return {
    valid,
    errors,
    // TestForge's dashboard shows `warnings` and not the analysis.
    warnings: [...new Set([...validation.warnings, ...(selectorAnalysis?.warnings ?? [])])],
    diagnostics,
    fixedYaml: fixes.length > 0 ? applyEdits(yaml, fixes) : undefined,
    appId: flow.header?.text('appId'),
    commands: commandNames(flow),
    selectorAnalysis,
  };
}
