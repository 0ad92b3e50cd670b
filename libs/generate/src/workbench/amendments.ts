// Which of a case's amendments is a step's.
import type { Amendment, StepWords, TestCase, TestStep } from '@maestrosmith/contracts';
import { splitTestData, type StepBook } from '@maestrosmith/steps';

/** Words, and no number: an amendment follows its step when others are put in, and lapses when the step changes. */
export type StepKey = Pick<Amendment, 'step' | 'repeat' | 'data'>;

export function isSameWords(a: StepWords, b: StepWords): boolean {
  return a.action === b.action && a.expected === b.expected;
}

export function isSameKey(a: StepKey, b: StepKey): boolean {
  return isSameWords(a.step, b.step) && a.repeat === b.repeat && a.data === b.data;
}

export function caseNameOf({ knownAs, id, title }: TestCase): string {
  return knownAs ?? (id || title);
}

export function amendmentsOf(testCase: TestCase, book: StepBook | undefined): Amendment[] {
  return book?.amendments.get(caseNameOf(testCase)) ?? [];
}

export function amendmentOf(amendments: Amendment[], key: StepKey): Amendment | undefined {
  return amendments.find((amendment) => isSameKey(amendment, key));
}

/** The steps in their order. */
export function stepKeysOf({ steps, preconditions = '' }: TestCase): { step: TestStep; key: StepKey }[] {
  const data = splitTestData(preconditions).passage;
  const seen = new Map<string, number>();
  return steps
    .toSorted((a, b) => a.order - b.order)
    .map((step) => {
      const words = { action: step.action, expected: step.expected };
      const repeat = seen.get(JSON.stringify(words));
      seen.set(JSON.stringify(words), (repeat ?? 0) + 1);
      return { step, key: { step: words, ...(repeat && { repeat }), ...(data && { data }) } };
    });
}

/** A case's amendments with one of them changed. One that says nothing any more is dropped. */
export function withAmendment(amendments: Amendment[], key: StepKey, change: Partial<Amendment>): Amendment[] {
  const { reworded, means, answers } = { ...amendmentOf(amendments, key), ...change };
  const said = { ...(reworded && { reworded }), ...(means && { means }), ...(answers?.length && { answers }) };
  const others = amendments.filter((amendment) => !isSameKey(amendment, key));
  return Object.keys(said).length > 0 ? [...others, { ...key, ...said }] : others;
}

/** What was recorded or answered for words that are gone says nothing of the new ones. */
export function withRewording(amendments: Amendment[], key: StepKey, words: StepWords): Amendment[] {
  const { reworded = key.step, means, answers } = amendmentOf(amendments, key) ?? {};
  const keepsAction = words.action === reworded.action;
  const keepsExpected = words.expected === reworded.expected;
  return withAmendment(amendments, key, {
    reworded: isSameWords(words, key.step) ? undefined : words,
    means: keepsAction ? means : undefined,
    answers: answers?.filter(({ text }) => (reworded.expected.includes(text) ? keepsExpected : keepsAction)),
  });
}
