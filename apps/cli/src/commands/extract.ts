import { extractRegistry } from '@maestrosmith/dart';
import { writeOutput } from '@maestrosmith/project';
import { count, type Outcome, type Terminal, toJson } from '../terminal.ts';

export interface ExtractOptions {
  out?: string;
  appId?: string;
  locale?: string;
}

export async function extract(
  root: string,
  { out, appId, locale }: ExtractOptions,
  { env }: Terminal,
): Promise<Outcome> {
  const { registry, warnings } = await extractRegistry(root, {
    appId,
    locale,
    version: env.CI_COMMIT_SHA || undefined,
  });
  if (out !== undefined) writeOutput(out, toJson(registry));
  return {
    ok: true,
    json: registry,
    text: out === undefined ? toJson(registry) : `Wrote ${count(registry.widgetCount, 'widget')} to ${out}\n`,
    notes: warnings.map((warning) => `warning: ${warning}`),
  };
}
