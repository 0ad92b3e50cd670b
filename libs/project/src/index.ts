export { diskTree } from './disk.ts';
export { onFile, readCatalog, readInput, writeKeepingOld, writeOutput } from './files.ts';
export { flowsAt } from './listing.ts';
export { packRun } from './pack.ts';
export { ProjectFolder } from './project-folder.ts';
export { settingsFinder } from './settings.ts';
export { workplaceOf } from './workplace.ts';
export {
  type HealFiles,
  isInside,
  whyNotWritable,
  workspaceOf,
  type WritableFiles,
  type WriteScope,
} from './write-scope.ts';
export { filesOf, toSentFile } from './sent-files.ts';
