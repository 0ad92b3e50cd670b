import { lstatSync } from 'node:fs';
import path from 'node:path';
import { chooseEngine } from '@maestrosmith/claude';
import { readSettings } from '@maestrosmith/contracts';
import { checkPaths, flowName, validateFlow } from '@maestrosmith/flow';
import { generateFlow } from '@maestrosmith/generate';
import { contentWords } from '@maestrosmith/language';
import { settingsFinder, writeOutput } from '@maestrosmith/project';
import { filterWidgets } from '@maestrosmith/registry';
import { patrolIn } from '../patrol/project.ts';
import type { Answer, Arguments, Call } from './tools.ts';
import { type Workbench, wrongCall } from './workbench.ts';

export interface ListedFile {
  name: string;
  kind: 'maestro' | 'patrol';
  tags: string[];
  file: string;
}

export function testsOf({ project, terminal }: Workbench, tag: string | undefined, notes: string[] = []): ListedFile[] {
  const flows = project.flows(notes).map((flow) => ({
    name: flowName(flow),
    kind: 'maestro' as const,
    tags: flow.flow.header?.texts('tags') ?? [],
    file: project.nameOf(flow.file),
  }));
  const inTree = (file: string): boolean => project.tree.kindOf(path.join(project.root, file)) === 'file';
  const inDart = inTree('pubspec.yaml') ? patrolIn(project.root, terminal).tests() : [];
  const all = [
    ...flows,
    ...inDart.filter(({ file }) => inTree(file)).map((test) => ({ ...test, kind: 'patrol' as const })),
  ];
  return all.filter(({ tags }) => tag === undefined || tags.includes(tag));
}

export function listTests(bench: Workbench, { tag }: Arguments<'list_tests'>): Answer {
  const notes: string[] = [];
  return { result: { tests: testsOf(bench, tag, notes), notes } };
}

export async function searchRegistry(
  bench: Workbench,
  { query, limit, registry }: Arguments<'search_registry'>,
): Promise<Answer> {
  const catalog = await bench.catalog(registry);
  if (!catalog)
    throw wrongCall(
      'The project has neither a maestro_registry.json nor a Flutter app at its root. Make one with "maestrosmith extract", and name it in "registry".',
    );
  const { appId, widgets: all } = catalog.registry;
  const words = contentWords(query);
  const related = all.filter(({ eventName, label, hint, screen, file }) => {
    const own = contentWords([eventName, label, hint, screen, file].join(' '));
    return words.length > 0 && words.every((word) => own.includes(word));
  });
  const widgets = [
    ...new Set([
      ...catalog.withId(query),
      ...catalog.namedLike(query),
      ...filterWidgets(all, query.trim()),
      ...related,
    ]),
  ];
  return { result: { appId, widgets: widgets.slice(0, limit), total: widgets.length } };
}

export async function generate(bench: Workbench, args: Arguments<'generate'>, { signal }: Call): Promise<Answer> {
  const { description, testCase, saveAs } = args;
  const source = description ?? testCase;
  if (source === undefined || (description && testCase)) throw wrongCall('Give either "description" or "testCase".');
  const file = saveAs === undefined ? undefined : bench.project.resolve(saveAs);
  if (file && !/\.ya?ml$/.test(file)) throw wrongCall('"saveAs" must end in .yaml.');
  const isTaken = (): boolean => file !== undefined && lstatSync(file, { throwIfNoEntry: false }) !== undefined;
  if (isTaken()) throw wrongCall(`${saveAs} exists already. Choose another name.`);
  const catalog = await bench.catalog(args.registry);
  const engine = await chooseEngine(readSettings(bench.terminal.env), args.engine);
  const appId = args.appId ?? (catalog?.registry.appId || '${APP_ID}');
  const { flow, usage } = await generateFlow({ source, appId }, engine, { catalog, signal });
  const { yaml, name, verdict, mismatches, unresolved, variables } = flow;
  // The model may have taken minutes.
  const saved = file && !isTaken();
  if (saved) writeOutput(file, yaml);
  return {
    result: {
      yaml,
      name,
      verdict,
      mismatches,
      unresolved,
      // Their commands are in the flow already, and would crowd a model's context.
      steps: flow.steps.map(({ yaml: _yaml, ...step }) => step),
      warnings: flow.warnings,
      variables,
      engine: flow.engine,
      usage,
      ...(saved && { file: bench.project.nameOf(file) }),
    },
  };
}

export async function validate(bench: Workbench, { paths, yaml, registry }: Arguments<'validate'>): Promise<Answer> {
  if ((paths === undefined) === (yaml === undefined)) throw wrongCall('Give either "paths" or "yaml".');
  const [{ project }, settingsFor, catalog] = [bench, settingsFinder(), await bench.catalog(registry)];
  const unsaved = path.join(project.root, 'flow.yaml');
  const checked = paths
    ? checkPaths(
        project.tree,
        paths.map((name) => bench.testFile(name)),
        { catalog, settingsFor },
      ).files
    : [{ ...validateFlow(yaml ?? '', { catalog, settings: settingsFor(unsaved) }), file: unsaved }];
  if (checked.length === 0) throw wrongCall(`${paths?.join(', ')} holds no .yaml flows.`);
  const results = checked.map(({ file, valid, errors, warnings }) => ({
    file: project.nameOf(file),
    valid,
    errors,
    warnings,
  }));
  return { result: { valid: results.every(({ valid }) => valid), results } };
}
