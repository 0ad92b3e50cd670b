import type { Tab } from './profile.ts';

/** Workers and frames with a process of their own may outlive the page, and write after the wipe. */
async function isAlone({ protocol }: Tab): Promise<boolean> {
  const [{ targetInfo: own }, { targetInfos }] = await Promise.all([
    protocol.send('Target.getTargetInfo'),
    protocol.send('Target.getTargets'),
  ]);
  return targetInfos.every(
    ({ targetId, browserContextId, type }) =>
      targetId === own.targetId || browserContextId !== own.browserContextId || type === 'browser_ui',
  );
}

/** Leaves the tab blank, with nothing kept of the one origin that it has been on. Says whether it could. */
export async function wipeTab(tab: Tab, origin: string, isQuiet: () => boolean): Promise<boolean> {
  const { page, protocol } = tab;
  // From here on no timer or unload handler of the app can write, or send anything.
  await protocol.send('Emulation.setScriptExecutionDisabled', { value: true });
  // These two belong to the tab, and can be reached only from the page.
  const expression = `sessionStorage.clear(); window.name = ''; location.origin`;
  const { result } = await protocol.send('Runtime.evaluate', { expression });
  if (!origin.startsWith('http') || result.value !== origin || !isQuiet() || !(await isAlone(tab))) return false;
  await page.goto('about:blank');
  await Promise.all([
    protocol.send('Storage.clearDataForOrigin', { origin, storageTypes: 'all' }),
    protocol.send('Network.clearBrowserCache'),
    protocol.send('Page.resetNavigationHistory'),
    protocol.send('Emulation.setScriptExecutionDisabled', { value: false }),
    page.context().clearCookies(),
  ]);
  return true;
}
