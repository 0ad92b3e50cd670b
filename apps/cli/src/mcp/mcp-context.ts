import { existsSync, readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { MaestroSmithError, readSettings } from '@maestrosmith/contracts';
import { type RunControl, Runner } from '@maestrosmith/drivers';
import { flutterProjectOf } from '@maestrosmith/patrol/runner';
import { ProjectFolder, readCatalog } from '@maestrosmith/project';
import { Catalog } from '@maestrosmith/registry';
import { describeRunEvent } from '@maestrosmith/runtime';
import type { McpOptions } from '../commands/mcp.ts';
import { RunFolder } from '../runs/run-folder.ts';
import { readTarget, type Target } from '../runs/target.ts';
import type { Terminal } from '../terminal.ts';
import type { Arguments, Call } from './tools.ts';

const REGISTRY_FILE = 'maestro_registry.json';

export function wrongCall(message: string): MaestroSmithError {
  return new MaestroSmithError('VALIDATION_ERROR', message);
}

/** Changes when a file below the folder does. */
function stampOf(folder: string): string {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return files.map((file) => `${file} ${statSync(path.join(folder, file), { throwIfNoEntry: false })?.mtimeMs}`).join();
}

/** The project and the machine, as the tools may reach them. */
export class McpContext {
  readonly project: ProjectFolder;
  readonly terminal: Terminal;
  /** A model chooses the addresses, so they are guarded as in the service. */
  readonly runner: Runner;
  private readonly options: McpOptions;
  private extracted?: { stamp: string; catalog: Catalog };
  private runs = 0;

  constructor(folder: string, options: McpOptions, terminal: Terminal) {
    this.project = new ProjectFolder(folder);
    this.options = options;
    this.terminal = terminal;
    const allowed = { origins: readSettings(terminal.env).MAESTROSMITH_ALLOWED_TARGETS, loopback: true };
    this.runner = new Runner({ env: terminal.env, headed: options.headed, allowed });
  }

  registryFile(given?: string): string | undefined {
    if (given !== undefined) return this.project.resolve(given);
    // The flag is the operator's, and may name any file.
    if (this.options.registry !== undefined) return path.resolve(this.project.root, this.options.registry);
    const usual = path.join(this.project.root, REGISTRY_FILE);
    return this.project.tree.kindOf(usual) ? usual : undefined;
  }

  /** With no registry file, the app's source is read, and read again once it has changed. */
  async catalog(given?: string): Promise<Catalog | undefined> {
    const file = this.registryFile(given);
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

  targetOf({ url, device, env }: Pick<Arguments<'run'>, 'url' | 'device' | 'env'>): Target {
    if (url !== undefined && device !== undefined && device !== 'web')
      throw wrongCall('Give "url" or "device", and not both.');
    const inherited = readTarget({ url, device }, this.terminal);
    return { ...inherited, env: { ...inherited.env, ...env } };
  }

  /** Patrol works in the Flutter project around a test, so that has to lie inside too. */
  testFile(name: string): string {
    const file = this.project.resolve(name);
    if (!existsSync(file)) throw wrongCall(`The project has no file ${name}. list_tests gives the files.`);
    if (file.endsWith('.dart')) this.project.resolve(flutterProjectOf(path.dirname(file)) ?? '..');
    return file;
  }

  /** For one call that runs something. Its files go into a folder of its own. */
  controlFor({ signal, progress }: Call): { control: RunControl; folder: RunFolder } {
    const folder = new RunFolder(this.project.resolve(`${new RunFolder().path}-${++this.runs}`));
    const emit: RunControl['emit'] = (event) => {
      const line = describeRunEvent(event);
      if (line !== undefined) progress(line.trim());
    };
    return { control: { signal, emit, saveArtifact: folder.saveArtifact }, folder };
  }
}
