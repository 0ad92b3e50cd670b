import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { CaseFile } from '@maestrosmith/cases';
import { MaestroSmithError } from '@maestrosmith/contracts';
import { installedPath } from '@maestrosmith/store';
import pLimit from 'p-limit';
import type { Reading, Upload } from './thread.ts';

const AT_A_TIME = 2;
const LIMITS = { seconds: 120, heapMb: 2048 };

type CaseReader = (upload: Upload, wanted: AbortSignal) => Promise<CaseFile>;

/** Reads each file in a thread of its own: a big workbook takes seconds, in which the gateway has to go on answering. */
export function caseReader({ seconds, heapMb } = LIMITS): CaseReader {
  async function read(upload: Upload, wanted: AbortSignal): Promise<CaseFile> {
    const gone = new MaestroSmithError('JOB_CANCELLED', `The reading of ${upload.name} was cut off. Send it again.`);
    if (wanted.aborted) throw gone;
    const thread = new Worker(installedPath('dist', 'case-reader.js'), {
      workerData: upload,
      execArgv: [],
      resourceLimits: { maxOldGenerationSizeMb: heapMb },
    });
    // An error while it is being ended would have no listener, and end the process.
    thread.on('error', () => {});
    const overdue = AbortSignal.timeout(seconds * 1000);
    try {
      const [reading] = (await once(thread, 'message', { signal: AbortSignal.any([wanted, overdue]) })) as [Reading];
      if ('error' in reading) throw MaestroSmithError.from(reading.error);
      return reading.file;
    } catch (error) {
      if (wanted.aborted) throw gone;
      if (!overdue.aborted && (error as NodeJS.ErrnoException).code !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
      const message = `${upload.name} cannot be read within ${seconds} s and ${heapMb} MB. Split it into smaller files.`;
      throw new MaestroSmithError('PAYLOAD_TOO_LARGE', message);
    } finally {
      await thread.terminate();
    }
  }
  const inTurn = pLimit(AT_A_TIME);
  return (upload, wanted) => inTurn(read, upload, wanted);
}
