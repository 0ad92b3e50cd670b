import { rootCause, type ScreenNode } from '@maestrosmith/contracts';
import { DriverError, type Look } from '@maestrosmith/runtime';
import type { Frame } from 'playwright-core';
import { AGENT, AGENT_SCRIPT, type PageAgent, type PageScreen } from './page/agent.ts';
import type { Tab } from './profile.ts';

export type TabScreen = Omit<PageScreen, 'frames'>;

const NAVIGATING =
  /context was destroyed|navigated or closed|Cannot find (?:default execution )?context|was collected|detached|Not attached to an active page/i;

export function isNavigating(error: unknown): boolean {
  return NAVIGATING.test(rootCause(error));
}

/** Gives `answer` in place of that of a page that has been left meanwhile. */
export function orLeft<Answer>(asking: Promise<Answer>, answer: Answer): Promise<Answer> {
  return asking.catch((error: unknown) => (isNavigating(error) ? answer : Promise.reject(error)));
}

/** Calls the agent through the protocol itself, which saves the round trips of Playwright's own `evaluate`. */
export async function ask<Name extends keyof PageAgent>(
  { protocol }: Tab,
  name: Name,
  ...given: Parameters<PageAgent[Name]>
): Promise<Awaited<ReturnType<PageAgent[Name]>>> {
  const call = `${AGENT}.${name}(...${JSON.stringify(given)})`;
  const options = { awaitPromise: true, returnByValue: true };
  let answer = await protocol.send('Runtime.evaluate', { expression: call, ...options });
  // The browser's own error pages run no init script.
  if (answer.exceptionDetails)
    answer = await protocol.send('Runtime.evaluate', { expression: `${AGENT_SCRIPT}; ${call}`, ...options });
  const fault = answer.exceptionDetails?.exception?.description?.split('\n')[0];
  if (fault !== undefined)
    throw new DriverError(/valid selector/.test(fault) ? 'refused' : 'device', `The page could not be read: ${fault}`);
  return answer.result.value;
}

/** A frame's nodes, as they lie on the page. */
function placed(inner: ScreenNode[], holder: ScreenNode, at: number): ScreenNode[] {
  const { x, y, width, height } = holder.box;
  return inner.map((node) => ({
    ...node,
    parent: at + 1 + node.parent,
    box: {
      x: x + node.box.x,
      y: y + node.box.y,
      width: Math.max(0, Math.min(node.box.width, width - node.box.x)),
      height: Math.max(0, Math.min(node.box.height, height - node.box.y)),
    },
    touchAt: node.touchAt && { x: x + node.touchAt.x, y: y + node.touchAt.y },
    coveredBy: node.coveredBy ?? holder.coveredBy,
    coverBox: node.coverBox ? { ...node.coverBox, x: x + node.coverBox.x, y: y + node.coverBox.y } : holder.coverBox,
  }));
}

/** Another origin's frame can be read only from outside. */
async function withFrames(frame: Frame, { frames, ...screen }: PageScreen, look: Look): Promise<TabScreen> {
  if (frames.length === 0) return screen;
  const read = async (child: Frame): Promise<{ at: number; inner: ScreenNode[] }> => {
    const element = await child.frameElement();
    const at = await element.evaluate(
      (node) => (window as unknown as Record<symbol, PageAgent>)[Symbol.for('maestrosmith')]?.indexOf(node) ?? -1,
    );
    await element.dispose();
    if (at < 0) return { at, inner: [] };
    const json = await child.evaluate<string>(
      `${AGENT}.capture(${JSON.stringify({ css: look.css, aiming: look.aiming })})`,
    );
    return { at, inner: (await withFrames(child, JSON.parse(json) as PageScreen, look)).nodes };
  };
  // A frame that has not begun to load has nothing to answer with.
  const children = await Promise.all(
    frame
      .childFrames()
      .filter((child) => child.url() !== '')
      .map((child) => read(child).catch(() => ({ at: -1, inner: [] }))),
  );
  for (const { at, inner } of children.sort((a, b) => b.at - a.at)) {
    const holder = screen.nodes[at];
    if (!holder) continue;
    for (const node of screen.nodes) if (node.parent > at) node.parent += inner.length;
    screen.nodes.splice(at + 1, 0, ...placed(inner, holder, at));
  }
  return screen;
}

export async function captureTab(tab: Tab, look: Look): Promise<TabScreen> {
  try {
    return await withFrames(tab.page.mainFrame(), JSON.parse(await ask(tab, 'capture', look)) as PageScreen, look);
  } catch (error) {
    const closedItself = tab.page.isClosed() && tab.page.context().pages().length > 0;
    if (!isNavigating(error) && !closedItself) throw error;
    return { width: 0, height: 0, ...tab.page.viewportSize(), nodes: [], source: 'web', partial: true };
  }
}
