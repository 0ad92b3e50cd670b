import { dartSdk, serveDevTools } from '@maestrosmith/testing/devtools';
import { expect, it, onTestFinished } from 'vitest';
import { flowRunner, noBrowser } from './run-flow.ts';

const [sdk, run] = [dartSdk(), flowRunner()];
const SWALLOW_FIRST_TAP = `<script>
  let taps = 0;
  for (const type of ['pointerdown', 'pointerup', 'mousedown', 'mouseup', 'click'])
    addEventListener(type, (event) => {
      if (event.isTrusted && (taps += type === 'pointerdown') === 1) event.stopImmediatePropagation();
    }, true);
</script>`;

it.skipIf(!sdk || noBrowser)(
  "mends a lost tap on an icon, though Flutter shows the icon's tooltip",
  async () => {
    const { url, close } = await serveDevTools(sdk!, SWALLOW_FIRST_TAP);
    onTestFinished(close);
    const { error, events } = await run(
      url,
      `- extendedWaitUntil: {visible: No client connection, timeout: 60000}
- waitForAnimationToEnd\n- tapOn: Settings\n- assertVisible: Use a dark theme`,
    );
    expect([error, events('no_change_retry').length]).toEqual([undefined, 1]);
  },
  120_000,
);
