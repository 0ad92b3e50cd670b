// A suite as the workbench takes it up: its cases, and what holds each of them up.
import {
  type GeneratedFlow,
  placeOfStep,
  type QueuedCase,
  shortfallsOf,
  type SuiteQueue,
  type TestCase,
} from '@maestrosmith/contracts';
import { expand, parseFlow, quotedSteps, toPlainMap } from '@maestrosmith/flow';
import { asksTheSame, type SuiteCase } from '@maestrosmith/generate';
import { notCheckedBy } from './account.ts';
import { causesOf } from './causes.ts';
import { EARNED_TAGS } from './workspace.ts';

export interface StoredCase extends Required<SuiteCase> {
  /** Somebody has changed its text, and `flow` is of that. */
  edited: boolean;
}

function preconditionsQuotedIn(yaml: string): string | undefined {
  return /^# Preconditions: (.*)$/m.exec(yaml)?.[1];
}

/** Whether the comments of two texts quote one wording of a case. */
export function quoteTheSame(a: string, b: string): boolean {
  const quoted = (yaml: string): TestCase => ({
    title: '',
    preconditions: preconditionsQuotedIn(yaml),
    steps: quotedSteps(yaml),
  });
  return asksTheSame(quoted(a), quoted(b));
}

/** For a flow that was stored without its case. Nothing for one that quotes no steps, as one written by hand. */
export function caseQuotedIn(yaml: string, generated?: Pick<GeneratedFlow, 'steps'>): TestCase | undefined {
  const steps = (generated?.steps ?? quotedSteps(yaml)).map(({ order, action, expected }) => ({
    order,
    action,
    expected,
  }));
  const { header } = parseFlow(yaml);
  const plain = (text: string | undefined): string | undefined => text && expand(text, (source) => `\${${source}}`);
  const title = plain(header?.text('name'));
  if (!header || !title || steps.length === 0) return undefined;
  const { tags } = toPlainMap(header);
  return {
    id: plain(header.fields('properties')?.text('testCaseId')),
    title,
    preconditions: preconditionsQuotedIn(yaml),
    steps,
    tags: Array.isArray(tags) ? tags.map(String).filter((tag) => !EARNED_TAGS.includes(tag)) : undefined,
  };
}

function queued({ key, testCase, flow, edited }: StoredCase): QueuedCase {
  const [first] = shortfallsOf(flow);
  return {
    key,
    caseId: testCase.id || undefined,
    title: testCase.title,
    verdict: flow.verdict,
    shortfall: first && { place: placeOfStep(first.order, flow.steps), text: first.text, reason: first.reason },
    notChecked: notCheckedBy(flow.yaml),
    ...(edited && { edited }),
  };
}

export function queueOf(suite: StoredCase[]): SuiteQueue {
  const { compare } = new Intl.Collator('en', { numeric: true });
  const cases = suite.toSorted(({ testCase: a }, { testCase: b }) => compare(a.id || a.title, b.id || b.title));
  const causes = causesOf(cases.map(({ flow }) => (flow.verdict === 'unproven' ? flow : undefined)));
  return {
    cases: cases.map(queued),
    causes: causes.map(({ kind, subject, reason, cases: places }) => ({
      kind,
      subject,
      reason,
      keys: [...places].flatMap((at) => cases[at]?.key ?? []),
    })),
  };
}
