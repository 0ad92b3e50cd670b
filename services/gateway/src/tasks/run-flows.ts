import { describeProblems, MaestroSmithError, type RunInput } from '@maestrosmith/contracts';
import { relativeName } from '@maestrosmith/flow';
import { unpackRunFiles } from '@maestrosmith/project';
import { planRun, whyInvalid } from '@maestrosmith/runtime';

export interface FlowToRun {
  file: string;
  /** That of its header. */
  url?: string;
}

/** The flows that a run would start. Throws if there are none, or if one is invalid. */
export function flowsOf(input: RunInput): FlowToRun[] {
  const { tree, paths, root } = unpackRunFiles(input);
  const nameOf = (file: string): string => relativeName(root, file);
  const { library, groups } = planRun(tree, paths, input, nameOf);
  const flows = [...new Set(groups.flatMap((group) => group.flows))];
  const faults = flows.flatMap((flow) => whyInvalid(library, flow, nameOf(flow.file)) ?? []);
  if (faults.length === 0 || input.invalidFlows === 'fail')
    return flows.map(({ file, flow }) => ({ file, url: flow.header?.text('url') }));
  const summary = describeProblems(faults.map((message) => ({ field: '', message })));
  const details = faults.slice(0, 100).map((message) => ({ field: 'files', message }));
  throw new MaestroSmithError('VALIDATION_ERROR', `Nothing was run. ${summary}`, details);
}
