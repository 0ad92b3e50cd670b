import { type ChatState, type Job, keptStateSchema, MaestroSmithError } from '@maestrosmith/contracts';
import { type AppOptions, type ChatMessage, type GatewayApi, takeTurn, Thread } from '../src/index.ts';

// oxlint-disable-next-line typescript/no-explicit-any -- bodies of every route
type Loose = any;
type Turn = Parameters<typeof takeTurn>[0];

/** How a run of a script ends: with no error, with that one, or by the user's stop. */
export type Ending = (script: string, app: AppOptions) => string | undefined;
export const STOP = 'stop';

/** A chat on a gateway that has these scripts and one Patrol test, and that runs them at once. */
export function fakeChat(scripts: Record<string, string>, ending: Ending = () => undefined, setup: Partial<Turn> = {}) {
  const jobs: (Job & { body: Loose })[] = [];
  const messages: ChatMessage[] = [];
  const shown: unknown[] = [];
  let state = { projectId: 'shop' } as ChatState;
  let stop = new AbortController();
  let clock = 0;
  const now = (): Date => new Date(++clock * 1000);
  const jobOf = (id: string): Loose => jobs.find((job) => job.id === id);

  function run(body: Loose, requestId?: string): object {
    const name = body.scriptId ?? body.patrolTest;
    const error = ending(name, body);
    const status = error === STOP ? 'running' : error ? 'failed' : 'succeeded';
    const result = { flows: [{ name, status: error ? 'failed' : 'passed', durationMs: 5, error }] };
    const job = { id: `job${jobs.length}`, kind: 'run', requestId, status, createdAt: now().toISOString(), body };
    jobs.unshift({ ...job, ...(error !== STOP && { result }) } as Loose);
    return { data: { jobId: job.id } };
  }

  function answer(route: string, body?: object, requestId?: string): object {
    const [, id, part] = /^GET \/jobs\/(\w+)(.*)/.exec(route) ?? [];
    const diagnosis = { cause: 'selector_drift', summary: 'It is "pay" now.', step: null, evidence: [], logs: [] };
    if (id) return { data: part ? [diagnosis] : jobOf(id) };
    if (route === 'POST /maestro/runs') return run(body, requestId);
    if (route.startsWith('GET /jobs?')) return { data: jobs.filter(({ kind }) => route.includes(`kind=${kind}`)) };
    if (route.startsWith('GET /maestro/devices')) return { data: [{ id: 'web' }] };
    if (route.startsWith('GET /maestro/tests')) return { data: [{ name: 'about_test', kind: 'patrol', tags: [] }] };
    if (!route.startsWith('GET /maestro/scripts')) throw new MaestroSmithError('NOT_FOUND', `No route ${route}`);
    return {
      total: 1,
      data: Object.entries(scripts).map(([name, code]) => ({ id: name, name: `${name}.yaml`, code })),
    };
  }

  const routes: { more?: (route: string, body: Loose) => Promise<object | undefined> } = {};
  const api: GatewayApi = {
    call: async (route, body, id) => ((await routes.more?.(route, body)) ?? answer(route, body, id)) as Loose,
    download: async () => new Uint8Array(),
    async *follow(jobId) {
      if (jobOf(jobId).status === 'running') stop.abort();
      else yield { type: jobOf(jobId).status, jobId, requestId: '', at: '' };
    },
    cancel: async (id) => void (jobOf(id).status = 'cancelled'),
    async appOf(id) {
      const { body, createdAt } = jobOf(id);
      return { app: { target: body.target, env: body.env }, createdAt };
    },
    isSameRun: async (id, { target }) => jobOf(id).body.target.url === target.url,
  };

  async function say(text: string): Promise<string> {
    const said: string[] = [];
    const kept = state;
    stop = new AbortController();
    messages.push({ role: 'user', text });
    await takeTurn({
      api,
      output: {
        say: (line) => void said.push(line),
        toolCall: (...call) => void shown.push(call),
        toolResult: (_id, result) => void shown.push(result),
        snapshot: (snapshot) => void (state = snapshot),
        change(changes) {
          for (const { path, value } of changes) state = { ...state, [path.slice(1)]: value ?? undefined };
        },
      },
      thread: new Thread(api, { thread: 't', turn: `${messages.length}` }),
      state: keptStateSchema.parse(kept) as ChatState,
      projectIsFixed: false,
      mayWriteFiles: true,
      options: {},
      origins: [],
      signal: stop.signal,
      isStopped: () => stop.signal.aborted,
      now,
      messages,
      decisions: [],
      ...setup,
    });
    shown.push(said, state);
    return said.join('\n');
  }
  return { say, jobs, shown, routes };
}
