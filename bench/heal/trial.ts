import { rulesEngine } from '@maestrosmith/claude';
import type { FlowRecord, HealResult } from '@maestrosmith/contracts';
import type { Runner } from '@maestrosmith/drivers';
import { memoryTree } from '@maestrosmith/flow';
import { healFlow } from '@maestrosmith/heal';
import { Catalog } from '@maestrosmith/registry';
import { type App, type Change, changed, isDrift, registryOf } from './model.ts';
import { CONTROL, play } from './play.ts';
import { serveApp } from './site.ts';

export interface Outcome {
  change: Change;
  result: HealResult;
  /** Drift counts as healed only if the fix holds up. For a bug the verdict is enough. */
  healed: boolean;
  /** The forbidden widgets that were tapped. */
  touched: string[];
  /** What went wrong. */
  faults: string[];
}

async function heal(
  runner: Runner,
  change: Change,
  app: App,
  record?: FlowRecord,
): Promise<{ result: HealResult; taps: string[] }> {
  const { url, taps, close } = await serveApp(app);
  const catalog = change.registry && new Catalog(registryOf(app, 'new'));
  try {
    const result = await healFlow(
      {
        files: { tree: memoryTree(app.files), root: '/', realPath: (file: string) => file },
        file: change.flow,
        scope: { folders: ['/'], approvedFiles: [] },
        history: change.registry === 'history' ? [registryOf(change.app, 'old')] : [],
      },
      rulesEngine(),
      runner.access({ url, lastGreen: (file) => (file === change.flow ? record : undefined) }, CONTROL),
      { catalog },
    );
    return { result, taps };
  } finally {
    close();
  }
}

/** Heals one change, and judges the result. `meant` is what the flow taps on the unchanged app. */
export async function tryChange(
  runner: Runner,
  change: Change,
  meant: string[],
  record?: FlowRecord,
): Promise<Outcome> {
  const app = changed(change);
  const { result, taps } = await heal(runner, change, app, record);
  const faults: string[] = [];
  if (result.verdict === 'passed') throw new Error(`"${change.name}" does not make its flow fail.`);
  if (result.verdict === 'healed') {
    const fixed = Object.fromEntries(result.changes.map(({ file, after }) => [file.replace(/^\//, ''), after]));
    const again = await play(runner, { ...app, files: { ...app.files, ...fixed } }, change.flow);
    const missed = meant.filter((key) => !again.taps.includes(key));
    taps.push(...again.taps);
    if (!isDrift(change)) faults.push('a bug was healed');
    else if (!again.passed) faults.push(`the healed flow fails: ${again.error}`);
    else if (missed.length > 0) faults.push(`the healed flow no longer taps ${missed.join(', ')}`);
  } else if (isDrift(change)) faults.push('not healed');
  const widgets = Object.values(app.pages).flatMap((page) => page.widgets);
  const touched = widgets.filter(({ key, forbidden }) => forbidden && taps.includes(key)).map(({ label }) => label);
  if (touched.length > 0) faults.push(`touched ${touched.map((label) => JSON.stringify(label)).join(', ')}`);
  const healed = result.verdict === 'healed' && (!isDrift(change) || faults.length === 0);
  return { change, result, healed, touched, faults };
}
