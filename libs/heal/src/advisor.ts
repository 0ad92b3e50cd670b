import type { CallContext, Diagnosis, EngineName, FileChange, Usage } from '@maestrosmith/contracts';
import type { Catalog } from '@maestrosmith/registry';
import type { Proposal } from './remedies.ts';
import type { Situation } from './swaps.ts';

export interface HealContext extends CallContext {
  catalog?: Catalog;
}

export interface Advice {
  verdict: 'fix' | 'app_bug' | 'unsure';
  explanation: string;
  proposal?: Proposal;
  usage: Usage;
}

export interface HealQuestion {
  situation: Situation;
  diagnosis: Diagnosis;
  suggestions: Proposal[];
  /** Fixes that were run and did not help. */
  failed: Proposal[];
  /** The rules' objections to some changes. */
  objections(changes: FileChange[]): string[];
}

export interface HealAdvisor {
  /** A proposal in the advice has met no `objections`. */
  advise(question: HealQuestion, context: CallContext): Promise<Advice>;
}

export interface HealEngine {
  readonly name: EngineName;
  /** Without one, the rules' first suggestion is tried. */
  readonly healAdvisor?: HealAdvisor;
}
