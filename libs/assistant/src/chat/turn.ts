import { type CallContext, MaestroSmithError } from '@maestrosmith/contracts';
import { claudeTurn } from './claude-turn.ts';
import { Desk, type DeskParts } from './desk.ts';
import { decide, healOf, openFix } from './fixes.ts';
import { plainTurn } from './plain-turn.ts';
import type { Confirmation, Decision, Remark } from './ports.ts';
import { HELP } from './reports.ts';
import type { Speaker } from './speaker.ts';

export interface Turn extends DeskParts {
  remarks: Remark[];
  decisions: Decision[];
  /** With a key. */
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
  desk: Desk,
  decisions: Decision[],
  waiting: string | undefined,
): Promise<Confirmation | undefined> {
  const [decision, other] = decisions;
  if (!decision || other)
    throw new MaestroSmithError('VALIDATION_ERROR', 'Only one fix waits at a time. Resume that one alone.');
  const job = await healOf(desk, decision);
  if (waiting !== undefined && waiting !== job.id) throw unanswered(waiting);
  if (job.projectId !== desk.state.projectId) desk.keep('projectId', job.projectId);
  const { text, confirmation } = await decide(desk, job, decision.approved);
  desk.parts.stage.say(text);
  return confirmation;
}

async function respond(desk: Desk, { remarks, decisions, model, state }: Turn): Promise<Confirmation | undefined> {
  const waiting = (await openFix(desk))?.id;
  if (decisions.length > 0) return resume(desk, decisions, waiting);
  if (waiting !== undefined) throw unanswered(waiting);
  const last = remarks.at(-1);
  if (last?.role !== 'user' || !last.text.trim()) return void desk.parts.stage.say(HELP);
  return model ? claudeTurn(desk, remarks, model.speaker, model.context) : plainTurn(desk, last.text, state.question);
}

/** One run of the chat. It gives the fix that now waits for the user, if there is one. */
export async function takeTurn(turn: Turn): Promise<Confirmation | undefined> {
  const confirmation = await respond(new Desk(turn), turn);
  if (confirmation)
    turn.stage.toolCall(confirmation.toolCallId, 'apply_fix', { test: confirmation.test, diff: confirmation.diff });
  return confirmation;
}
