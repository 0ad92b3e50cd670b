import type Anthropic from '@anthropic-ai/sdk';
import type { CallContext, Usage } from '@maestrosmith/contracts';
import type { z } from 'zod';

export interface Question {
  operation: string;
  /** The same for every request of its kind, so that Anthropic caches it. */
  instructions: string;
  messages: Anthropic.MessageParam[];
  schema: z.ZodType;
}

export interface Answer {
  reply: string;
  usage: Usage;
}

export interface Advisor {
  ask(question: Question, context: CallContext): Promise<Answer>;
}

export interface Conversation extends Omit<Question, 'schema'> {
  tools: Anthropic.Tool[];
}

export interface Utterance {
  content: Anthropic.ContentBlock[];
  text: string;
  usage: Usage;
}
