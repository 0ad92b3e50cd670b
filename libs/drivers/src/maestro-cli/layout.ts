import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { applyEdits, type FileTree, type FlowFile, quote, relativeName, resolveBeside } from '@maestrosmith/flow';
import type { StringUse, TextEdit } from '@maestrosmith/flow';
import type { FlowJob } from '@maestrosmith/runtime';

const MAX_FILE_BYTES = 1024 ** 3;
const PICTURE = /\.(?:png|jpe?g|gif|bmp|tiff?|wbmp)$/i;
const MAX_PICTURES = 500;

export function appOf({ flow }: FlowFile): string | undefined {
  return flow.header?.text('url') ?? flow.header?.text('appId');
}

function replace({ node }: StringUse, value: string): TextEdit {
  return { start: node.start, end: node.end, text: quote(value) };
}

/** Makes a flow a web flow of `url`, in its header and wherever a command names the same app. */
function retarget({ flow }: FlowFile, app: string | undefined, url: string): TextEdit[] {
  const field = flow.header?.get('url') ?? flow.header?.get('appId');
  if (!field?.key) return [];
  const named = flow.strings.filter((use) => use.command?.args.get('appId')?.node === use.node && use.value === app);
  return [
    { start: field.key.start, end: field.key.end, text: 'url' },
    { start: field.node.start, end: field.node.end, text: quote(url) },
    ...named.map((use) => replace(use, url)),
  ];
}

/** The baselines that an `assertScreenshot` may mean. With a variable in its path, those below its fixed folder. */
function baselinesOf(tree: FileTree, flowFile: string, written: string): string[] {
  if (!written.includes('${')) return [resolveBeside(flowFile, PICTURE.test(written) ? written : `${written}.png`)];
  const folders = [resolveBeside(flowFile, written.slice(0, written.indexOf('${')).replace(/[^/]*$/, ''))];
  const pictures: string[] = [];
  for (const folder of folders) {
    for (const { name, isFolder } of tree.entries(path.resolve(folder))) {
      if (!isFolder && PICTURE.test(name)) pictures.push(path.join(folder, name));
      else if (isFolder && !/^\.|^node_modules$/.test(name) && folders.length < MAX_PICTURES)
        folders.push(path.join(folder, name));
    }
  }
  return pictures.slice(0, MAX_PICTURES);
}

/** A flow and all that it refers to, copied from its tree into a folder where Maestro can read them. */
export class Layout {
  /** The files that were copied, by their paths in the tree. */
  readonly files = new Set<string>();
  private readonly job: FlowJob;
  private readonly folder: string;

  constructor(job: FlowJob, folder: string) {
    this.job = job;
    this.folder = folder;
  }

  /** Absolute paths are kept below the folder, so that the files stay where they were to each other. */
  placeOf(file: string): string {
    return path.join(this.folder, path.resolve(file).replace(/^([A-Za-z]):/, '$1'));
  }

  /** Puts the reports' names in the place of the copies' paths. */
  restoreNames(text: string): string {
    const longestFirst = [...this.files].sort((a, b) => b.length - a.length);
    const named = longestFirst.reduce((done, file) => done.split(this.placeOf(file)).join(this.job.nameOf(file)), text);
    return named.replaceAll(this.folder, '');
  }

  async addFlow(flowFile: FlowFile): Promise<void> {
    const { library, options } = this.job;
    const { file, flow, references } = flowFile;
    if (this.files.has(file)) return;
    this.files.add(file);
    const edits = options.url === undefined ? [] : retarget(flowFile, appOf(this.job.flow), options.url);
    // An absolute path, or one with too many "..", would lead out of the folder to a file that is not the tree's.
    const pointAt = (use: StringUse, target: string): void => {
      const relative = relativeName(path.dirname(file), target);
      if (use.value.replace(/^\.\//, '') !== relative) edits.push(replace(use, relative));
    };

    for (const { use, target, exists } of references) {
      const subflow = exists && use.spec.means === 'flowFile' ? library.load(target) : undefined;
      pointAt(use, subflow?.file ?? target);
      await (subflow ? this.addFlow(subflow) : this.addFile(target));
    }
    for (const use of flow.strings) {
      if (use.command?.name !== 'assertScreenshot' || use.command.args.get('path')?.node !== use.node) continue;
      if (!use.value.includes('${')) pointAt(use, resolveBeside(file, use.value));
      for (const baseline of baselinesOf(library.tree, file, use.value)) await this.addFile(baseline);
    }
    // A YAML alias gives several uses of one place.
    const distinct = new Map(edits.map((edit) => [edit.start, edit]));
    await this.write(file, applyEdits(flow.source, [...distinct.values()]));
  }

  /** A file that is missing is left for Maestro to report. */
  private async addFile(file: string): Promise<void> {
    const { tree } = this.job.library;
    if (this.files.has(file) || tree.kindOf(file) !== 'file') return;
    this.files.add(file);
    await this.write(file, tree.read(file, MAX_FILE_BYTES));
  }

  private async write(file: string, content: string | Uint8Array): Promise<void> {
    await mkdir(path.dirname(this.placeOf(file)), { recursive: true });
    await writeFile(this.placeOf(file), content);
  }
}
