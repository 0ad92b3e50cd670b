import { chooseEngine } from '@maestrosmith/claude';
import { MaestroSmithError, type WorkbenchView } from '@maestrosmith/contracts';
import { appIdFor, Workbench } from '@maestrosmith/generate';
import { type Infrastructure, type ParentHandler, WorkbenchChannel } from '@maestrosmith/jobs';
import { storedCase } from '@maestrosmith/suite/record';
import { contextOf } from './context.ts';
import { recordStore } from './workbench-store.ts';

/** A tab that is closed says nothing, and its session holds one of a runner's browsers. */
const IDLE_MS = 10 * 60_000;

/** Sends views in their order, and skips those that a newer one has overtaken. */
function publisher(
  channel: WorkbenchChannel,
  onError: (error: unknown) => void,
): { show(view: WorkbenchView): void; sent(): Promise<void> } {
  let newest: WorkbenchView | undefined;
  let sent = Promise.resolve();
  return {
    show(view) {
      newest = view;
      sent = sent.then(() => (view === newest ? channel.show(view) : undefined)).catch(onError);
    },
    sent: () => sent,
  };
}

export function workbench(infrastructure: Infrastructure): ParentHandler<'workbench'> {
  return async (job, { signal, reach, logger }) => {
    const { store, settings } = infrastructure;
    const { key, target, secrets = [], viewport, envHash, variables } = job.input;
    const stored = await storedCase(store, key);
    if (!stored) throw new MaestroSmithError('NOT_FOUND', `The flow ${key} no longer quotes the steps of a case.`);
    const engine = await chooseEngine(settings, job.input.engine);
    const context = await contextOf(infrastructure, job, signal, true);
    const channel = new WorkbenchChannel(infrastructure, job.id);
    const views = publisher(channel, (error) => logger.warn({ err: error }, 'view not published'));
    const over = new AbortController();
    const idle = setTimeout(() => over.abort(), IDLE_MS);
    const bench = new Workbench({
      testCase: stored.testCase,
      appId: appIdFor(stored.flow, target.url),
      engine,
      app: reach({ target, secrets, viewport, envHash, executor: 'builtin' }),
      store: recordStore(store, job, stored, { engine, catalog: context.catalog }),
      context,
      variables,
      trustsStored: true,
      pictures: true,
      onView(view) {
        idle.refresh();
        views.show(view);
        if (view.phase === 'closed') over.abort();
      },
    });
    try {
      for await (const message of channel.messages(over.signal)) {
        if ('close' in message) break;
        // The gateway has told the sender of an order that comes too late.
        if (bench.awaits(message.revision)) void bench.send(message.order);
      }
    } finally {
      await bench.close().finally(async () => {
        clearTimeout(idle);
        await views.sent();
        await channel.drop();
      });
    }
    const { error, flow, saved, taught } = bench.view;
    if (error !== undefined) throw new MaestroSmithError('RUN_FAILED', error);
    return async () => ({ verdict: flow?.verdict, scriptId: saved?.scriptId, taught: taught.map(({ file }) => file) });
  };
}
