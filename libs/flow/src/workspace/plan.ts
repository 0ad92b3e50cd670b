import path from 'node:path';
import { closest } from '@maestrosmith/language';
import { didYouMean, excerpt, type Finding } from '../findings.ts';
import { looksLikeConfig } from '../grammar/config.ts';
import { FILE_START } from '../grammar/document.ts';
import type { Fields } from '../model.ts';
import type { Span } from '../yaml/nodes.ts';
import { filesUnder, type FileTree, relativeName } from './file-tree.ts';
import { compileGlob } from './glob.ts';
import type { FlowFile, FlowLibrary } from './library.ts';

export interface TagFilter {
  includeTags?: string[];
  excludeTags?: string[];
}

/** What `maestro test` would do with a folder. */
export interface Plan {
  /** Every file that the globs select. One that is broken stops the run, even if its tags exclude it. */
  selected: FlowFile[];
  /** Run first, in this order. */
  ordered: FlowFile[];
  rest: FlowFile[];
  continueOnFailure: boolean;
  /** Placed in the config. An error means that Maestro refuses to run the folder. */
  findings: Finding[];
}

export function isYaml(file: string): boolean {
  return /\.ya?ml$/.test(file);
}

export function isConfigFile(library: FlowLibrary, file: string): boolean {
  return /^config\.ya?ml$/.test(path.basename(file)) || looksLikeConfig(library.text(file).source ?? '');
}

export function configIn(tree: FileTree, folder: string): string | undefined {
  return ['config.yaml', 'config.yml']
    .map((name) => path.join(folder, name))
    .find((file) => tree.kindOf(file) === 'file');
}

/** The name by which reports and `flowsOrder` know a flow. */
export function flowName({ file, flow }: FlowFile): string {
  return flow.header?.text('name') ?? path.parse(file).name;
}

function itemsOf(fields: Fields | undefined, key: string): { text: string; at: Span }[] {
  const node = fields?.get(key)?.node;
  const nodes = node?.kind === 'list' ? node.items : node ? [node] : [];
  return nodes.flatMap((at) => (at.kind === 'scalar' ? { text: at.text, at } : []));
}

function refusal(at: Span | undefined, message: string): Finding {
  return { rule: 'broken-workspace', at: at ?? FILE_START, message };
}

function selectByGlobs(files: string[], folder: string, config: Fields | undefined, findings: Finding[]): string[] {
  const globs = config?.has('flows') ? itemsOf(config, 'flows') : [{ text: '*', at: FILE_START }];
  const [included, excluded] = [new Set<string>(), new Set<string>()];
  const names = files.map((file) => relativeName(folder, file));
  const unmatched: Finding[] = [];
  for (const { text, at } of globs) {
    const matches = compileGlob(text.replace(/^!/, ''));
    if (!matches)
      findings.push(refusal(at, `${excerpt(text)} is not a glob. Close its brackets, and do not nest braces.`));
    const found = files.filter((_file, index) => matches?.(names[index] ?? ''));
    for (const file of found) (text.startsWith('!') ? excluded : included).add(file);
    const message = `${excerpt(text)} matches no flow. Globs match files, relative to this folder and without "./", as in "login/*".`;
    if (matches && found.length === 0) unmatched.push({ rule: 'unmatched-name', at, message });
  }
  const selected = files.filter((file) => included.has(file) && !excluded.has(file));
  const at = config?.get('flows')?.key;
  if (selected.length > 0) findings.push(...unmatched);
  else if (files.length === 0) findings.push(refusal(at, 'The folder holds no flows. Add one, or check the path.'));
  else if (globs.length > 0 && globs.every(({ text }) => text.startsWith('!')))
    findings.push(refusal(at, 'The globs only exclude. Add one that selects flows, such as "*".'));
  else
    findings.push(refusal(at, 'No flow matches the globs. The default, "*", is the top level alone; "**" takes all.'));
  return selected;
}

function selectByTags(
  flows: FlowFile[],
  config: Fields | undefined,
  filter: TagFilter,
  findings: Finding[],
): FlowFile[] {
  const include = [...(filter.includeTags ?? []), ...(config?.texts('includeTags') ?? [])];
  const exclude = [...(filter.excludeTags ?? []), ...(config?.texts('excludeTags') ?? [])];
  const kept = flows.filter(({ flow }) => {
    const tags = flow.header?.texts('tags') ?? [];
    return (
      (include.length === 0 || tags.some((tag) => include.includes(tag))) && !tags.some((tag) => exclude.includes(tag))
    );
  });
  if (kept.length === 0 && flows.length > 0) {
    const at = (config?.get('includeTags') ?? config?.get('excludeTags'))?.key;
    findings.push(
      refusal(
        at,
        `No flow is left by the tags (include: [${include.join(', ')}], exclude: [${exclude.join(', ')}]). Check them.`,
      ),
    );
  }
  return kept;
}

function putInOrder(flows: FlowFile[], order: Fields | undefined, findings: Finding[]): FlowFile[] {
  const byName = new Map(flows.map((flowFile) => [flowName(flowFile), flowFile]));
  const items = itemsOf(order, 'flowsOrder');
  const names = [...new Set(items.map(({ text }) => text))];
  const gap = names.findIndex((name) => !byName.has(name));
  const missing = items.find(({ text }) => text === names[gap]);
  if (missing && flows.length > 0) {
    const advice =
      didYouMean(closest(missing.text, byName.keys())) ||
      ' Use its "name", or else its file name without the extension.';
    const message = `No selected flow is named ${excerpt(missing.text)}, so the order is lost from here on.${advice}`;
    const refused = gap === 0 && names.some((name) => byName.has(name));
    findings.push({ rule: refused ? 'broken-workspace' : 'unmatched-name', at: missing.at, message });
  }
  const prefix = gap < 0 ? names : names.slice(0, gap);
  const repeated = items.find(({ text }, at) => at < prefix.length && text !== prefix[at]);
  if (!repeated) return prefix.flatMap((name) => byName.get(name) ?? []);
  const message = `${excerpt(repeated.text)} is listed twice, so Maestro drops the whole order. Remove one.`;
  findings.push({ rule: 'duplicate-key', at: repeated.at, message });
  return [];
}

function mediaOutside(flows: FlowFile[], files: string[], folder: string): Finding[] {
  const names = new Set(files.map((file) => path.basename(file)));
  return flows.flatMap(({ file, flow, references }) =>
    references
      .filter(
        ({ use: { spec, command }, exists }) => exists && spec.means === 'mediaFile' && command?.list === flow.body,
      )
      .filter(({ target }) => !names.has(path.basename(target)))
      .map(({ use }) =>
        refusal(
          undefined,
          `${relativeName(folder, file)} adds ${excerpt(use.value)}, which is outside the workspace. Move it in.`,
        ),
      ),
  );
}

export function planWorkspace(
  library: FlowLibrary,
  folder: string,
  config: Fields | undefined,
  filter: TagFilter = {},
): Plan {
  const findings: Finding[] = [];
  const files = [...filesUnder(library.tree, folder)];
  const candidates = files.filter((file) => isYaml(file) && !isConfigFile(library, file));
  const selected = selectByGlobs(candidates, folder, config, findings).map((file) => library.load(file));
  const flows = selectByTags(selected, config, filter, findings);
  const order = config?.fields('executionOrder');
  const ordered = putInOrder(flows, order, findings);
  return {
    selected,
    ordered,
    rest: flows.filter((flowFile) => !ordered.includes(flowFile)),
    continueOnFailure: order?.flag('continueOnFailure') ?? true,
    findings: [...findings, ...mediaOutside(flows, files, folder)],
  };
}
