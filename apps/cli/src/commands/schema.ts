import { configJsonSchema, flowJsonSchema } from '@maestrosmith/flow';
import { type Outcome, toJson } from '../terminal.ts';

export function schema({ config }: { config?: boolean }): Outcome {
  const json = config ? configJsonSchema() : flowJsonSchema();
  return { ok: true, json, text: toJson(json) };
}
