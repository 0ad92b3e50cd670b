// A person's part in a step: what they have said before, or what they say while the walk waits.
import type { Amendment, Answer, StepWords } from '@maestrosmith/contracts';
import type { Finding } from '../follow.ts';
import type { Stage } from '../tasks.ts';
import type { Written } from '../walk.ts';
import { type LiveTable, repeat, type Table } from './deeds.ts';
import { proveWordedChecks } from './worded-checks.ts';

export interface Hand {
  /** In the place of the step's action. */
  act?(table: Table): Promise<Finding[]>;
  /** Once the book and the engine are done with the step. Gives the findings that stand. */
  answer(findings: Finding[], table: Table): Promise<Finding[]>;
  isAmended(): boolean;
}

export interface Person {
  /** Has a stage played on the live app, as it is or changed, and once or more. */
  lead(stage: Stage, attempt: (stage: Stage) => Promise<Written>, table: LiveTable): Promise<Written>;
}

const isEmpty = ({ checks, waiver }: Answer): boolean => checks.length === 0 && waiver === undefined;

/** Only the words that a person has seen. Another claim of the step that fails later is news, and so is a mismatch. */
export function unanswered(findings: Finding[], answers: Answer[]): Finding[] {
  const said = answers.filter((answer) => !isEmpty(answer)).map(({ text }) => text);
  return findings.filter(
    ({ verdict, text }) =>
      verdict !== 'unproven' || !said.some((words) => (text === '' ? words === '' : words.includes(text))),
  );
}

/** An action for which nothing is done is not carried out, so it has to be checked or waived. */
export function nothingDone(action: string): Finding {
  return { text: action, verdict: 'unproven', reason: 'Nothing is done for it. Give it a check, or waive it.' };
}

export function handOf({ step, reworded, means, answers = [] }: Amendment, { action, expected }: StepWords): Hand {
  // With assertions off, the step has lost the words that some of them are for.
  const asked = answers.filter(({ text }) => expected !== '' || action.includes(text));
  return {
    act: means && (async (table) => (means.length > 0 ? repeat(means, action, table) : [nothingDone(action)])),
    async answer(findings, table) {
      // A precondition is worded as a fact, which its recording brings about.
      const worded = means?.length && !table.state.isSettingUp ? await proveWordedChecks(action, means, table) : [];
      const standing = unanswered([...worded, ...findings], asked);
      for (const { text, checks } of asked) standing.push(...(await repeat(checks, text, table)));
      table.state.waivers.push(...asked.filter(({ waiver }) => waiver !== undefined));
      if (reworded)
        table.state.warnings.push(
          `It is reworded. The case says: "${[step.action, step.expected].filter(Boolean).join('", and expects: "')}".`,
        );
      return standing;
    },
    isAmended: () => true,
  };
}
