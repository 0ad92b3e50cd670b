export { PRINCIPLES } from './principles.ts';
export { chatPrompt, roomPrompt } from './prompts.ts';
export { SKILL_NAME, skillText } from './skill.ts';
