import { useRef } from 'react';
import { useNavigate } from 'react-router';
import { dropDrafts } from '../api/drafts.ts';
import { call, type Call, jobPath } from '../api/http.ts';
import { type Action, useAction } from '../api/queries.ts';
import { randomText } from '../api/random.ts';
import { useAddress, useProject } from '../shell/project.tsx';

/** Starts a job, drops the drafts of the form that asked for it, and goes to its page. */
export function useStart<Input = void>(
  requestOf: (input: Input) => Call & { path: string },
  form?: string,
): Action<void, Input> {
  const project = useProject();
  const address = useAddress();
  const navigate = useNavigate();
  const unanswered = useRef<{ text: string; key: string }>(undefined);
  return useAction(async (input: Input) => {
    const { path, ...request } = requestOf(input);
    // A request whose answer was lost may have made its job. Sent again with the same key, it finds that one.
    const text = JSON.stringify([path, request]);
    if (unanswered.current?.text !== text) unanswered.current = { text, key: randomText() };
    const headers = { 'idempotency-key': unanswered.current.key, ...request.headers };
    const { jobId } = await call<{ jobId: string }>(path, { method: 'POST', ...request, headers });
    unanswered.current = undefined;
    if (form !== undefined) dropDrafts(project, form);
    await navigate(address(jobPath(jobId)));
  });
}
