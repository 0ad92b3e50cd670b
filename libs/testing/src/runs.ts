import { expect } from 'vitest';
import type { Deployment } from './deployment.ts';
import type { Customer } from './shop.ts';

export const PATIENTLY = { timeout: 80_000, interval: 100 };
export const WAIT_FOR_GATE = 'extendedWaitUntil: { visible: Gate open, timeout: 100000 }';

export function flow(...commands: string[]) {
  return `appId: com.example.shop\n---\n${['launchApp', ...commands].map((command) => `- ${command}\n`).join('')}`;
}

export const at = ({ url }: Customer, yaml: string) => ({ yaml, target: { url } });

export function eventsIn(stream: string) {
  return [...stream.matchAll(/^id: (\d+)\ndata: (.*)\n\n/gm)].map(([, id, data]) => ({
    ...JSON.parse(data!),
    id: +id!,
  }));
}

/** The routes of runs, as a test uses them. */
export function runsOn(system: () => Deployment) {
  const post = (body: object, headers?: Record<string, string>) =>
    system().call('POST /api/maestro/runs', { projectId: 'shop', ...body }, headers);
  const job = async (id: string) => (await system().call(`GET /api/jobs/${id}`)).body.data;
  const events = async (id: string, headers?: Record<string, string>) =>
    eventsIn((await system().call(`GET /api/jobs/${id}/events`, undefined, headers)).text);

  async function submit(body: object, headers?: Record<string, string>): Promise<string> {
    const answer = await post(body, headers);
    expect(answer.status, answer.text).toBe(202);
    return answer.body.data.jobId;
  }

  async function ended(id: string) {
    await events(id);
    return job(id);
  }

  /** The job's events so far, once one of them shows that `command` has begun. */
  async function reaches(id: string, command: string) {
    const { url, env } = system();
    const headers = { authorization: `Bearer ${env.MAESTROSMITH_TOKEN}` };
    const { body } = await fetch(`${url}/api/jobs/${id}/events`, { headers });
    let text = '';
    for await (const chunk of body!.pipeThrough(new TextDecoderStream())) {
      const seen = eventsIn((text += chunk));
      if (seen.some((event) => event.type === 'step_started' && event.command === command)) return seen;
    }
    throw new Error(`The job ended before ${command}:\n${text}`);
  }

  const devices = async () => (await system().call('GET /api/maestro/devices')).body.data;
  return { post, submit, job, events, ended, reaches, devices, run: async (body: object) => ended(await submit(body)) };
}
