import { type Box, MaestroSmithError } from '@maestrosmith/contracts';
import { type DeviceHandler, envOf, SessionChannel } from '@maestrosmith/jobs';
import type { LiveApp } from '@maestrosmith/runtime';
import { masked, type RunParts } from './parts.ts';

async function pictureFor(
  live: LiveApp,
  { boxes, name }: { boxes: Box[]; name?: string },
): Promise<string | undefined> {
  if (name !== undefined) return live.numberedScreenshot(boxes, name);
  const png = await live.picture(boxes);
  return png && Buffer.from(png).toString('base64');
}

/** Gives the number of orders that were carried out before the one to close. */
async function obey(
  live: LiveApp,
  channel: SessionChannel,
  env: Record<string, string>,
  signal: AbortSignal,
): Promise<number> {
  await channel.send('reply', 0, { ready: true });
  for (let turn = 1; ; turn++) {
    const order = await channel.receive('order', turn, signal);
    signal.throwIfAborted();
    if (!order || 'close' in order) return turn - 1;
    const work =
      'commands' in order
        ? live.perform(order.commands, order.options).then((performed) => ({ performed }))
        : pictureFor(live, order).then((picture) => ({ picture: picture ?? null }));
    const reply = await work.catch((cause: unknown) => {
      const error = masked(cause, env);
      // Such as commands that are not valid. The app is still there for the next.
      if (error instanceof MaestroSmithError && !signal.aborted) return { error: error.toBody() };
      throw error;
    });
    await channel.send('reply', turn, reply);
  }
}

export function sessionHandler({ infrastructure, runner, vault }: RunParts): DeviceHandler<'session'> {
  return async (job, { device, signal, emit, saveArtifact, touchApp }) => {
    const { target, appId, secrets, lostTaps, viewport } = job.input;
    const env = envOf(job, vault);
    const catalog = await infrastructure.registries.catalogOf(job.projectId);
    const app = runner.access(
      { device, url: target.url, env, secrets, catalog, lostTaps, viewport },
      { signal, emit, saveArtifact },
    );
    await touchApp();
    const live = await app.open(appId).catch((error: unknown) => {
      throw masked(error, env);
    });
    const turns = await obey(live, new SessionChannel(infrastructure, job.id), env, signal).finally(() => live.close());
    return async () => ({ turns });
  };
}
