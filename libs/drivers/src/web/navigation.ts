import { rootCause } from '@maestrosmith/contracts';
import { DriverError } from '@maestrosmith/runtime';
import { isAllowed, refusal } from '../targets/allowed.ts';
import { BLOCKED_HEADER } from '../targets/guard-proxy.ts';
import { isBuiltApp, serveBuiltApp } from './built-app.ts';
import { ask, isNavigating } from './capture.ts';
import type { Session, Tab } from './session.ts';

const LOAD_MS = 60_000;
const LOOK_MS = 200;

/** A Flutter app shows nothing to a test until its engine has started and its semantics are on. */
async function waitForApp(tab: Tab, deadline: number): Promise<boolean> {
  while (Date.now() < deadline) {
    const ready = await ask(tab, 'isReady', LOOK_MS).catch((error: unknown) =>
      isNavigating(error) ? false : Promise.reject(error),
    );
    if (ready) return true;
  }
  return false;
}

function adviceOnBlankApp(session: Session, url: string): string {
  if (session.blocked.size > 0)
    return `It was kept from ${[...session.blocked].join(', ')}: see MAESTROSMITH_ALLOWED_TARGETS.`;
  return /^file:/i.test(url)
    ? 'Flutter does not start from a file. Give its folder.'
    : 'See its log lines in the report.';
}

/** Opens an address, or where any target is allowed a folder, and waits until the page can be read. */
export async function visit(session: Session, given: string): Promise<void> {
  const isFolder = session.setup.allowed === 'any' && isBuiltApp(given);
  const url = isFolder ? await session.use(({ page }) => serveBuiltApp(page.context(), given)) : given;
  if (!/^(?:https?|file|data|about):/i.test(url) || !URL.canParse(url))
    throw new DriverError(
      'refused',
      `"${url}" is not a web address, nor a folder with an index.html. Give one with --url, in the flow's "url", or in its variable.`,
    );
  if (!isAllowed(url, session.setup.allowed)) throw new DriverError('refused', refusal(url));
  const origin = isFolder || /^file:/i.test(url) ? given : new URL(url).origin;
  const open = async (tab: Tab): Promise<void> => {
    const deadline = Date.now() + LOAD_MS;
    const response = await tab.page
      .goto(url, { waitUntil: 'domcontentloaded', timeout: LOAD_MS })
      .catch((error: unknown) => {
        const cause = /net::\w+|Timeout \w+ exceeded/
          .exec(rootCause(error))?.[0]
          ?.replace('net::ERR_EMPTY_RESPONSE', 'nothing answers');
        throw cause
          ? new DriverError(
              'refused',
              `${origin} cannot be reached: ${cause}. Check that the app is being served there.`,
            )
          : error;
      });
    if (response?.headers()[BLOCKED_HEADER]) throw new DriverError('refused', refusal(response.url()));
    if (await waitForApp(tab, deadline)) return;
    throw new DriverError(
      'refused',
      `The Flutter app at ${origin} showed no semantics tree within ${LOAD_MS / 1000} s. ${adviceOnBlankApp(session, url)}`,
    );
  };
  await session.use(open, 2 * LOAD_MS);
}
