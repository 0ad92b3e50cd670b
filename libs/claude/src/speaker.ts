import type Anthropic from '@anthropic-ai/sdk';
import type { Speaker, ToolDefinition, ToolResult } from '@maestrosmith/assistant';
import { z } from 'zod';
import type { Model } from './model.ts';

function toTool({ name, description, schema }: ToolDefinition): Anthropic.Tool {
  const { $schema: _dialect, ...shape } = z.toJSONSchema(schema);
  return { name, description, input_schema: { ...shape, type: 'object' } };
}

function toResultBlock({ callId, content, failed }: ToolResult): Anthropic.ToolResultBlockParam {
  return { type: 'tool_result', tool_use_id: callId, content, is_error: failed };
}

export function speakerOf(model: Model): Speaker {
  return {
    begin({ instructions, messages: history, tools: definitions }, context) {
      const tools = definitions.map(toTool);
      const messages: Anthropic.MessageParam[] = history.map(({ role, text }) => ({ role, content: text }));
      return {
        async reply(results) {
          if (results.length > 0) messages.push({ role: 'user', content: results.map(toResultBlock) });
          const { content, text } = await model.converse({ operation: 'chat', instructions, messages, tools }, context);
          messages.push({ role: 'assistant', content });
          return { text, toolCalls: content.filter((block) => block.type === 'tool_use') };
        },
      };
    },
  };
}
