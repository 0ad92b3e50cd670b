export { diskTree } from './disk.ts';
export { causeOf, onFile, readCatalog, readInput, writeKeepingOld, writeOutput } from './files.ts';
export { flowsAt } from './listing.ts';
export { type Pack, packRun } from './pack.ts';
export { ProjectFolder } from './project-folder.ts';
export { type ProjectSettings, settingsFinder } from './settings.ts';
export { type Workplace, workplaceOf } from './workplace.ts';
