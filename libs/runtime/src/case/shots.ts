// What the photographer kept, fit to leave the run. It is done at the flow's end, when all its secrets are known.
import { type Box, MaestroSmithError, type Screen, type Shot } from '@maestrosmith/contracts';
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
function blanked({ host, log }: FlowState, { screen, picture, isStill, earlier }: View): Uint8Array | undefined {
  if (!picture || log.secrets.isEmpty) return picture;
  const secretsOn = (shown: Screen): Box[] => nodesWithSecrets(shown, log.secrets).map(({ box }) => box);
  const own = secretsOn(screen);
  // The page that is being left is still drawn, and so is the one under a dialog, though no capture has them.
  if (!isStill && [...own, ...earlier.slice(-1).flatMap(secretsOn)].length > 0) return undefined;
  const isPage = (shown: Screen): boolean => !host.describer.screen(shown).popup;
  const below = isPage(screen) ? [] : earlier.slice(Math.max(0, earlier.findLastIndex(isPage)));
  return host.pictures.blankOut(picture, [...own, ...below.flatMap(secretsOn)], screen.width);
}

async function saved(run: FlowState, view: View): Promise<string | undefined> {
  const { room = { bytes: MAX_RUN_PICTURE_BYTES } } = run.job;
  const step = view.checks[0]?.step;
  try {
    const png = room.bytes > 0 ? blanked(run, view) : undefined;
    room.bytes -= png?.length ?? 0;
    return png && (await run.log.attach(`check-${step}.png`, 'image/png', png, step));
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
