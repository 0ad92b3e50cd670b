import type { StepPlace } from '@maestrosmith/contracts';

export function fileAndLine({ file, line }: Pick<StepPlace, 'file' | 'line'>): string {
  return line === undefined ? file : `${file}:${line}`;
}
