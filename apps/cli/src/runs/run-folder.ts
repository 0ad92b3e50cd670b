import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { MaestroSmithError, type RunReport } from '@maestrosmith/contracts';
import { keepOutOfGit, PRIVATE_FOLDER, writeOutput } from '@maestrosmith/project';
import { htmlReport } from '@maestrosmith/runtime';

/** Where a run's screenshots and reports go. It is made when the first one comes. */
export class RunFolder {
  readonly path: string;

  constructor(chosen?: string) {
    const name = `${new Date().toISOString().replace(/:|\.\d+Z$/g, '')}-${process.pid}`;
    this.path = chosen ?? path.join(PRIVATE_FOLDER, 'runs', name);
  }

  get exists(): boolean {
    return existsSync(this.path);
  }

  /** A name may come from a gateway, so it is not trusted to stay inside. */
  fileOf(name: string): string {
    const file = path.join(this.path, name);
    if (path.relative(this.path, file).split(path.sep)[0] !== '..') return file;
    throw new MaestroSmithError(
      'VALIDATION_ERROR',
      `The artifact "${name}" would lie outside ${this.path}. Check --server.`,
    );
  }

  write(name: string, content: string | Uint8Array): string {
    const file = this.fileOf(name);
    const around = path.dirname(path.dirname(this.path));
    keepOutOfGit(path.basename(around) === PRIVATE_FOLDER ? around : this.path);
    writeOutput(file, content);
    return file;
  }

  readonly saveArtifact = async (name: string, bytes: Uint8Array): Promise<void> => void this.write(name, bytes);

  writeHtml(report: RunReport, file?: string): string {
    const read = (name: string): Uint8Array | undefined =>
      existsSync(this.fileOf(name)) ? readFileSync(this.fileOf(name)) : undefined;
    if (file === undefined) return this.write('report.html', htmlReport(report, read));
    writeOutput(file, htmlReport(report, read));
    return file;
  }
}
