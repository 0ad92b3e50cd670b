import type { Host } from '@maestrosmith/runtime';
import { describer } from '@maestrosmith/screen';
import type { RunnerSetup } from '../run-request.ts';
import { realClock } from './clock.ts';
import { openIconReader } from './icons/reader.ts';
import { pngPictures } from './pictures.ts';
import { randomText } from './random-text.ts';
import { WorkerSandbox } from './sandbox/sandbox.ts';
import { timeLimited } from './time-limited.ts';

export function nodeHost(setup: RunnerSetup): Host {
  return {
    clock: realClock,
    pictures: pngPictures,
    describer,
    openSandbox: (signal) => new WorkerSandbox(setup.allowed, signal),
    openIconReader,
    randomText,
    timeLimited,
  };
}
