import { MaestroSmithError, type RunEvent, type RunInput } from '@maestrosmith/contracts';
import { withArtifactIn } from '@maestrosmith/runtime';
import type { ClaimedJob } from '@maestrosmith/store';
import type { Infrastructure } from '../infrastructure.ts';

export interface RunOfPart {
  files: RunInput['files'];
  /** Adds to the run's own events, of which there is one stream. */
  emit(event: RunEvent): void;
  /** Await it before the part ends, or the run's last event may come first. */
  close(): Promise<void>;
}

/** The run that a job is a part of, if that is a spread one. */
export async function openRunOfPart(
  { store, events }: Infrastructure,
  { parentId, part = '', input: { share } }: ClaimedJob<'run'>,
): Promise<RunOfPart | undefined> {
  if (!share || parentId === undefined) return undefined;
  const run = (await store.jobs.getWithInput(parentId)) as ClaimedJob<'run'> | undefined;
  if (!run) throw new MaestroSmithError('INTERNAL_ERROR', `The record of run ${parentId} is gone. Send it again.`);
  const writer = events.writerFor(run);
  return {
    files: run.input.files,
    emit: (event) => writer.add(withArtifactIn(part, event)),
    close: () => writer.close(),
  };
}
