import type { GitLabSource } from '@maestrosmith/contracts';
import { z } from 'zod';

// Only what decides. The rest of the body holds the pipeline's variables, which may be secret.
const pipelineEventSchema = z.object({
  object_attributes: z.object({
    id: z.int(),
    status: z.string(),
    ref: z.string(),
    tag: z.boolean().nullish(),
    source: z.string().nullish(),
  }),
  merge_request: z.unknown().optional(),
  project: z.object({ id: z.int(), path_with_namespace: z.string().nullish() }),
  builds: z.array(z.object({ id: z.int() })).nullish(),
});
const kindSchema = z.object({ object_kind: z.literal('pipeline') });

/** `key` is the same for every delivery of one event. `reason` quotes nothing from the body, so it can be logged. */
export type PipelineVerdict = { sync: true; key: string } | { sync: false; reason: string };

/** Whether a webhook's body says that the configured source has a new registry. */
export function judgePipelineEvent(body: unknown, source: GitLabSource): PipelineVerdict {
  const ignore = (reason: string): PipelineVerdict => ({ sync: false, reason });
  if (!kindSchema.safeParse(body).success) return ignore('This is not a pipeline event.');
  const event = pipelineEventSchema.safeParse(body).data;
  if (!event) return ignore('The event lacks the id, status, ref or project of its pipeline.');

  const { object_attributes: pipeline, project, builds } = event;
  // The setting is a number or a path, which may be encoded. GitLab ignores the case of a path.
  const wanted = source.projectId.replace(/%2F/gi, '/').toLowerCase();
  if (wanted !== String(project.id) && wanted !== project.path_with_namespace?.toLowerCase())
    return ignore('The pipeline is not of the configured GitLab project.');
  if (pipeline.tag) return ignore('The pipeline is of a tag.');
  // Its ref is the source branch, which in a fork can have any name.
  if (event.merge_request || pipeline.source === 'merge_request_event')
    return ignore('The pipeline is of a merge request.');
  if (pipeline.ref !== source.branch) return ignore('The pipeline is not of the configured branch.');
  if (pipeline.status !== 'success') return ignore('The pipeline has not succeeded.');

  // A pipeline succeeds again when a job is retried. That job has a new id, and may have a new artifact.
  const newestJob = (builds ?? []).reduce((newest, { id }) => Math.max(newest, id), 0);
  return { sync: true, key: `gitlab-pipeline:${project.id}:${pipeline.id}:${newestJob}` };
}
