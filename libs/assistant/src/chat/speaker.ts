import type { CallContext } from '@maestrosmith/contracts';
import type { z } from 'zod';
import type { ChatMessage } from './ports.ts';

export interface ToolDefinition {
  name: string;
  description: string;
  schema: z.ZodObject;
}

export interface ToolCall {
  id: string;
  name: string;
  /** As the model gave it, not yet checked. */
  input: unknown;
}

export interface ToolResult {
  callId: string;
  content: string;
  failed: boolean;
}

export interface Conversation {
  /** The model's next reply. `results` answer the tool calls of its last one. */
  reply(results: ToolResult[]): Promise<{ text: string; toolCalls: ToolCall[] }>;
}

/** A model that converses and calls tools. */
export interface Speaker {
  begin(
    opening: { instructions: string; messages: ChatMessage[]; tools: ToolDefinition[] },
    context: CallContext,
  ): Conversation;
}
