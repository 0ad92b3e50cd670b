import type { Registry } from '@maestrosmith/registry';
import { openApp, readingWarnings } from './app.ts';
import { lineAt } from './source/declarations.ts';
import { findAppId, findCommit } from './source/project.ts';
import { listScreens } from './widgets/links.ts';
import { listWidgets } from './widgets/listing.ts';
import { foreignWrappers } from './widgets/sinks.ts';
import { findTags } from './widgets/tags.ts';

export interface ExtractOptions {
  /** By default, the one in the Android or iOS build. */
  appId?: string;
  /** By default, the commit that git has checked out. */
  version?: string;
  /** The language of the labels. By default the template's, else English. */
  locale?: string;
  now?: () => Date;
}

export interface Extraction {
  registry: Registry;
  warnings: string[];
}

/** Reads a Flutter project, or its `lib/`, into a registry. It needs no Dart SDK and writes nothing. */
export async function extractRegistry(root: string, options: ExtractOptions = {}): Promise<Extraction> {
  const app = await openApp(root, options.locale);
  const { tags, untraced } = findTags(app.tracer);
  const widgets = listWidgets(app.tracer, tags).map(({ widget }) => widget);
  const warnings = [
    ...readingWarnings(app),
    ...untraced.map(
      ({ call: { file }, start }) =>
        `${file.name}, line ${lineAt(file, start)}: the identifier cannot be told from the source. Give it a fixed part, as in 'row_$id'.`,
    ),
  ];
  const foreign = foreignWrappers(app.tracer.program);
  if (foreign.length > 0)
    warnings.push(
      `${foreign.join(', ')}: given an identifier, but declared in a package that was not read, so not listed. Extract from a folder that holds that package too.`,
    );
  const hidden = widgets.filter(({ reachesSemantics }) => reachesSemantics === false).length;
  if (hidden > 0)
    warnings.push(
      `${hidden} of the event names are not seen to reach Semantics, so Maestro may not find them. Run "maestrosmith audit".`,
    );

  const appId = options.appId ?? findAppId(app.project) ?? '';
  if (appId === '') warnings.push('No app id was found in the Android or iOS build. Pass --app-id.');
  if (widgets.length === 0) warnings.push('No identifiers were found. Wrap widgets in Semantics(identifier: ...).');
  const version = options.version ?? findCommit(root) ?? 'unversioned';
  const generated = (options.now?.() ?? new Date()).toISOString().replace(/\.\d+Z$/, 'Z');
  const screens = listScreens(app.tracer);
  const registry = { appId, version, generated, widgetCount: widgets.length, widgets };
  return { registry: screens.length > 0 ? { ...registry, screens } : registry, warnings };
}
