import { addUsage, type CallContext, MaestroSmithError, noUsage, type Usage } from '@maestrosmith/contracts';
import type { z } from 'zod';
import { readAnswer, UNREADABLE } from './answer.ts';
import type { Advisor, Question } from './question.ts';

export const MAX_REPAIRS = 2;

/** What code makes of an answer: the part that may be used, and what is wrong with the rest. */
export interface Review<Result> {
  result: Result;
  problems: string[];
}

/** Asks, reviews the answer, and sends the findings back, at most twice. Gives the review with the fewest problems. */
export async function askAndRepair<Schema extends z.ZodType, Result>(
  model: Advisor,
  question: Question & { schema: Schema },
  review: (answer: z.output<Schema>) => Review<Result>,
  context: CallContext,
): Promise<Result & { usage: Usage }> {
  let { messages } = question;
  let usage = noUsage('');
  let best: Review<Result> | undefined;
  for (let repairs = 0; repairs <= MAX_REPAIRS && best?.problems.length !== 0; repairs++) {
    const operation = repairs === 0 ? question.operation : `${question.operation}-repair`;
    const { reply, usage: spent } = await model.ask({ ...question, operation, messages }, context);
    usage = addUsage(usage, spent);
    const answer = readAnswer(reply, question.schema);
    const reviewed = answer === undefined ? undefined : review(answer);
    if (reviewed && reviewed.problems.length <= (best?.problems.length ?? Infinity)) best = reviewed;
    const findings = reviewed?.problems ?? [UNREADABLE];
    messages = [
      ...messages,
      { role: 'assistant', content: reply.trim() || '{}' },
      {
        role: 'user',
        content: `The checker found:\n${findings.map((finding) => `- ${finding}`).join('\n')}\nAnswer again in full, with these mended.`,
      },
    ];
  }
  if (best) return { ...best.result, usage };
  throw new MaestroSmithError(
    'EXTERNAL_SERVICE_ERROR',
    `Claude gave ${MAX_REPAIRS + 1} answers in a row that could not be read. Try again.`,
  );
}
