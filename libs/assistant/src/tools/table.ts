// The assistant's tools. MCP serves every row, and the chat those that have `inChat`.
import {
  engineNameSchema,
  listedElementSchema,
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
    /** As AG-UI's clients know it. */
    name: string;
    /** The arguments that its model may give, all optional. The others are for the user alone, or are a file's. */
    takes: Record<string, true>;
    /** Follows the description. */
    note: string;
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
  screen: z.string().describe('One element a line: role, text, id, states, place and size'),
  elements: z.array(listedElementSchema).describe('The screen as a tester sees it, with a selector for each element'),
  changed: z.boolean().optional().describe('Whether the screen differs from that before the action'),
  failure: z.string().optional().describe('Why the action was not done'),
  warnings: texts,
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
      name: 'list_tests',
      takes: { tag: true, matching: true },
      note: 'The other tools take a test by its "id". It also gives the devices, and how each test last ended in this conversation.',
    },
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
      'Gives the elements that the app shows now, with their ids, texts and states. The first call opens the app, and needs "url" or a phone. It stays open for press and type_text.',
    inputSchema: z.strictObject(live),
    outputSchema: screenSchema,
    annotations: { readOnlyHint: true, openWorldHint: true },
  },
  press: {
    title: 'Press an element',
    description:
      'Taps one element of the open app, once, and gives the screen after it. It waits until the element is enabled and at rest. A press that changes nothing is reported and not sent again, since it may have been a payment.',
    inputSchema: z.strictObject({
      id: z.string().min(1).optional().describe('Its id, exactly as inspect_screen shows it'),
      text: z.string().min(1).optional().describe('Its whole text or label'),
      index: z.number().int().min(0).optional().describe('Which of several matches, from 0'),
      retryIfNoChange: z
        .boolean()
        .default(false)
        .describe('Sends it once more if it changed nothing. Only where a second press can do no harm'),
      ...live,
    }),
    outputSchema: screenSchema.extend({ presses: z.number().describe('How many touches were sent') }),
    annotations: ACTS,
  },
  type_text: {
    title: 'Type text',
    description:
      'Types into the field that has the focus, and gives the screen after it. Press the field first. Give "text" or "variable".',
    inputSchema: z.strictObject({
      text: z.string().min(1).max(10_000).optional(),
      variable: z
        .string()
        .regex(/^[A-Za-z_]\w*$/)
        .optional()
        .describe("Types this variable's value, such as the server's MAESTRO_PASSWORD"),
      screenshot: live.screenshot,
    }),
    outputSchema: screenSchema,
    annotations: ACTS,
  },
  close_app: {
    title: 'Close the app',
    description: 'Ends the session that inspect_screen opened. The next one starts afresh.',
    inputSchema: z.strictObject({}),
    outputSchema: z.looseObject({ closed: z.boolean() }),
    annotations: { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: false },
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
