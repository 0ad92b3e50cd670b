// What a workspace's flows were made from, as the lines of a file that is committed with them.
import {
  type GeneratedFlow,
  generatedFlowSchema,
  LEDGER_FILE,
  MaestroSmithError,
  type TestCase,
  testCaseSchema,
  upgradeFlow,
  workspaceFilesSchema,
} from '@maestrosmith/contracts';
import { z } from 'zod';
import { FLOW_FILE_NAME } from './file-names.ts';
import type { Made } from './policy/decide.ts';
import { digestOf } from './provenance.ts';
import { caseQuotedIn } from './queue.ts';

export { LEDGER_FILE };
export const LEDGER_FORMAT = 2;

export interface LedgerMade extends Made {
  flow: GeneratedFlow;
  source?: string;
}

export interface LedgerFlow extends LedgerMade {
  /** The flow's own id. It never changes, and says nothing. */
  case: string;
  /** Its file in the workspace, once it has one. */
  name?: string;
  /** The digest of the text that the last heal left. */
  healed?: string;
  /** It is out of the suite, and this was its text. */
  removed?: string;
  /** A result that has not taken its place. It has a digest once it was written beside the flow. */
  offer?: LedgerMade & { digest?: string };
}

export interface LedgerContent {
  cases: Map<string, LedgerFlow>;
  /** The digest of each file as it was last written. */
  files: Map<string, string>;
  /** Message Batches whose answers have not all been used. */
  batches: Set<string>;
}

export type LedgerLine = { format: number } | LedgerFlow | { file: string; digest: string } | { batch: string };

const fileNameSchema = z.string().regex(FLOW_FILE_NAME);
export const namedFlowSchema = z.preprocess(
  upgradeFlow,
  generatedFlowSchema.extend({ name: fileNameSchema, files: workspaceFilesSchema.optional() }),
);

const madeSchema = z.object({
  source: z.string().optional(),
  // A description is a case with no steps.
  testCase: testCaseSchema.extend({ title: z.string(), steps: z.array(testCaseSchema.shape.steps.element) }),
  provenance: z.object({
    inputs: z.string(),
    widgets: z.string(),
    label: z.object({ id: z.string().optional(), title: z.string() }).optional(),
    stale: z.boolean().optional(),
  }),
  flow: namedFlowSchema,
});

/** Format 1 began without the case, which its flow quotes. */
function quotedCase(key: string, flow: GeneratedFlow): TestCase {
  const title = /^title:(.+)$/s.exec(key)?.[1] ?? flow.name;
  return caseQuotedIn(flow.yaml, flow) ?? { id: flow.caseId, title, steps: [] };
}

const lineSchema = z.union([
  z.object({ format: z.number() }),
  z
    .object({
      case: z.string(),
      name: fileNameSchema.optional(),
      ...madeSchema.shape,
      testCase: madeSchema.shape.testCase.optional().catch(undefined),
      healed: z.string().optional(),
      removed: z.string().optional(),
      offer: madeSchema.extend({ digest: z.string().optional() }).optional(),
    })
    .transform((line) => ({ ...line, testCase: line.testCase ?? quotedCase(line.case, line.flow) })),
  z.object({ file: z.string(), digest: z.string() }),
  z.object({ batch: z.string() }),
]);

function parseLine(text: string): LedgerLine | undefined {
  try {
    return lineSchema.safeParse(JSON.parse(text)).data;
  } catch {
    // A crash can cut the last line short, and a merge leaves its marks. Such a case is made again.
    return undefined;
  }
}

/** Git on Windows changes line ends, which is no edit. */
export function textDigest(text: string): string {
  return digestOf(text.replace(/^\uFEFF|\r(?=\n)/g, ''));
}

/** A step's screen has the app's data and this machine's paths, and the ledger is committed. */
export function printLedgerLine(line: LedgerLine): string {
  return JSON.stringify(line, (key, value: unknown) => (key === 'screen' ? undefined : value));
}

/** Lines are added as work is paid for, and a later one wins. */
export function parseLedger(text: string, file = LEDGER_FILE): LedgerContent {
  const content: LedgerContent = { cases: new Map(), files: new Map(), batches: new Set() };
  let format = 1;
  for (const line of text.split('\n').flatMap((each) => parseLine(each) ?? [])) {
    if ('format' in line) ({ format } = line);
    else if ('file' in line) content.files.set(line.file, line.digest);
    else if ('batch' in line) content.batches.add(line.batch);
    else {
      // In format 1, a case below its file is of a run that stopped before it wrote that file.
      const written = format === 1 && content.files.has(line.name ?? '') ? content.cases.get(line.case) : undefined;
      const { testCase, provenance, flow } = line;
      content.cases.set(line.case, written ? { ...written, offer: { testCase, provenance, flow } } : line);
    }
    if (format > LEDGER_FORMAT)
      throw new MaestroSmithError('VALIDATION_ERROR', `${file} was written by a newer MaestroSmith. Upgrade this one.`);
  }
  return content;
}

/** With no line twice, in an order that keeps its diffs small. */
export function printLedger({ cases, files, batches }: LedgerContent): string {
  const byKey = <Value>(map: Map<string, Value>): [string, Value][] => [...map].sort(([a], [b]) => (a < b ? -1 : 1));
  const lines: LedgerLine[] = [
    { format: LEDGER_FORMAT },
    ...byKey(cases).flatMap(([, made]) => parseLine(JSON.stringify(made)) ?? []),
    ...byKey(files).map(([file, digest]) => ({ file, digest })),
    ...[...batches].map((batch) => ({ batch })),
  ];
  return lines.map((line) => `${printLedgerLine(line)}\n`).join('');
}
