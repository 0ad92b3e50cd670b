import { readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';

export interface Reader {
  /** Sound inputs, to be damaged. */
  seeds: string[];
  /** The names of files that serve as further seeds. */
  files?: RegExp;
  /** Pieces of its syntax. */
  tokens: string[];
  /** The most characters that it is given. */
  limit: number;
  /** May throw a `MaestroSmithError`, and nothing else. */
  read(text: string): unknown;
  /** Asserts what must hold for any input. It is not timed. */
  check?(text: string): unknown;
}

export const MB = 1_000_000;
const LARGEST_SEED = 20_000;

export function textsIn(folder: string, names: RegExp): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => names.test(name))
    .sort()
    .map((name) => path.join(folder, name))
    .filter((file) => statSync(file).isFile() && statSync(file).size <= LARGEST_SEED)
    .map((file) => readFileSync(file, 'utf8'));
}

export function examples(names: RegExp): string[] {
  return textsIn(path.join(import.meta.dirname, '../../examples'), names);
}

/** Tokens written with `¦` between them. */
export function tokens(list: string): string[] {
  return list.split('¦');
}
