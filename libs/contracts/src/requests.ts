import { z } from 'zod';
import { appMapSchema } from './app-map.ts';
import {
  engineNameSchema,
  keySchema,
  MAX_DESCRIPTION_CHARS,
  MAX_FLOW_CHARS,
  MAX_STEP_CHARS,
  testCaseSchema,
} from './flows.ts';
import { lessonsSchema, workspaceFilesSchema } from './lessons.ts';
import { appSchema } from './targets.ts';

export const projectRefSchema = z.object({ projectId: keySchema });

export const gitlabSourceSchema = z.object({
  host: z
    .url({ protocol: /^https?$/, error: 'must be an http or https URL' })
    .max(2000)
    .refine((host) => !/^[^/]*\/\/[^/]*@|[?#\x00]/.test(host), 'must not hold a user name, a query or a fragment'),
  projectId: keySchema,
  branch: keySchema,
  jobName: keySchema,
  artifactPath: keySchema.refine((path) => !path.split('/').includes('..'), 'must not hold a ".." segment'),
});
export type GitLabSource = z.infer<typeof gitlabSourceSchema>;

export const projectConfigSchema = z.object({
  enabled: z.boolean(),
  defaultAppId: keySchema,
  gitlab: gitlabSourceSchema.extend({
    accessToken: z
      .string()
      .trim()
      .min(1)
      .max(4096)
      .regex(/^[\x20-\x7e]*$/, 'must hold only printable ASCII characters'),
  }),
});
export type ProjectConfig = z.infer<typeof projectConfigSchema>;

export const configRequestSchema = projectRefSchema.extend({ config: projectConfigSchema });

export const webhookRequestSchema = projectRefSchema.extend({
  // It comes back in a header, which keeps neither other characters nor spaces at its ends.
  secret: z
    .string()
    .trim()
    .min(16)
    .max(1024)
    .regex(/^[\x20-\x7e]*$/, 'must hold only printable ASCII characters'),
});

export const stepBookRequestSchema = projectRefSchema.extend({ stepBook: lessonsSchema });

export const generateRequestSchema = z
  .object({
    inputMethod: z.enum(['test_case', 'description']),
    testCase: testCaseSchema.optional(),
    description: z.string().min(10).max(MAX_DESCRIPTION_CHARS).optional(),
    options: z.object({
      appId: keySchema,
      projectId: keySchema,
      includeAssertions: z.boolean().default(true),
      engine: engineNameSchema.optional(),
      force: z.boolean().optional().describe('For verifying: asks the model again, though it has answered before'),
      overwrite: z.boolean().optional().describe('Stores the flow even over one that was verified, edited or healed'),
    }),
    source: keySchema.optional().describe('The name of the file that the case is from'),
    rewords: keySchema
      .optional()
      .describe("An earlier generate job. With the same case id, or none, the flow is its script's next version"),
    stepBook: lessonsSchema.optional().describe("Added to the project's, for this request"),
    otherCases: z.array(testCaseSchema).max(100).optional().describe('Cases whose steps may set up its preconditions'),
    appMap: appMapSchema.optional().describe("A workspace's app-map.json, for routes and the titles of screens"),
    ...appSchema.shape,
    target: appSchema.shape.target.optional().describe('With a target, the flow is verified on the live app'),
    subflows: workspaceFilesSchema
      .optional()
      .describe(
        "For verifying: a workspace's sub-flows by path, which set up the preconditions that they are named for. The project keeps those that the script calls, unless it has such a file",
      ),
  })
  .superRefine((request, context) => {
    const field = request.inputMethod === 'test_case' ? 'testCase' : 'description';
    if (request[field] !== undefined) return;
    context.addIssue({
      code: 'custom',
      path: [field],
      message: `is required when inputMethod is ${request.inputMethod}`,
    });
  });
export type GenerateRequest = z.infer<typeof generateRequestSchema>;

export const failureContextSchema = z.object({
  errorMessage: z.string().max(MAX_DESCRIPTION_CHARS).optional(),
  failedCommand: z.string().max(MAX_STEP_CHARS).optional(),
});
export type FailureContext = z.infer<typeof failureContextSchema>;

export const editRequestSchema = projectRefSchema.extend({
  existingYaml: z.string().min(10).max(MAX_FLOW_CHARS),
  instruction: z.string().min(5).max(MAX_STEP_CHARS),
  context: failureContextSchema.optional(),
  engine: engineNameSchema.optional(),
  scriptId: keySchema.optional().describe('The stored version that this edit began from. Later ones are merged in'),
});
export type EditRequest = z.infer<typeof editRequestSchema>;

export const MAX_FLOW_FILES = 1000;

/** The files that come with a flow. In a service, its references reach no others. */
export const flowFilesSchema = z.object({
  path: keySchema.default('flow.yaml').describe("The flow's own place among the files"),
  files: z
    .record(keySchema, z.string())
    .refine((files) => Object.keys(files).length <= MAX_FLOW_FILES, `must not be more than ${MAX_FLOW_FILES}`)
    .optional()
    .describe('Sub-flows, scripts and media, by path'),
});

export const validateRequestSchema = z.object({
  yaml: z.string().min(1),
  projectId: keySchema.optional(),
  ...flowFilesSchema.shape,
});

export const pageSchema = z.object({
  limit: z.coerce.number().int().min(1).max(500).default(100),
  offset: z.coerce.number().int().min(0).max(1_000_000_000).default(0),
});
export type PageRequest = z.infer<typeof pageSchema>;

export interface Page<Item> {
  data: Item[];
  total: number;
}
