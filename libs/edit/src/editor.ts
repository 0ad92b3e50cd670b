import type { CallContext, EngineName, FailureContext, UnresolvedStep, Usage } from '@maestrosmith/contracts';
import type { Catalog } from '@maestrosmith/registry';

export interface EditContext extends CallContext {
  catalog?: Catalog;
}

export interface EditInstruction {
  yaml: string;
  instruction: string;
  failure?: FailureContext;
}

export interface EditProposal {
  yaml: string;
  changes: string[];
  explanation: string;
  warnings: string[];
  unresolved: UnresolvedStep[];
  usage: Usage;
}

/** Proposes an edit. `editFlow` checks it. */
export interface Editor {
  readonly name: EngineName;
  edit(request: EditInstruction, context: EditContext): Promise<EditProposal>;
}
