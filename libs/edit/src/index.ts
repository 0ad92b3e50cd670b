export { lookAlikeSwaps, lostChecks } from './edit-checks.ts';
export { editFlow } from './edit.ts';
export type { EditContext, EditInstruction, Editor, EditProposal } from './editor.ts';
export { idleChecks, matchesAnyText } from './idle-checks.ts';
export { rulesEditor } from './rules-editor.ts';
