export type {
  AppOptions,
  Confirmation,
  Decision,
  GatewayApi,
  ChatMessage,
  ChatOutput,
  StateChange,
} from './chat/ports.ts';
export type { Speaker, ToolDefinition, ToolResult } from './chat/speaker.ts';
export { Thread } from './chat/thread.ts';
export { takeTurn } from './chat/turn.ts';
export { PRINCIPLES } from './guide/principles.ts';
export { chatPrompt, roomPrompt } from './guide/prompts.ts';
export { SKILL_NAME, skillText } from './guide/skill.ts';
export type { Answer, Call } from './tools/call.ts';
export { type Arguments, type ToolName, TOOLS, type ToolSpec } from './tools/table.ts';
