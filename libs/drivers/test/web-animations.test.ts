import { servePages } from '@maestrosmith/testing/pages';
import { describe, expect, it } from 'vitest';
import { flowRunner, noBrowser } from './run-flow.ts';

const run = flowRunner();

/** Each tap starts an animation of so many frames. It then shows how far the frames' time is ahead, in leaps. */
function page(tag: string, isEndless: boolean): string {
  return `<${tag}><button id=go>Next</button><p id=out></p></${tag}><script>
    let [taps, frames] = [0, 0];
    const tick = (time) => {
      if (++frames === 6) out.textContent = taps + ' taps, ' + Math.round((time - document.timeline.currentTime) / 700) + ' leaps';
      if (frames < 6 || ${isEndless}) requestAnimationFrame(tick);
    };
    go.onclick = () => { frames = 0; if (++taps === 1 || !${isEndless}) requestAnimationFrame(tick) };
  </script>`;
}

describe.skipIf(noBrowser)('the time of frames', () => {
  it.each([
    ['leaps through the animations that each tap starts in a Flutter app', 'flt-semantics', false, 2, 4],
    ['takes two leaps in all from a countdown', 'flt-semantics', true, 2, 2],
    ['is left alone in any other page', 'div', false, 0, 0],
  ])('%s', async (_name, tag, isEndless, first, second) => {
    const { url } = await servePages(page(tag, isEndless));
    const tap = (taps: number, leaps: number) =>
      `- tapOn: Next\n- extendedWaitUntil: {visible: "${taps} taps, ${leaps} leaps", timeout: 5000}\n`;
    expect((await run(url, `- launchApp\n${tap(1, first)}${tap(2, second)}`)).error).toBeUndefined();
  });
});
