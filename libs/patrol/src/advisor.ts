import type { CallContext, Diagnosis, EngineName, FileChange, Usage } from '@maestrosmith/contracts';
import type { EditableSources } from './edits.ts';

export interface PatrolAnswer {
  edits: { file: string; line: number; from: string; to: string }[];
  appIsWrong: boolean;
  explanation: string;
}

/** The part of an answer that the rules allow. */
export interface PatrolAdvice {
  changes: FileChange[];
  appIsWrong: boolean;
  explanation: string;
}

export interface PatrolQuestion {
  diagnosis: Diagnosis;
  missing: EditableSources['drifts'];
  /** Where a missing name is written. */
  sites: { file: string; line: number; kind: string; from: string; use: string; inApp: boolean }[];
  earlierAttempts: string[];
  review(answer: PatrolAnswer): { result: PatrolAdvice; problems: string[] };
}

export interface PatrolAdvisor {
  /** Gives the result of the `review` that found the fewest problems. */
  advise(question: PatrolQuestion, context: CallContext): Promise<PatrolAdvice & { usage: Usage }>;
}

export interface PatrolEngine {
  readonly name: EngineName;
  readonly patrolAdvisor?: PatrolAdvisor;
}
