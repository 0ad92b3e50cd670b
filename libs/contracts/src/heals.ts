import { z } from 'zod';
import { flowRecordSchema } from './flow-records.ts';
import { engineNameSchema, keySchema, usageSchema } from './flows.ts';
import type { HealResult } from './healing.ts';
import { controlSettingsSchema } from './lessons.ts';
import { MAX_FLOW_FILES, projectRefSchema } from './requests.ts';
import { type RunInput, runRequestSchema } from './runs.ts';
import { appSchema } from './targets.ts';

const { yaml, scriptId, paths, files, root, lostTaps } = runRequestSchema.shape;

export const healRequestSchema = projectRefSchema
  .extend({
    yaml,
    scriptId,
    scriptIds: z.array(keySchema).min(1).max(MAX_FLOW_FILES).optional().describe('Stored scripts, healed by cause'),
    runId: keySchema
      .optional()
      .describe(
        'A failed run of this project. Its files and target are used, and its variables if those stay the same',
      ),
    path: keySchema
      .optional()
      .describe(
        'A flow or a folder among the files, or the place of "yaml" or the script. With "runId", one failed flow',
      ),
    paths,
    files,
    root,
    testFolders: z.array(keySchema).max(100).default([]).describe("Folders that may change besides the flow's own"),
    neverTouch: controlSettingsSchema.shape.neverTouch.describe("Controls that are not pressed, besides the project's"),
    ...appSchema.shape,
    target: appSchema.shape.target.optional().describe('Required without "runId"'),
    lostTaps,
    engine: engineNameSchema.optional(),
  })
  .refine((order) => {
    const sources = [order.yaml, order.scriptId, order.scriptIds, order.runId, order.paths].filter(
      (given) => given !== undefined,
    ).length;
    return sources === 1 || (sources === 0 && order.path !== undefined);
  }, 'Send exactly one of "yaml", "scriptId", "scriptIds", "runId" and "paths", or else "files" with the "path" of the flow')
  .refine(({ runId, target }) => runId !== undefined || target !== undefined, {
    path: ['target'],
    message: 'is required without "runId"',
  });
export type HealOrder = z.infer<typeof healRequestSchema>;
export type HealOrderBody = z.input<typeof healRequestSchema>;

/** A heal as it is recorded. `paths` holds its flows and folders. */
export type HealInput = RunInput &
  Pick<HealOrder, 'engine' | 'testFolders' | 'runId' | 'scriptIds'> & {
    /** Stored scripts that share a file with its flows, and that may not have the variables of its run. */
    leftOut?: string[];
  };

/** Whether a heal's files may be copies of what its project stores. Those of any other came with the request. */
export function namesStoredFlows(input: Pick<HealInput, 'scriptId' | 'scriptIds' | 'runId'>): boolean {
  return (input.scriptId ?? input.scriptIds ?? input.runId) !== undefined;
}

export const approvalRequestSchema = z.object({
  approval: keySchema.describe("As the heal's result gives it, or one of its groups"),
});

const reviewSchema = z.enum(['pending', 'approved', 'rejected']);

/** The flows that fail for one cause, with its one diff or its one bug report. */
export interface HealGroup extends HealResult {
  flows: string[];
  /** Where the command line has saved `bugReport`. */
  bugReportFile?: string;
  /** With a diff. */
  review?: z.infer<typeof reviewSchema>;
}

/** Of a folder or of several flows, the fields of a result sum up its `groups`. */
export interface HealRecord extends Omit<HealGroup, 'flows'> {
  groups?: HealGroup[];
  /** With `groups`: the flows with nothing wrong, and those that an earlier failure in their order kept from running. */
  passed?: string[];
  skipped?: string[];
  /** Of a job: the files of its diffs that came with the request, and that the project does not store. */
  notStored?: string[];
  /** The files that had changed before the approval, and hold both changes. */
  merged?: string[];
  /** The stored script that was healed, and its newest version after the approval. */
  scriptId?: string;
  healedScriptId?: string;
}

const stepSchema = z.object({
  step: z.number(),
  depth: z.number(),
  command: z.string(),
  description: z.string(),
  file: z.string(),
  line: z.number().optional(),
});
const screenSchema = flowRecordSchema.shape.screens.element;

export const diagnosisSchema = z.object({
  cause: z.string(),
  key: z.string().optional().describe('Equal in flows that one change of the app breaks'),
  step: stepSchema.nullable(),
  summary: z.string(),
  evidence: z.array(z.string()),
  elements: z.array(z.unknown()).describe('Those that matched, or nearly did'),
  screenshot: z.string().optional().describe("The name of one of the job's artifacts"),
  tree: z.string().optional(),
  logs: z.array(z.object({ atMs: z.number(), source: z.string(), level: z.string(), text: z.string() })),
  comparison: z
    .object({
      step: stepSchema.describe('Where this run and the last passing one part'),
      green: screenSchema,
      red: screenSchema,
      differences: z.array(
        z.object({ kind: z.string(), green: z.number().optional(), red: z.number().optional(), text: z.string() }),
      ),
    })
    .optional(),
  messages: z.array(z.string()).optional().describe('Texts that showed for a moment, such as that of a snackbar'),
});

const changesSchema = z.array(
  z.object({ file: z.string(), before: z.string(), after: z.string(), secretInputs: z.array(z.int()).optional() }),
);

const healResultSchema = z.object({
  verdict: z.enum(['passed', 'healed', 'app_bug', 'unresolved']),
  diff: z.string(),
  applied: z.boolean(),
  attempts: z.number(),
  explanation: z.string(),
  changes: changesSchema,
  fixes: z.array(z.object({ diagnosis: diagnosisSchema, explanation: z.string(), changes: changesSchema })).optional(),
  approval: z.string().optional(),
  diagnosis: diagnosisSchema.optional(),
  refused: z.array(z.string()),
  rechecked: z.array(z.string()),
  regressions: z.array(z.string()),
  bugReport: z.string().optional(),
  engine: engineNameSchema,
  usage: usageSchema,
  review: reviewSchema.optional(),
});

export const healRecordSchema = healResultSchema.extend({
  groups: z
    .array(healResultSchema.extend({ flows: z.array(z.string()) }))
    .optional()
    .describe('Of a folder or of several flows: one for each cause. The other fields sum them up'),
  passed: z.array(z.string()).optional(),
  skipped: z.array(z.string()).optional(),
  notStored: z.array(z.string()).optional().describe('Changed files that the project does not store'),
  merged: z.array(z.string()).optional().describe('Files that had changed before the approval, and hold both changes'),
  scriptId: z.string().optional().describe('The stored script that was healed'),
  healedScriptId: z.string().optional().describe('Its newest version after the approval'),
});
