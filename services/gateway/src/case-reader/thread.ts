import { parentPort, workerData } from 'node:worker_threads';
import { type CaseFile, readCases, type ReadOptions } from '@maestrosmith/cases';
import { type ErrorBody, MaestroSmithError } from '@maestrosmith/contracts';

export interface Upload {
  bytes: Uint8Array;
  name: string;
  options: ReadOptions;
}

export type Reading = { file: CaseFile } | { error: ErrorBody };

const ADVICE = { column: (field: string): string => `name the ${field} column`, sheet: 'name the sheet' };

function read({ bytes, name, options }: Upload): Reading {
  try {
    return { file: readCases(bytes, name, options, ADVICE) };
  } catch (error) {
    if (error instanceof MaestroSmithError) return { error: error.toBody() };
    throw error;
  }
}

parentPort?.postMessage(read(workerData as Upload));
