import path from 'node:path';
import type { Catalog } from '@maestrosmith/registry';
import type { Finding } from '../findings.ts';
import { type ParsedConfig, parseConfig } from '../grammar/config.ts';
import { lintFlow } from '../lint/lint.ts';
import type { LintSettings } from '../lint/settings.ts';
import { definedAt } from '../lint/variables.ts';
import { judge, keptFindings, type Verdict } from '../lint/verdict.ts';
import type { Flow } from '../model.ts';
import { filesUnder, type FileTree } from './file-tree.ts';
import { type FlowFile, FlowLibrary } from './library.ts';
import { configIn, isConfigFile, isYaml, type Plan, planWorkspace } from './plan.ts';

export interface CheckOptions {
  catalog?: Catalog;
  settingsFor?(file: string): LintSettings;
}

export interface CheckedFile extends Verdict {
  file: string;
  source: string;
  /** Absent for a workspace config. */
  flow?: Flow;
}

export interface Checked {
  files: CheckedFile[];
  /** By folder, for each that was given and has a config. */
  plans: Map<string, Plan>;
}

const OTHER_TOOLS_FOLDERS = /^(?:node_modules|Pods|\.(?!maestro$).*)$/;
const OTHER_TOOLS_FILES =
  /^(?:\..*|pubspec.*|analysis_options|l10n|build|melos|dart_test|devtools_options|codemagic|(?:docker-)?compose.*|pnpm-.*)\.ya?ml$/;
const FLOW_LIKE = /^\uFEFF?(?:appId|url):|^- /m;

export function readConfig(library: FlowLibrary, file: string): ParsedConfig {
  const { source = '', finding } = library.text(file);
  const config = parseConfig(source);
  return finding ? { ...config, findings: [finding, ...config.findings] } : config;
}

/** The YAML files of a folder that are Maestro's: not another tool's, nor data that the workspace's globs leave out. */
function maestroFiles(library: FlowLibrary, folder: string, plan: Plan | undefined): string[] {
  const selected = new Set(plan?.selected.map(({ file }) => file));
  const found = filesUnder(library.tree, folder, (name) => !OTHER_TOOLS_FOLDERS.test(name));
  const isOurs = (file: string): boolean => {
    const source = library.text(file).source ?? '';
    if (OTHER_TOOLS_FILES.test(path.basename(file))) return /^(?:appId|url):/m.test(source);
    if (FLOW_LIKE.test(source) || isConfigFile(library, file)) return true;
    // With no config Maestro runs the whole top level. Deeper down, only a mapping on its own is plainly not a flow.
    return !plan && (path.dirname(file) === folder || /^---/m.test(source) || !/^[\w-]+:/m.test(source));
  };
  return [...[...found].filter((file) => isYaml(file) && (selected.has(file) || isOurs(file))), ...selected];
}

function callerDefines(library: FlowLibrary, subflow: FlowFile, name: string): boolean {
  const reached = new Set([subflow]);
  for (const flowFile of reached) {
    for (const { caller, command } of library.callsOf(flowFile)) {
      if (definedAt(caller.flow, command, name)) return true;
      reached.add(caller);
    }
  }
  return false;
}

function allFindings(library: FlowLibrary, flowFile: FlowFile, settings: LintSettings, catalog?: Catalog): Finding[] {
  const warnings = lintFlow(flowFile.flow, {
    catalog,
    platform: settings.platform,
    passed: settings.variables ?? [],
    isSubflow: library.callsOf(flowFile).length > 0,
    callerDefines: (name) => callerDefines(library, flowFile, name),
    subflowOf: (command) => library.subflowOf(flowFile, command)?.flow,
  });
  return [...library.findingsOf(flowFile), ...warnings];
}

/** Checks flows, configs and folders of them, with everything that they refer to. */
export function checkPaths(
  tree: FileTree,
  paths: string[],
  { catalog, settingsFor = () => ({}) }: CheckOptions = {},
): Checked {
  const library = new FlowLibrary(tree, ({ file, flow }, findings) => keptFindings(flow, findings, settingsFor(file)));
  const plans = new Map<string, Plan>();
  const files = new Set<string>();
  for (const given of paths) {
    const isFolder = tree.kindOf(given) === 'folder';
    const config = isFolder ? configIn(tree, given) : undefined;
    if (config) plans.set(given, planWorkspace(library, given, readConfig(library, config).fields));
    for (const file of isFolder ? maestroFiles(library, given, plans.get(given)) : [given]) files.add(file);
  }

  // Every caller has to be known before a sub-flow's variables are judged.
  const flows = new Map(
    [...files].filter((file) => !isConfigFile(library, file)).map((file) => [file, library.load(file)]),
  );
  for (const flowFile of flows.values()) library.findingsOf(flowFile);

  const checked = [...files].map((file): CheckedFile => {
    const [flowFile, settings, folder] = [flows.get(file), settingsFor(file), path.dirname(file)];
    if (flowFile) {
      const { flow } = flowFile;
      return {
        file,
        source: flow.source,
        flow,
        ...judge(flow, allFindings(library, flowFile, settings, catalog), settings),
      };
    }
    const config = readConfig(library, file);
    const ofPlan = (configIn(tree, folder) === file && plans.get(folder)?.findings) || [];
    return { file, source: config.source, ...judge(config, [...config.findings, ...ofPlan], settings) };
  });
  return { files: checked, plans };
}

/** The flows that a folder's globs select, whatever their tags. */
export function selectedFlows(library: FlowLibrary, folder: string): FlowFile[] {
  const config = configIn(library.tree, folder);
  return planWorkspace(library, folder, config === undefined ? undefined : readConfig(library, config).fields).selected;
}

/** Every flow and sub-flow below a folder, whether or not a config selects it. None is parsed. */
export function flowsUnder(tree: FileTree, folder: string): string[] {
  const library = new FlowLibrary(tree);
  return maestroFiles(library, folder, undefined).filter((file) => !isConfigFile(library, file));
}
