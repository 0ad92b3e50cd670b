import type { Terminal } from '../terminal.ts';

const BAR_WIDTH = 30;
/** With no terminal, a suite smaller than this prints no progress. */
const MIN_LOGGED = 20;

/** Gives the function to call as cases end. Off a terminal it prints a line at each tenth. */
export function progressBar({ err, columns }: Terminal, total: number): (done: number, failures: number) => void {
  let shown = 0;
  return (done, failures) => {
    const reached = Math.floor((done / total) * (columns ? 200 : 10));
    if (reached === shown || (!columns && total < MIN_LOGGED)) return;
    shown = reached;
    const counts = `${done}/${total} cases${failures > 0 ? `, ${failures} failed` : ''}`;
    const filled = Math.round((done / total) * BAR_WIDTH);
    if (!columns) err(`${counts}\n`);
    else
      err(
        `\r\x1b[K${done === total ? '' : `${'█'.repeat(filled)}${'░'.repeat(BAR_WIDTH - filled)} ${counts}`.slice(0, columns - 1)}`,
      );
  };
}
