import { createInterface } from 'node:readline';
import { ProcessGroup } from '@maestrosmith/drivers';

/** Time to stop Gradle and uninstall the app. */
const GRACE_MS = 10_000;

export interface PatrolProcess {
  cwd: string;
  env: Record<string, string>;
  signal: AbortSignal;
  /** Patrol has no limit of its own. */
  limitSeconds: number;
  graceMs?: number;
  onLine(line: string): void;
}

/**
 * Runs the CLI with no shell and no input, and gives its exit code. Unlike other programs, it tidies up only on
 * SIGINT, and both of its outputs matter as they come. After an abort or the limit, whatever it started is killed.
 */
export async function runPatrol(file: string, args: string[], options: PatrolProcess): Promise<number | undefined> {
  const { cwd, env, signal, onLine, limitSeconds, graceMs = GRACE_MS } = options;
  signal.throwIfAborted();
  const group = new ProcessGroup(file, args, { cwd, env });
  let interrupted = false;
  let thrown: { error: unknown } | undefined;
  const interrupt = (): void => {
    if (!interrupted) group.stop('SIGINT', graceMs);
    interrupted = true;
  };
  signal.addEventListener('abort', interrupt);
  group.after(limitSeconds * 1000, interrupt);
  for (const input of [group.child.stdout, group.child.stderr])
    createInterface({ input, crlfDelay: Infinity }).on('line', (line) => {
      try {
        if (!thrown) onLine(line);
      } catch (error) {
        thrown = { error };
        group.stop('SIGKILL');
      }
    });
  const status = await group
    .ended()
    .catch(({ code }: NodeJS.ErrnoException) => {
      throw new Error(`${file} could not be started (${code}). Check PATROL_CLI.`);
    })
    .finally(() => signal.removeEventListener('abort', interrupt));
  if (thrown) throw thrown.error;
  if (!interrupted || signal.aborted) return status;
  throw new Error(
    `Patrol did not end within ${limitSeconds} s. See its output, or raise MAESTROSMITH_RUN_TIMEOUT_SECONDS.`,
  );
}
