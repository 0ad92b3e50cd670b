import { run } from './program.ts';

const STOP_LIMIT_MS = 10_000;

// "| head" closes the pipe early, which is no fault of ours.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

function interruption(): AbortSignal {
  const controller = new AbortController();
  const stop = (): void => {
    controller.abort();
    setTimeout(() => process.exit(130), STOP_LIMIT_MS).unref();
  };
  process.on('SIGINT', stop).on('SIGTERM', stop);
  return controller.signal;
}

async function confirm(question: string): Promise<boolean> {
  const { createInterface } = await import('node:readline');
  const lines = createInterface({ input: process.stdin, output: process.stderr });
  // Ctrl-C and Ctrl-D close it, which is a no.
  const answer = await new Promise<string>((resolve) =>
    lines.on('close', () => resolve('')).question(`${question} [y/N] `, resolve),
  );
  lines.close();
  return /^y(?:es)?$/i.test(answer.trim());
}

process.exitCode = await run(process.argv.slice(2), {
  env: process.env,
  out: (text) => void process.stdout.write(text),
  err: (text) => void process.stderr.write(text),
  columns: process.stderr.isTTY ? process.stderr.columns : undefined,
  interruption,
  confirm: process.stdin.isTTY && process.stderr.isTTY ? confirm : undefined,
});
