import path from 'node:path';
import { type Lessons, lessonsSchema, MaestroSmithError, parseInput } from '@maestrosmith/contracts';
import { filesUnder, type FileTree, FlowLibrary, relativeName } from '@maestrosmith/flow';
import { STEP_FOLDER } from '@maestrosmith/steps';
import { readAmendments } from './amendments.ts';
import { settingsFinder } from './settings.ts';

const isHidden = (name: string): boolean => name.split('/').some((part) => part.startsWith('.'));

export interface FlowTexts {
  /** By their paths in the workspace. */
  texts: Map<string, string>;
  /** Why a file is left out, or may be misread. */
  faults: string[];
}

/** The flows in a folder of a workspace, with the sub-flows and scripts that they call. */
export function readFlowsIn(tree: FileTree, workspace: string, folder: string): FlowTexts {
  const faults: string[] = [];
  const library = new FlowLibrary(tree);
  const root = path.resolve(workspace);
  const nameOf = (file: string): string => relativeName(root, file);
  const flows = new Set(
    [...filesUnder(tree, path.join(root, folder))].filter((file) => /\.ya?ml$/i.test(file) && !isHidden(nameOf(file))),
  );
  const others = new Set<string>();
  for (const file of flows) {
    for (const { use, target, exists } of library.load(file).references) {
      if (!exists) continue;
      if (isHidden(nameOf(target)))
        faults.push(`${file} calls ${use.value}, which is hidden or outside the workspace. Move it into ${root}.`);
      else (use.spec.means === 'flowFile' ? flows : others).add(target);
    }
    const { finding } = library.text(file);
    if (finding) faults.push(`${file}: ${finding.message}`);
  }
  // A picture is no text, and is only needed by name until the flow runs.
  const texts = new Map([...flows, ...others].map((file) => [nameOf(file), library.text(file).source ?? '']));
  return { texts, faults };
}

/** The step book of a workspace, and the controls of the nearest settings file in or above it, or else above `beside`. */
export function readLessons(tree: FileTree, workspace: string | undefined, beside: string): Lessons {
  const settingsFor = settingsFinder();
  const own = workspace === undefined ? {} : settingsFor(path.resolve(workspace, STEP_FOLDER));
  const { names, safeControls, neverTouch } = Object.keys(own).length > 0 ? own : settingsFor(path.resolve(beside));
  const read = workspace === undefined ? undefined : readFlowsIn(tree, workspace, STEP_FOLDER);
  if (read?.faults[0])
    throw new MaestroSmithError('VALIDATION_ERROR', `The step book cannot be used. ${read.faults[0]}`);
  const files = Object.fromEntries(read?.texts ?? []);
  const amendments = workspace === undefined ? undefined : readAmendments(tree, workspace);
  return parseInput(
    lessonsSchema,
    { files, names, safeControls, neverTouch, amendments },
    'The step book cannot be used',
  );
}
