import { Session } from 'node:inspector/promises';
import path from 'node:path';
import { createContext, runInContext } from 'node:vm';
import { MaestroSmithError } from '@maestrosmith/contracts';

/** Only a script's timeout can stop a loop or a regular expression that does not end. */
const caller = createContext();
const HUNG_MS = 20_000;

export function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** The CPU time of some work, which other programs on the machine do not add to. A clear refusal is no fault. */
export async function timed(work: () => unknown): Promise<number> {
  const start = cpuMs();
  try {
    await runInContext('work()', Object.assign(caller, { work }), { timeout: HUNG_MS });
  } catch (error) {
    if (!(error instanceof MaestroSmithError)) throw error;
  }
  return cpuMs() - start;
}

/** The function or regular expression in which some work spends most time, and our nearest function above it. */
export async function hotSpot(work: () => unknown): Promise<string> {
  const session = new Session();
  session.connect();
  await session.post('Profiler.enable');
  await session.post('Profiler.start');
  await timed(work);
  const { nodes } = (await session.post('Profiler.stop')).profile;
  session.disconnect();
  const [hottest] = nodes
    .filter(({ callFrame }) => !callFrame.functionName.startsWith('('))
    .sort((a, b) => (b.hitCount ?? 0) - (a.hitCount ?? 0));
  let ours = hottest;
  while (ours && !(ours.callFrame.url.includes('/libs/') && ours.callFrame.functionName)) {
    const { id } = ours;
    ours = nodes.find(({ children }) => children?.includes(id));
  }
  const { url = '', functionName = '' } = ours?.callFrame ?? {};
  return `${path.basename(url)} ${functionName}: ${hottest?.callFrame.functionName.slice(0, 120)}`;
}
