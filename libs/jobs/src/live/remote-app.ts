import { type AppInput, deviceOf, MaestroSmithError, type RunInput } from '@maestrosmith/contracts';
import { filesUnder, memoryPath } from '@maestrosmith/flow';
import { toSentFile } from '@maestrosmith/project';
import { type AppAccess, type LiveApp, withArtifactsIn } from '@maestrosmith/runtime';
import type { Infrastructure } from '../infrastructure.ts';
import { type Child, type ChildJobs, errorOfChild } from './child-jobs.ts';
import { type Messages, SessionChannel } from './session-channel.ts';

async function steer(channel: SessionChannel, { part, ended }: Child<'session'>): Promise<LiveApp> {
  const over = new AbortController();
  const stop = (): void => over.abort();
  void ended.then(stop, stop);
  let turn = 0;
  let last: Promise<unknown> = Promise.resolve();
  let closing: Promise<void> | undefined;

  if (!(await channel.receive('reply', turn, over.signal))) throw errorOfChild(await ended);

  const ask = async (order: Messages['order']): Promise<Messages['reply'] | undefined> => {
    if (!over.signal.aborted) await channel.send('order', ++turn, order);
    const reply = await channel.receive('reply', turn, over.signal);
    if (reply && 'error' in reply) throw MaestroSmithError.from(reply.error);
    return reply;
  };
  const askForPicture = async (order: Messages['order']): Promise<string | undefined> => {
    const reply = await ask(order);
    if (!reply || !('picture' in reply)) throw errorOfChild(await ended);
    return reply.picture ?? undefined;
  };
  const picture: LiveApp['picture'] = async (boxes) => {
    const encoded = await askForPicture({ boxes });
    return encoded === undefined ? undefined : Buffer.from(encoded, 'base64');
  };
  const numberedScreenshot: LiveApp['numberedScreenshot'] = async (boxes, name) => {
    const artifact = await askForPicture({ boxes, name });
    return artifact && `${part}/${artifact}`;
  };
  const perform: LiveApp['perform'] = async (commands, options) => {
    const reply = await ask({ commands, options });
    if (!reply || !('performed' in reply)) throw errorOfChild(await ended);
    const { failure } = reply.performed;
    const screenshot = failure?.screenshot && `${part}/${failure.screenshot}`;
    return { ...reply.performed, failure: failure && { ...failure, screenshot } };
  };
  const close = async (): Promise<void> => {
    // Its end is the answer.
    await ask({ close: true });
    await ended.catch(() => undefined);
  };
  const inTurn = <Result>(work: () => Promise<Result>): Promise<Result> => (last = last.then(work, work));
  return {
    perform: (commands, options) => inTurn(() => perform(commands, options)),
    picture: (boxes) => inTurn(() => picture(boxes)),
    numberedScreenshot: (boxes, name) => inTurn(() => numberedScreenshot(boxes, name)),
    close: () => (closing ??= inTurn(close)),
  };
}

/** An app on some runner's device. Its trials are of trees in memory, which travel whole. */
export function remoteApp(infrastructure: Infrastructure, children: ChildJobs, input: AppInput): AppAccess {
  const { target, secrets, viewport, lostTaps, executor, envHash } = input;
  const app = { target, secrets, viewport, lostTaps, executor, envHash };
  const device = deviceOf(target);
  // A job that held one of a device's places while it waited for another could wait for ever.
  let live: LiveApp | undefined;

  return {
    async open(appId) {
      await live?.close();
      const session = await children.start('session', device, { ...app, appId });
      return (live = await steer(new SessionChannel(infrastructure, session.id), session));
    },
    async run({ tree, paths, root, probe, neverTouch }) {
      await live?.close();
      const files = Object.fromEntries(
        [...filesUnder(tree, memoryPath(''))].map((file) => [file, toSentFile(tree.read(file, Infinity))]),
      );
      const order: RunInput = { ...app, files, paths, root, probe, neverTouch, invalidFlows: 'fail' };
      const { part, ended } = await children.start('run', device, order);
      const job = await ended;
      if (!job.result || (job.error && job.error.code !== 'RUN_FAILED')) throw errorOfChild(job);
      return withArtifactsIn(part, job.result);
    },
  };
}
