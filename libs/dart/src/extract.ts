import { readFileSync } from 'node:fs';
import { decodeText } from '@maestrosmith/contracts';
import type { Registry } from '@maestrosmith/registry';
import { dartParser } from './parser.ts';
import { findAppId, findCommit, findSources } from './project.ts';
import { widgetsIn } from './widgets.ts';

export interface ExtractOptions {
  /** By default, the one in the Android or iOS build. */
  appId?: string;
  /** By default, the commit that git has checked out. */
  version?: string;
  now?: () => Date;
}

export interface Extraction {
  registry: Registry;
  warnings: string[];
}

/** Reads a Flutter project, or its `lib/`, into a registry. It needs no Dart SDK and writes nothing. */
export async function extractRegistry(root: string, options: ExtractOptions = {}): Promise<Extraction> {
  const parser = await dartParser();
  const warnings: string[] = [];
  const widgets = findSources(root).flatMap(({ absolute, file }) => {
    const source = decodeText(readFileSync(absolute));
    const tree = /identifier|eventName/.test(source) ? parser.parse(source) : null;
    if (!tree) return [];
    if (tree.rootNode.hasError)
      warnings.push(`${file} does not parse in full, so some of its identifiers may be missing.`);
    const found = widgetsIn(tree.rootNode, file);
    tree.delete();
    return found;
  });

  const appId = options.appId ?? findAppId(root) ?? '';
  if (appId === '') warnings.push('No app id was found in the Android or iOS build. Pass --app-id.');
  if (widgets.length === 0) warnings.push('No identifiers were found. Wrap widgets in Semantics(identifier: ...).');
  const version = options.version ?? findCommit(root) ?? 'unversioned';
  const generated = (options.now?.() ?? new Date()).toISOString().replace(/\.\d+Z$/, 'Z');
  return { registry: { appId, version, generated, widgetCount: widgets.length, widgets }, warnings };
}
