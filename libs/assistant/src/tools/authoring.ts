import { lstatSync } from 'node:fs';
import path from 'node:path';
import { checkPaths, flowName, validateFlow } from '@maestrosmith/flow';
import { generateFlow } from '@maestrosmith/generate';
import { contentWords } from '@maestrosmith/language';
import { readLessons, settingsFinder, writeOutput } from '@maestrosmith/project';
import { filterWidgets } from '@maestrosmith/registry';
import { StepBook } from '@maestrosmith/steps';
import { filterTests } from '../chat/choose-tests.ts';
import { type Answer, type Call, wrongCall } from './call.ts';
import type { ListedFile, Machine } from './machine.ts';
import type { Arguments } from './table.ts';

export function testsOf(machine: Machine, tag: string | undefined, notes: string[] = []): ListedFile[] {
  const { project } = machine;
  const flows = project.flows(notes).map((flow) => ({
    name: flowName(flow),
    kind: 'maestro' as const,
    tags: flow.flow.header?.texts('tags') ?? [],
    file: project.relativeNameOf(flow.file),
  }));
  return [...flows, ...machine.patrolTests()].filter(({ tags }) => tag === undefined || tags.includes(tag));
}

export function listTests(machine: Machine, wish: Arguments<'list_tests'>): Answer {
  const notes: string[] = [];
  const all = testsOf(machine, undefined, notes).map((test) => ({ ...test, id: test.file }));
  return { result: { tests: filterTests(all, wish).map(({ id: _id, ...test }) => test), notes } };
}

export async function searchRegistry(
  machine: Machine,
  { query, limit, registry }: Arguments<'search_registry'>,
): Promise<Answer> {
  const catalog = await machine.catalog(registry);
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

/** With no workspace, it has only the project's names and controls. */
export function bookOf({ project: { root, tree } }: Machine, workspace?: string): StepBook {
  return new StepBook(readLessons(tree, workspace, path.join(root, 'flow.yaml')));
}

export async function generate(machine: Machine, args: Arguments<'generate'>, { signal }: Call): Promise<Answer> {
  const { description, testCase, saveAs } = args;
  const source = description ?? testCase;
  if (source === undefined || (description && testCase)) throw wrongCall('Give either "description" or "testCase".');
  const file = saveAs === undefined ? undefined : machine.project.resolve(saveAs);
  if (file && !/\.ya?ml$/.test(file)) throw wrongCall('"saveAs" must end in .yaml.');
  const isTaken = (): boolean => file !== undefined && lstatSync(file, { throwIfNoEntry: false }) !== undefined;
  if (isTaken()) throw wrongCall(`${saveAs} exists already. Choose another name.`);
  const catalog = await machine.catalog(args.registry);
  const engine = await machine.planner(args.engine);
  const appId = args.appId ?? (catalog?.registry.appId || '${APP_ID}');
  const book = bookOf(machine, file && path.dirname(file));
  const { flow, usage } = await generateFlow({ source, appId }, engine, { book, catalog, signal });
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
      ...(saved && { file: machine.project.relativeNameOf(file) }),
    },
  };
}

export async function validate(machine: Machine, { paths, yaml, registry }: Arguments<'validate'>): Promise<Answer> {
  if ((paths === undefined) === (yaml === undefined)) throw wrongCall('Give either "paths" or "yaml".');
  const { project } = machine;
  const settingsFor = settingsFinder();
  const catalog = await machine.catalog(registry);
  const unsaved = path.join(project.root, 'flow.yaml');
  const checked = paths
    ? checkPaths(
        project.tree,
        paths.map((name) => machine.testFile(name)),
        { catalog, settingsFor },
      ).files
    : [{ ...validateFlow(yaml ?? '', { catalog, settings: settingsFor(unsaved) }), file: unsaved }];
  if (checked.length === 0) throw wrongCall(`${paths?.join(', ')} holds no .yaml flows.`);
  const results = checked.map(({ file, valid, errors, warnings }) => ({
    file: project.relativeNameOf(file),
    valid,
    errors,
    warnings,
  }));
  return { result: { valid: results.every(({ valid }) => valid), results } };
}
