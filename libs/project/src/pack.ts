import path from 'node:path';
import { MaestroSmithError, MAX_RUN_REQUEST_BYTES, rootCause, type SentFiles } from '@maestrosmith/contracts';
import {
  configIn,
  filesUnder,
  type FileTree,
  type FlowFile,
  FlowLibrary,
  hasExpression,
  planWorkspace,
  readConfig,
  relativeName,
  resolveBeside,
  type TagFilter,
} from '@maestrosmith/flow';
import type { Trial } from '@maestrosmith/runtime';
import { toSentFile } from './sent-files.ts';

export interface Pack {
  files: SentFiles;
  paths: string[];
  root: string;
  folders: string[];
  /** Whether every flow that is to run opens an address. */
  forWeb: boolean;
}

/** The pictures that `assertScreenshot` may compare with. For a name with a variable, all those of its folder. */
function picturesOf(tree: FileTree, { file, flow }: FlowFile): string[] {
  const names = flow.strings.flatMap(({ command }) =>
    command?.name === 'assertScreenshot' ? (command.args.text('path') ?? []) : [],
  );
  return names.flatMap((value) => {
    if (!hasExpression(value)) return [value, `${value}.png`].map((name) => resolveBeside(file, name));
    const folder = path.dirname(resolveBeside(file, `${value.slice(0, value.indexOf('${'))}_`));
    return tree.entries(folder).flatMap(({ name }) => (name.endsWith('.png') ? path.join(folder, name) : []));
  });
}

/** Other YAML, such as a file of settings, stays on this machine. */
function flowsUnder(library: FlowLibrary, folder: string): FlowFile[] {
  return [...filesUnder(library.tree, folder, (name) => !/^(?:node_modules|\.git|build)$/.test(name))]
    .filter((file) => /\.ya?ml$/.test(file))
    .map((file) => library.load(file))
    .filter(({ flow }) => (flow.header?.has('appId') || flow.header?.has('url')) && flow.commands.length > 0);
}

function commonFolder(start: string, files: string[]): string {
  let folder = start;
  const isOutside = (file: string): boolean => relativeName(folder, file).split('/')[0] === '..';
  while (files.some(isOutside) && folder !== path.dirname(folder)) folder = path.dirname(folder);
  return folder;
}

function contentOf(tree: FileTree, file: string): SentFiles[string] {
  try {
    return toSentFile(tree.read(file, MAX_RUN_REQUEST_BYTES));
  } catch (error) {
    throw new MaestroSmithError('VALIDATION_ERROR', `Cannot read ${file}: ${rootCause(error)}. Check the path.`);
  }
}

/**
 * The flows of a run with all that they refer to, and nothing else that lies beside them, except the flows of
 * `folders`.
 */
export function packRun(
  { tree, paths, root, includeTags, excludeTags }: Trial & TagFilter,
  folders: string[] = [],
): Pack {
  const library = new FlowLibrary(tree);
  const reached = new Set<FlowFile>();
  const files = new Set<string>();
  const toRun: FlowFile[] = [];
  for (const given of paths) {
    if (tree.kindOf(given) !== 'folder') {
      toRun.push(library.load(given));
      continue;
    }
    const config = configIn(tree, given);
    if (config) files.add(config);
    const fields = config ? readConfig(library, config).fields : undefined;
    const plan = planWorkspace(library, given, fields, { includeTags, excludeTags });
    for (const flowFile of plan.selected) reached.add(flowFile);
    toRun.push(...plan.ordered, ...plan.rest);
  }
  for (const flowFile of toRun) reached.add(flowFile);
  for (const folder of folders) {
    const config = configIn(tree, folder);
    if (config) files.add(config);
    for (const flowFile of flowsUnder(library, folder)) reached.add(flowFile);
  }
  for (const flowFile of reached) {
    files.add(flowFile.file);
    for (const { use, target } of flowFile.references.filter(({ exists }) => exists)) {
      files.add(target);
      if (use.spec.means === 'flowFile') reached.add(library.load(target));
    }
    for (const picture of picturesOf(tree, flowFile)) if (tree.kindOf(picture) === 'file') files.add(picture);
  }

  const top = commonFolder(root, [...paths, ...folders, ...files]);
  const nameOf = (file: string): string => relativeName(top, file) || '.';
  const sent = Object.fromEntries([...files].map((file) => [nameOf(file), contentOf(tree, file)]));
  if (Buffer.byteLength(JSON.stringify(sent)) > MAX_RUN_REQUEST_BYTES) {
    const message = `These flows and their media are over the ${MAX_RUN_REQUEST_BYTES / 1024 ** 2} MB that a gateway takes. Run fewer at a time.`;
    throw new MaestroSmithError('PAYLOAD_TOO_LARGE', message);
  }
  return {
    files: sent,
    paths: paths.map(nameOf),
    root: nameOf(root),
    folders: folders.map(nameOf),
    forWeb: toRun.every(
      ({ flow: { header } }) => !header || header.has('url') || /^https?:\/\//.test(header.text('appId') ?? ''),
    ),
  };
}
