export { chooseEngine } from './choose-engine.ts';
export { editFlow } from './edit.ts';
export type { EditInstruction, Engine, EngineContext } from './engine.ts';
export { uniqueFileName } from './file-name.ts';
export { generateFlow, type GenerateInput } from './generate.ts';
export { rulesEngine } from './rules/engine.ts';
export { addUsage, noUsage } from './usage.ts';
export { applyChanges, approvalOf, diffOf, type WritableFiles } from './heal/changes.ts';
export { type HealFiles, workspaceOf, type WriteScope } from './heal/scope.ts';
