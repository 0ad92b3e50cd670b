import { readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { type ProjectFolder, readCatalog } from '@maestrosmith/project';
import { Catalog } from '@maestrosmith/registry';

const REGISTRY_FILE = 'maestro_registry.json';

/** Changes when a file below the folder does. */
function stampOf(folder: string): string {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return files.map((file) => `${file} ${statSync(path.join(folder, file), { throwIfNoEntry: false })?.mtimeMs}`).join();
}

/** Finds the registry that a call means. */
export class Registries {
  private readonly project: ProjectFolder;
  private readonly flag: string | undefined;
  private extracted?: { stamp: string; catalog: Catalog };

  constructor(project: ProjectFolder, flag: string | undefined) {
    this.project = project;
    this.flag = flag;
  }

  file(given?: string): string | undefined {
    if (given !== undefined) return this.project.resolve(given);
    // The flag is the operator's, and may name any file.
    if (this.flag !== undefined) return path.resolve(this.project.root, this.flag);
    const usual = path.join(this.project.root, REGISTRY_FILE);
    return this.project.tree.kindOf(usual) ? usual : undefined;
  }

  /** With no registry file, the app's source is read, and read again once it has changed. */
  async catalog(given?: string): Promise<Catalog | undefined> {
    const file = this.file(given);
    const { root, tree } = this.project;
    const lib = path.join(root, 'lib');
    if (file !== undefined || !tree.kindOf(path.join(root, 'pubspec.yaml')) || tree.kindOf(lib) !== 'folder')
      return readCatalog(file);
    const stamp = stampOf(lib);
    if (this.extracted?.stamp !== stamp) {
      const { registry } = await (await import('@maestrosmith/dart')).extractRegistry(root);
      this.extracted = { stamp, catalog: new Catalog(registry) };
    }
    return this.extracted.catalog;
  }
}
