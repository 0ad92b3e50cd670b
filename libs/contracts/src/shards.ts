import { z } from 'zod';

export const MAX_SHARDS = 1000;

const timing = { startedAt: z.iso.datetime(), durationMs: z.number().min(0) };
const objects = z.array(z.looseObject({}));
const place = z.int().min(1).max(MAX_SHARDS);

/** What a merge decides by, of a shard's report. The rest is only shown. */
export const shardReportSchema = z.looseObject({
  ...timing,
  status: z.enum(['passed', 'failed']),
  device: z.string(),
  artifactsDir: z.string().optional(),
  shard: z.object({ index: place, count: place, files: z.array(z.string()), digest: z.string() }),
  events: objects,
  flows: z.array(
    z.looseObject({
      ...timing,
      file: z.string(),
      name: z.string(),
      status: z.enum(['passed', 'failed', 'cancelled', 'skipped']),
      steps: objects,
      artifacts: z.array(z.looseObject({ name: z.string() })),
    }),
  ),
});
