import { type GeneratedFlow, type TestCase, upgradeFlow } from '@maestrosmith/contracts';

/** What a script was generated from, and what was said about it then. An edited version inherits it. */
export interface Making {
  provenance: { inputs: string; widgets: string };
  flow: Omit<GeneratedFlow, 'yaml' | 'name'>;
  /** As it was given. Absent in what was stored before the workbench. */
  testCase?: TestCase;
  /** The generated text, where no version has it. */
  yaml?: string;
  /** For an offer: the flow beside it is of an earlier wording of this case. */
  stale?: boolean;
}

export function readMaking(stored: string): Making {
  const { flow, ...rest } = JSON.parse(stored) as Making;
  // A migration took some from the results of jobs.
  const {
    yaml: _yaml,
    name: _name,
    scriptId: _id,
    usage: _usage,
    ...said
  } = upgradeFlow(flow) as Record<string, unknown>;
  return { ...rest, flow: said as Making['flow'] };
}
