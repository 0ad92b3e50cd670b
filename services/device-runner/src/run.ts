import {
  eventStoppedBy,
  MaestroSmithError,
  noExecutorError,
  progressOfRun,
  reportStoppedBy,
  whyRunFailed,
} from '@maestrosmith/contracts';
import type { RunControl, RunRequest } from '@maestrosmith/drivers';
import { type DeviceHandler, envOf } from '@maestrosmith/jobs';
import { runPatrolTest } from '@maestrosmith/patrol';
import { unpackRunFiles } from '@maestrosmith/project';
import { masked, type RunParts } from './parts.ts';

export function runHandler({ infrastructure, runner, patrol, vault, executors }: RunParts): DeviceHandler<'run'> {
  return async (job, { device, signal, emit, saveArtifact, touchApp, setProgress, stoppedBy }) => {
    const { target, secrets, lostTaps, executor, viewport, includeTags, excludeTags, probe } = job.input;
    if (!executors.includes(executor)) throw noExecutorError(device);
    const env = envOf(job, vault);
    const request: RunRequest = {
      ...unpackRunFiles(job.input),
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
      probe,
    };
    const finished: Parameters<typeof progressOfRun>[0] = [];
    const control: RunControl = {
      signal,
      saveArtifact,
      emit(given) {
        const event = eventStoppedBy(given, stoppedBy());
        emit(event);
        if (event.type !== 'flow_finished') return;
        finished.push(event);
        setProgress(progressOfRun(finished, job.progress.total));
      },
    };

    await touchApp();
    const running =
      job.input.patrolTest === undefined
        ? runner.run(request, control)
        : runPatrolTest(patrol, job.input, env, control);
    const ran = await running.catch((error: unknown) => {
      throw masked(error, env);
    });
    const report = reportStoppedBy(ran, stoppedBy());
    setProgress(progressOfRun(report.flows, report.flows.length));
    if (report.status === 'passed' && !signal.aborted) return async () => report;
    return { result: report, error: new MaestroSmithError('RUN_FAILED', whyRunFailed(report)) };
  };
}
