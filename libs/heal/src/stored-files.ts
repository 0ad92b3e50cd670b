// The files of a job, and the scripts and step files of its project that they are copies of.
import path from 'node:path';
import {
  type FileChange,
  type JobOrigin,
  type Lessons,
  namesStoredFlows,
  type RunInput,
  type Script,
} from '@maestrosmith/contracts';
import { memoryPath, relativeName } from '@maestrosmith/flow';
import type { Repositories } from '@maestrosmith/store';
import { refusal } from './approval.ts';
import { rebased } from './rebase.ts';

type Texts = Record<string, string>;

/** The text files of a run, and the paths that it was asked to run, as its report names them. */
export function textFilesOf({ files, paths, root }: RunInput): { texts: Map<string, string>; named: string[] } {
  const nameOf = (file: string): string => relativeName(memoryPath(root), memoryPath(file));
  const texts = Object.entries(files).flatMap(([file, text]) =>
    typeof text === 'string' ? [[nameOf(file), text] as const] : [],
  );
  return { texts: new Map(texts), named: paths.map(nameOf) };
}

/** The files of a run that are stored scripts, by their name and text. */
export async function scriptsAmong(
  store: Repositories,
  projectId: string,
  input: RunInput,
): Promise<JobOrigin['scripts']> {
  const { texts, named } = textFilesOf(input);
  const names = [...texts.keys()].map((file) => path.posix.basename(file));
  const stored = await store.overview.flows.find(projectId, 'name', names);
  const ids = new Map(stored.toReversed().map(({ id, name, code }) => [`${name}/${code}`, id]));
  return [...texts].flatMap(([file, text]) => {
    const scriptId =
      (file === named[0] ? input.scriptId : undefined) ?? ids.get(`${path.posix.basename(file)}/${text}`);
    return scriptId === undefined ? [] : { file, scriptId };
  });
}

/** Step files lie beside a script, in whatever folder that was put. */
function stepFileAt(file: string, files: Texts = {}): string | undefined {
  return Object.keys(files).find((name) => `/${file}`.endsWith(`/${name}`));
}

/** Some step files with the changes to those of them that have the text that was diffed. Nothing if none has. */
function changedAmong(files: Texts | undefined, changes: FileChange[]): Texts | undefined {
  const changed = changes.flatMap(({ file, before, after }) => {
    const name = stepFileAt(file, files);
    return name !== undefined && files?.[name] === before ? [[name, after] as const] : [];
  });
  return changed.length > 0 ? { ...files, ...Object.fromEntries(changed) } : undefined;
}

/** Where a project keeps what a job's files are copies of. */
interface Places {
  scriptAt(file: string): string | undefined;
  newest: Pick<Script, 'id' | 'code'>[];
  book: Lessons;
  /** By a newest script's id, the step files that it was generated with. */
  made: Map<string, Texts | undefined>;
}

async function placesOf(store: Repositories, projectId: string, input: RunInput): Promise<Places> {
  const scripts = await scriptsAmong(store, projectId, input);
  const newest = await store.scripts.newest(projectId);
  return {
    scriptAt: (name: string): string | undefined => scripts.find(({ file }) => file === name)?.scriptId,
    newest,
    book: await store.projects.stepBook(projectId),
    made: await store.scripts.filesOf(newest.map(({ id }) => id)),
  };
}

/** The changed files that came with a request. Those of a heal that names no script or run all did. */
export async function unstoredAmong(
  store: Repositories,
  projectId: string,
  input: RunInput & { runId?: string },
  changes: FileChange[],
): Promise<string[]> {
  const files = changes.map(({ file }) => file);
  if (files.length === 0 || !namesStoredFlows(input)) return files;
  const { scriptAt, book, made } = await placesOf(store, projectId, input);
  const stepFiles = [book.files, ...made.values()];
  return files.filter((file) => !scriptAt(file) && !stepFiles.some((some) => stepFileAt(file, some)));
}

/**
 * Stores the changes, in a transaction. A step file changes in the step book, and in each script that was generated
 * with that text, which thus gets a new version too. Gives the scripts that had changed since, and were merged.
 */
export async function storeChanges(
  tx: Repositories,
  { projectId, input }: { projectId: string; input: RunInput & { runId?: string } },
  { changes, engine }: { changes: FileChange[]; engine: string },
): Promise<string[]> {
  await tx.projects.lock(projectId);
  const [unstored] = await unstoredAmong(tx, projectId, input, changes);
  if (unstored !== undefined)
    throw refusal(`${unstored} came with the request, and is not stored here. Apply its diff where it is kept`);
  const { scriptAt, newest, book, made } = await placesOf(tx, projectId, input);
  const codes = new Map<string, string>();
  const merged: string[] = [];
  for (const change of changes) {
    const scriptId = scriptAt(change.file);
    if (scriptId === undefined) {
      if ([book.files, ...made.values()].some((files) => changedAmong(files, [change]))) continue;
      throw refusal(`the diff is not of ${change.file} as the project has it now. Run the flow, and heal it again`);
    }
    const { id, code } = await tx.scripts.newestOf(scriptId);
    if (!newest.some((script) => script.id === id)) throw refusal(`${change.file} was removed. Restore it first`);
    const { after } = rebased(change, code, `Heal script ${id}`);
    if (after !== code) codes.set(id, after);
    if (code !== change.before) merged.push(change.file);
  }
  const bookFiles = changedAmong(book.files, changes);
  if (bookFiles) await tx.projects.saveStepBook(projectId, { ...book, files: bookFiles });
  for (const { id, code } of newest) {
    const files = changedAmong(made.get(id), changes);
    if (files || codes.has(id))
      await tx.scripts.addVersionOf(
        id,
        { code: codes.get(id) ?? code, engine, jobId: `heal:${id}`, healed: true },
        files,
      );
  }
  return merged;
}
