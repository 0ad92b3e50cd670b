import { call, type Call, jobPath } from '../api/http.ts';
import { type Action, useAction } from '../api/queries.ts';
import { useGo } from '../shell/project.tsx';

/** Starts a job, and goes to its page. */
export function useStart<Input = void>(requestOf: (input: Input) => Call & { path: string }): Action<void, Input> {
  const go = useGo();
  return useAction(async (input: Input) => {
    const { path, ...request } = requestOf(input);
    go(jobPath((await call<{ jobId: string }>(path, { method: 'POST', ...request })).jobId));
  });
}
