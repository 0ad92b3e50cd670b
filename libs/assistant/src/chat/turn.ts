import { type CallContext, MaestroSmithError } from '@maestrosmith/contracts';
import { ChatContext, type ChatSetup } from './chat-context.ts';
import { decide, healOf, openFix } from './fixes.ts';
import { modelTurn } from './model-turn.ts';
import type { ChatMessage, Confirmation, Decision } from './ports.ts';
import { HELP } from './reports.ts';
import { rulesTurn } from './rules-turn.ts';
import type { Speaker } from './speaker.ts';

export interface Turn extends ChatSetup {
  messages: ChatMessage[];
  decisions: Decision[];
  /** Present with the claude engine. */
  model?: { speaker: Speaker; context: CallContext };
}

function unanswered(healId: string): MaestroSmithError {
  return new MaestroSmithError(
    'CONFLICT',
    `A fix waits for an answer. Resume the interrupt ${healId} first, or start a new thread.`,
  );
}

/** Every answer is checked before any is carried out. */
async function resume(
  chat: ChatContext,
  decisions: Decision[],
  waiting: string | undefined,
): Promise<Confirmation | undefined> {
  const [decision, other] = decisions;
  if (!decision || other)
    throw new MaestroSmithError('VALIDATION_ERROR', 'Only one fix waits at a time. Resume that one alone.');
  const job = await healOf(chat, decision);
  if (waiting !== undefined && waiting !== job.id) throw unanswered(waiting);
  if (job.projectId !== chat.state.projectId) chat.setState('projectId', job.projectId);
  const { text, confirmation } = await decide(chat, job, decision.approved);
  chat.setup.output.say(text);
  return confirmation;
}

async function respond(
  chat: ChatContext,
  { messages, decisions, model, state }: Turn,
): Promise<Confirmation | undefined> {
  const waiting = (await openFix(chat))?.id;
  if (decisions.length > 0) return resume(chat, decisions, waiting);
  if (waiting !== undefined) throw unanswered(waiting);
  const last = messages.at(-1);
  if (last?.role !== 'user' || !last.text.trim()) return void chat.setup.output.say(HELP);
  return model ? modelTurn(chat, messages, model.speaker, model.context) : rulesTurn(chat, last.text, state.question);
}

/** One run of the chat. It gives the fix that now waits for the user, if there is one. */
export async function takeTurn(turn: Turn): Promise<Confirmation | undefined> {
  const confirmation = await respond(new ChatContext(turn), turn);
  if (confirmation)
    turn.output.toolCall(confirmation.toolCallId, 'apply_fix', { test: confirmation.test, diff: confirmation.diff });
  return confirmation;
}
