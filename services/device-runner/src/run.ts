import {
  type DeviceOffer,
  eventStoppedBy,
  MaestroSmithError,
  noExecutorError,
  progressOfRun,
  reportStoppedBy,
  whyRunFailed,
} from '@maestrosmith/contracts';
import type { RunControl, Runner, RunRequest } from '@maestrosmith/drivers';
import { type Backbone, type DeviceHandler, envOf, filesOf } from '@maestrosmith/queue';
import { Secrets } from '@maestrosmith/runtime';
import type { Vault } from '@maestrosmith/store';

export interface RunParts {
  backbone: Backbone;
  runner: Runner;
  vault: Vault;
  executors: DeviceOffer['executors'];
}

/** An error may quote a variable, and goes on to the job and the log. */
function masked(error: unknown, env: Record<string, string>): Error {
  const secrets = new Secrets(Object.keys(env));
  secrets.learn(env);
  if (error instanceof MaestroSmithError) {
    return new MaestroSmithError(error.code, secrets.mask(error.message), secrets.maskAll(error.details));
  }
  const { message, stack = '' } = error instanceof Error ? error : new Error(String(error));
  return Object.assign(new Error(secrets.mask(message)), { stack: secrets.mask(stack) });
}

export function runHandler({ backbone, runner, vault, executors }: RunParts): DeviceHandler<'run'> {
  return async (job, { device, signal, emit, saveArtifact, touchApp, setProgress, stoppedBy }) => {
    const { target, secrets, lostTaps, executor, viewport, includeTags, excludeTags } = job.input;
    if (!executors.includes(executor)) throw noExecutorError(device);
    const env = envOf(job, vault);
    const request: RunRequest = {
      ...filesOf(job.input),
      device,
      url: target.url,
      env,
      secrets,
      catalog: await backbone.registries.catalogOf(job.projectId),
      ...(lostTaps && { lostTaps }),
      executor,
      viewport,
      includeTags,
      excludeTags,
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
    const ran = await runner.run(request, control).catch((error: unknown) => {
      throw masked(error, env);
    });
    const report = reportStoppedBy(ran, stoppedBy());
    setProgress(progressOfRun(report.flows, report.flows.length));
    if (report.status === 'passed' && !signal.aborted) return async () => report;
    return { result: report, error: new MaestroSmithError('RUN_FAILED', whyRunFailed(report)) };
  };
}
