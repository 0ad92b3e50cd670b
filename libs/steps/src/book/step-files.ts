import { MaestroSmithError } from '@maestrosmith/contracts';
import {
  expressionsIn,
  type Fields,
  type Flow,
  type FlowFile,
  FlowLibrary,
  isError,
  LineIndex,
  memoryPath,
  memoryTree,
  relativeName,
} from '@maestrosmith/flow';
import { readWording, type Wording } from './wording.ts';

export const STEP_FOLDER = 'steps';
const MAX_NAME_CHARS = 500;

/** A sub-flow that teaches a wording. */
export interface StepFile {
  /** In the workspace. */
  path: string;
  name: string;
  wording: Wording;
  /** Its own flow, then those that it calls. */
  flows: [Flow, ...Flow[]];
  /** Its text and those of all that it calls, by path. */
  files: Record<string, string>;
  /** The variables that it leaves to `-e`. */
  needs: string[];
  /** The variables of its name that nothing in it mentions. */
  unused: string[];
}

function isStepFile(path: string): boolean {
  return path.startsWith(`${STEP_FOLDER}/`) && /\.ya?ml$/i.test(path);
}

const pathOf = (file: string): string => relativeName(memoryPath(''), file);

function refuse(path: string, problem: string): never {
  throw new MaestroSmithError('VALIDATION_ERROR', `The step book cannot be used. ${path}${problem}`);
}

/** A flow, and each flow that it calls at any depth. */
function reachedFrom(library: FlowLibrary, start: FlowFile): FlowFile[] {
  const reached = new Set([start]);
  for (const { references } of reached)
    for (const { use, target, exists } of references)
      if (exists && use.spec.means === 'flowFile') reached.add(library.load(target));
  return [...reached];
}

function envNames(fields: Fields | undefined): string[] {
  return [...(fields?.fields('env')?.byName.keys() ?? [])];
}

function checkedWording(path: string, name: string, { header }: Flow): Wording {
  if (name.length > MAX_NAME_CHARS) refuse(path, `: its name has over ${MAX_NAME_CHARS} characters. Shorten it.`);
  const wording = readWording(name);
  if (name.split('${').length - 1 !== wording.variables.length)
    refuse(path, ': a variable in its name must be a plain one, such as ${USER}. Put other code into its commands.');
  if (!wording.words.some((word) => /\p{L}/u.test(word)))
    refuse(path, ': its name has no fixed word, so it would take any step. Write the wording that the cases use.');
  for (const variable of wording.variables) {
    const own = header?.fields('env')?.text(variable);
    if (own !== undefined && !expressionsIn(own).some((source) => source.includes(variable)))
      refuse(path, `: its "env" sets ${variable}, which would beat the value that a step gives. Take it out there.`);
  }
  return wording;
}

function toStepFile(reached: FlowFile[], start: FlowFile, name: string, texts: Record<string, string>): StepFile {
  const path = pathOf(start.file);
  const wording = checkedWording(path, name, start.flow);
  const flows = reached.map(({ flow }) => flow);
  const called = reached.flatMap(({ references }) => references.map(({ target }) => pathOf(target)));
  const scripts = called.flatMap((file) => (/\.ya?ml$/i.test(file) ? [] : (texts[file] ?? [])));
  const sources = flows.flatMap(({ strings }) =>
    strings.flatMap(({ command, spec, value }) => (command || spec.means === 'variable' ? expressionsIn(value) : [])),
  );
  const defined = new Set([
    ...wording.variables,
    ...flows.flatMap(({ header, allCommands }) => [header, ...allCommands.map(({ args }) => args)].flatMap(envNames)),
  ]);
  return {
    path,
    name,
    wording,
    flows: [start.flow, ...flows.slice(1)],
    files: Object.fromEntries([path, ...called].map((file) => [file, texts[file] ?? ''])),
    needs: [...new Set(sources)].filter(
      (source) => /^(?!MAESTRO_)[A-Z][A-Z0-9_]*$/.test(source) && !defined.has(source),
    ),
    unused: wording.variables.filter((variable) => ![...sources, ...scripts].some((code) => code.includes(variable))),
  };
}

/** Throws for a file that Maestro would refuse, or that teaches nothing: a step would silently go to the engine. */
export function readStepFiles(texts: Record<string, string>): StepFile[] {
  const library = new FlowLibrary(memoryTree(texts));
  const all = Object.keys(texts)
    .filter(isStepFile)
    .sort()
    .map((path) => library.load(memoryPath(path)));
  for (const each of all) {
    const [fault] = library.findingsOf(each).filter(isError);
    const line = fault && new LineIndex(each.flow.source).positionOf(fault.at.start).line;
    if (fault) refuse(pathOf(each.file), `, line ${line}: ${fault.message}`);
  }
  const byShape = new Map<string, StepFile>();
  for (const each of all) {
    const path = pathOf(each.file);
    const name = each.flow.header?.text('name')?.trim();
    if (!name && library.callsOf(each).length > 0) continue;
    if (!name) refuse(path, ' has no "name". Add the wording to its header, such as: name: Sign in as ${USER}');
    if (each.flow.commands.length === 0) refuse(path, ' has no commands. Write them below "---".');
    const step = toStepFile(reachedFrom(library, each), each, name, texts);
    const twin = byShape.get(step.wording.shape);
    if (twin) refuse(path, ` teaches the same wording as ${twin.path}. Remove one, or change its name.`);
    byShape.set(step.wording.shape, step);
  }
  return [...byShape.values()];
}
