import type { CallContext, Diagnosis, EngineName, Usage } from '@maestrosmith/contracts';
import type { Catalog } from '@maestrosmith/registry';
import type { Secrets } from '@maestrosmith/runtime';
import type { FlowSet } from './flow-set.ts';
import type { Proposal } from './remedies.ts';

export interface HealContext extends CallContext {
  catalog?: Catalog;
}

/** An advisor can stop a fix. It can neither write one nor widen one. */
export interface Advice {
  verdict: 'fix' | 'app_bug' | 'unsure';
  explanation: string;
  usage: Usage;
}

export interface HealQuestion {
  flows: FlowSet;
  diagnosis: Diagnosis;
  proposal: Proposal;
  /** Those that the flows' own text has. */
  secrets: Secrets;
}

export interface HealAdvisor {
  advise(question: HealQuestion, context: CallContext): Promise<Advice>;
}

export interface HealEngine {
  readonly name: EngineName;
  /** Without one, the rules' fix is tried. */
  readonly healAdvisor?: HealAdvisor;
}
