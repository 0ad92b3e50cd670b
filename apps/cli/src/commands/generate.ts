import path from 'node:path';
import { addUsage, chooseEngine, generateFlow, noUsage, uniqueFileName } from '@maestrosmith/agent';
import { type CaseFile, MAX_CASE_FILE_BYTES, readCases } from '@maestrosmith/cases';
import {
  type EngineName,
  type GeneratedFlow,
  generateRequestSchema,
  keySchema,
  MaestroSmithError,
  parseInput,
  readSettings,
  type TestCase,
  type Usage,
} from '@maestrosmith/contracts';
import { readCatalog, readInput, writeKeepingOld } from '../files.ts';
import { GatewayClient, type RegistryOptions } from '../gateway-client.ts';
import { asLines, count, type Outcome, type Terminal } from '../terminal.ts';

export interface GenerateOptions extends RegistryOptions {
  description?: string;
  appId?: string;
  out?: string;
  engine?: EngineName;
  assertions: boolean;
}

type Source = TestCase | string;
type FlowMaker = (source: Source) => Promise<{ flow: GeneratedFlow; usage: Usage }>;

/** With no app id, the flow takes it from `-e APP_ID=...`, and a warning says so. */
const APP_ID_VARIABLE = '${APP_ID}';

function readSources(
  file: string | undefined,
  description: string | undefined,
): Pick<CaseFile, 'warnings'> & { cases: Source[] } {
  if (file !== undefined && description === undefined) return readCases(readInput(file, MAX_CASE_FILE_BYTES), file);
  if (file === undefined && description !== undefined) {
    return {
      cases: [parseInput(generateRequestSchema.shape.description.unwrap(), description, '--description')],
      warnings: [],
    };
  }
  throw new MaestroSmithError('VALIDATION_ERROR', 'Give either a file of test cases or --description.');
}

async function flowMaker(options: GenerateOptions, terminal: Terminal): Promise<FlowMaker> {
  const gateway = GatewayClient.from(options, terminal);
  const catalog = readCatalog(options.registry);
  const given = parseInput(keySchema.optional(), options.appId, '--app-id');
  const appId = given || catalog?.registry.appId || (await gateway?.appId()) || APP_ID_VARIABLE;
  const shared = { appId, includeAssertions: options.assertions };
  if (!gateway) {
    const engine = await chooseEngine(readSettings(terminal.env), options.engine);
    return (source) => generateFlow({ ...shared, source }, engine, { catalog });
  }
  return async (source) => {
    const input =
      typeof source === 'string'
        ? { inputMethod: 'description' as const, description: source }
        : { inputMethod: 'test_case' as const, testCase: source };
    const { data, usage } = await gateway.generate({
      ...input,
      options: { ...shared, projectId: gateway.projectId, engine: options.engine },
    });
    return { flow: data, usage };
  };
}

function summarise(flows: GeneratedFlow[], usage: Usage): string {
  const unresolved = flows.flatMap((flow) => flow.unresolved).length;
  const cost = usage.costUsd > 0 ? `, USD ${usage.costUsd.toFixed(4)}` : '';
  return `${count(flows.length, 'flow')}, ${count(unresolved, 'unresolved step')} (engine ${flows[0]?.engine}${cost})`;
}

export async function generate(
  file: string | undefined,
  options: GenerateOptions,
  terminal: Terminal,
): Promise<Outcome> {
  const { cases, warnings } = readSources(file, options.description);
  const makeFlow = await flowMaker(options, terminal);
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
    ok: flows.every(({ unresolved }) => unresolved.length === 0),
    json: { flows, usage, warnings },
    text: options.out === undefined ? printed : asLines(flows.map((flow) => flow.file ?? '')),
    notes: [...notes, summarise(flows, usage)],
  };
}
