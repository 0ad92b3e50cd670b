export { diskTree } from './disk.ts';
export { withFileErrors, readCatalog, readInput, writeKeepingOld, writeOutput } from './files.ts';
export { GREEN_FOLDER, keepGreenRecord, moveGreenRecords, readGreenRecord, writeBesideFlows } from './green-records.ts';
export { flowsAt } from './listing.ts';
export { lockFile, lockHolder, type LockWait, withFileLock } from './lock.ts';
export { keepOutOfGit, PRIVATE_FOLDER } from './out-of-git.ts';
export { packRun } from './pack.ts';
export { ProjectFolder } from './project-folder.ts';
export { settingsFinder } from './settings.ts';
export { type WriteAccess, writeAccessFor } from './write-access.ts';
export {
  type HealFiles,
  isInside,
  whyNotWritable,
  workspaceOf,
  type WritableFiles,
  type WriteScope,
} from './write-scope.ts';
export { unpackRunFiles, toSentFile } from './sent-files.ts';
export { readFlowsIn, readLessons } from './lessons.ts';
export { readAmendments, writeAmendments } from './amendments.ts';
