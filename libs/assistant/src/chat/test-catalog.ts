import type { ChatTest, HealOrderBody, ListedTest, Page, RunOrderBody, Script } from '@maestrosmith/contracts';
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
  toRun(): Source<RunOrderBody>;
  toHeal(): Source<HealOrderBody> | { patrolTest: string };
}

export interface TestCatalog {
  tests: CatalogTest[];
  notes: string[];
}

function headingOf({ header }: Flow): Pick<CatalogTest, 'kind' | 'tags' | 'forWeb'> {
  const forWeb = header?.has('url') === true || /^https?:\/\//.test(header?.text('appId') ?? '');
  return { kind: 'maestro', tags: header?.texts('tags') ?? [], forWeb };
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
    toHeal() {
      const present = project.writeAccessFor(flow.file).scope.folders.filter((folder) => trial.tree.kindOf(folder));
      const { files, paths, root, folders } = packRun(trial, present);
      return { files, path: paths[0], root, testFolders: folders };
    },
  };
}

function storedTest({ id: scriptId, name, code }: Script): CatalogTest {
  const flow = parseFlow(code);
  return {
    id: `script:${name}`,
    name: flow.header?.text('name') ?? name.replace(/\.ya?ml$/, ''),
    ...headingOf(flow),
    place: 'script',
    toRun: () => ({ scriptId, probe: true }),
    toHeal: () => ({ scriptId }),
  };
}

function patrolTest(test: ListedTest): CatalogTest {
  const source = (): { patrolTest: string } => ({ patrolTest: test.name });
  return { ...test, id: test.name, place: 'runner', forWeb: false, toRun: source, toHeal: source };
}

/** The newest script of each name, less the older names of a case. */
async function newestScripts(api: GatewayApi, projectId: string): Promise<Script[]> {
  const byName = new Map<string, Script>();
  const cases = new Set<string>();
  for (let offset = 0, total = 1; offset < total; offset += SCRIPTS_PER_PAGE) {
    const query = new URLSearchParams({ projectId, limit: `${SCRIPTS_PER_PAGE}`, offset: `${offset}` });
    const page = await api.call<Page<Script>>(`GET /maestro/scripts?${query}`);
    total = page.total;
    for (const script of page.data) {
      const { name, testCaseId } = script;
      if (!byName.has(name) && !(testCaseId && cases.has(testCaseId))) byName.set(name, script);
      if (testCaseId) cases.add(testCaseId);
    }
  }
  return [...byName.values()].sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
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
  return { tests: [...flows, ...inDart.map(patrolTest), ...scripts.map(storedTest)], notes };
}
