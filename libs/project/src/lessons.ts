import path from 'node:path';
import { type Lessons, lessonsSchema, MaestroSmithError, parseInput } from '@maestrosmith/contracts';
import { filesUnder, type FileTree, FlowLibrary, relativeName } from '@maestrosmith/flow';
import { STEP_FOLDER } from '@maestrosmith/steps';
import { settingsFinder } from './settings.ts';

const isHidden = (name: string): boolean => name.split('/').some((part) => part.startsWith('.'));

/** The flows in a folder of a workspace, with the sub-flows and scripts that they call, by their paths in it. */
export function readFlowsIn(tree: FileTree, workspace: string, folder: string): Map<string, string> {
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
        throw new MaestroSmithError(
          'VALIDATION_ERROR',
          `${file} calls ${use.value}, which is hidden or outside the workspace. Move it into ${root}.`,
        );
      (use.spec.means === 'flowFile' ? flows : others).add(target);
    }
  }
  const textOf = (file: string): string => {
    const { source, finding } = library.text(file);
    // A picture is no text, and is only needed by name until the flow runs.
    if (finding && flows.has(file)) throw new MaestroSmithError('VALIDATION_ERROR', `${file}: ${finding.message}`);
    return source ?? '';
  };
  return new Map([...flows, ...others].map((file) => [nameOf(file), textOf(file)]));
}

/** The step book of a workspace, and the controls of the nearest settings file in or above it, or else above `beside`. */
export function readLessons(tree: FileTree, workspace: string | undefined, beside: string): Lessons {
  const settingsFor = settingsFinder();
  const own = workspace === undefined ? {} : settingsFor(path.resolve(workspace, STEP_FOLDER));
  const { names, safeControls, neverTouch } = Object.keys(own).length > 0 ? own : settingsFor(path.resolve(beside));
  const files = workspace === undefined ? {} : Object.fromEntries(readFlowsIn(tree, workspace, STEP_FOLDER));
  return parseInput(lessonsSchema, { files, names, safeControls, neverTouch }, 'The step book cannot be used');
}
