import { existsSync } from 'node:fs';
import path from 'node:path';
import { decodeText, parseJson } from '@maestrosmith/contracts';
import { AppMap, toAppMap } from '@maestrosmith/generate';
import { readInput, writeOutput } from '@maestrosmith/project';

export const APP_MAP_FILE = 'app-map.json';
const MAX_BYTES = 8 * 1024 * 1024;

const print = (map: AppMap): string => `${JSON.stringify(map, undefined, 2)}\n`;

/** The app map of a workspace. With no folder it lasts for one command. */
export class AppMapFile {
  readonly map: AppMap;
  readonly file?: string;
  private saved: string;

  /** Throws for a damaged file, which is then never written over. */
  constructor(folder: string | undefined) {
    const file = folder === undefined ? undefined : path.join(folder, APP_MAP_FILE);
    this.file = file;
    this.map =
      file !== undefined && existsSync(file)
        ? toAppMap(parseJson(decodeText(readInput(file, MAX_BYTES)), file), file)
        : new AppMap();
    this.saved = print(this.map);
  }

  /** Leaves the file alone unless something was learnt. */
  save(): void {
    const text = print(this.map);
    if (this.file !== undefined && text !== this.saved) writeOutput(this.file, text);
    this.saved = text;
  }
}
