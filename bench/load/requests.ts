import { BANK_REGISTRY, LOGIN_CASE } from '@maestrosmith/testing/bank';
import { TOKEN } from '@maestrosmith/testing/deployment';
import { request } from 'undici';

export const PROJECT = 'load';
export const headers = { authorization: `Bearer ${TOKEN}`, 'content-type': 'application/json' };

export function generateBody(number: number): object {
  const options = { appId: BANK_REGISTRY.appId, projectId: PROJECT, engine: 'rules' };
  return {
    inputMethod: 'test_case',
    testCase: { ...LOGIN_CASE, id: `TC-${number}`, title: `Login ${number}` },
    options,
  };
}

/** Gives the id of the job, if the request made one. It is lighter than fetch, whose own time would flatter a ratio. */
export async function call(url: string, body?: object, more: object = {}): Promise<string> {
  const method = body ? 'POST' : 'GET';
  const answer = await request(url, { method, headers: { ...headers, ...more }, body: JSON.stringify(body) });
  const text = await answer.body.text();
  if (answer.statusCode > 202) throw new Error(`${url} answered ${answer.statusCode}: ${text}`);
  return String(answer.headers['x-job-id']);
}
