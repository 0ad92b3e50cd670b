// A workbench session: the orders that it takes, and what it shows. And the queue of a suite's cases.
import { z } from 'zod';
import { deedsBy, type StepWords, stepWordsSchema } from './amendments.ts';
import { engineNameSchema, type GeneratedFlow, keySchema, MAX_STEP_CHARS, type Verdict } from './flows.ts';
import type { ListedElement } from './inspection.ts';
import { appSchema } from './targets.ts';

const textSchema = z.string().max(MAX_STEP_CHARS);
const step = z.int().describe('The "number" of a step');
const about = textSchema
  .optional()
  .describe('The "text" of the question that it answers. By default the first open one');

const pickSchema = z.discriminatedUnion('kind', deedsBy(z.int().positive().describe("An element's number")));
export type PickedDeed = z.infer<typeof pickSchema>;

const workbenchOrderSchema = z.discriminatedUnion('order', [
  z.strictObject({ order: z.literal('look') }),
  z.strictObject({ order: z.literal('do'), deed: pickSchema, about }),
  z.strictObject({ order: z.literal('undo') }),
  z.strictObject({ order: z.literal('waive'), reason: textSchema.optional(), about }),
  z.strictObject({ order: z.literal('goOn') }),
  z.strictObject({ order: z.literal('reword'), step, ...stepWordsSchema.shape }),
  z.strictObject({ order: z.literal('record'), step }),
  z.strictObject({ order: z.literal('forget'), step }),
  z.strictObject({ order: z.literal('teach'), wording: textSchema }),
  z.strictObject({ order: z.literal('restart') }),
  z.strictObject({ order: z.literal('save'), overwrite: z.boolean().optional() }),
]);
export type WorkbenchOrder = z.infer<typeof workbenchOrderSchema>;

export const workbenchOrderRequestSchema = z.strictObject({
  revision: z.int().nonnegative().describe('That of the view which the order is about. A later view refuses it'),
  order: workbenchOrderSchema,
});
export type WorkbenchOrderRequest = z.infer<typeof workbenchOrderRequestSchema>;

export const workbenchRequestSchema = z.object({
  projectId: keySchema,
  key: keySchema.describe('As the queue gives it: the id of a script that was made from a case'),
  engine: engineNameSchema.optional(),
  ...appSchema.shape,
});
export type WorkbenchRequest = z.infer<typeof workbenchRequestSchema>;

export interface WorkbenchInput extends Omit<WorkbenchRequest, 'projectId' | 'env'> {
  title: string;
  envHash: string;
  /** The names alone. */
  variables: string[];
}

export interface WorkbenchResult {
  /** Of its last walk, if that came to an end. */
  verdict?: Verdict;
  scriptId?: string;
  /** The files that it added to the step book. */
  taught: string[];
}

/** Below the time after which proxies drop a silent request. */
export const WORKBENCH_POLL_MS = 25_000;
export const workbenchPollSchema = z.object({ after: z.coerce.number().int().min(-1).default(-1) });

/**
 * `action`: it waits to be shown what a step means. `checks`: the step is done, and some of its words are not proved.
 * `mismatch`: the app contradicts the step. `done`: it has a flow, and the app is closed.
 */
export type WorkbenchPhase = 'working' | 'action' | 'checks' | 'mismatch' | 'done' | 'closed';

export interface WorkbenchStep extends StepWords {
  /** Steps count from 1, and preconditions from -1 down. */
  number: number;
  order: number;
  /** Absent until this walk has come to its end. */
  verdict?: Verdict;
  reason?: string;
  yaml?: string;
  /** The case's own words, where it is reworded. */
  original?: StepWords;
  /** What a person has done for its action, a line each. */
  means?: string[];
  answers: { text: string; checks: string[]; waiver?: string }[];
}

export interface WorkbenchElement extends ListedElement {
  names: string[];
  lines: string[];
  /** The element that heads its row or card, which may be itself. */
  head?: { number: number; text: string };
  /** A password field. */
  secure?: boolean;
}

export interface WorkbenchScreen {
  width: number;
  height: number;
  /** A PNG in base64, with secrets blanked. */
  picture?: string;
  elements: WorkbenchElement[];
  /** The lines that the step has brought. One with no element showed only for a moment. */
  brought: { text: string; element?: number }[];
  /** The lines that it has taken away. */
  removed: string[];
}

/** Something that a person did, which the step book could do for every case. */
export interface LessonOffer {
  step: number;
  wording: string;
  /** The other cases that it holds up. */
  frees: { key: string; label: string }[];
}

export interface SavedFlow {
  /** Its file, or its script's name. */
  name: string;
  scriptId?: string;
  /** Somebody has edited the stored flow, so it is left as it is until `overwrite` says otherwise. */
  isKept?: boolean;
}

export interface WorkbenchView {
  /** Rises with each change. */
  revision: number;
  caseId?: string;
  title: string;
  phase: WorkbenchPhase;
  /** While it works: on what. */
  doing?: string;
  steps: WorkbenchStep[];
  /** The number of the step in hand. */
  at?: number;
  /** The words of that step which are not done, not proved or contradicted, and why. */
  questions: { text: string; reason: string }[];
  /** The texts that have been picked as checks of them. */
  picked?: string[];
  /** The engine has not tried the step in this walk. `restart` has it do so. */
  isUntried?: boolean;
  screen?: WorkbenchScreen;
  /** Why the last order was not carried out. `mayStay`: the same check is proved with `stays`. */
  refusal?: { reason: string; mayStay?: boolean };
  /** In Markdown, at a mismatch. */
  bugReport?: string;
  lessons: LessonOffer[];
  /** What this session has added to the step book. */
  taught: (LessonOffer & { file: string })[];
  /** The names that `${NAME}` may type. */
  variables: string[];
  flow?: GeneratedFlow;
  saved?: SavedFlow;
  /** Why it has no flow, or has closed. */
  error?: string;
}

/** With neither a view nor an end, nothing has happened yet. */
export interface WorkbenchNews {
  view?: WorkbenchView;
  isClosed: boolean;
  error?: string;
}

export interface QueuedCase {
  /** By which it is opened: its key in a workspace, or its script's id. */
  key: string;
  caseId?: string;
  title: string;
  verdict: Verdict;
  /** Its first shortfall. */
  shortfall?: { place: string; text: string; reason: string };
  /** Where something is waived, such as "steps 2, 3". */
  notChecked?: string;
  edited?: boolean;
}

export interface SuiteQueue {
  cases: QueuedCase[];
  /** What holds up the unproven ones, most cases first. */
  causes: { kind: string; subject: string; reason: string; keys: string[] }[];
}

/** That of `maestrosmith studio`, which has one workspace and one app. */
export interface StudioQueue extends SuiteQueue {
  folder: string;
  app: string;
}
