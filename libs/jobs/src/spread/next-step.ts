import { isFinal, type Job, progressOfRun, WEB_DEVICE } from '@maestrosmith/contracts';
import type { Repositories, RunPart } from '@maestrosmith/store';
import { deviceQueue } from '../devices/devices.ts';
import { deadlineError } from '../recovery/cut-off.ts';
import { errorOfParts, faultOfAll, partsToQueue, reportOfParts } from './decisions.ts';

async function keepReport(tx: Repositories, run: Job, parts: RunPart[], at: Date): Promise<Job | undefined> {
  const { id, startedAt = run.createdAt, finishedAt = at.toISOString() } = run;
  const durationMs = Math.max(0, Date.parse(finishedAt) - Date.parse(startedAt));
  const report = reportOfParts(parts, await tx.runParts.reports(id), { device: WEB_DEVICE, startedAt, durationMs });
  await tx.jobs.setResult(id, report);
  await tx.jobs.setProgress(id, progressOfRun(report.flows, report.flows.length));
  const error = errorOfParts(parts, report);
  return tx.jobs.end(id, error ? 'failed' : 'succeeded', at, error);
}

/** Records a spread run's next step, in a transaction. Gives the parts that now need a ticket, or the run if it ended. */
export async function nextStep(
  tx: Repositories,
  id: string,
  at: Date,
  timeoutSeconds = Infinity,
): Promise<{ queued?: RunPart[]; ended?: Job }> {
  const run = (await tx.runParts.lock(id)) && (await tx.jobs.get(id));
  if (!run) return {};
  let parts = await tx.runParts.of(id);
  const isLate = at.getTime() - Date.parse(run.startedAt ?? run.createdAt) > timeoutSeconds * 1000;
  const stop = run.error ?? faultOfAll(parts) ?? (isLate ? deadlineError(timeoutSeconds).toBody() : undefined);
  if (stop) {
    await tx.runParts.callOff(id, at, stop);
    parts = await tx.runParts.of(id);
  }
  // A run that was cancelled gets a fuller report as each of its runners stops.
  if (isFinal(run.status) || parts.every(({ status }) => isFinal(status)))
    return { ended: await keepReport(tx, run, parts, at) };

  const sum = (name: 'succeeded' | 'failed'): number => parts.reduce((all, { progress }) => all + progress[name], 0);
  await tx.jobs.setProgress(id, { total: run.progress.total, succeeded: sum('succeeded'), failed: sum('failed') });
  const offers = (await tx.workerLeases.offers()).filter((offer) => offer.id === WEB_DEVICE);
  const queued = partsToQueue(
    parts,
    offers.reduce((all, { slots }) => all + slots, 0),
  );
  if (queued.length > 0)
    await tx.runParts.giveTo(
      deviceQueue(WEB_DEVICE),
      queued.map((part) => part.id),
    );
  return { queued };
}
