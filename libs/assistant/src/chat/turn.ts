import { type CallContext, MaestroSmithError, takeVariables } from '@maestrosmith/contracts';
import { ChatContext, type ChatSetup } from './chat-context.ts';
import { decide, healOf, openFix } from './fixes.ts';
import { modelTurn } from './model-turn.ts';
import type { ChatMessage, Confirmation, Decision } from './ports.ts';
import { describeHelp } from './reports.ts';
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
    `The fix of heal ${healId} waits for an answer. Approve or reject it first, or start a new chat.`,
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
    throw new MaestroSmithError('VALIDATION_ERROR', 'Only one fix waits at a time. Answer that one alone.');
  const job = await healOf(chat, decision);
  if (waiting !== undefined && waiting !== job.id) throw unanswered(waiting);
  if (job.projectId !== chat.state.projectId) chat.setState('projectId', job.projectId);
  const { text, confirmation } = await decide(chat, job, decision);
  chat.say(text);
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
  if (last?.role !== 'user' || !last.text.trim()) return void chat.say(describeHelp(chat.setup));
  return model ? modelTurn(chat, messages, model.speaker, model.context) : rulesTurn(chat, last.text, state.question);
}

/** The variables that the user has typed are given to the runs. Their values reach neither the model nor a reply. */
function withVariablesTaken(turn: Turn): Turn {
  const env: Record<string, string> = {};
  const messages = turn.messages.map((message) => {
    if (message.role !== 'user') return message;
    const taken = takeVariables(message.text);
    Object.assign(env, taken.env);
    return { ...message, text: taken.text };
  });
  return { ...turn, messages, options: { ...turn.options, env: { ...turn.options.env, ...env } } };
}

/** One run of the chat. It gives the fix that now waits for the user, if there is one. */
export async function takeTurn(given: Turn): Promise<Confirmation | undefined> {
  const turn = withVariablesTaken(given);
  const confirmation = await respond(new ChatContext(turn), turn).catch((error: unknown) => {
    if (!turn.isStopped()) throw error;
    return void turn.output.say('Stopped.');
  });
  if (confirmation)
    turn.output.toolCall(confirmation.toolCallId, 'apply_fix', { test: confirmation.test, diff: confirmation.diff });
  return confirmation;
}
