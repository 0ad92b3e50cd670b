import { chooseEngine } from '@maestrosmith/claude';
import {
  type EditedFlow,
  editRequestSchema,
  type EngineName,
  MaestroSmithError,
  MAX_FLOW_CHARS,
  parseInput,
  readSettings,
  type Usage,
} from '@maestrosmith/contracts';
import { editFlow } from '@maestrosmith/edit';
import { decodeFlow } from '@maestrosmith/flow';
import { readCatalog, readInput, writeOutput } from '@maestrosmith/project';
import { createPatch } from 'diff';
import { GatewayClient, type RegistryOptions } from '../gateway/gateway-client.ts';
import type { Outcome, Terminal } from '../terminal.ts';

export interface EditOptions extends RegistryOptions {
  engine?: EngineName;
  write?: boolean;
  errorMessage?: string;
  failedCommand?: string;
}

async function propose(
  yaml: string,
  instruction: string,
  options: EditOptions,
  terminal: Terminal,
): Promise<EditedFlow & { usage: Usage }> {
  const { errorMessage, failedCommand, engine } = options;
  const failure = errorMessage || failedCommand ? { errorMessage, failedCommand } : undefined;
  const gateway = GatewayClient.from(options, terminal);
  if (gateway) {
    const { data, usage } = await gateway.edit({ existingYaml: yaml, instruction, context: failure, engine });
    return { ...data, usage };
  }
  const context = { catalog: readCatalog(options.registry) };
  const { edit: edited, usage } = await editFlow(
    { yaml, instruction, failure },
    await chooseEngine(readSettings(terminal.env), engine),
    context,
  );
  return { ...edited, usage };
}

export async function edit(
  file: string,
  instruction: string,
  options: EditOptions,
  terminal: Terminal,
): Promise<Outcome> {
  parseInput(editRequestSchema.shape.instruction, instruction, 'The instruction');
  const { source: before, finding } = decodeFlow(readInput(file, MAX_FLOW_CHARS));
  if (before === undefined) throw new MaestroSmithError('VALIDATION_ERROR', `${file}: ${finding?.message}`);
  const edited = await propose(before, instruction, options, terminal);
  const ok = edited.unresolved.length === 0;
  // Half of an instruction can leave a flow that means something else.
  const written = options.write === true && ok && edited.yaml !== before;
  if (written) writeOutput(file, edited.yaml);
  return {
    ok,
    json: { ...edited, written },
    text: !options.write ? edited.yaml : written ? createPatch(file, before, edited.yaml) : '',
    notes: [
      ...edited.warnings.map((warning) => `warning: ${warning}`),
      options.write && !written ? `${file} was not changed.` : edited.explanation,
    ],
  };
}
