import path from 'node:path';
import type { FileChange } from '@maestrosmith/contracts';
import { relativeName } from '@maestrosmith/flow';
import { type HealFiles, isInside, whyNotWritable, type WriteScope } from '@maestrosmith/project';
import type { PatrolAccess } from './access.ts';
import { literalFor, type Site, siteReader } from './sites.ts';
import { appSources, readSource, testSources } from './sources.ts';
import type { Drift } from './successors.ts';

/** All that a model can ask for: another name in one literal. */
export interface Edit {
  file: string;
  line: number;
  from: string;
  to: string;
}

export interface SourceFile {
  /** Relative to the heal's root. */
  name: string;
  source: string;
  sites: Site[];
  inApp: boolean;
  /** Why it may not be written. */
  barred?: string;
}

export interface EditableSources {
  files: HealFiles;
  scope: WriteScope;
  drifts: Drift[];
  sources: SourceFile[];
}

/** In a test, the site holds the missing name. In the app, it holds a key that may be given that name back. */
export function concernsDrift({ kind, value }: Site, inApp: boolean, drift: Drift): boolean {
  return kind === drift.kind && (inApp ? kind === 'key' && drift.successors.includes(value) : value === drift.value);
}

export async function findEditableSources(
  access: PatrolAccess,
  test: string,
  rest: Omit<EditableSources, 'sources'>,
): Promise<EditableSources> {
  const { files, scope, drifts } = rest;
  const sitesIn = await siteReader();
  const lib = files.realPath(path.join(access.project, 'lib'));
  const sources = [...new Set([...testSources(access, test), ...appSources(access)])].flatMap((file): SourceFile[] => {
    const source = readSource(files.tree, file);
    const inApp = isInside(lib, files.realPath(file));
    if (inApp && !drifts.some(({ successors }) => successors.some((name) => source.includes(name)))) return [];
    const barred = whyNotWritable(files, scope, file);
    return [{ name: relativeName(files.root, file), source, sites: sitesIn(source), inApp, barred }];
  });
  return { ...rest, sources };
}

/** Rules 1 and 5: the sites that an edit may change, or why it may not. */
function judge(
  { files, scope, drifts, sources }: EditableSources,
  { file, line, from, to }: Edit,
): [SourceFile, Site[]] | string {
  const absolute = path.resolve(files.root, file);
  const barred = whyNotWritable(files, scope, absolute);
  if (barred) return `it may not be changed, as ${barred}`;
  const source = sources.find(({ name }) => name === relativeName(files.root, absolute));
  if (!source) return 'the test does not use that file';
  const sites = source.sites.filter((site) => site.line === line && site.value === from);
  const [site] = sites;
  if (!site) return 'no finder there names that key or text, and only finders may change';
  const drift = drifts.find((each) => sites.every((one) => concernsDrift(one, source.inApp, each)));
  if (!drift) return 'that is not the finder that failed';
  if (site.kind === 'text' && sites.some(({ use }) => use !== 'action'))
    return 'that text is an expectation, which is never given another value';
  if (!(source.inApp ? [drift.value] : drift.successors).includes(to))
    return 'the app has no such name that means the same, and a control is never swapped for another';
  const taken = source.sites.some(({ kind, value }) => kind === site.kind && value === to);
  return taken ? 'the file already uses that name for another widget' : [source, sites];
}

/** Gives changes only if every edit is allowed. */
export function reviewEdits(editable: EditableSources, edits: Edit[]): { changes: FileChange[]; problems: string[] } {
  const problems: string[] = [];
  const renamed = new Map<SourceFile, Map<Site, string>>();
  for (const edit of edits) {
    const verdict = judge(editable, edit);
    if (typeof verdict === 'string')
      problems.push(
        `${edit.file}:${edit.line}, ${JSON.stringify(edit.from)} to ${JSON.stringify(edit.to)}: ${verdict}.`,
      );
    else {
      const [source, sites] = verdict;
      renamed.set(source, new Map([...(renamed.get(source) ?? []), ...sites.map((site) => [site, edit.to] as const)]));
    }
  }
  const changes = [...renamed].map(([{ name, source, sites }, names]) => {
    const oldKeys = [...names.keys()].filter(({ kind }) => kind === 'key').map(({ value }) => value);
    for (const site of sites)
      if (site.use === 'absence' && site.kind === 'key' && oldKeys.includes(site.value) && !names.has(site))
        problems.push(`${name}:${site.line} expects the old key to be gone, which could never fail. Rename it too.`);
    const after = [...names]
      .sort(([a], [b]) => b.start - a.start)
      .reduce(
        (text, [{ start, end }, to]) => text.slice(0, start) + literalFor(text.slice(start, end), to) + text.slice(end),
        source,
      );
    return { file: name, before: source, after };
  });
  return { changes: problems.length === 0 ? changes : [], problems };
}
