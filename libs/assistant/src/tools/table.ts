// The assistant's tools. MCP serves every row, and the chat those that have `inChat`.
import {
  directionSchema,
  engineNameSchema,
  listedElementSchema,
  MAX_STEP_CHARS,
  pickedStateSchema,
  pressedKeySchema,
  testCaseSchema,
  unresolvedStepSchema,
  verdictSchema,
} from '@maestrosmith/contracts';
import { z } from 'zod';

/** As MCP defines them. */
interface ToolAnnotations {
  readOnlyHint: boolean;
  destructiveHint?: boolean;
  idempotentHint?: boolean;
  openWorldHint: boolean;
}

export interface ToolSpec {
  title: string;
  description: string;
  inputSchema: z.ZodObject;
  outputSchema: z.ZodObject;
  annotations: ToolAnnotations;
  inChat?: {
    /** Where AG-UI's clients know it by another. */
    name?: string;
    /** The arguments that its model may give, all optional. The others write, name a file, or are the user's to give. */
    takes: Record<string, true>;
    /** Follows the description. */
    note?: string;
  };
}

const READS: ToolAnnotations = { readOnlyHint: true, openWorldHint: false };
/** Whatever acts on an app may pay, send or delete there. */
const ACTS: ToolAnnotations = {
  readOnlyHint: false,
  destructiveHint: true,
  idempotentHint: false,
  openWorldHint: true,
};

const path = z.string().min(1).max(4096);
const texts = z.array(z.string());
const registry = path.optional().describe("A registry file in the project. By default the project's own");
const test = path.describe('One flow or Patrol test, as list_tests gives it');
const engine = engineNameSchema.optional().describe('By default claude if the server has a key, else rules');
const element = z.int().positive().optional().describe('Its number in the last "screen"');
const words = z.string().min(1).max(MAX_STEP_CHARS);
const workspace = path
  .optional()
  .describe('The folder of the flows. By default the one that has cases, or else .maestro');
const target = {
  url: z.string().optional().describe("The address of a web build, in place of a flow's own url or appId"),
  device: z
    .string()
    .optional()
    .describe('An id from list_devices. By default the only phone. For Patrol in a browser, "web"'),
  env: z.record(z.string(), z.string()).optional().describe('Variables for the test. Secret ones are masked'),
  screenSize: z
    .string()
    .regex(/^[1-9]\d{2,3}x[1-9]\d{2,3}$/, 'Write it as width and height, such as 390x844')
    .optional()
    .describe("The browser's page, such as 390x844"),
};
const PLACE = { url: true, device: true } as const;
const live = {
  ...target,
  appId: z.string().optional().describe("The app to bring up on a phone. By default the registry's"),
  screenshot: z.boolean().default(false).describe('Also returns a picture, on which the elements are numbered'),
};

const screenSchema = z.looseObject({
  screen: z.string().optional().describe('One element a line: number, role, name, id, value, row, states and centre'),
  changed: z.boolean().optional().describe('Whether the screen differs from that before the action'),
  failure: z.string().optional().describe('Why the action was not done'),
  warnings: texts.optional(),
});
const caseSchema = screenSchema.extend({
  phase: z.string().describe('It waits for an "action" or for "checks", or has come to a "mismatch", or is "done"'),
  questions: z.array(z.looseObject({ text: z.string(), reason: z.string() })).optional(),
  brought: texts.optional().describe('Texts that showed for a moment, which "check" can still prove'),
  verdict: verdictSchema.optional(),
  file: z.string().optional().describe('Where the flow was saved'),
  next: z.string(),
});
const diagnosisSchema = z.looseObject({ cause: z.string(), summary: z.string(), evidence: texts });

export const TOOLS = {
  list_tests: {
    title: 'List tests',
    description: "Lists the project's Maestro flows and Patrol tests with their tags.",
    inputSchema: z.strictObject({
      tag: z.string().optional().describe('Only the tests with this tag'),
      matching: z.string().max(200).optional().describe('Only those with these words in their name'),
    }),
    outputSchema: z.looseObject({
      tests: z.array(
        z.looseObject({ name: z.string(), kind: z.enum(['maestro', 'patrol']), tags: texts, file: z.string() }),
      ),
      notes: texts,
    }),
    annotations: READS,
    inChat: {
      takes: { tag: true, matching: true },
      note: 'The other tools take a test by its "id". It also gives the devices, and how each test last ended in this conversation.',
    },
  },
  list_cases: {
    title: 'List test cases',
    description: 'Lists the test cases that flows were made from, each with its verdict and what holds it up.',
    inputSchema: z.strictObject({ workspace }),
    outputSchema: z.looseObject({ cases: z.array(z.looseObject({ case: z.string(), verdict: verdictSchema })) }),
    annotations: READS,
    inChat: { takes: {} },
  },
  list_devices: {
    title: 'List devices',
    description: 'Lists the browser and the phones that are ready to run tests.',
    inputSchema: z.strictObject({}),
    outputSchema: z.looseObject({
      devices: z.array(z.looseObject({ id: z.string(), platform: z.string(), name: z.string() })),
    }),
    annotations: READS,
  },
  search_registry: {
    title: 'Search the widget registry',
    description:
      'Finds the app\'s widgets by the words of an id, a label, a screen or a file, best first. "eventName" is what a flow\'s "id:" takes. The app need not be running.',
    inputSchema: z.strictObject({
      query: z.string().max(500).describe('Such as "login button". Empty lists them all'),
      limit: z.number().int().min(1).max(200).default(20),
      registry,
    }),
    outputSchema: z.looseObject({
      appId: z.string(),
      widgets: z.array(z.looseObject({ eventName: z.string(), file: z.string() })),
      total: z.number(),
    }),
    annotations: READS,
  },
  generate: {
    title: 'Generate a flow',
    description:
      'Turns a description or a test case into a Maestro flow that uses only ids from the registry. Its "verdict" is "draft", or "unproven" if "unresolved" lists something that could not be done or checked, for which the flow fails when run. It writes a file only with "saveAs", and never over another.',
    inputSchema: z.strictObject({
      description: z
        .string()
        .min(1)
        .max(20_000)
        .optional()
        .describe('Such as: Enter mobile number 9876543210, tap Get OTP and check that "Enter OTP" is shown'),
      testCase: testCaseSchema.optional().describe('In place of "description"'),
      appId: z.string().min(1).max(255).optional().describe("By default the registry's"),
      saveAs: path.optional().describe('A new .yaml file in the project'),
      registry,
      engine,
    }),
    outputSchema: z.looseObject({
      yaml: z.string(),
      warnings: texts,
      verdict: verdictSchema,
      mismatches: z.array(unresolvedStepSchema.loose()),
      unresolved: z.array(unresolvedStepSchema.loose()),
      steps: z.array(z.looseObject({ order: z.number(), verdict: verdictSchema, reason: z.string().optional() })),
      file: z.string().optional(),
    }),
    annotations: { readOnlyHint: false, destructiveHint: false, openWorldHint: false },
  },
  validate: {
    title: 'Validate flows',
    description:
      'Checks flows as Maestro would, and their ids against the registry, with the line of each fault. It runs nothing. Give "paths" or "yaml".',
    inputSchema: z.strictObject({
      paths: z.array(path).min(1).optional().describe('Flows and folders in the project'),
      yaml: z.string().max(1_000_000).optional().describe('The text of one flow'),
      registry,
    }),
    outputSchema: z.looseObject({
      valid: z.boolean(),
      results: z.array(z.looseObject({ file: z.string(), valid: z.boolean(), errors: texts, warnings: texts })),
    }),
    annotations: READS,
  },
  run: {
    title: 'Run tests',
    description:
      'Runs flows or Patrol tests on the app, and gives the status and the time of each, with a screenshot of a failure. One argument chooses the tests. A Patrol test builds the app first, which takes minutes.',
    inputSchema: z.strictObject({
      paths: z.array(path).min(1).optional().describe('Tests as list_tests gives them'),
      tag: z.string().optional().describe('Every listed test with this tag'),
      all: z.boolean().optional().describe('Every listed test'),
      yaml: z.string().max(1_000_000).optional().describe('The text of one flow that is not saved'),
      ...target,
    }),
    outputSchema: z.looseObject({
      status: z.enum(['passed', 'failed']),
      flows: z.array(
        z.looseObject({
          file: z.string(),
          name: z.string(),
          status: z.string(),
          durationMs: z.number(),
          error: z.string().optional(),
          failureKind: z
            .string()
            .optional()
            .describe('"unproven": a step was never automated, which is no fault of the app'),
          notChecked: z.string().optional().describe('The checks that were waived'),
        }),
      ),
      report: z.string().optional().describe('The HTML report, where the run left files'),
    }),
    annotations: ACTS,
    inChat: {
      name: 'run_tests',
      takes: { paths: true, tag: true, all: true, ...PLACE },
      note: 'With no place, a test runs where it ran last. Give the place that the user named last, and no other.',
    },
  },
  inspect_screen: {
    title: 'Inspect the screen',
    description:
      'Gives the elements that the app shows now, numbered, with their ids, texts and states. The first call opens the app, and needs "url" or a phone. It stays open for press, type_text and gesture. Another "screenSize" opens it anew.',
    inputSchema: z.strictObject({
      ...live,
      selectors: z
        .boolean()
        .default(true)
        .describe('Gives "elements". They are long, and only needed to write a flow by hand'),
    }),
    outputSchema: screenSchema.extend({
      elements: z.array(listedElementSchema).optional().describe('With a selector for each'),
    }),
    annotations: { readOnlyHint: true, openWorldHint: true },
    inChat: { takes: {}, note: 'Here it only looks at the case that verify_case has opened.' },
  },
  press: {
    title: 'Press an element',
    description:
      'Taps one element of the open app, once, and gives the screen after it. It waits until the element is enabled and at rest. A press that changes nothing is reported and not sent again, since it may have been a payment.',
    inputSchema: z.strictObject({
      element,
      gesture: z.enum(['double', 'long']).optional(),
      id: z.string().min(1).optional().describe('In place of "element": its id, exactly as inspect_screen shows it'),
      text: z.string().min(1).optional().describe('In place of "element": its whole text or label'),
      index: z.number().int().min(0).optional().describe('Which of several matches, from 0'),
      retryIfNoChange: z
        .boolean()
        .default(false)
        .describe('Sends it once more if it changed nothing. Only where a second press can do no harm'),
      ...live,
    }),
    outputSchema: screenSchema.extend({ presses: z.number().optional().describe('How many touches were sent') }),
    annotations: ACTS,
    inChat: { takes: { element: true, gesture: true } },
  },
  type_text: {
    title: 'Type text',
    description:
      'Fills the field "element", in place of what it holds, and gives the screen after it. With no "element", it types into the field that has the focus. Give "text" or "variable".',
    inputSchema: z.strictObject({
      element,
      text: z.string().max(MAX_STEP_CHARS).optional().describe('Empty clears the "element"'),
      variable: z
        .string()
        .regex(/^[A-Za-z_]\w*$/)
        .optional()
        .describe("Types this variable's value, such as the server's MAESTRO_PASSWORD"),
      screenshot: live.screenshot,
    }),
    outputSchema: screenSchema,
    annotations: ACTS,
    inChat: { takes: { element: true, text: true, variable: true } },
  },
  gesture: {
    title: 'Scroll, swipe or press a key',
    description: 'Does one of them on the open app, and gives the screen after it.',
    inputSchema: z.strictObject({
      scroll: directionSchema.optional().describe('Where the content to be seen lies'),
      swipe: directionSchema.optional().describe('Where the finger goes, from "element" if that is given'),
      key: z.enum([...pressedKeySchema.options, 'Back']).optional(),
      element,
      screenshot: live.screenshot,
    }),
    outputSchema: screenSchema,
    annotations: ACTS,
    inChat: { takes: { scroll: true, swipe: true, key: true, element: true } },
  },
  verify_case: {
    title: 'Verify a test case',
    description:
      'Plays a test case on the app from a clean start. If every step is proved and a replay passes, its flow is saved as "verified". Otherwise it stops at the first step that is not, with the app open there, and "next" says what to do.',
    inputSchema: z.strictObject({
      case: words.optional().describe('An id or a title, from list_cases or from "file"'),
      file: path.optional().describe('A spreadsheet or another file of cases, for one that has no flow yet'),
      testCase: testCaseSchema.optional().describe('In place of "case"'),
      workspace,
      engine,
      ...live,
    }),
    outputSchema: caseSchema,
    annotations: ACTS,
    inChat: {
      takes: { case: true, screenSize: true, ...PLACE },
      note: 'Give no place but the one that the user named last.',
    },
  },
  check: {
    title: 'Check an expected result',
    description:
      'Answers a question of the step in hand with an assertion that says what the question says. It is taken only if it holds now, and would have failed before the step. Give one of "shows", "absent", "holds" and "state".',
    inputSchema: z.strictObject({
      shows: words.optional().describe('A whole line of text'),
      absent: words.optional().describe('A text that has gone'),
      holds: words.optional().describe('The text of the field "element"'),
      state: pickedStateSchema.optional().describe('Of "element"'),
      element,
      row: element.describe('With "shows": the text is in the row or the card of this element'),
      stays: z
        .boolean()
        .optional()
        .describe('It was so before the step too. Only where the question says "still", "stays" or "remains"'),
      about: words.optional().describe('The "text" of the question. By default the first open one'),
    }),
    outputSchema: caseSchema,
    annotations: { readOnlyHint: false, destructiveHint: false, openWorldHint: true },
    inChat: {
      takes: {
        shows: true,
        absent: true,
        holds: true,
        state: true,
        element: true,
        row: true,
        stays: true,
        about: true,
      },
    },
  },
  go_on: {
    title: 'Go on with the case',
    description:
      'Keeps what was done and checked for the step in hand, and has the engine go on to the next step that needs help, or to the end.',
    inputSchema: z.strictObject({
      step: z.int().optional().describe('Starts again, and stops before this step, to be shown what it does'),
      action: words
        .optional()
        .describe("Plainer words for the step's action, which the engine tries from a clean start"),
    }),
    outputSchema: caseSchema,
    annotations: ACTS,
    inChat: { takes: { step: true, action: true } },
  },
  undo: {
    title: 'Undo in the step',
    description:
      'Takes back the last action or check of the step in hand. For an action, the case is played again up to there.',
    inputSchema: z.strictObject({}),
    outputSchema: caseSchema,
    annotations: ACTS,
    inChat: { takes: {} },
  },
  teach_step: {
    title: 'Teach the step book',
    description:
      'Writes one of "lessons" into the step book, so that every case with that wording gets it. The case is verified with it first.',
    inputSchema: z.strictObject({ wording: words }),
    outputSchema: caseSchema,
    annotations: ACTS,
    inChat: { takes: { wording: true } },
  },
  save_flow: {
    title: 'Save the session as a flow',
    description:
      'Makes a flow of all that was done since inspect_screen opened the app, and verifies it from a clean start as verify_case does. With a case open, it saves that flow as it is, verified or not. It never replaces a file that somebody wrote.',
    inputSchema: z.strictObject({
      title: words.optional(),
      expected: words.optional().describe('What the session has brought about, such as: "Welcome, Ada" is shown'),
      workspace,
      engine,
    }),
    outputSchema: caseSchema,
    annotations: ACTS,
    inChat: { takes: {}, note: 'Here it only saves the case that is open.' },
  },
  close_app: {
    title: 'Close the app',
    description: 'Ends the session that inspect_screen or verify_case opened. The next one starts afresh.',
    inputSchema: z.strictObject({}),
    outputSchema: z.looseObject({ closed: z.boolean() }),
    annotations: { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: false },
    inChat: { takes: {} },
  },
  diagnose: {
    title: 'Diagnose a test',
    description:
      'Runs one test, and says why it fails: the step, one cause with its evidence, the screen and a screenshot. The cause of a pass is "none". It changes no test.',
    inputSchema: z.strictObject({ test, ...target, registry }),
    outputSchema: diagnosisSchema,
    annotations: ACTS,
    inChat: {
      name: 'diagnose_tests',
      takes: { test: true, ...PLACE },
      note: 'With no test, it takes the last failures of this conversation, which are not run again.',
    },
  },
  heal: {
    title: 'Heal a test or a folder',
    description:
      'Runs one test or a folder of flows, and works out a fix if the app has outgrown them. Several flows give one diff or bug report for each cause. It never hides a bug, and writes nothing until the user has approved a diff.',
    inputSchema: z.strictObject({
      test: path.describe('A flow or Patrol test as list_tests gives it, or a folder of flows'),
      approval: z
        .string()
        .optional()
        .describe('From an earlier heal, once the user has seen its diff and said yes. Writes that diff and no other'),
      apply: z
        .boolean()
        .default(false)
        .describe('Writes whatever fix is found. Only if the user said to fix without asking'),
      ...target,
      registry,
      engine,
    }),
    outputSchema: z.looseObject({
      verdict: z.enum(['passed', 'healed', 'app_bug', 'unresolved']),
      explanation: z.string(),
      diff: z.string(),
      applied: z.boolean(),
      attempts: z.number(),
      approval: z.string().optional(),
      groups: z
        .array(z.looseObject({ flows: z.array(z.string()), diff: z.string(), approval: z.string().optional() }))
        .optional(),
    }),
    annotations: ACTS,
    inChat: {
      name: 'propose_fix',
      takes: { test: true, ...PLACE },
      note: 'With no test, it takes all the last failures of this conversation. The user is shown the diffs, and decides.',
    },
  },
} satisfies Record<string, ToolSpec>;

export type ToolName = keyof typeof TOOLS;
export type ChatToolName = {
  [Name in ToolName]: (typeof TOOLS)[Name] extends { inChat: object } ? Name : never;
}[ToolName];
export type Arguments<Name extends ToolName> = z.infer<(typeof TOOLS)[Name]['inputSchema']>;

export function nameInChat(tool: ChatToolName): string {
  const { inChat }: ToolSpec = TOOLS[tool];
  return inChat?.name ?? tool;
}
