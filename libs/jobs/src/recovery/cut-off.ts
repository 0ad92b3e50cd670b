import { type Job, MaestroSmithError } from '@maestrosmith/contracts';

/** For a job that lost its worker after it had touched the app. */
export function cutOffMessage({ kind, device }: Job, happened: string, fate: 'shut down' | 'was lost'): string {
  const [what, worker] = device === undefined ? [`${kind} job`, 'agent-worker'] : ['run', 'device-runner'];
  return `The ${what} was ${happened} because its ${worker} ${fate}. It was not run again, as its steps may have had their effect. Check the app's state, and then send it again.`;
}

/** For a job that failed for lack of a store after it had touched the app. */
export function outageError(store: string): MaestroSmithError {
  const message = `The job was stopped because ${store} could not be reached. It was not run again, as its steps may have had their effect. Check the app's state, and then send it again.`;
  return new MaestroSmithError('RUN_INTERRUPTED', message);
}

export function deadlineError(seconds: number): MaestroSmithError {
  const message = `The run was stopped at its deadline of ${seconds} s. Split it, or raise MAESTROSMITH_RUN_TIMEOUT_SECONDS.`;
  return new MaestroSmithError('RUN_TIMEOUT', message);
}
