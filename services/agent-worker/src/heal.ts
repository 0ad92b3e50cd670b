import path from 'node:path';
import { chooseEngine } from '@maestrosmith/claude';
import { type HealInput, mergeLessons } from '@maestrosmith/contracts';
import { memoryPath } from '@maestrosmith/flow';
import { healPaths, unstoredAmong } from '@maestrosmith/heal';
import type { Infrastructure, ParentHandler } from '@maestrosmith/jobs';
import { unpackRunFiles, workspaceOf } from '@maestrosmith/project';
import { registryHistory } from '@maestrosmith/store';
import { contextOf } from './context.ts';

function untried({ leftOut = [] }: HealInput): string[] {
  if (leftOut.length === 0) return [];
  return [
    `It was not tried on ${leftOut.join(', ')}, as a run's variables go only to its own flows. Heal with "env" to try those too.`,
  ];
}

export function heal(infrastructure: Infrastructure): ParentHandler<'heal'> {
  return async (job, { signal, reach, say }) => {
    const { input, projectId } = job;
    const { tree, root, paths } = unpackRunFiles(input);
    const workspaces = new Set(paths.map((file) => workspaceOf(tree, file)));
    const stored = await infrastructure.store.projects.stepBook(projectId);
    const request = {
      // A tree in memory has no links.
      files: { tree, root, realPath: path.normalize },
      paths,
      scope: { folders: [...workspaces, ...input.testFolders.map(memoryPath)], approvedFiles: [] },
      neverTouch: mergeLessons(stored, { neverTouch: input.neverTouch }).neverTouch,
      history: await registryHistory(infrastructure.store, projectId),
      onProgress: say,
    };
    const engine = await chooseEngine(infrastructure.settings, input.engine);
    const result = await healPaths(request, engine, reach(input), await contextOf(infrastructure, job, signal));
    const notStored = await unstoredAmong(infrastructure.store, projectId, input, result.changes);
    const explanation = [result.explanation, ...(result.changes.length > 0 ? untried(input) : [])].join(' ');
    return async () => ({ ...result, explanation, scriptId: input.scriptId, notStored });
  };
}
