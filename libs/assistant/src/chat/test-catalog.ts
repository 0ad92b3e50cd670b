import path from 'node:path';
import {
  type ChatTest,
  guardedVariables,
  type HealOrderBody,
  type ListedTest,
  type Page,
  type RunOrderBody,
  type Script,
} from '@maestrosmith/contracts';
import { type Flow, type FlowFile, flowName, parseFlow } from '@maestrosmith/flow';
import { packRun, type ProjectFolder } from '@maestrosmith/project';
import type { GatewayApi } from './ports.ts';

const SCRIPTS_PER_PAGE = 500;

type Source<Body> = Omit<Body, 'projectId' | 'target'>;

/** A listed test. Its methods build a job's body from the test alone, so no chat text reaches a job. */
export interface CatalogTest extends ChatTest {
  place: 'folder' | 'script' | 'runner';
  /** It names an address to open. */
  forWeb: boolean;
  /** Those that its own text stops without. */
  variables: string[];
  scriptId?: string;
  toRun(): Source<RunOrderBody>;
  /** `together` are tests of the same place, from this one on. */
  toHeal(together: CatalogTest[]): Source<HealOrderBody> | { patrolTest: string };
}

export interface TestCatalog {
  tests: CatalogTest[];
  notes: string[];
}

export function scriptTestId(name: string): string {
  return `script:${name}`;
}

function headingOf({ header, allCommands }: Flow): Pick<CatalogTest, 'kind' | 'tags' | 'forWeb' | 'variables'> {
  const variables = guardedVariables(allCommands.map(({ args }) => args.text('label')).join('\n'));
  const forWeb = header?.has('url') === true || /^https?:\/\//.test(header?.text('appId') ?? '');
  return { kind: 'maestro', tags: header?.texts('tags') ?? [], forWeb, variables };
}

function folderTest(project: ProjectFolder, flow: FlowFile): CatalogTest {
  const trial = { tree: project.tree, root: project.root, paths: [flow.file] };
  return {
    id: project.relativeNameOf(flow.file),
    name: flowName(flow),
    ...headingOf(flow.flow),
    place: 'folder',
    toRun() {
      const { files, paths, root } = packRun(trial);
      return { files, paths, root, probe: true };
    },
    toHeal(together) {
      const flows = together.map(({ id }) => project.resolve(id));
      const access = flows.map((file) => project.writeAccessFor(file));
      const writable = new Set(access.flatMap(({ scope }) => scope.folders));
      const neverTouch = [...new Set(access.flatMap((each) => each.neverTouch))];
      const present = [...writable].filter((folder) => trial.tree.kindOf(folder));
      const { files, paths, root, folders } = packRun({ ...trial, paths: flows }, present);
      return { files, paths, root, testFolders: folders, neverTouch };
    },
  };
}

function storedTest({ id: scriptId, name }: Script, flow: Flow): CatalogTest {
  return {
    id: scriptTestId(name),
    name: flow.header?.text('name') ?? name.replace(/\.ya?ml$/, ''),
    ...headingOf(flow),
    place: 'script',
    scriptId,
    toRun: () => ({ scriptId, probe: true }),
    toHeal: (together) =>
      together.length > 1 ? { scriptIds: together.flatMap((test) => test.scriptId ?? []) } : { scriptId },
  };
}

/** Less the sub-flows. One that another calls, and that opens no app, would fail by itself with nothing wrong. */
function storedTests(scripts: Script[]): CatalogTest[] {
  const parsed = scripts.map((script) => ({ script, flow: parseFlow(script.code) }));
  const calls = parsed.flatMap(({ flow }) => flow.strings.filter(({ spec }) => spec.means === 'flowFile'));
  const called = new Set(calls.map(({ value }) => path.posix.normalize(value)));
  const opensApp = ({ allCommands }: Flow): boolean =>
    allCommands.some(({ name }) => name === 'launchApp' || name === 'openLink');
  return parsed
    .filter(({ script, flow }) => !called.has(script.name) || opensApp(flow))
    .map(({ script, flow }) => storedTest(script, flow));
}

function patrolTest(test: ListedTest): CatalogTest {
  const source = (): { patrolTest: string } => ({ patrolTest: test.name });
  return { ...test, id: test.name, place: 'runner', forWeb: false, variables: [], toRun: source, toHeal: source };
}

async function newestScripts(api: GatewayApi, projectId: string): Promise<Script[]> {
  const scripts: Script[] = [];
  for (let offset = 0, total = 1; offset < total; offset += SCRIPTS_PER_PAGE) {
    const query = new URLSearchParams({
      projectId,
      current: 'true',
      limit: `${SCRIPTS_PER_PAGE}`,
      offset: `${offset}`,
    });
    const page = await api.call<Page<Script>>(`GET /maestro/scripts?${query}`);
    total = page.total;
    scripts.push(...page.data);
  }
  return scripts.sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
}

/** The flows of the project's folder, the runners' Patrol tests, and the project's stored scripts. */
export async function readTestCatalog(
  api: GatewayApi,
  projectId: string,
  project?: ProjectFolder,
): Promise<TestCatalog> {
  const scripts = await newestScripts(api, projectId);
  const { data: inDart } = await api.call<{ data: ListedTest[] }>(
    `GET /maestro/tests?${new URLSearchParams({ projectId })}`,
  );
  const notes: string[] = [];
  const flows = project?.flows(notes).map((flow) => folderTest(project, flow)) ?? [];
  return { tests: [...flows, ...inDart.map(patrolTest), ...storedTests(scripts)], notes };
}
