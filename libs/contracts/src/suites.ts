// A project's flows as one suite, which a team can keep in a folder.
import { z } from 'zod';
import { keySchema, MAX_FLOW_CHARS } from './flows.ts';
import { projectRefSchema } from './requests.ts';

/** In a workspace: what its flows were made from. */
export const LEDGER_FILE = '.maestrosmith-suite.jsonl';

/** In a folder that was pulled: which version of the gateway's each file is. */
export const SUITE_BASE_FILE = '.maestrosmith-gateway.json';

export const suiteBaseSchema = z.object({
  format: z.literal(1, 'must be 1. A later one needs a newer MaestroSmith'),
  projectId: z.string(),
  files: z.record(z.string(), z.object({ digest: z.string(), scriptId: keySchema.optional() })),
});
export type SuiteBase = z.infer<typeof suiteBaseSchema>;

/** Ids are ordered by time. A record that lacks this one is another, or an older backup, whatever its project is called. */
export function newestScriptIn({ files }: SuiteBase): string | undefined {
  return Object.values(files)
    .flatMap(({ scriptId }) => scriptId ?? [])
    .toSorted()
    .at(-1);
}

export const flowNameSchema = keySchema
  .regex(/^[^\\/.][^\\/]*\.ya?ml$/, 'must be a file name that ends in .yaml, with no folder')
  .refine((name) => !/^config\.ya?ml$/i.test(name), "is the name of a workspace's settings");

export const flowRenameSchema = z.object({ name: flowNameSchema });

const pathSchema = z
  .string()
  .max(500)
  .regex(/^(?!.*(?:^|\/)\.\.?(?:\/|$))[^/\\\0]+(?:\/[^/\\\0]+)*$/su);

export const suiteFilesSchema = z.object({
  files: z
    .record(pathSchema, z.string().regex(/^[^\0]*$/, 'must not hold a NUL'), {
      error: ({ code }) => (code === 'invalid_key' ? 'must be a path within the folder' : undefined),
    })
    .describe('Every text file of the folder, by path'),
});
export type SuiteFolder = z.infer<typeof suiteFilesSchema>;

export const suitePushSchema = projectRefSchema
  .extend({
    ...suiteFilesSchema.shape,
    overwrite: z.boolean().default(false).describe("Where both have changed a file, the folder's is stored"),
  })
  .refine(
    ({ files }) => Object.entries(files).every(([file, text]) => file.startsWith('.') || text.length <= MAX_FLOW_CHARS),
    `No file may have more than ${MAX_FLOW_CHARS} characters`,
  );
export type SuitePush = z.infer<typeof suitePushSchema>;

export const pushedSuiteSchema = z.object({
  changes: z.array(
    z.object({
      file: z.string(),
      status: z.enum(['added', 'saved', 'merged', 'renamed', 'removed', 'conflict']),
      scriptId: z.string().optional(),
      reason: z.string().optional().describe('Why a conflict was not stored'),
    }),
  ),
  base: z.string().describe(`The new text of ${SUITE_BASE_FILE}`),
});
export type PushedSuite = z.infer<typeof pushedSuiteSchema>;
