import { type ClaudeStandIn, type MessagesRequest, move, planAnswer } from '@maestrosmith/testing/claude';
import type { Deployment } from '@maestrosmith/testing/deployment';
import { expect, vi } from 'vitest';

export const PATIENTLY = { timeout: 90_000 };
/** `expect.poll` does not work in tests that run side by side. */
export const until = (check: () => unknown) => vi.waitUntil(check, { ...PATIENTLY, interval: 150 });
export const PLAN = planAnswer([{ actions: [move('tap', { id: 'help' })] }]);

export const registryOf = (widgets: Record<string, string>) => ({
  appId: 'a.b',
  widgets: Object.entries(widgets).map(([eventName, label]) => ({ eventName, label, kind: 'button', file: 'a.dart' })),
});

export const caseOf = (number: number, action = 'Tap help') => ({
  id: `TC-${number}`,
  title: `Case ${number}`,
  steps: [{ order: 1, action, expected: '' }],
});

export const casesOf = (length: number) => Array.from({ length }, (_, at) => caseOf(at + 1));

export const mentions = (request: MessagesRequest, text: string) => JSON.stringify(request.messages).includes(text);

export const claudeSettings = (claude: ClaudeStandIn) => ({
  ANTHROPIC_API_KEY: claude.apiKey,
  ANTHROPIC_BASE_URL: claude.url,
});

/** Answers the first `free` requests, and holds the others until `open`. */
export function holdAnswers(claude: ClaudeStandIn, free = 0) {
  let open = () => {};
  const opened = new Promise<void>((resolve) => (open = resolve));
  let seen = 0;
  claude.replyAlways(async (request) => {
    if (!mentions(request, 'Urgent') && ++seen > free) await opened;
    return PLAN;
  });
  return { open, held: () => Math.max(0, seen - free) };
}

export function batchesOn(system: () => Deployment) {
  const get = async (path: string) => (await system().call(`GET /api${path}`)).body;
  const jobOf = async (id: string) => (await get(`/jobs/${id}`)).data;
  async function send(projectId: string, cases: unknown[], options = {}) {
    const { status, body } = await system().call('POST /api/maestro/batches', {
      projectId,
      appId: 'a.b',
      cases,
      ...options,
    });
    expect(status).toBe(202);
    return body.data.jobId as string;
  }
  async function ended(id: string) {
    await until(() => jobOf(id).then(({ result, finishedAt }) => result && finishedAt));
    return jobOf(id);
  }
  return {
    get,
    jobOf,
    send,
    ended,
    run: async (...request: Parameters<typeof send>) => ended(await send(...request)),
    retry: async (id: string, body = {}) =>
      ended((await system().call(`POST /api/maestro/batches/${id}/retry`, body)).body.data.jobId),
    results: async (id: string, query = '') => (await get(`/maestro/batches/${id}/cases?${query}`)).data,
    scripts: (projectId: string) => get(`/maestro/scripts?projectId=${projectId}&limit=500`),
    upload: (projectId: string, widgets: Record<string, string> = { help: 'Help' }) =>
      system().call(`PUT /api/maestro/registry?projectId=${projectId}`, registryOf(widgets)),
  };
}
