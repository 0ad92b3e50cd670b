import { BANK_REGISTRY, LOGIN_CASE } from '@maestrosmith/testing/bank';
import { move, planAnswer, startClaudeStandIn } from '@maestrosmith/testing/claude';
import { type Deployment, TOKEN } from '@maestrosmith/testing/deployment';
import { startGitLabStandIn } from '@maestrosmith/testing/gitlab';
import { expect } from 'vitest';

export const JWT_SECRET = 'shared with TestForge';
export const ASYNC = { prefer: 'respond-async' };
export const PATIENTLY = { timeout: 60_000 };
export const ONE_STEP = { title: 'Ask for help', steps: [{ order: 1, action: 'Tap help', expected: '' }] };
export const HELP_PLAN = planAnswer([{ actions: [move('tap', { id: 'LoginHelp' })] }]);

export function generation(projectId: string, testCase: object = LOGIN_CASE, engine = 'rules') {
  return { inputMethod: 'test_case', testCase, options: { appId: 'com.example.bank', projectId, engine } };
}

/** The product, with stand-ins for GitLab and Claude. */
export async function startApi(deploy: (env: Record<string, string>) => Promise<Deployment>) {
  const [gitlab, claude] = await Promise.all([startGitLabStandIn(BANK_REGISTRY), startClaudeStandIn()]);
  const system = await deploy({
    MAESTROSMITH_JWT_SECRET: JWT_SECRET,
    ANTHROPIC_API_KEY: claude.apiKey,
    ANTHROPIC_BASE_URL: claude.url,
  });
  return { system, gitlab, claude, close: () => Promise.all([system.close(), gitlab.close(), claude.close()]) };
}

export type Api = Awaited<ReturnType<typeof startApi>>;

export function apiOn(api: () => Api) {
  const call: Deployment['call'] = (...args) => api().system.call(...args);
  const get = async (path: string) => (await call(`GET /api${path}`)).body;
  const upload = (projectId: string, registry: unknown = BANK_REGISTRY) =>
    call(`PUT /api/maestro/registry?projectId=${projectId}`, registry);
  const configure = (projectId: string, changes = {}, enabled = true) =>
    call('POST /api/maestro/config', {
      projectId,
      config: { enabled, defaultAppId: 'a.b', gitlab: { ...api().gitlab.config, ...changes } },
    });
  const sync = (projectId: string) => call('POST /api/maestro/sync', { projectId });
  const statusOf = async (jobId: string) => (await get(`/jobs/${jobId}`)).data.status;

  async function startHangingJob(projectId: string) {
    const { claude } = api();
    const asked = claude.requests.length;
    claude.reply({ hang: true });
    const { body } = await call('POST /api/maestro/generate', generation(projectId, ONE_STEP, 'claude'), ASYNC);
    await expect.poll(() => claude.requests.length, PATIENTLY).toBe(asked + 1);
    return body.data.jobId as string;
  }

  async function leakedSecrets() {
    const { system, claude, gitlab } = api();
    const seen = system.log + (await call('GET /api/jobs?limit=500')).text;
    return [TOKEN, JWT_SECRET, claude.apiKey, gitlab.config.accessToken].filter((secret) => seen.includes(secret));
  }

  return { call, get, upload, configure, sync, statusOf, startHangingJob, leakedSecrets };
}
