import { setFlagsFromString } from 'node:v8';
import { MaestroSmithError, readSettings, type Settings } from '@maestrosmith/contracts';
import type { Service } from '@maestrosmith/queue';
import { destination, type DestinationStream, type Logger, pino } from 'pino';
import { type Infrastructure, openInfrastructure } from './infrastructure.ts';
import { serveHealth } from './monitoring/health.ts';

const SHUTDOWN_MS = 25_000;

// Only these fields: drivers hang commands, with their passwords, on their errors.
function serialiseError(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) };
  const { name, message, stack, code } = error as NodeJS.ErrnoException;
  return { type: name, code, message, ...(!(error instanceof MaestroSmithError) && { stack }) };
}

/** JSON lines on standard error. */
export function createLogger(
  settings: Settings,
  stream: DestinationStream = destination({ dest: 2, sync: true }),
): Logger {
  return pino({ level: settings.MAESTROSMITH_LOG_LEVEL ?? 'info', serializers: { err: serialiseError } }, stream);
}

/**
 * Resolves at SIGINT or SIGTERM, or at a `fault`. From then on the process has a limited time to close, and a second signal
 * ends it.
 */
export function stopRequested(fault?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const stop = (): void => {
      process.off('SIGINT', stop).off('SIGTERM', stop);
      // npm passes on the Ctrl-C that the terminal has already sent, so an echo is not a second signal.
      const ignore = (): void => {};
      process.on('SIGINT', ignore).on('SIGTERM', ignore);
      setTimeout(() => process.off('SIGINT', ignore).off('SIGTERM', ignore), 1000).unref();
      setTimeout(() => process.exit(1), SHUTDOWN_MS).unref();
      resolve();
    };
    process.on('SIGINT', stop).on('SIGTERM', stop);
    fault?.addEventListener('abort', stop);
  });
}

/** The whole life of a service that is its own process. */
export async function runService(
  start: (infrastructure: Infrastructure) => Promise<Service>,
  { hasRoutes = false } = {},
): Promise<void> {
  // On a big machine V8 lets the heap grow to four times what is in use, and a busy service's garbage soon fills that.
  setFlagsFromString('--heap-growing-percent=30');
  try {
    const settings = readSettings(process.env);
    const infrastructure = await openInfrastructure(settings, createLogger(settings));
    const stopping = stopRequested();
    const service = await start(infrastructure);
    const port = hasRoutes ? undefined : settings.MAESTROSMITH_HEALTH_PORT;
    const health = port === undefined ? undefined : await serveHealth(infrastructure, port);
    await stopping;
    await service.close();
    await health?.close();
    await infrastructure.close();
  } catch (error) {
    if (!(error instanceof MaestroSmithError)) throw error;
    process.stderr.write(`${error.message}\n`);
    process.exit(2);
  }
}
