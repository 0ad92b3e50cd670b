import type { AddressInfo } from 'node:net';
import { MaestroSmithError, rootCause } from '@maestrosmith/contracts';
import {
  type Infrastructure,
  endOrphanedJobs,
  endStrandedJobs,
  enforceDeadlinesAndExpiry,
  sendWebhooks,
} from '@maestrosmith/jobs';
import type { Service } from '@maestrosmith/queue';
import { buildApp } from './app.ts';

export interface Gateway extends Service {
  url: string;
}

export async function startGateway(infrastructure: Infrastructure): Promise<Gateway> {
  const { MAESTROSMITH_HOST: host, MAESTROSMITH_PORT: port } = infrastructure.settings;
  const logger = infrastructure.logger.child({ service: 'gateway' });
  const app = await buildApp(infrastructure);
  const chores = [sendWebhooks, endStrandedJobs, endOrphanedJobs, enforceDeadlinesAndExpiry].map((start) =>
    start(infrastructure, logger),
  );
  const close = async (): Promise<void> => void (await Promise.all([...chores, app].map((part) => part.close())));
  await app.listen({ host, port }).catch(async (cause: unknown) => {
    await close();
    const message = `Cannot listen on ${host}:${port} (${rootCause(cause)}). Choose another with --port or MAESTROSMITH_PORT.`;
    throw new MaestroSmithError('INVALID_SETTING', message);
  });
  const reachable = host === '0.0.0.0' || host === '::' ? '127.0.0.1' : host.includes(':') ? `[${host}]` : host;
  return {
    url: `http://${reachable}:${(app.server.address() as AddressInfo).port}`,
    close,
  };
}
