import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import {
  decodeText,
  type GeneratedFlow,
  generatedFlowSchema,
  MaestroSmithError,
  type TestCase,
  testCaseSchema,
  upgradeFlow,
  workspaceFilesSchema,
} from '@maestrosmith/contracts';
import { withFileErrors, writeOutput } from '@maestrosmith/project';
import type { Provenance } from '@maestrosmith/suite';
import { z } from 'zod';

export const LEDGER_FILE = '.maestrosmith-suite.jsonl';
const FORMAT = 1;

export interface MadeCase {
  case: string;
  /** Its file in the workspace, once it has one. */
  name?: string;
  /** For the workbench. Absent in an older ledger. */
  testCase?: TestCase;
  provenance: Provenance;
  /** As the engine made it. */
  flow: GeneratedFlow;
}

// A name becomes a path, and comes from a committed ledger or from a gateway.
const fileNameSchema = z.string().regex(/^[^/\\.][^/\\]*\.yaml$/);
export const namedFlowSchema = z.preprocess(
  upgradeFlow,
  generatedFlowSchema.extend({ name: fileNameSchema, files: workspaceFilesSchema.optional() }),
);

const lineSchema = z.union([
  z.object({ format: z.number() }),
  z.object({
    case: z.string(),
    name: fileNameSchema.optional(),
    testCase: testCaseSchema.optional().catch(undefined),
    provenance: z.object({ inputs: z.string(), widgets: z.string() }),
    flow: namedFlowSchema,
  }),
  z.object({ file: z.string(), digest: z.string() }),
  z.object({ batch: z.string() }),
]);
type Line = z.infer<typeof lineSchema>;

function parseLine(text: string): Line | undefined {
  try {
    return lineSchema.safeParse(JSON.parse(text)).data;
  } catch {
    // A crash can cut the last line short, and a merge leaves its marks. Such a case is made again.
    return undefined;
  }
}

/** A step's screen has the app's data and this machine's paths, and the ledger is committed. */
function printLine(line: Line): string {
  return JSON.stringify(line, (key, value: unknown) => (key === 'screen' ? undefined : value));
}

/** What was made for a workspace, and from what. Lines are added as work is paid for, and a later one wins. */
export class Ledger {
  readonly cases = new Map<string, MadeCase>();
  /** The digest of each file as it was last written. */
  readonly files = new Map<string, string>();
  /** The files that were last written with a verified flow, before this run. */
  readonly verifiedFiles = new Set<string>();
  /** Message Batches whose answers have not all been used. */
  readonly batches = new Set<string>();
  private readonly file?: string;
  private isOpen = false;

  /** With no folder, nothing is kept. */
  constructor(folder?: string) {
    const file = (this.file = folder && path.join(folder, LEDGER_FILE));
    const text = file && existsSync(file) ? withFileErrors('read', file, () => decodeText(readFileSync(file))) : '';
    // A case stands above its file. One below it is of a run that stopped before it wrote that file.
    const verified = new Set<string | undefined>();
    for (const line of text.split('\n').flatMap((each) => parseLine(each) ?? [])) {
      if ('format' in line && line.format > FORMAT)
        throw new MaestroSmithError(
          'VALIDATION_ERROR',
          `${file} was written by a newer MaestroSmith. Upgrade this one.`,
        );
      if ('case' in line && line.flow.verified) verified.add(line.name);
      if ('file' in line && verified.has(line.file)) this.verifiedFiles.add(line.file);
      this.note(line);
    }
  }

  /** Fails before anything is paid for, if the folder cannot be written. */
  open(): void {
    const { file } = this;
    if (!file || this.isOpen) return;
    this.isOpen = true;
    withFileErrors('write', file, () => mkdirSync(path.dirname(file), { recursive: true }));
    this.append(`\n${JSON.stringify({ format: FORMAT })}`);
  }

  add(line: Line): void {
    this.open();
    this.note(line);
    this.append(printLine(line));
  }

  /** Writes it again with no line twice, in an order that keeps its diffs small. */
  compact(): void {
    const byKey = <Value>(map: Map<string, Value>): [string, Value][] => [...map].sort(([a], [b]) => (a < b ? -1 : 1));
    const lines: Line[] = [
      { format: FORMAT },
      ...byKey(this.cases).flatMap(([, made]) => parseLine(JSON.stringify(made)) ?? []),
      ...byKey(this.files).map(([file, digest]) => ({ file, digest })),
      ...[...this.batches].map((batch) => ({ batch })),
    ];
    if (this.file) writeOutput(this.file, lines.map((line) => `${printLine(line)}\n`).join(''));
  }

  private note(line: Line): void {
    if ('case' in line) this.cases.set(line.case, line);
    else if ('file' in line) this.files.set(line.file, line.digest);
    else if ('batch' in line) this.batches.add(line.batch);
  }

  private append(text: string): void {
    const { file } = this;
    if (file) withFileErrors('write', file, () => appendFileSync(file, `${text}\n`));
  }
}
