import path from 'node:path';
import { chooseEngine } from '@maestrosmith/claude';
import {
  describeClashes,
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
import { decodeFlow, mergeFlows, MISMATCH_TAG, withTags, withUnresolvedTag } from '@maestrosmith/flow';
import { diskTree, readCatalog, readInput, writeOutput } from '@maestrosmith/project';
import { createPatch } from 'diff';
import { GatewayClient, type RegistryOptions } from '../gateway/gateway-client.ts';
import { withWorkspaceLock } from '../suite/ledger.ts';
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

function readFlow(file: string): string {
  const { source, finding } = decodeFlow(readInput(file, MAX_FLOW_CHARS));
  if (source === undefined) throw new MaestroSmithError('VALIDATION_ERROR', `${file}: ${finding?.message}`);
  return source;
}

/** A mismatch was seen with another text, and its tag would keep this one out of the runs that exclude those. */
function retagged(file: string, yaml: string): string {
  return withUnresolvedTag(withTags(yaml, [], [MISMATCH_TAG]), (name) => {
    const called = path.resolve(path.dirname(file), name);
    return diskTree().kindOf(called) === 'file' ? decodeFlow(readInput(called, MAX_FLOW_CHARS)).source : undefined;
  });
}

export async function edit(
  file: string,
  instruction: string,
  options: EditOptions,
  terminal: Terminal,
): Promise<Outcome> {
  parseInput(editRequestSchema.shape.instruction, instruction, 'The instruction');
  const base = readFlow(file);
  const edited = await propose(base, instruction, options, terminal);
  const ok = edited.unresolved.length === 0;
  const warnings = edited.warnings.map((warning) => `warning: ${warning}`);
  const isChanged = edited.yaml !== base;
  if (!options.write) {
    const yaml = isChanged ? retagged(file, edited.yaml) : base;
    return { ok, json: { ...edited, yaml, written: false }, text: yaml, notes: [...warnings, edited.explanation] };
  }
  // Half of an instruction can leave a flow that means something else.
  if (!ok || !isChanged)
    return { ok, json: { ...edited, written: false }, text: '', notes: [...warnings, `${file} was not changed.`] };

  const save = (): Outcome => {
    // A model may have taken minutes.
    const theirs = readFlow(file);
    const { text, clashes } = mergeFlows({ base, theirs, yours: edited.yaml });
    if (clashes.length > 0) {
      const note = `${file} was not changed: it was saved meanwhile, and ${describeClashes(clashes)}. The edited flow is printed. Run this again to edit the file as it is now.`;
      return { ok: false, json: { ...edited, written: false, clashes }, text: edited.yaml, notes: [...warnings, note] };
    }
    const yaml = retagged(file, text);
    const merged = theirs !== base;
    writeOutput(file, yaml);
    return {
      ok,
      json: { ...edited, yaml, merged, written: true },
      text: createPatch(file, theirs, yaml),
      notes: [...warnings, edited.explanation, ...(merged ? [`${file} was saved meanwhile. It has both edits.`] : [])],
    };
  };
  return withWorkspaceLock(path.dirname(file), save, terminal);
}
