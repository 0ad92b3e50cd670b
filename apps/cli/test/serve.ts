import { WatchedProcess } from '@maestrosmith/testing/processes';
import { ROOT } from '@maestrosmith/testing/root';
import { onTestFinished } from 'vitest';

/** The built `serve` as a process, which ends with the test. */
export function serve(args: string[], env = {}) {
  const server = new WatchedProcess(process.execPath, ['bin/maestrosmith.js', 'serve', ...args], {
    cwd: ROOT,
    env: { MAESTROSMITH_CHROMIUM_SANDBOX: 'false', ...env },
  });
  onTestFinished(async () => void (await server.stop('SIGKILL')));
  return server;
}
