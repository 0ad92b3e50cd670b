import { isUtf8 } from 'node:buffer';
import { readFileSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { formatPatch, OMIT_HEADERS, structuredPatch } from 'diff';
import type { DartFile } from '../source/declarations.ts';
import type { Obstacle } from './obstacles.ts';

export interface Edit {
  file: DartFile;
  start: number;
  end: number;
  text: string;
  /** Orders edits that start at one offset, so that their brackets nest. */
  rank: number;
}

const GENERATED = /^(?:\s*\/\/[^\n]*\n)*?\s*\/\/.*(?:generated (?:code|file)|auto-?generated|do not (?:edit|modify))/i;

export function insertion(file: DartFile, at: number, text: string, rank = 0): Edit {
  return { file, start: at, end: at, text, rank };
}

export function marginAt({ source }: DartFile, offset: number): string {
  return /^[ \t]*/.exec(source.slice(source.lastIndexOf('\n', offset) + 1, offset + 1))?.[0] ?? '';
}

/** The files of one folder, as a patch has to see them: byte for byte. */
export class Files {
  private readonly folder: string;
  private readonly texts = new Map<DartFile, string | undefined>();

  constructor(folder: string) {
    this.folder = folder;
  }

  obstacleIn(file: DartFile): Obstacle | undefined {
    if (file.name.endsWith('.gen.dart') || GENERATED.test(file.source.slice(0, 1000))) return 'generated';
    return this.textOf(file) === undefined ? 'not-editable' : undefined;
  }

  /** A unified diff, relative to the folder. */
  diff(edits: Iterable<Edit>): string {
    const byFile = new Map<DartFile, Edit[]>();
    for (const edit of edits) byFile.set(edit.file, [...(byFile.get(edit.file) ?? []), edit]);
    return [...byFile]
      .sort(([a], [b]) => (a.absolute < b.absolute ? -1 : 1))
      .map(([file, own]) => this.diffOf(file, own))
      .join('');
  }

  private nameOf({ absolute }: DartFile): string {
    return path.relative(this.folder, absolute).replaceAll(path.sep, '/');
  }

  private textOf(file: DartFile): string | undefined {
    if (!this.texts.has(file)) {
      const name = this.nameOf(file);
      const isOwn =
        !/^\.\.\/|[\t\n"\\]/.test(name) && realpathSync(file.absolute) === path.join(realpathSync(this.folder), name);
      const bytes = isOwn ? readFileSync(file.absolute) : undefined;
      this.texts.set(file, bytes && isUtf8(bytes) && !bytes.includes(0) ? bytes.toString('utf8') : undefined);
    }
    return this.texts.get(file);
  }

  private diffOf(file: DartFile, edits: Edit[]): string {
    const before = this.textOf(file) ?? '';
    // The source was read without its byte order mark.
    const mark = before.length - file.source.length;
    const newline = before.includes('\r\n') ? '\r\n' : '\n';
    let after = '';
    let done = 0;
    for (const { start, end, text } of edits.sort((a, b) => a.start - b.start || a.rank - b.rank)) {
      after += before.slice(done, start + mark) + text.replaceAll('\n', newline);
      done = end + mark;
    }
    const changes = structuredPatch('', '', before, after + before.slice(done), '', '', { context: 3 });
    // `patch` takes a space for the end of a name, unless a tab follows.
    const name = this.nameOf(file).replace(/ .*/, '$&\t');
    return `--- a/${name}\n+++ b/${name}\n${formatPatch(changes, OMIT_HEADERS)}`;
  }
}
