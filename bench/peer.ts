// What the races against maestro-runner share.
import { execFile, spawnSync } from 'node:child_process';
import { networkInterfaces } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { requireChromium } from '@maestrosmith/drivers';
import type { PageSize } from '../tools/maestro/runners.ts';

/** The peer cannot turn semantics on, so the page does it for everyone. */
export const SEMANTICS_ON = `<script>const pressing = setInterval(() => document.querySelector('flt-semantics')
  ? clearInterval(pressing) : document.querySelector('flt-semantics-placeholder')?.click(), 50)</script>`;

/** The peer calls its vendor at every start, so this program starts again where there is nothing but loopback. */
export function leaveTheNetwork(): void {
  if (Object.keys(networkInterfaces()).every((name) => name === 'lo')) return;
  const again = [process.execPath, ...process.execArgv, ...process.argv.slice(1)];
  const inside = ['--net', '--map-root-user', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh', ...again];
  process.exit(spawnSync('unshare', inside, { stdio: 'inherit' }).status ?? 1);
}

/** Throws unless every flow passes. Its reports go to `out` in `home`. */
export async function runPeer(peer: string, home: string, page: PageSize, args: string[]): Promise<void> {
  const env = { ...process.env, HOME: home, MAESTRO_RUNNER_HOME: home, MAESTRO_NO_SANDBOX: '1' };
  const browser = ['--browser', requireChromium(process.env), '--window-size', `${page.width}x${page.height}`];
  const command = ['--platform', 'web', ...browser, 'test', '--output', 'out', '--flatten', ...args];
  await promisify(execFile)(path.resolve(peer), command, { env, cwd: home });
}
