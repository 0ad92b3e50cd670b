import path from 'node:path';
import {
  type FlowStatus,
  MaestroSmithError,
  noExecutorError,
  progressOfRun,
  rootCause,
  Stoppage,
  whyRunFailed,
} from '@maestrosmith/contracts';
import type { RunControl, RunRequest } from '@maestrosmith/drivers';
import {
  type DeviceHandler,
  envOf,
  openRunOfPart,
  recordsOfJob,
  spreadRun,
  withStaleScripts,
} from '@maestrosmith/jobs';
import { runPatrolTest } from '@maestrosmith/patrol';
import { unpackRunFiles } from '@maestrosmith/project';
import { withoutPassedTraces } from '@maestrosmith/runtime';
import { masked, type RunParts } from './parts.ts';

export function runHandler({ infrastructure, runner, patrol, vault, executors }: RunParts): DeviceHandler<'run'> {
  return async (job, { device, signal, emit, saveArtifact, touchApp, setProgress, stoppedBy }) => {
    const { target, secrets, lostTaps, executor, viewport, includeTags, excludeTags, only, retries, probe } = job.input;
    if (!executors.includes(executor)) throw noExecutorError(device);
    const env = envOf(job, vault);
    if (await spreadRun(infrastructure, job)) return { spread: true };
    const whole = await openRunOfPart(infrastructure, job);
    const files = unpackRunFiles({ ...job.input, files: whole?.files ?? job.input.files });
    const records = recordsOfJob(infrastructure.store, job.projectId, files);
    // A part of a job that is no run is a trial, perhaps of a fix that nobody has agreed to. Its trace is for that job.
    const isTrial = job.parentId !== undefined && !whole;
    const request: RunRequest = {
      ...files,
      lastGreen: records.lastGreen,
      device,
      url: target.url,
      env,
      secrets,
      catalog: await infrastructure.registries.catalogOf(job.projectId),
      ...(lostTaps && { lostTaps }),
      executor,
      viewport,
      includeTags,
      excludeTags,
      only,
      partOf: whole && job.parentId,
      retries,
      probe,
      // The job has one of the runner's slots. The others take the rest of a suite.
      parallel: 1,
      neverTouch: job.input.neverTouch,
      pictures: !isTrial,
    };
    const finished = new Map<string, { status: FlowStatus }>();
    const stoppage = new Stoppage(stoppedBy);
    const control: RunControl = {
      signal,
      saveArtifact,
      emit(given) {
        const event = stoppage.see(given);
        emit(event);
        whole?.emit(event);
        if (event.type !== 'flow_finished') return;
        // A flow that is run again counts once. The tests of a Patrol file share its name.
        finished.set(JSON.stringify([event.flow, event.name]), event);
        setProgress(progressOfRun([...finished.values()], job.progress.total));
      },
    };

    await touchApp();
    const running =
      job.input.patrolTest === undefined
        ? runner.run(request, control)
        : runPatrolTest(patrol, job.input, env, control);
    const ran = await running
      .catch((error: unknown) => {
        throw masked(error, env);
      })
      .finally(() => whole?.close());
    for (const flow of isTrial ? [] : ran.flows)
      await records
        .keep(path.resolve(files.root, flow.file), flow)
        .catch((error: unknown) => flow.warnings.push(`The record of this run was not kept: ${rootCause(error)}`));
    const report = stoppage.ofReport(
      isTrial ? ran : await withStaleScripts(infrastructure.store, job.projectId, withoutPassedTraces(ran), files),
    );
    setProgress(progressOfRun(report.flows, report.flows.length));
    if (report.status === 'passed' && !signal.aborted) return async () => report;
    return { result: report, error: new MaestroSmithError('RUN_FAILED', whyRunFailed(report)) };
  };
}
