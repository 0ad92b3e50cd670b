// What the photographer kept, fit to leave the run. It is done at the flow's end, when all its secrets are known.
import { type Box, MaestroSmithError, type Screen, type Shot } from '@maestrosmith/contracts';
import { withoutSecrets } from '../interpreter/evidence.ts';
import { nothingIfRefused } from '../interpreter/icon-names.ts';
import type { FlowState } from '../interpreter/step.ts';
import { fitToKeep } from '../record/trace.ts';
import { nodesWithSecrets } from '../screen-secrets.ts';
import type { View } from './photographer.ts';

const MAX_SKETCHED = 80;
/** A report holds all its pictures, and a browser has to open it. */
export const MAX_RUN_PICTURE_BYTES = 32 * 1024 * 1024;

/** A shot, and the steps of the checks that it is for. */
export interface CheckedShot extends Shot {
  steps: number[];
}

function rounded({ x, y, width, height }: Box): Box {
  return { x: Math.round(x), y: Math.round(y), width: Math.round(width), height: Math.round(height) };
}

function sketchOf({ host, log }: FlowState, screen: Screen): Shot['sketch'] {
  return host.describer.screen(fitToKeep(screen, log.secrets)).elements.slice(0, MAX_SKETCHED);
}

/** Nothing, where a secret may show in a place that the capture does not tell. */
function blanked(run: FlowState, { screen, picture, isStill, earlier }: View): Uint8Array | undefined {
  const hasSecret = (shown: Screen): boolean => nodesWithSecrets(shown, run.log.secrets).length > 0;
  // The page that is being left is still drawn, though no capture has it.
  if (!picture || (!isStill && [screen, ...earlier.slice(-1)].some(hasSecret))) return undefined;
  return withoutSecrets(run, picture, screen, earlier);
}

async function saved(run: FlowState, view: View): Promise<string | undefined> {
  const { room = { bytes: MAX_RUN_PICTURE_BYTES } } = run.job;
  const step = view.checks[0]?.step;
  try {
    const png = room.bytes > 0 ? blanked(run, view) : undefined;
    room.bytes -= png?.length ?? 0;
    return png && (await run.log.attach(`check-${step}.png`, 'image/png', png, { step, ofCheck: true }));
  } catch (error) {
    // A flow that has passed does not fail for want of room for its pictures.
    return error instanceof MaestroSmithError ? undefined : nothingIfRefused(error);
  }
}

export async function shotsOf(run: FlowState, views: View[]): Promise<CheckedShot[]> {
  const shots: CheckedShot[] = [];
  for (const view of views) {
    const { screen, checks } = view;
    const screenshot = await saved(run, view);
    shots.push({
      steps: checks.map(({ step }) => step),
      width: screen.width,
      height: screen.height,
      marks: checks.flatMap(({ step, node }) => (node ? { step, box: rounded(node.box) } : [])),
      ...(screenshot === undefined ? { sketch: sketchOf(run, screen) } : { screenshot }),
    });
  }
  return shots.toSorted((a, b) => (a.steps[0] ?? 0) - (b.steps[0] ?? 0));
}
