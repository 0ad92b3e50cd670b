import type { RunInput, SentFiles } from '@maestrosmith/contracts';
import { type FileTree, memoryPath, memoryTree } from '@maestrosmith/flow';

export interface RunFiles {
  tree: FileTree;
  paths: string[];
  root: string;
}

export function toSentFile(content: Uint8Array): SentFiles[string] {
  const bytes = Buffer.from(content);
  const text = bytes.toString();
  return Buffer.from(text).equals(bytes) && !text.includes('\0') ? text : { base64: bytes.toString('base64') };
}

/** The files that came with a run. No path leads out of them. */
export function unpackRunFiles({ files, paths, root }: Pick<RunInput, 'files' | 'paths' | 'root'>): RunFiles {
  const contents = Object.entries(files).map(
    ([name, content]) => [name, typeof content === 'string' ? content : Buffer.from(content.base64, 'base64')] as const,
  );
  const folderless = (name: string): string => memoryPath(name).replace(/(?<=.)[\\/]$/, '');
  return { tree: memoryTree(Object.fromEntries(contents)), paths: paths.map(folderless), root: folderless(root) };
}
