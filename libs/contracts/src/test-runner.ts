import { z } from 'zod';
import { keySchema } from './flows.ts';
import type { HealInput, HealRecord } from './heals.ts';
import { projectRefSchema } from './requests.ts';
import type { FlowStatus } from './run-reports.ts';
import { appSchema, type Target, targetSchema } from './targets.ts';

export const TEST_RUNNER_PATH = '/agui';

/** A test that the chat can choose. */
export interface ChatTest {
  /** A flow's file in the project, a Patrol test's name, or `script:` and a stored script's name. */
  id: string;
  name: string;
  kind: 'maestro' | 'patrol';
  tags: string[];
}

/** The result of one flow, or of one test of a Patrol file. */
export interface TestResult {
  test: string;
  name: string;
  status: FlowStatus;
  durationMs: number;
  error?: string;
}

export interface ChatScreenshot {
  jobId: string;
  name: string;
}

/** One of the diffs that an interrupt is about. */
export interface ChatFix {
  approval: string;
  tests: string[];
}

/** A job that the chat follows. */
export interface ChatActivity {
  toolCallId: string;
  test: string;
  jobId: string;
  status: 'running' | 'succeeded' | 'failed' | 'cancelled';
  lines: string[];
  /** Names among the job's artifacts. */
  screenshots: string[];
}

export const chatQuestionSchema = z.object({
  verb: z.enum(['run', 'diagnose', 'fix']),
  /** What is missing: one of `tests`, or the place or a variable to run them all. After a list, `tests` are what "them" means. */
  asks: z.enum(['test', 'target', 'variable', 'nothing']),
  tests: z.array(z.string()).max(5000),
});
export type ChatQuestion = z.infer<typeof chatQuestionSchema>;

/** AG-UI's shared state. */
export interface ChatState {
  projectId: string;
  target?: Target;
  /** When `target` was named by itself. It takes the place of that of any run before then. */
  targetNamedAt?: string;
  /** The workbench session that is open on a case. */
  workbench?: string;
  /** What the last answer asked. */
  question?: ChatQuestion;
  /** Those of this run. */
  activities: ChatActivity[];
}

/** What is taken from the state that a client sends back. A field that is wrong is dropped. */
export const keptStateSchema = z
  .object({
    projectId: keySchema.optional().catch(undefined),
    target: targetSchema.optional().catch(undefined),
    targetNamedAt: z.iso.datetime().optional().catch(undefined),
    workbench: keySchema.optional().catch(undefined),
    question: chatQuestionSchema.optional().catch(undefined),
  })
  .catch({});

/** AG-UI's `forwardedProps`. */
export const chatOptionsSchema = appSchema.extend(projectRefSchema.shape).partial();
export type ChatOptions = z.infer<typeof chatOptionsSchema>;

export const patrolHealRequestSchema = projectRefSchema
  .extend(appSchema.shape)
  .extend({ patrolTest: keySchema.describe('A name from /api/maestro/tests') });

/** A heal of a Patrol test, which its runner does. With `fixOf` it writes and proves that heal's approved diff. */
export type PatrolHealInput = HealInput & { fixOf?: string };

export interface PatrolHealRecord extends HealRecord {
  /** Of the run that proved the fix. */
  results?: TestResult[];
}
