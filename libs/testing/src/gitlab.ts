import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { GitLabSource, ProjectConfig } from '@maestrosmith/contracts';

export type Responder = (response: ServerResponse) => void;

export interface GitLabStandIn {
  url: string;
  /** Settings that find the artifact. Every part has characters that must be encoded. */
  config: ProjectConfig['gitlab'];
  requests: IncomingMessage[];
  /** What the latest successful pipeline made. */
  artifact: unknown;
  /** Queues answers that take the place of the usual one, one for each request. */
  reply(...responders: Responder[]): void;
  close(): Promise<void>;
}

const ARTIFACT_ROUTE = /^\/gitlab\/api\/v4\/projects\/([^/]+)\/jobs\/artifacts\/(.+?)\/raw\/(.+)$/;

export function answer(status: number, body: unknown, headers: Record<string, string> = {}): Responder {
  return (response) =>
    response
      .writeHead(status, headers)
      .end(typeof body === 'string' || Buffer.isBuffer(body) ? body : JSON.stringify(body));
}

function usualAnswer({ config, artifact }: GitLabStandIn, { url = '', headers }: IncomingMessage): Responder {
  const { pathname, searchParams } = new URL(url, 'http://127.0.0.1');
  const [project, ref, file] = ARTIFACT_ROUTE.exec(pathname)?.slice(1).map(decodeURIComponent) ?? [];
  if (project === undefined) return answer(404, { error: '404 Not Found' });
  if (headers['private-token'] !== config.accessToken) return answer(401, { message: '401 Unauthorized' });
  if (!searchParams.has('job')) return answer(400, { error: 'job is missing' });
  if (project !== config.projectId) return answer(404, { message: '404 Project Not Found' });
  if (ref !== config.branch || searchParams.get('job') !== config.jobName)
    return answer(404, { message: '404 Not found' });
  if (file !== config.artifactPath) return answer(404, '404 page not found\n');
  return answer(200, artifact, { 'content-type': 'application/octet-stream' });
}

/** GitLab's route for one artifact file, under a sub-path as on a self-managed server. */
export async function startGitLabStandIn(artifact: unknown): Promise<GitLabStandIn> {
  const queued: Responder[] = [];
  const server = createServer((request, response) => {
    standIn.requests.push(request);
    (queued.shift() ?? usualAnswer(standIn, request))(response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const standIn: GitLabStandIn = {
    url,
    config: {
      host: `${url}/gitlab/`,
      projectId: 'mobile/apps/bank',
      branch: 'release/#12%',
      jobName: 'extract: [registry] & more',
      artifactPath: 'out dir/maestro_registry.json',
      accessToken: 'glpat-stand-in-7Hq2',
    },
    requests: [],
    artifact,
    reply: (...responders) => void queued.push(...responders),
    async close() {
      server.closeAllConnections();
      await once(server.close(), 'close');
    },
  };
  return standIn;
}

export const PIPELINE_VARIABLE = 'deploy-key-in-a-variable-91x';

/** The body of GitLab's webhook for a successful pipeline of `source`. `pipeline` and `rest` replace parts of it. */
export function pipelineEvent(source: GitLabSource, pipeline: object = {}, rest: object = {}): object {
  return {
    object_kind: 'pipeline',
    object_attributes: {
      id: 31,
      ref: source.branch,
      tag: false,
      sha: 'bcbb5ec396a2c0f828686f14fac9b80b780504f2',
      source: 'push',
      status: 'success',
      variables: [{ key: 'DEPLOY_KEY', value: PIPELINE_VARIABLE }],
      ...pipeline,
    },
    merge_request: null,
    project: { id: 7, path_with_namespace: source.projectId },
    builds: [
      {
        id: 380,
        name: source.jobName,
        stage: 'test',
        status: 'success',
        artifacts_file: { filename: 'artifacts.zip', size: 512 },
      },
    ],
    ...rest,
  };
}
