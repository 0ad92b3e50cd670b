import path from 'node:path';
import { ownCopyOf } from './cdn.ts';
import type { StartFault } from './start-watch.ts';

export interface StartScene {
  /** The address that was opened. */
  url: URL;
  isFolder: boolean;
  /** What the page's relative addresses start from. */
  base: URL;
  /** The origins that the guard has kept the page from. */
  blocked: ReadonlySet<string>;
}

/** Without its query, which may hold a token. */
function plainAddress({ origin, pathname }: URL): string {
  return `${origin}${pathname}`;
}

function adviceOnFile(
  fault: Extract<StartFault, { kind: 'file' }>,
  { url, isFolder, base, blocked }: StartScene,
): string {
  const name = path.posix.basename(fault.url.pathname);
  const failure = `${plainAddress(fault.url)} did not load (${fault.problem}).`;
  const isOwn = fault.url.origin === url.origin;
  const isBlocked = fault.isBlocked || blocked.has(fault.url.origin);
  const ownCopy = ownCopyOf(fault.url.href);
  if (ownCopy !== undefined) {
    const reach = isBlocked
      ? `add ${fault.url.origin} to MAESTROSMITH_ALLOWED_TARGETS`
      : 'let the browser reach that host';
    return `CanvasKit is missing: ${failure} The build has no ${ownCopy} either. Put back all of canvaskit/ as "flutter build web" wrote it, or ${reach}.`;
  }
  if (isBlocked) return `It was kept from ${fault.url.origin}: see MAESTROSMITH_ALLOWED_TARGETS.`;
  const what = fault.isRenderer ? `CanvasKit's ${name}` : name;
  if (isFolder && isOwn) return `The folder has no ${what}. Give all that "flutter build web" wrote to build/web.`;
  if (fault.isMissing && !`${url.pathname}/`.startsWith(base.pathname))
    return `${failure} Its index.html has <base href="${base.pathname}">. Serve it under that path, give its folder to --url, or build it with another --base-href.`;
  return `${failure} Check that the server has ${what} there, and that <base href> in index.html, now "${base.pathname}", is the path of the build.`;
}

/** The cause of a start that failed, and the next step. */
export function adviceOnStart(fault: StartFault | undefined, scene: StartScene, awaited: URL[]): string {
  if (scene.url.protocol === 'file:') return 'Flutter does not start from a file. Give its folder.';
  if (fault?.kind === 'file') return adviceOnFile(fault, scene);
  const guard =
    scene.blocked.size > 0 && `It was kept from ${[...scene.blocked].join(', ')}: see MAESTROSMITH_ALLOWED_TARGETS.`;
  const notes = [
    fault && `A script threw before the first screen: ${fault.message.split('\n')[0]?.replace(/\.?$/, '.')}`,
    fault?.failedScript && `${fault.failedScript} did not load.`,
    awaited[0] && `It was still waiting for ${plainAddress(awaited[0])}.`,
    guard ||
      (fault ? 'Fix that: the report has the log.' : 'Check that main() reaches runApp: the report has the log.'),
  ];
  return notes.filter(Boolean).join(' ');
}
