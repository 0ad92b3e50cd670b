import path from 'node:path';
import { type JobOrigin, MaestroSmithError, type RunInput, type Script, type SentFiles } from '@maestrosmith/contracts';
import { type FileTree, FlowLibrary, memoryPath, memoryTree, relativeName, resolveBeside } from '@maestrosmith/flow';
import type { Repositories } from '@maestrosmith/store';

export type StoredFlow = Pick<Script, 'id' | 'name' | 'code'>;
type Texts = Map<string, string>;

/** Most flows call nothing, which shows without parsing them or asking the store. */
export function namesFiles(code: string): boolean {
  return /\.(?:ya?ml|js)\b|steps\//.test(code);
}

export async function refuseRemoved({ overview }: Repositories, scriptIds: string[]): Promise<void> {
  const name = await overview.flows.removedAmong(scriptIds);
  if (name !== undefined)
    throw new MaestroSmithError('CONFLICT', `${name} was removed from the suite. Restore it to run it.`);
}

/** A project's scripts and step files, as one folder in which they call each other by name. */
export class StoredFlows {
  readonly newest: StoredFlow[];
  private readonly shared: FileTree;
  private readonly made: Map<string, Record<string, string> | undefined>;

  private constructor(newest: StoredFlow[], book: Record<string, string> | undefined, made: StoredFlows['made']) {
    this.newest = newest;
    this.shared = memoryTree({
      ...Object.fromEntries(newest.map(({ name, code }) => [name, code])),
      ...book,
    });
    this.made = made;
  }

  /** `ids` are the scripts whose files will be asked for. By default they are the newest. */
  static async of({ scripts, projects }: Repositories, projectId: string, ids?: string[]): Promise<StoredFlows> {
    const newest = await scripts.newest(projectId);
    const made = await scripts.filesOf(ids ?? newest.map(({ id }) => id));
    const files = { ...(await projects.suiteFiles(projectId)), ...(await projects.stepBook(projectId)).files };
    return new StoredFlows(newest, files, made);
  }

  /** A script and all that it calls. The step files that it was generated with come before the project's. */
  filesOf({ id, name, code }: StoredFlow): Texts {
    const found: Texts = new Map([[name, code]]);
    if (!namesFiles(code)) return found;
    const own = memoryTree({ ...this.made.get(id), [name]: code });
    const holding = (file: string): FileTree => (own.kindOf(file) ? own : this.shared);
    const tree: FileTree = {
      ...own,
      kindOf: (file) => holding(file).kindOf(file),
      read: (file, limit) => holding(file).read(file, limit),
    };
    const library = new FlowLibrary(tree);
    const reached = new Set([library.load(memoryPath(name))]);
    for (const { references } of reached)
      for (const { use, target } of references.filter(({ exists }) => exists)) {
        found.set(relativeName(memoryPath(''), target), Buffer.from(tree.read(target, Infinity)).toString());
        if (use.spec.means === 'flowFile') reached.add(library.load(target));
      }
    return found;
  }

  /** As one folder. A script goes into a numbered one where its name is taken, or that of a file that it calls. */
  layOut(flows: StoredFlow[]): { paths: string[]; files: Record<string, string> } {
    const files: Texts = new Map();
    const paths = new Set<string>();
    for (const flow of flows) {
      const needed = [...this.filesOf(flow)];
      const fits = (folder: string): boolean =>
        !paths.has(folder + flow.name) && needed.every(([name, text]) => (files.get(folder + name) ?? text) === text);
      let folder = '';
      for (let number = 2; !fits(folder); number++) folder = `${number}/`;
      for (const [name, text] of needed) files.set(folder + name, text);
      paths.add(folder + flow.name);
    }
    return { paths: [...paths], files: Object.fromEntries(files) };
  }

  /** Some files, and beside each of `flows` the scripts that call one of them. A fix has to be tried on those too. */
  withCallers(given: SentFiles, flows: string[]): SentFiles {
    const files = new Map(Object.entries(given).map(([name, content]) => [memoryPath(name), content]));
    const before = new Map(files);
    const folders = new Set(flows.map((file) => path.dirname(memoryPath(file))));
    for (const script of this.newest) {
      const needed = [...this.filesOf(script)];
      for (const folder of folders) {
        const placed = needed.map(([name, text]) => [path.join(folder, name), text] as const);
        const calls = placed.slice(1).some(([file, text]) => before.get(file) === text);
        if (calls && placed.every(([file, text]) => (files.get(file) ?? text) === text))
          for (const [file, text] of placed) files.set(file, text);
      }
    }
    return Object.fromEntries(files);
  }
}

/** A job's input, with those of its files that are `scripts`, and their step files, as the project has them now. Removed ones do not run. */
export async function withNewestVersions<Input extends RunInput>(
  store: Repositories,
  { projectId, input }: { projectId: string; input: Input },
  scripts: JobOrigin['scripts'],
): Promise<Input> {
  if (scripts.length === 0) return input;
  const newestIds = await store.scripts.newestIds(scripts.map(({ scriptId }) => scriptId));
  const stored = await StoredFlows.of(store, projectId, [...newestIds.values()]);
  const byId = new Map(stored.newest.map((script) => [script.id, script]));
  const scriptNames = new Set(stored.newest.map(({ name }) => name));
  const files = new Map(Object.entries(input.files).map(([name, content]) => [memoryPath(name), content]));
  const removed = new Map<string, string>();
  for (const { file, scriptId } of scripts) {
    const [at, script] = [memoryPath(`${input.root}/${file}`), byId.get(newestIds.get(scriptId) ?? '')];
    if (!script) {
      removed.set(at, scriptId);
      continue;
    }
    // A script that it calls has its own turn, unless the request brought another file of that name.
    for (const [name, text] of [...stored.filesOf(script)].slice(1))
      if (!scriptNames.has(name) || !files.has(resolveBeside(at, name))) files.set(resolveBeside(at, name), text);
    files.set(at, script.code);
  }
  const paths = input.paths.filter((file) => !removed.has(memoryPath(file)));
  if (paths.length === 0) await refuseRemoved(store, [...removed.values()]);
  return {
    ...input,
    paths,
    scriptId: input.scriptId && newestIds.get(input.scriptId),
    files: Object.fromEntries(files),
  };
}
