import path from 'node:path';
import {
  configIn,
  type FlowFile,
  type FlowLibrary,
  isError,
  planWorkspace,
  readConfig,
  relativeName,
} from '@maestrosmith/flow';

const NOT_SEARCHED = /^(?:node_modules|build|Pods|\.(?!maestro$).*)$/;

/** A project has other YAML, such as its pubspec. */
function isFlow({ flow }: FlowFile): boolean {
  return flow.header?.has('appId') === true || flow.header?.has('url') === true;
}

/** The flows of the workspaces at or under a folder. Below a workspace, only a folder with a config is another. */
export function flowsAt(library: FlowLibrary, folder: string, notes: string[], inWorkspace = false): FlowFile[] {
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
