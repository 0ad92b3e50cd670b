import {
  type FlowReport,
  type GeneratedFlow,
  type Lessons,
  MaestroSmithError,
  type SavedFlow,
  type TestCase,
} from '@maestrosmith/contracts';
import type { Knowledge } from '../tasks.ts';

export interface SuiteCase {
  key: string;
  testCase: TestCase;
  flow?: GeneratedFlow;
}

/** What a flow was made with, for its provenance, and how it is to be stored. */
export interface Saving extends Required<Knowledge> {
  /** The run that verified it. */
  replay?: FlowReport;
  /** It may take the place of a text that somebody has edited. */
  overwrite: boolean;
}

/** Where a suite is kept: a workspace's folder, or a project's record. */
export interface WorkbenchStore {
  lessons(): Promise<Lessons>;
  /** They lend their steps to preconditions, and a lesson may free them. */
  cases(): Promise<SuiteCase[]>;
  /** Adds these files, and replaces the amendments of these cases. */
  keep(change: Pick<Lessons, 'files' | 'amendments'>): Promise<void>;
  saveFlow(flow: GeneratedFlow, saving: Saving): Promise<SavedFlow>;
}

/** A flow keeps its app, wherever that is opened this time. A draft that was given none takes the address. */
export function appIdFor({ appId }: GeneratedFlow, url: string | undefined): string {
  return appId === '' || appId === '${APP_ID}' ? (url ?? appId) : appId;
}

/** A case's preconditions and steps as one text. A flow's comments quote them on one line, so spacing is no part of it. */
export function askedBy({ preconditions = '', steps }: TestCase): string {
  const texts = [preconditions, ...steps.flatMap(({ action, expected }) => [action, expected])];
  return texts.map((text) => text.replace(/\s+/g, ' ').trim()).join('\n');
}

export function asksTheSame(a: TestCase, b: TestCase): boolean {
  return askedBy(a) === askedBy(b);
}

/** A session can outlast the text of its case, and its flow would then pass for that of the new text. */
export function refuseOutdated(opened: TestCase, stored: SuiteCase | undefined): void {
  if (stored && !asksTheSame(opened, stored.testCase))
    throw new MaestroSmithError(
      'CONFLICT',
      'The case has changed since it was opened, so its flow was not saved. Open the case again.',
    );
}
