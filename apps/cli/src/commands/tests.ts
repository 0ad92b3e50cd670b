import path from 'node:path';
import { MaestroSmithError, readSettings } from '@maestrosmith/contracts';
import { flutterProjectOf } from '@maestrosmith/drivers';
import {
  configIn,
  type FlowFile,
  FlowLibrary,
  flowName,
  isError,
  planWorkspace,
  readConfig,
  relativeName,
} from '@maestrosmith/flow';
import { diskTree } from '../disk.ts';
import { patrolIn } from '../patrol/project.ts';
import { asLines, count, type Outcome, type Terminal } from '../terminal.ts';

const NOT_SEARCHED = /^(?:node_modules|build|Pods|\.(?!maestro$).*)$/;

interface ListedTest {
  name: string;
  kind: 'maestro' | 'patrol';
  tags: string[];
  /** What `run` takes. */
  file: string;
  titles?: string[];
}

/** A project has other YAML, such as its pubspec. */
function isFlow({ flow }: FlowFile): boolean {
  return flow.header?.has('appId') === true || flow.header?.has('url') === true;
}

/** The flows of the workspaces at or under a folder. Below a workspace, only a folder with a config is another. */
function flowsAt(library: FlowLibrary, folder: string, notes: string[], inWorkspace = false): FlowFile[] {
  const configFile = configIn(library.tree, folder);
  const entries = library.tree.entries(folder).toSorted((a, b) => a.name.localeCompare(b.name));
  const hasFlows = (): boolean =>
    entries.some(
      ({ name, isFolder }) => !isFolder && /\.ya?ml$/.test(name) && isFlow(library.load(path.join(folder, name))),
    );
  let own: FlowFile[] = [];
  if (configFile !== undefined || (!inWorkspace && hasFlows())) {
    const config = configFile === undefined ? undefined : readConfig(library, configFile);
    const { ordered, rest, findings } = planWorkspace(library, folder, config?.fields);
    const fault = [...(config?.findings ?? []), ...findings].find(isError);
    if (fault) notes.push(`warning: ${relativeName(process.cwd(), folder) || '.'} cannot be run: ${fault.message}`);
    own = [...ordered, ...rest].filter(isFlow);
  }
  const below = entries
    .filter(({ name, isFolder }) => isFolder && !NOT_SEARCHED.test(name))
    .flatMap(({ name }) => flowsAt(library, path.join(folder, name), notes, inWorkspace || own.length > 0));
  return [...new Set([...own, ...below])];
}

function patrolTests(folder: string, named: boolean, terminal: Terminal): ListedTest[] {
  const around = flutterProjectOf(folder);
  const configured = readSettings(terminal.env).FLUTTER_PROJECT;
  const project = named ? (around ?? configured) : (configured ?? around);
  if (project === undefined) return [];
  const patrol = patrolIn(project, terminal);
  // A folder inside the project narrows the list.
  const part =
    named && around !== undefined ? path.join(patrol.project, path.relative(around, folder)) : patrol.project;
  return patrol.tests().flatMap(({ name, tags, titles, file }) => {
    const absolute = path.join(patrol.project, file);
    if (named && relativeName(part, absolute).startsWith('../')) return [];
    return { name, kind: 'patrol' as const, tags, file: relativeName(process.cwd(), absolute), titles };
  });
}

export function tests(given: string | undefined, terminal: Terminal): Outcome {
  const [tree, folder] = [diskTree(), path.resolve(given ?? '.')];
  if (tree.kindOf(folder) !== 'folder')
    throw new MaestroSmithError('VALIDATION_ERROR', `${given} is not a folder. Check the path.`);
  const notes: string[] = [];
  const flows = flowsAt(new FlowLibrary(tree), folder, notes).map((flow): ListedTest => ({
    name: flowName(flow),
    kind: 'maestro',
    tags: flow.flow.header?.texts('tags') ?? [],
    file: relativeName(process.cwd(), flow.file),
  }));
  const all = [...flows, ...patrolTests(folder, given !== undefined, terminal)];
  const width = Math.max(0, ...all.map(({ name }) => name.length));
  const lines = all.map(({ kind, name, file, tags }) =>
    [kind.padEnd(7), name.padEnd(width), file, ...(tags.length > 0 ? [`[${tags.join(', ')}]`] : [])].join('  '),
  );
  return { ok: true, json: { tests: all }, text: asLines([...lines, `${count(all.length, 'test')}.`]), notes };
}
