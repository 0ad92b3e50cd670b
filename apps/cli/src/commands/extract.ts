import { statSync } from 'node:fs';
import { MaestroSmithError } from '@maestrosmith/contracts';
import { extractRegistry } from '@maestrosmith/dart';
import { readInput, writeOutput } from '@maestrosmith/project';
import { MAX_REGISTRY_BYTES, objectionTo, readRegistry, type Registry } from '@maestrosmith/registry';
import { count, type Outcome, type Terminal, toJson } from '../terminal.ts';

export interface ExtractOptions {
  out?: string;
  appId?: string;
  locale?: string;
  force?: boolean;
}

/** Nothing for a file that holds none, or for a device such as /dev/stdout. */
function registryIn(file: string): Registry | undefined {
  try {
    return statSync(file).isFile() ? readRegistry(readInput(file, MAX_REGISTRY_BYTES), file) : undefined;
  } catch {
    return undefined;
  }
}

function refuseToLose(file: string, registry: Registry): void {
  const current = registryIn(file);
  const objection = current && objectionTo(registry, current);
  if (!objection) return;
  const message = `${file} was not replaced by the new registry: ${objection.reason}. Check the app's folder and --out. If both are right, pass --force.`;
  throw new MaestroSmithError('CONFLICT', message, { refused: objection.kind });
}

export async function extract(
  root: string,
  { out, appId, locale, force }: ExtractOptions,
  { env }: Terminal,
): Promise<Outcome> {
  const { registry, warnings } = await extractRegistry(root, {
    appId,
    locale,
    version: env.CI_COMMIT_SHA || undefined,
  });
  if (out !== undefined && !force) refuseToLose(out, registry);
  if (out !== undefined) writeOutput(out, toJson(registry));
  return {
    ok: true,
    json: registry,
    text: out === undefined ? toJson(registry) : `Wrote ${count(registry.widgetCount, 'widget')} to ${out}\n`,
    notes: warnings.map((warning) => `warning: ${warning}`),
  };
}
