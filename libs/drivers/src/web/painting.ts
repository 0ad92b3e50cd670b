import { orLeft } from './capture.ts';
import { paintOnDemand } from './page/painting.ts';
import type { Tab } from './profile.ts';

const PAINT = `window[Symbol.for('maestrosmith.paint')]`;

/** For a browser that nobody watches. A frame within the page could not be asked to paint, so it always does. */
export const PAINT_ON_DEMAND_SCRIPT = `if (window === top) { const __name = (value) => value; ${PAINT} ??= (${paintOnDemand})(); }`;

/** Has to come before every screenshot. */
export async function paint({ protocol }: Tab): Promise<void> {
  await orLeft<unknown>(
    protocol.send('Runtime.evaluate', { expression: `${PAINT}?.()`, awaitPromise: true }),
    undefined,
  );
}
