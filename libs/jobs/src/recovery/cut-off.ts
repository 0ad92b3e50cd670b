import type { Job } from '@maestrosmith/contracts';

/** For a job that lost its worker after it had touched the app. */
export function cutOffMessage({ kind, device }: Job, happened: string, fate: 'shut down' | 'was lost'): string {
  const [what, worker] = device === undefined ? [`${kind} job`, 'agent-worker'] : ['run', 'device-runner'];
  return `The ${what} was ${happened} because its ${worker} ${fate}. It was not run again, as its steps may have had their effect. Check the app's state, and then send it again.`;
}
