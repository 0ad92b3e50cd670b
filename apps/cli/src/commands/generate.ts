import path from 'node:path';
import { addUsage, noUsage, uniqueFileName } from '@maestrosmith/agent';
import { type CaseFile, MAX_CASE_FILE_BYTES, readCases } from '@maestrosmith/cases';
import {
  type GeneratedFlow,
  generateRequestSchema,
  MaestroSmithError,
  parseInput,
  type Usage,
} from '@maestrosmith/contracts';
import { readInput, writeKeepingOld } from '../files.ts';
import { type FlowMaker, isVerifying, type MakerOptions, type Source, withFlowMaker } from '../flow-maker.ts';
import { asLines, count, type Outcome, type Terminal } from '../terminal.ts';

export interface GenerateOptions extends MakerOptions {
  description?: string;
  out?: string;
}

type Sources = Pick<CaseFile, 'warnings'> & { cases: Source[] };

function readSources(file: string | undefined, description: string | undefined): Sources {
  if (file !== undefined && description === undefined) return readCases(readInput(file, MAX_CASE_FILE_BYTES), file);
  if (file === undefined && description !== undefined) {
    return {
      cases: [parseInput(generateRequestSchema.shape.description.unwrap(), description, '--description')],
      warnings: [],
    };
  }
  throw new MaestroSmithError('VALIDATION_ERROR', 'Give either a file of test cases or --description.');
}

function summarise(flows: GeneratedFlow[], usage: Usage, verifying: boolean): string {
  const unresolved = flows.flatMap((flow) => flow.unresolved).length;
  const cost = usage.costUsd > 0 ? `, USD ${usage.costUsd.toFixed(4)}` : '';
  const verified = verifying ? `, ${flows.filter((flow) => flow.verified).length} verified` : '';
  return `${count(flows.length, 'flow')}${verified}, ${count(unresolved, 'unresolved step')} (engine ${flows[0]?.engine}${cost})`;
}

async function makeAll({ cases, warnings }: Sources, makeFlow: FlowMaker, options: GenerateOptions): Promise<Outcome> {
  const verifying = isVerifying(options);
  const flows: (GeneratedFlow & { file?: string })[] = [];
  const notes = warnings.map((warning) => `warning: ${warning}`);
  const names = new Set<string>();
  let usage = noUsage('');

  for (const source of cases) {
    const made = await makeFlow(source).catch((error: unknown) => {
      if (!(error instanceof MaestroSmithError) || cases.length === 1) throw error;
      const kept = options.out !== undefined && flows.length > 0 ? ` The flows before it are in ${options.out}.` : '';
      throw new MaestroSmithError(error.code, `Case ${flows.length + 1} of ${cases.length}: ${error.message}${kept}`, {
        flows,
        usage,
      });
    });
    const name = uniqueFileName(made.flow.name, names);
    // Written one by one, so that a later failure loses nothing that was paid for.
    const written = options.out === undefined ? undefined : path.join(options.out, name);
    const backup = written && writeKeepingOld(written, made.flow.yaml);
    if (backup) notes.push(`${name}: its earlier content is kept as ${backup}`);
    notes.push(...made.flow.warnings.map((warning) => `${name}: warning: ${warning}`));
    flows.push({ ...made.flow, name, file: written });
    names.add(name);
    usage = addUsage(usage, made.usage);
  }

  const printed = flows
    .map(({ name, yaml }) => (flows.length > 1 ? `# ===== ${name} =====\n${yaml}` : yaml))
    .join('\n');
  return {
    ok: flows.every(({ unresolved, verified }) => unresolved.length === 0 && (verified || !verifying)),
    json: { flows, usage, warnings },
    text: options.out === undefined ? printed : asLines(flows.map((flow) => flow.file ?? '')),
    notes: [...notes, summarise(flows, usage, verifying)],
  };
}

export function generate(file: string | undefined, options: GenerateOptions, terminal: Terminal): Promise<Outcome> {
  const sources = readSources(file, options.description);
  return withFlowMaker(options, terminal, (makeFlow) => makeAll(sources, makeFlow, options));
}
