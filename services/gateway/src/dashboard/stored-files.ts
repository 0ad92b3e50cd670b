import path from 'node:path';
import type { JobOrigin, RunInput, Script } from '@maestrosmith/contracts';
import { memoryPath, relativeName } from '@maestrosmith/flow';
import type { Store } from '@maestrosmith/store';

type StoredFlow = Pick<Script, 'name' | 'code'>;

/** The text files of a run, and the paths that it was asked to run, as its report names them. */
export function textFilesOf({ files, paths, root }: RunInput): { texts: Map<string, string>; named: string[] } {
  const nameOf = (file: string): string => relativeName(memoryPath(root), memoryPath(file));
  const texts = Object.entries(files).flatMap(([file, text]) =>
    typeof text === 'string' ? [[nameOf(file), text] as const] : [],
  );
  return { texts: new Map(texts), named: paths.map(nameOf) };
}

/** The files of a run that are stored scripts, by their name and text. */
export async function scriptsAmong(store: Store, projectId: string, input: RunInput): Promise<JobOrigin['scripts']> {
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

/** Lays flows out as one folder, with those of `others` that they name. Namesakes go into numbered folders. */
export function layOut(flows: StoredFlow[], others: StoredFlow[]): { paths: string[]; files: Record<string, string> } {
  const files = new Map<string, string>();
  for (const { name, code } of flows) {
    let file = name;
    for (let number = 2; files.has(file); number++) file = `${number}/${name}`;
    files.set(file, code);
  }
  const paths = [...files.keys()];
  // The loop also reaches the files that it adds.
  for (const text of files.values()) {
    if (!/\.ya?ml\b/.test(text)) continue;
    for (const { name, code } of others) if (!files.has(name) && text.includes(name)) files.set(name, code);
  }
  return { paths, files: Object.fromEntries(files) };
}
