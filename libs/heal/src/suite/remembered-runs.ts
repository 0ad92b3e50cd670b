import { type FlowReport, MaestroSmithError, type RunEvent, type RunReport } from '@maestrosmith/contracts';
import { type FlowFile, relativeName } from '@maestrosmith/flow';
import { type AppAccess, planRun } from '@maestrosmith/runtime';
import { includedBy } from '../flow-set.ts';

interface Outcome {
  flow: FlowReport;
  events: RunEvent[];
}

/**
 * Runs each text of a flow once. Flows that share a broken sub-flow would otherwise each try the same fix, and each run
 * all the others with it.
 */
export function rememberingRuns(app: AppAccess): AppAccess {
  const known = new Map<string, Outcome>();
  let last: RunReport | undefined;
  return {
    open: (appId) => app.open(appId),
    async run(trial) {
      const { tree, paths, probe: _probe, ...options } = trial;
      const nameOf = (file: string): string => relativeName(trial.root, file);
      const { library, groups } = planRun(tree, paths, {}, nameOf);
      const keyOf = (flow: FlowFile): string =>
        JSON.stringify([options, includedBy(library, flow).map((part) => [part.file, part.flow.source])]);
      const wanted = [...new Set(groups.flatMap((group) => group.flows))];
      const missing = wanted.filter((flow) => !known.has(keyOf(flow)));
      if (missing.length > 0 || !last) {
        // A folder goes as a folder, which keeps its order of execution.
        const toRun = missing.length === wanted.length ? paths : missing.map(({ file }) => file);
        last = await app.run({ ...trial, paths: toRun, probe: true });
        for (const each of missing) {
          const flow = last.flows.find(({ file }) => file === nameOf(each.file));
          if (!flow || flow.status === 'cancelled')
            throw new MaestroSmithError('JOB_CANCELLED', 'The run was cancelled.');
          known.set(keyOf(each), { flow, events: last.events.filter((event) => event.flow === flow.file) });
        }
      }
      const outcomes = wanted.flatMap((flow) => known.get(keyOf(flow)) ?? []);
      return {
        ...last,
        status: outcomes.every(({ flow }) => flow.status === 'passed') ? 'passed' : 'failed',
        flows: outcomes.map(({ flow }) => flow),
        events: outcomes.flatMap(({ events }) => events),
      };
    },
  };
}
