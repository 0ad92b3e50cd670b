import { MaestroSmithError } from '@maestrosmith/contracts';
import {
  configIn,
  type FileTree,
  type FlowFile,
  FlowLibrary,
  isError,
  LineIndex,
  planWorkspace,
  readConfig,
  type TagFilter,
} from '@maestrosmith/flow';

/** Flows that run one after another in one session. */
export interface FlowGroup {
  flows: FlowFile[];
  continueOnFailure: boolean;
  /** It has to end before any other starts. */
  first: boolean;
}

export interface FlowFilter extends TagFilter {
  /** Only these flows, by their names in reports, and those that run in one order with them. */
  only?: string[];
}

export interface RunPlan {
  library: FlowLibrary;
  groups: FlowGroup[];
}

function alone(flow: FlowFile): FlowGroup {
  return { flows: [flow], continueOnFailure: true, first: false };
}

function planFolder(library: FlowLibrary, folder: string, filter: TagFilter, name: string): FlowGroup[] {
  const configFile = configIn(library.tree, folder);
  const config = configFile === undefined ? undefined : readConfig(library, configFile);
  const { ordered, rest, continueOnFailure, findings } = planWorkspace(library, folder, config?.fields, filter);
  const fault = [...(config?.findings ?? []), ...findings].find(isError);
  if (fault) throw new MaestroSmithError('VALIDATION_ERROR', `${name} cannot be run: ${fault.message}`);
  return [...(ordered.length > 0 ? [{ flows: ordered, continueOnFailure, first: true }] : []), ...rest.map(alone)];
}

/** The flows that `maestro test` would run for these files and folders. */
export function planRun(
  tree: FileTree,
  paths: string[],
  filter: FlowFilter,
  nameOf: (file: string) => string,
): RunPlan {
  const library = new FlowLibrary(tree);
  const groups = [...new Set(paths)].flatMap((path) => {
    const kind = tree.kindOf(path);
    if (!kind)
      throw new MaestroSmithError(
        'VALIDATION_ERROR',
        `Cannot read ${nameOf(path)}: it does not exist. Check the path.`,
      );
    return kind === 'folder' ? planFolder(library, path, filter, nameOf(path) || '.') : alone(library.load(path));
  });
  // A flow that is named, and lies in a named folder too, has one report, so it runs once.
  const planned = new Set(groups.flatMap(({ first, flows }) => (first ? flows : [])));
  const once = groups.filter(
    ({ first, flows }) => first || flows.every((flow) => !planned.has(flow) && planned.add(flow)),
  );
  const only = filter.only && new Set(filter.only);
  return { library, groups: once.filter(({ flows }) => !only || flows.some(({ file }) => only.has(nameOf(file)))) };
}

/** Why Maestro would refuse a flow, if it would. */
export function whyInvalid(library: FlowLibrary, flow: FlowFile, name: string): string | undefined {
  const [first, ...others] = library.findingsOf(flow).filter(isError);
  if (!first) return undefined;
  const { line } = new LineIndex(flow.flow.source).positionOf(first.at.start);
  return `${name}:${line}: ${first.message}${others.length > 0 ? ` "maestrosmith validate" lists ${others.length} more.` : ''}`;
}
